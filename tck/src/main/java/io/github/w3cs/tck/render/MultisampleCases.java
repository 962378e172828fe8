package io.github.w3cs.tck.render;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.w3cs.d3d.Blend;
import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.StencilOp;
import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.render.Feature;
import io.github.w3cs.render.Picture;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Surfaces with several samples a pixel. Where those lie is the device's choice, within the rules that each case names. */
abstract class MultisampleCases extends Cases {
    private static final Surface COLOR = multisampled(1, SurfaceFormat.A8R8G8B8, 4);
    private static final Surface DEPTH = multisampled(2, SurfaceFormat.D24S8, 4);

    MultisampleCases(RendererSuite suite) {
        super(suite);
    }

    static Surface multisampled(int id, SurfaceFormat format, int samples) {
        return new Surface(id, format, Scene.SIZE, Scene.SIZE, Layers.FLAT, 1, samples);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4, 8})
    void anEdgeThroughThePixelsCentreCoversHalfOfItsSamples(int samples) {
        Surface color = multisampled(1, SurfaceFormat.A8R8G8B8, samples);
        withSurface(
                color,
                () -> scene().to(color, null)
                        .rectangle(10, 20, 30.5, 40.5, WHITE)
                        .show(color.image())
                        .expectLit(new Rect(10, 20, 31, 41))
                        .expect(10, 30, GREY)
                        .expect(20, 20, GREY)
                        .expect(11, 21, WHITE)
                        .expect(30, 40, WHITE));
    }

    @Test
    void fourSamplesLieInFourColumnsAndASliverBetweenCentresIsSeen() {
        withSurface(
                COLOR,
                () -> scene().to(COLOR, null)
                        .rectangle(10.25, -0.5, 10.75, 64, WHITE)
                        .show(COLOR.image())
                        .expect(10, 5, 0x404040)
                        .expect(11, 5, 0x404040));
    }

    @Test
    void trianglesThatShareAnEdgeCoverEachSampleOnce() {
        withSurface(COLOR, () -> {
            Picture picture = scene().to(COLOR, null)
                    .on(RenderState.ALPHABLENDENABLE)
                    .set(RenderState.DESTBLEND, Blend.ONE)
                    .rectangle(-0.5, -3, 70, 63.5, 0x40)
                    .show(COLOR.image())
                    .picture();
            assertEquals(Set.of(0x40), IntStream.of(picture.pixels()).boxed().collect(Collectors.toSet()));
        });
    }

    @ParameterizedTest
    @CsvSource({"D24S8, false", "D24X8, true", "D16, false"})
    void eachSampleHasItsOwnDepth(SurfaceFormat format, boolean alphaTested) {
        // The slope passes through the flat square at the centres of column 32.
        withSurface(
                COLOR,
                () -> scene().to(COLOR, multisampled(2, format, 4))
                        .set(RenderState.ALPHATESTENABLE, alphaTested ? 1 : 0)
                        .set(RenderState.ALPHAFUNC, CompareFunc.GREATER)
                        .cover(0.5, RED)
                        .quad((x, y) -> Vertex.screen(64 * x, 64 * y, x, 1).diffuse(GREEN))
                        .show(COLOR.image())
                        .expect(31, 9, GREEN)
                        .expect(32, 9, 0x808000)
                        .expect(33, 9, RED));
    }

    @Test
    void eachSampleHasItsOwnStencil() {
        withSurface(
                COLOR,
                () -> scene().to(COLOR, DEPTH)
                        .on(RenderState.STENCILENABLE)
                        .set(RenderState.STENCILPASS, StencilOp.INCR)
                        .rectangle(0, 0, 32, 64, BLACK)
                        .set(RenderState.STENCILFUNC, CompareFunc.EQUAL)
                        .cover(0.25, WHITE)
                        .show(COLOR.image())
                        .expect(31, 9, BLACK)
                        .expect(32, 9, GREY)
                        .expect(33, 9, WHITE));
    }

    @Test
    void aPixelIsShadedOnceAtItsCentre() {
        // The texture's edge lies a quarter pixel right of column 32, with a sample beyond it.
        withSurface(
                COLOR,
                () -> scene().to(COLOR, null)
                        .texture(0, texture(2, RED, GREEN))
                        .quad((x, y) -> Vertex.screen(0.25 + 64 * x, 64 * y).uv(x, y))
                        .show(COLOR.image())
                        .expect(32, 9, RED)
                        .expect(33, 9, GREEN));
    }

    @ParameterizedTest
    @EnumSource(names = "D\\d.*", mode = EnumSource.Mode.MATCH_NONE)
    void eachColourFormatResolvesOrIsRefused(SurfaceFormat format) {
        Surface color = multisampled(1, format, 4);
        withSurface(color, () -> {
            Picture picture = scene().to(color, null)
                    .rectangle(32, -1, 64, 64, WHITE)
                    .show(color.image())
                    .picture();
            assertEquals(0x80, picture.argb(32, 9) >> 16 & 0xFF, 1);
        });
    }

    @Test
    void aCopyWritesEverySampleAndAResolveCanStretch() {
        var one = new Surface(3, SurfaceFormat.A8R8G8B8, 1, 1);
        Surface back = Surface.backBuffer(Scene.SIZE, Scene.SIZE);
        withSurface(
                COLOR,
                () -> scene().add(new Load(one, texture(1, RED)))
                        .add(new Copy(
                                one.image(),
                                one.image().bounds(),
                                COLOR.image(),
                                new Rect(4, 4, 6, 6),
                                TextureFilter.POINT))
                        .add(new Copy(
                                COLOR.image(),
                                new Rect(0, 0, 8, 8),
                                back.image(),
                                back.image().bounds(),
                                TextureFilter.POINT))
                        .expectLit(new Rect(32, 32, 48, 48))
                        .expect(32, 32, RED)
                        .expect(47, 47, RED));
    }

    @Test
    void aFillTakesEverySampleOfItsPixelsAndNoOther() {
        State state = State.builder().targets(Targets.of(COLOR, null)).build();
        var area = new Rect(2, 3, 5, 7);
        withSurface(
                COLOR,
                () -> scene().add(new Clear(state, Clear.TARGET, WHITE, 1, 0, List.of(area)))
                        .show(COLOR.image())
                        .expectLit(area)
                        .expect(4, 6, WHITE));
    }

    @Test
    void samplesAreWrittenAsSrgb() {
        when(
                surfaces().has(COLOR) && suite.renderer().capabilities().has(Feature.SRGB),
                () -> scene().to(COLOR, null)
                        .on(RenderState.SRGBWRITEENABLE)
                        .cover(0.5, 0xFF800200)
                        .show(COLOR.image())
                        .expect(0xBC1600));
    }

    @ParameterizedTest
    @CsvSource({"00, 000000", "7f, 808080", "ff, ffffff"})
    void alphaToCoverageTakesThePlaceOfTheAlphaTest(String alpha, String rgb) {
        when(
                surfaces().has(COLOR) && suite.renderer().capabilities().has(Feature.ALPHA_TO_COVERAGE),
                () -> covering(COLOR, DEPTH, hex(alpha)).expect(hex(rgb)));
    }

    @Test
    void withOneSampleAlphaToCoverageLeavesTheAlphaTest() {
        withSurfaces(() -> covering(surface(1, SurfaceFormat.A8R8G8B8), surface(2, SurfaceFormat.D24S8), 0xC0)
                .expect(BLACK));
    }

    /** Draws white that fails the alpha test, and then black behind it, which shows where its depth was written. */
    private Scene covering(Surface color, Surface depth, int alpha) {
        return scene().to(color, depth)
                .clear(RED)
                .set(RenderState.ADAPTIVETESS_Y, 'A' | 'T' << 8 | 'O' << 16 | 'C' << 24)
                .on(RenderState.ALPHATESTENABLE)
                .set(RenderState.ALPHAFUNC, CompareFunc.NEVER)
                .cover(0.25, alpha << 24 | 0xFFFFFF)
                .off(RenderState.ALPHATESTENABLE)
                .cover(0.5, BLACK)
                .show(color.image());
    }

    @Test
    void theMaskChoosesSamples() {
        withFeature(
                Feature.SAMPLE_MASKS,
                () -> scene().to(COLOR, null)
                        .set(RenderState.MULTISAMPLEMASK, 0b0001)
                        .cover(0.5, RED)
                        .set(RenderState.MULTISAMPLEMASK, 0b0110)
                        .cover(0.5, GREEN)
                        .show(COLOR.image())
                        .expect(0x408000));
    }

    @Test
    void depthIsCopiedSampleBySample() {
        Surface second = multisampled(3, SurfaceFormat.D24S8, 4);
        withFeature(Feature.MULTISAMPLED_DEPTH_READS, () -> {
            Scene scene = scene().to(COLOR, DEPTH)
                    .rectangle(0, 0, 32, 64, BLACK)
                    .add(Copy.whole(DEPTH.image(), second.image(), TextureFilter.POINT))
                    .to(COLOR, second)
                    .cover(0.75, WHITE)
                    .show(COLOR.image())
                    .expect(32, 9, GREY);
            assertEquals(0.5f, scene.floats(second, 9, 9)[0], 1e-6f);
        });
    }
}
