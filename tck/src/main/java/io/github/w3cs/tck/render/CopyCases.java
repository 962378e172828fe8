package io.github.w3cs.tck.render;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.StencilOp;
import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.pipeline.PixelLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Copies, fills, loads and readback. */
abstract class CopyCases extends Cases {
    private static final Surface BACK = Surface.backBuffer(Scene.SIZE, Scene.SIZE);
    private static final Surface BACK_DEPTH = Surface.backDepth(Scene.SIZE, Scene.SIZE);
    private static final Surface ROW = new Surface(1, SurfaceFormat.A8R8G8B8, 4, 1);
    private static final Load FOUR_COLORS = new Load(ROW, texture(4, RED, BLACK, WHITE, BLUE));

    CopyCases(RendererSuite suite) {
        super(suite);
    }

    @Test
    void aPointCopyStretchesOneRectangleToAnotherWhateverTheState() {
        withSurfaces(() -> scene().add(FOUR_COLORS)
                .set(RenderState.COLORWRITEENABLE, 0)
                .add(new Copy(
                        ROW.image(), new Rect(2, 0, 4, 1), BACK.image(), new Rect(10, 20, 30, 25), TextureFilter.POINT))
                .expectLit(new Rect(10, 20, 30, 25))
                .expect(19, 22, WHITE)
                .expect(20, 22, BLUE));
    }

    @Test
    void aLinearCopyBlendsOnlyWhatIsInsideItsRectangle() {
        // Pixel x has its centre (x + 0.5) / 4 - 0.5 of the way from the black texel to the white one.
        withSurfaces(() -> scene().add(FOUR_COLORS)
                .add(new Copy(
                        ROW.image(), new Rect(1, 0, 3, 1), BACK.image(), new Rect(0, 0, 8, 1), TextureFilter.LINEAR))
                .expect(0, 0, BLACK)
                .expect(2, 0, 0x202020)
                .expect(4, 0, 0x9F9F9F)
                .expect(7, 0, WHITE));
    }

    @Test
    void theBackBufferIsASource() {
        var half = new Surface(1, SurfaceFormat.X8R8G8B8, 32, 32);
        Surface whole = surface(2, SurfaceFormat.A8R8G8B8);
        withSurfaces(() -> {
            Scene scene = scene().rectangle(8, 16, 24, 40, GREEN)
                    .add(Copy.whole(BACK.image(), half.image(), TextureFilter.POINT))
                    .add(Copy.whole(BACK.image(), whole.image(), TextureFilter.POINT))
                    .clear(RED);
            scene.show(half.image()).expectLit(new Rect(8, 16, 24, 40));
            scene.clear(RED).show(whole.image()).expectLit(new Rect(8, 16, 24, 40));
        });
    }

    @Test
    void aFillTakesARectangleOfAFace() {
        var cube = new Surface(1, SurfaceFormat.A8R8G8B8, 128, 128, Layers.CUBE, 2, 1);
        State face = State.builder()
                .targets(new Targets(List.of(cube.image(3, 1)), null))
                .build();
        withSurfaces(() -> scene().add(new Clear(face, Clear.TARGET, GREEN, 1, 0, List.of(new Rect(5, 6, 7, 9))))
                .show(cube.image(3, 1))
                .expectLit(new Rect(5, 6, 7, 9))
                .show(cube.image(2, 1))
                .expectLit());
    }

    @Test
    void eachGeneratedLevelHasTheMeansOfTheOneBefore() {
        var mipped = new Surface(1, SurfaceFormat.A8R8G8B8, 4, 4, Layers.FLAT, 3, 1);
        Scene scene = scene().to(mipped.image()).clear(BLACK).rectangle(0, 0, 1, 2, WHITE);
        Copy.mips(mipped, TextureFilter.LINEAR).forEach(scene::add);
        withSurfaces(() -> scene.show(mipped.image(0, 1))
                .expect(0, 0, GREY)
                .expectLit(new Rect(0, 0, 32, 32))
                .show(mipped.image(0, 2))
                .expect(0x202020));
    }

    @ParameterizedTest
    @EnumSource(names = "D\\d.*", mode = EnumSource.Mode.MATCH_NONE)
    void whatIsLoadedIsReadBackBitForBit(SurfaceFormat format) {
        var cube = new Surface(1, format, 3, 3, Layers.CUBE, 2, 1);
        var random = new Random(format.id());
        List<Blob> levels = new ArrayList<>();
        for (int level = 0; level < cube.levels(); level++) {
            byte[] bytes = new byte[(int) Layers.CUBE.bytes(format.content(), 3, 3, level)];
            random.nextBytes(bytes);
            for (int top = 1; top < bytes.length; top += 2) {
                if (PixelLayout.of(format).isFloating()) {
                    bytes[top] = (byte) ((bytes[top] & 0xBF) | 0x08); // neither NaN, infinite nor subnormal
                } else if (format == SurfaceFormat.X1R5G5B5) {
                    bytes[top] &= 0x7F;
                } else if (format == SurfaceFormat.X8R8G8B8 && top % 4 == 3) {
                    bytes[top] = -1;
                }
            }
            levels.add(Blob.adopt(bytes));
        }
        var texture = new Texture(0, format.content(), 3, 3, Layers.CUBE, levels);
        withSurface(
                cube,
                () -> assertEquals(texture, scene().add(new Load(cube, texture)).read(cube)));
    }

