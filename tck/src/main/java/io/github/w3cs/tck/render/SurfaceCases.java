package io.github.w3cs.tck.render;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.w3cs.d3d.Blend;
import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.render.Feature;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.RenderException.Reason;
import io.github.w3cs.render.Renderer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Drawing to surfaces, and sampling them. */
abstract class SurfaceCases extends Cases {
    private static final Surface COLOR = surface(1, SurfaceFormat.A8R8G8B8);
    private static final Surface OTHER = surface(2, SurfaceFormat.A8R8G8B8);
    private static final String CONSTANT = "ps_2_0|mov oC0, c0";

    SurfaceCases(RendererSuite suite) {
        super(suite);
    }

    @Test
    void aSurfaceIsSampledAsItWasDrawnWithRowZeroOnTop() {
        var small = new Surface(1, SurfaceFormat.A8R8G8B8, 16, 8);
        withSurfaces(() -> scene().to(small, null)
                .clear(BLUE)
                .quad((x, y) -> Vertex.at(x - 1, 1 - y, 0.5).diffuse(RED))
                .sampling(small)
                .quad((x, y) -> Vertex.screen(64 * x - 0.5, 64 * y - 0.5).uv(x, y))
                .expect(0, 0, RED)
                .expect(31, 31, RED)
                .expect(32, 31, BLUE)
                .expect(31, 32, BLUE));
    }

    @Test
    void aSampleSeesTheDrawsBeforeItAndNoLaterOne() {
        withSurfaces(() -> scene().to(COLOR, null)
                .clear(0xFF400000)
                .sampling(COLOR)
                .sampleAt(0.5, 0.5)
                .with(s -> s.surface(0, null))
                .to(COLOR, null)
                .cover(0.5, 0xFF002000)
                .sampling(COLOR)
                .on(RenderState.ALPHABLENDENABLE)
                .set(RenderState.DESTBLEND, Blend.ONE)
                .sampleAt(0.5, 0.5)
                .expect(0x402000));
    }

    @Test
    void surfacesAndTheBackBufferStartEveryFrameAfresh() {
        withSurfaces(() -> {
            scene().clear(GREEN).to(COLOR, null).clear(RED).picture();
            Scene next = scene().sampling(COLOR)
                    .quad((x, y) -> Vertex.screen(8 * x, 8 * y).uv(x, y));
            Picture picture = suite.renderer().render(next.frame());
            assertEquals(0, picture.argb(4, 4));
            assertEquals(BLACK, picture.argb(20, 20));
        });
    }

    @ParameterizedTest
    @CsvSource({
        "A8R8G8B8, 00ff3366, 00ff3366", "X8R8G8B8, 00ff3366, ffff3366", "A8B8G8R8, 99ff3366, 99ff3366",
                "R5G6B5, 00ff0000, ffff0000",
        "X1R5G5B5, 0000ff00, ff00ff00", "A1R5G5B5, 000000ff, 000000ff", "A4R4G4B4, 99ff3366, 99ff3366",
                "A2B10G10R10, 99ff3366, aaff3366",
        "G16R16, 99cc3366, ffcc33ff", "A16B16G16R16, 99cc3366, 99cc3366", "R16F, 99cc3366, ffccffff",
                "G16R16F, 99cc3366, ffcc33ff",
        "A16B16G16R16F, 99cc3366, 99cc3366", "R32F, 99cc3366, ffccffff", "G32R32F, 99cc3366, ffcc33ff",
                "A32B32G32R32F, 99cc3366, 99cc3366"
    })
    void aFormatKeepsItsChannelsAndReadsOneForTheRest(SurfaceFormat format, String written, String read) {
        Surface surface = surface(1, format);
        withSurface(surface, () -> {
            scene().to(surface, null).clear(hex(written)).show(surface.image()).expectArgb(hex(read));
            scene().to(surface, null)
                    .cover(0.5, hex(written))
                    .sampling(surface)
                    .shader("ps_1_1|tex t0|mov r0, t0")
                    .sampleAt(0.5, 0.5)
                    .expectArgb(hex(read));
        });
    }

    @ParameterizedTest
    @CsvSource({
        "A16B16G16R16F, -3, 1000.5, 0.0001, 2",
        "A32B32G32R32F, -3, 1000.5, 0.0001, 2",
        "A16B16G16R16, 0, 1, 0.0001068, 1"
    })
    void onlyFloatsKeepWhatLiesOutsideZeroToOne(SurfaceFormat format, float red, float green, float blue, float alpha) {
        Surface surface = surface(1, format);
        withSurface(
                surface,
                () -> assertArrayEquals(
                        new float[] {red, green, blue, alpha},
                        scene().to(surface, null)
                                .shader(CONSTANT)
                                .constant(0, -3, 1000.5f, 0.0001f, 2)
                                .cover(0.5, WHITE)
                                .floats(surface, 9, 9),
                        1e-6f));
    }

    @Test
    void halfFloatsHaveElevenBits() {
        Surface surface = surface(1, SurfaceFormat.R16F);
        // 1024.25 is stored as 1024, whether the device rounds or cuts.
        withSurface(
                surface,
                () -> scene().to(surface, null)
                        .shader(CONSTANT)
                        .constant(0, 1024.25f, 0, 0, 0)
                        .cover(0.5, WHITE)
                        .sampling(surface)
                        .shader(
                                "ps_2_0|def c1, -1023.5, 0, 0, 0|dcl t0|dcl_2d s0|texld r0, t0, s0|add r0, r0.x, c1.x|mov oC0, r0")
                        .sampleAt(0.5, 0.5)
                        .expect(GREY));
    }

    @ParameterizedTest
    @CsvSource({
        "A16B16G16R16F, 3.5, -0.5",
        "G32R32F, 5, -1",
        "A32B32G32R32F, 3.5, -0.5",
        "A16B16G16R16, 1, 0",
        "A2B10G10R10, 1, 0"
    })
    void blendingClampsOnlyFixedPointFormats(SurfaceFormat format, float red, float green) {
        Surface surface = surface(1, format);
        // The second draw adds (3, -1) times the stored alpha: a half, or 1 where the format has none.
        when(surfaces().blendable().contains(format), () -> {
            float[] sum = scene().to(surface, null)
                    .shader(CONSTANT)
                    .constant(0, 2, 0, 0, 0.5f)
                    .cover(0.5, WHITE)
                    .on(RenderState.ALPHABLENDENABLE)
                    .set(RenderState.SRCBLEND, Blend.DESTALPHA)
                    .set(RenderState.DESTBLEND, Blend.ONE)
                    .constant(0, 3, -1, 0, 1)
                    .cover(0.5, WHITE)
                    .floats(surface, 9, 9);
            assertArrayEquals(new float[] {red, green}, Arrays.copyOf(sum, 2), 1e-3f);
        });
    }

    @ParameterizedTest
    @EnumSource(names = "D\\d.*", mode = EnumSource.Mode.MATCH_NONE)
    void eachColourFormatIsBlendedIntoOrRefused(SurfaceFormat format) {
        Surface surface = surface(1, format);
        when(surfaces().blendable().contains(format), () -> {
            Picture picture = scene().to(surface, null)
                    .clear(RED)
                    .on(RenderState.ALPHABLENDENABLE)
                    .set(RenderState.SRCBLEND, Blend.SRCALPHA)
                    .set(RenderState.DESTBLEND, Blend.INVSRCALPHA)
                    .cover(0.5, 0x40000000)
                    .show(surface.image())
                    .picture();
            // The step of a 4-bit channel is 17.
            assertEquals(0xBF, picture.argb(9, 9) >> 16 & 0xFF, format.sampleBytes() == 2 ? 5 : 1);
        });
    }

    @Test
    void aFormatWithoutAlphaBlendsAsIfThatWereOne() {
        Surface opaque = surface(1, SurfaceFormat.X8R8G8B8);
        withSurfaces(() -> scene().to(opaque, null)
                .clear(0)
                .cover(0.5, 0)
                .on(RenderState.ALPHABLENDENABLE)
                .set(RenderState.SRCBLEND, Blend.DESTALPHA)
                .cover(0.5, GREEN)
                .show(opaque.image())
                .expect(GREEN));
    }