    @ParameterizedTest
    @CsvSource({
        "A8R8G8B8, ff336699",
        "A8B8G8R8, ff996633",
        "A4R4G4B4, f369f369",
        "R5G6B5, 33333333",
        "G16R16, 66663333",
        "A2B10G10R10, e66664cd",
        "R32F, 3e4ccccd"
    })
    void readbackIsInTheSurfacesOwnFormat(SurfaceFormat format, String word) {
        Surface surface = surface(1, format);
        withSurface(surface, () -> {
            int read = scene().to(surface, null)
                    .clear(0xFF336699)
                    .read(surface)
                    .levels()
                    .get(0)
                    .intAt(0);
            assertTrue(Math.abs(read - hex(word)) <= (format == SurfaceFormat.R32F ? 1 : 0), Integer.toHexString(read));
        });
    }

    @Test
    void depthAndStencilAreReadBackAndLoaded() {
        withSurface(surface(1, SurfaceFormat.A32B32G32R32F), () -> {
            Scene scene = marked();
            assertArrayEquals(new float[] {0.25f, 0xA5}, Arrays.copyOf(scene.floats(BACK_DEPTH, 9, 9), 2), 1e-6f);
            assertArrayEquals(new float[] {0.75f, 0x42}, Arrays.copyOf(scene.floats(BACK_DEPTH, 40, 9), 2), 1e-6f);
            Texture content = scene.read(BACK_DEPTH);
            Scene loaded = scene().add(new Load(BACK_DEPTH, content));
            assertEquals(content, loaded.read(BACK_DEPTH));
            loaded.cover(0.5, GREEN).expectLit(new Rect(32, 0, 64, 64));
        });
    }

    @Test
    void aRectangleOfDepthAndStencilIsCopiedBetweenSizes() {
        var color = new Surface(1, SurfaceFormat.A8R8G8B8, 200, 40);
        var depth = new Surface(2, SurfaceFormat.D24S8, 200, 40);
        var area = new Rect(20, 10, 50, 30);
        withSurfaces(() -> marked().add(new Copy(BACK_DEPTH.image(), area, depth.image(), area, TextureFilter.POINT))
                .to(color, depth)
                .set(RenderState.ZFUNC, CompareFunc.GREATER)
                .off(RenderState.ZWRITEENABLE)
                .off(RenderState.STENCILENABLE)
                .cover(0.5, RED)
                .off(RenderState.ZENABLE)
                .on(RenderState.STENCILENABLE)
                .set(RenderState.STENCILFUNC, CompareFunc.EQUAL)
                .set(RenderState.STENCILREF, 0x42)
                .cover(0.5, GREEN)
                .add(new Copy(
                        color.image(),
                        new Rect(0, 0, 64, 40),
                        BACK.image(),
                        new Rect(0, 0, 64, 40),
                        TextureFilter.POINT))
                .expectLit(area)
                .expect(31, 20, RED)
                .expect(32, 20, GREEN));
    }

    /** Returns a black scene whose left half is at depth 0.25 and stencil 0xA5, and the rest at 0.75 and 0x42. */
    private Scene marked() {
        return scene().clear(Clear.ZBUFFER | Clear.STENCIL, 0, 0.75, 0x42)
                .on(RenderState.STENCILENABLE)
                .set(RenderState.STENCILPASS, StencilOp.REPLACE)
                .set(RenderState.STENCILREF, 0xA5)
                .quad((x, y) -> Vertex.screen(32 * x, 64 * y, 0.25, 1).diffuse(BLACK));
    }

    @Test
    void aFrameRunsInPartsWithReadsBetween() {
        Renderer renderer = suite.renderer();
        Surface surface = surface(-1, SurfaceFormat.A8R8G8B8);
        var mipped = new Surface(1, SurfaceFormat.A8R8G8B8, 64, 64, Layers.FLAT, 2, 1);
        withSurfaces(() -> {
            renderer.reset();
            renderer.resume(scene().clear(BLUE).to(mipped.image()).clear(RED).frame());
            assertEquals(RED, renderer.read(mipped).levels().get(0).intAt(0));
            assertEquals(BLUE, renderer.read(BACK).levels().get(0).intAt(0));
            renderer.resume(
                    scene().to(surface, null).rectangle(0, 0, 8, 8, GREEN).frame());
            assertEquals(0, renderer.read(mipped).levels().get(1).intAt(0));
            Blob drawn = renderer.read(surface).levels().get(0);
            assertEquals(List.of(GREEN, 0), List.of(drawn.intAt(0), drawn.intAt(4 * 8)));
            assertEquals(BLUE, renderer.read(BACK).levels().get(0).intAt(0));
            assertThrows(IllegalArgumentException.class, () -> renderer.resume(new Frame(1, 8, 8, List.of())));
        });
    }
}