    @ParameterizedTest
    @CsvSource({"1, 0, 0, 0", "-1, 0, 0, 1", "0, 1, 0, 2", "0, -1, 0, 3", "0, 0, 1, 4", "0, 0, -1, 5"})
    void eachFaceOfACubeIsATarget(int x, int y, int z, int face) {
        var cube = new Surface(1, SurfaceFormat.A8R8G8B8, 8, 8, Layers.CUBE, 1, 1);
        Scene scene = scene();
        for (int each = 0; each < 6; each++) {
            scene.to(cube.image(each, 0)).cover(0.5, BLACK + 40 * (each + 1));
        }
        withSurfaces(() -> scene.sampling(cube).sampleAt(x, y, z).expect(40 * (face + 1)));
    }

    @Test
    void eachMipLevelIsATargetOfItsOwnSize() {
        var mipped = new Surface(1, SurfaceFormat.A8R8G8B8, 16, 16, Layers.FLAT, 3, 1);
        withSurfaces(() -> scene().to(mipped.image(0, 0))
                .clear(RED)
                .to(mipped.image(0, 1))
                .quad((x, y) -> Vertex.at(x - 1, 1 - 2 * y, 0.5).diffuse(GREEN))
                .sampling(mipped)
                .sampler(SamplerState.MIPFILTER, TextureFilter.POINT)
                .sampler(SamplerState.MAXMIPLEVEL, 1)
                .quad((x, y) -> Vertex.screen(64 * x - 0.5, 64 * y - 0.5).uv(x, y))
                .expectLit(new Rect(0, 0, 32, 64))
                .expect(5, 5, GREEN));
    }

    @ParameterizedTest
    @EnumSource(names = {"D24S8", "D24X8", "D16"})
    void aDepthSurfaceServesOneColourAfterAnother(SurfaceFormat format) {
        Surface depth = surface(3, format);
        withSurface(
                depth,
                () -> scene().to(COLOR, depth)
                        .quad((x, y) -> Vertex.screen(32 * x, 64 * y, 0.25, 1))
                        .to(Surface.backBuffer(Scene.SIZE, Scene.SIZE), depth)
                        .cover(0.5, GREEN)
                        .expectLit(new Rect(32, 0, 64, 64)));
    }

    @Test
    void theTestsThatATargetHasNoRoomForPass() {
        withSurfaces(() -> {
            scene().to(COLOR, null)
                    .set(RenderState.ZFUNC, CompareFunc.NEVER)
                    .cover(0.5, GREEN)
                    .show(COLOR.image())
                    .expect(GREEN);
            scene().to(COLOR, surface(3, SurfaceFormat.D24X8))
                    .on(RenderState.STENCILENABLE)
                    .set(RenderState.STENCILFUNC, CompareFunc.NEVER)
                    .cover(0.5, GREEN)
                    .show(COLOR.image())
                    .expect(GREEN);
        });
    }

    @Test
    void eachOutputGoesToItsTargetUnderItsOwnMask() {
        List<Surface> four =
                List.of(COLOR, OTHER, surface(3, SurfaceFormat.X8R8G8B8), surface(4, SurfaceFormat.A8R8G8B8));
        withFeature(Feature.MULTIPLE_TARGETS, () -> {
            Scene scene = scene().to(
                            new Targets(four.stream().map(Surface::image).toList(), null))
                    .clear(0x11111111)
                    .shader("ps_2_0|mov oC0, c0|mov oC1, c0.yzxw|mov oC2, c0.zxyw|mov oC3, c0.w")
                    .constant(0, 0.2f, 0.4f, 0.6f, 0.8f)
                    .set(RenderState.COLORWRITEENABLE1, 0b0011)
                    .set(RenderState.COLORWRITEENABLE2, 0b1110)
                    .set(RenderState.COLORWRITEENABLE3, 0b1000)
                    .cover(0.5, WHITE);
            assertEquals(
                    List.of(0xCC336699, 0x11669911, 0xFF113366, 0xCC111111),
                    four.stream()
                            .map(surface -> scene.read(surface).levels().get(0).intAt(4 * 100))
                            .toList());
        });
    }

    @Test
    void everyTargetIsBlendedAndTheFirstDecidesTheAlphaTest() {
        withFeature(
                Feature.MULTIPLE_TARGETS,
                () -> scene().to(new Targets(List.of(COLOR.image(), OTHER.image()), null))
                        .shader("ps_2_0|mov oC0, c0|mov oC1, c1")
                        .on(RenderState.ALPHABLENDENABLE)
                        .set(RenderState.DESTBLEND, Blend.ONE)
                        .on(RenderState.ALPHATESTENABLE)
                        .set(RenderState.ALPHAFUNC, CompareFunc.GREATER)
                        .constant(0, 0, 0, 0, 1, 0.2f, 0, 0, 0)
                        .cover(0.5, WHITE)
                        .cover(0.5, WHITE)
                        .constant(0, 0, 0, 0, 0, 0, 1, 0, 1)
                        .cover(0.5, WHITE)
                        .with(s -> s.pixelShader(null))
                        .cover(0.5, WHITE) // fixed function writes the first target alone
                        .show(OTHER.image())
                        .expect(0x660000));
    }

    @Test
    void targetsOfDifferentDepthsGoTogether() {
        Surface distance = surface(2, SurfaceFormat.R32F);
        when(surfaces().has(distance) && suite.renderer().capabilities().has(Feature.MULTIPLE_TARGETS), () -> {
            Scene scene = scene().to(new Targets(List.of(COLOR.image(), distance.image()), null))
                    .shader("ps_2_0|mov oC0, c0|mov oC1, c0")
                    .constant(0, 77.25f, 0, 0, 1)
                    .cover(0.5, WHITE)
                    .show(COLOR.image())
                    .expect(RED);
            assertEquals(77.25f, scene.floats(distance, 9, 9)[0]);
        });
    }

    @Test
    void aSurfaceIsWrittenAndReadAsSrgb() {
        // 0x80 is written as 0xBC, which reads as 0x80 again.
        when(surfaces().has(COLOR) && suite.renderer().capabilities().has(Feature.SRGB), () -> {
            Scene scene = scene().to(COLOR, null)
                    .clear(BLUE)
                    .on(RenderState.SRGBWRITEENABLE)
                    .rectangle(16, 16, 64, 64, GREY)
                    .off(RenderState.SRGBWRITEENABLE)
                    .sampling(COLOR);
            scene.sampleAt(0.5, 0.5).expect(0xBCBCBC).sampleAt(0.1, 0.1).expect(BLUE);
            scene.sampler(SamplerState.SRGBTEXTURE, 1).sampleAt(0.5, 0.5).expect(GREY);
            scene.with(s -> s.surface(0, null))
                    .to(COLOR, null)
                    .clear(GREY)
                    .sampling(COLOR)
                    .sampleAt(0.5, 0.5)
                    .expect(0x373737);
        });
    }

    @Test
    void aFrameWithSurfacesIsDrawnAtItsOwnSizeAndThenScaled() {
        Scene scene = scene().to(COLOR, Surface.backDepth(Scene.SIZE, Scene.SIZE))
                .quad((x, y) -> Vertex.screen(32 * x, 64 * y, 0.25, 1))
                .to((Targets) null)
                .cover(0.5, GREEN);
        try (Renderer wide = suite.open(160, 128)) {
            withSurfaces(() -> {
                wide.execute(new Frame(1, 160, 128, List.of(new Clear(State.DEFAULT, Clear.TARGET, RED, 1, 0))));
                Picture picture = wide.render(scene.frame());
                assertEquals(
                        List.of(BLACK, BLACK, GREEN, GREEN, BLACK),
                        IntStream.of(15, 77, 82, 143, 144)
                                .mapToObj(x -> picture.argb(x, 64))
                                .toList());
            });
        }
    }

    @Test
    void aRefusedFrameLeavesSurfacesAsTheyWere() {
        int side = suite.renderer().capabilities().maxTextureSize() + 1;
        withSurfaces(() -> {
            scene().to(COLOR, null).clear(RED).picture();
            Scene invalid = scene().to(COLOR, null)
                    .clear(GREEN)
                    .with(s -> s.pixelShader(words(0xFFFF0200, 1)))
                    .cover(0.5, WHITE);
            assertThrows(RenderException.class, () -> suite.renderer().execute(invalid.frame()));
            if (side <= Frame.MAX_SIZE) {
                Scene wide = scene().to(new Surface(1, SurfaceFormat.A8R8G8B8, side, 1), null)
                        .clear(GREEN);
                assertEquals(
                        Reason.LIMIT,
                        assertThrows(
                                        RenderException.class,
                                        () -> suite.renderer().execute(wide.frame()))
                                .reason());
            }
            assertEquals(RED, suite.renderer().read(COLOR).levels().get(0).intAt(0));
        });
    }
}
