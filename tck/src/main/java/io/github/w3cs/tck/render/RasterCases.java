package io.github.w3cs.tck.render;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.w3cs.d3d.Blend;
import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.FillMode;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.ShadeMode;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.Viewport;
import io.github.w3cs.render.Feature;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which pixels a primitive covers, and what is interpolated across it. */
abstract class RasterCases extends Cases {
    RasterCases(RendererSuite suite) {
        super(suite);
    }

    @Test
    void pixelCentresAreWholeNumbersAndTheTopLeftEdgesOwnThem() {
        scene().rectangle(0, 0, 5, 5, WHITE).expectLit(new Rect(0, 0, 5, 5));
        scene().rectangle(0.5, 0.5, 2.5, 2.5, WHITE).expectLit(new Rect(1, 1, 3, 3));
        Scene half =
                scene().draw(PrimitiveType.TRIANGLELIST, Vertex.screen(0, 0), Vertex.screen(5, 0), Vertex.screen(5, 5));
        assertEquals(15, half.lit().size());
    }

    @Test
    void clipSpaceRunsFromTheFirstPixelCentreToOnePastTheLast() {
        scene().quad((x, y) -> Vertex.at(x - 1, 1 - y, 0.5)).expectLit(new Rect(0, 0, 32, 32));
    }

    @Test
    void trianglesThatShareEdgesCoverEachPixelOnce() {
        Vertex[] fan = new Vertex[14];
        fan[0] = Vertex.screen(30, 31).diffuse(0xFF404040);
        for (int i = 1; i < fan.length; i++) {
            double angle = (i % 12) * Math.PI / 6;
            fan[i] = Vertex.screen(30 + Math.rint(90 * Math.cos(angle)), 31 + Math.rint(90 * Math.sin(angle)))
                    .diffuse(0xFF404040);
        }
        Scene scene = scene().on(RenderState.ALPHABLENDENABLE).set(RenderState.DESTBLEND, Blend.ONE);
        int[] pixels = scene.draw(PrimitiveType.TRIANGLEFAN, fan).picture().pixels();
        assertArrayEquals(
                new int[] {0xFF404040}, Arrays.stream(pixels).distinct().toArray());
    }

    @Test
    void flatShadingTakesTheFirstVertexOfAStripAndTheSecondOfAFan() {
        int[] colors = {RED, GREEN, BLUE, WHITE};
        flat().quad((x, y) -> Vertex.screen(64 * x, 64 * y).diffuse(colors[x + 2 * y]))
                .expect(8, 8, RED)
                .expect(56, 56, GREEN);
        flat().draw(
                        PrimitiveType.TRIANGLEFAN,
                        Vertex.screen(0, 0).diffuse(RED),
                        Vertex.screen(64, 0).diffuse(GREEN),
                        Vertex.screen(64, 64).diffuse(BLUE),
                        Vertex.screen(0, 64).diffuse(WHITE))
                .expect(56, 8, GREEN)
                .expect(8, 56, BLUE);
        flat().draw(
                        PrimitiveType.LINELIST,
                        Vertex.screen(0, 3).diffuse(RED),
                        Vertex.screen(60, 3).diffuse(BLUE))
                .expect(50, 3, RED);
    }

    @Test
    void flatShadingStillInterpolatesTextureCoordinates() {
        flat().texture(0, texture(2, RED, GREEN))
                .quad((x, y) -> Vertex.screen(64 * x, 64 * y).diffuse(GREY).uv(x, y))
                .expect(8, 8, 0x800000)
                .expect(48, 8, 0x008000);
    }

    @Test
    void coloursAreInterpolatedWithPerspective() {
        scene().quad((x, y) -> Vertex.screen(64 * x, 64 * y).diffuse(x == 0 ? RED : BLUE))
                .expect(16, 9, 0xBF0040);
        // Halfway across, the weights are 1 and 1/3.
        scene().quad((x, y) ->
                        Vertex.screen(64 * x, 64 * y, 0.5, x == 0 ? 1 : 1 / 3.0).diffuse(x == 0 ? RED : BLUE))
                .expect(0xBF0040);
    }

    @ParameterizedTest
    @CsvSource({"NONE, true, true", "CW, false, true", "CCW, true, false"})
    void cullingDropsOneWindingInEveryFillMode(Cull cull, boolean clockwiseShows, boolean otherShows) {
        for (FillMode fill : FillMode.values()) {
            Scene scene = scene().set(RenderState.CULLMODE, cull).set(RenderState.FILLMODE, fill);
            scene.rectangle(4, 4, 12, 12, WHITE).rectangle(32, 4, 24, 12, WHITE);
            assertEquals(clockwiseShows, scene.lit().contains("4,4"), fill + ", clockwise");
            assertEquals(otherShows, scene.lit().contains("24,4"), fill + ", counter-clockwise");
        }
        Scene both = scene().set(RenderState.CULLMODE, cull).rectangle(0, 0, 64, 64, WHITE);
        assertEquals(clockwiseShows ? 64 * 64 : 0, both.lit().size(), "both triangles of a strip have one winding");
    }

    @Test
    void fillModesDrawEdgesOrCorners() {
        Vertex[] triangle = {Vertex.screen(10, 10), Vertex.screen(30, 10), Vertex.screen(10, 30)};
        Scene corners = scene().set(RenderState.FILLMODE, FillMode.POINT).draw(PrimitiveType.TRIANGLELIST, triangle);
        assertEquals(List.of("10,10", "30,10", "10,30"), corners.lit());
        Scene edges = scene().set(RenderState.FILLMODE, FillMode.WIREFRAME).draw(PrimitiveType.TRIANGLELIST, triangle);
        edges.expect(20, 10, WHITE).expect(10, 20, WHITE).expect(20, 20, WHITE).expect(15, 15, BLACK);
        assertEquals(60, edges.lit().size());
    }

    @ParameterizedTest
    @CsvSource({"2,3,6,3", "6,3,2,3", "3,2,3,6", "3,6,3,2", "2,2,6,6", "6,2,2,6"})
    void lastPixelDrawsTheEndOfALine(int x0, int y0, int x1, int y1) {
        for (int last = 0; last < 2; last++) {
            Rect[] expected = IntStream.range(0, 4 + last)
                    .mapToObj(step -> pixel(x0 + (x1 - x0) * step / 4, y0 + (y1 - y0) * step / 4))
                    .toArray(Rect[]::new);
            scene().set(RenderState.LASTPIXEL, last)
                    .draw(PrimitiveType.LINELIST, Vertex.screen(x0, y0), Vertex.screen(x1, y1))
                    .expectLit(expected);
        }
    }

    @Test
    void linesJoinInAStripAndInterpolateTheirColours() {
        scene().draw(
                        PrimitiveType.LINESTRIP,
                        Vertex.screen(2, 3).diffuse(RED),
                        Vertex.screen(42, 3).diffuse(BLUE),
                        Vertex.screen(42, 9).diffuse(BLUE))
                .expectLit(new Rect(2, 3, 43, 4), new Rect(42, 3, 43, 10))
                .expect(12, 3, 0xBF0040);
    }

    @Test
    void aPointIsOnePixel() {
        scene().draw(PrimitiveType.POINTLIST, Vertex.screen(2, 3), Vertex.screen(63, 63))
                .expectLit(pixel(2, 3), pixel(63, 63));
    }

    @Test
    void largePointsTakeTheirSizeFromTheStateTheVertexOrTheDistance() {
        withFeature(Feature.LARGE_POINTS, () -> {
            Vertex centre = Vertex.at(0, 0, 0.5);
            scene().setFloat(RenderState.POINTSIZE, 5)
                    .draw(PrimitiveType.POINTLIST, centre)
                    .expectLit(new Rect(30, 30, 35, 35));
            scene().draw(PrimitiveType.POINTLIST, centre.size(3)).expectLit(new Rect(31, 31, 34, 34));
            scene().setFloat(RenderState.POINTSIZE_MAX, 3)
                    .draw(PrimitiveType.POINTLIST, centre.size(9))
                    .expectLit(new Rect(31, 31, 34, 34));
            scene().setFloat(RenderState.POINTSIZE_MIN, 3)
                    .draw(PrimitiveType.POINTLIST, centre)
                    .expectLit(new Rect(31, 31, 34, 34));
            scene().on(RenderState.POINTSCALEENABLE)
                    .setFloat(RenderState.POINTSIZE, 3.5 / 64)
                    .setFloat(RenderState.POINTSCALE_A, 0)
                    .setFloat(RenderState.POINTSCALE_B, 0.5)
                    .draw(PrimitiveType.POINTLIST, centre)
                    .expectLit(new Rect(29, 29, 36, 36));
            // The viewport's height times the size, over the distance of a half.
            scene().on(RenderState.POINTSCALEENABLE)
                    .setFloat(RenderState.POINTSIZE, 3.5 / 64)
                    .setFloat(RenderState.POINTSCALE_A, 0)
                    .setFloat(RenderState.POINTSCALE_C, 1)
                    .draw(PrimitiveType.POINTLIST, centre)
                    .expectLit(new Rect(29, 29, 36, 36));
        });
    }

    @Test
    void aPointSpriteShowsTheWholeTextureUpright() {
        withFeature(
                Feature.LARGE_POINTS,
                () -> scene().on(RenderState.POINTSPRITEENABLE)
                        .setFloat(RenderState.POINTSIZE, 16)
                        .texture(0, texture(2, RED, GREEN, BLUE, WHITE))
                        .draw(PrimitiveType.POINTLIST, Vertex.screen(32, 32))
                        .expect(28, 28, RED)
                        .expect(36, 28, GREEN)
                        .expect(28, 36, BLUE)
                        .expect(36, 36, WHITE));
    }

    @Test
    void clipDepthRunsFromZeroToW() {
        scene().cover(-0.5, WHITE).cover(1.5, WHITE).expectLit();
        // z passes 0 between columns 16 and 17, and 1 between 48 and 49.
        scene().quad((x, y) -> Vertex.at(2 * x - 1, 1 - 2 * y, 2 * x - 0.515)).expectLit(new Rect(17, 0, 49, 64));
    }

    @Test
    void transformedVerticesAreNotClippedInDepthWhileDepthIsOff() {
        scene().off(RenderState.ZENABLE)
                .coverScreen(1.5, 1, vertex -> vertex.diffuse(RED))
                .expect(RED);
    }

    @Test
    void primitivesThatPassBehindTheEyeAreClipped() {
        // A floor one unit below the eye, from behind it to where it reaches row 40.
        scene().quad((x, y) -> Vertex.homogeneous(200 * x - 100, -1, y == 0 ? 3.9 : -2.1, y == 0 ? 4.1 : -2))
                .expectLit(new Rect(0, 40, 64, 64));
        scene().draw(PrimitiveType.LINELIST, Vertex.homogeneous(0, -1, 3.9, 4), Vertex.homogeneous(0, -1, -2.1, -2))
                .expectLit(new Rect(32, 40, 33, 64));
    }

    @Test
    void verticesThatAreNotNumbersHarmNoOtherDraw() {
        for (PrimitiveType primitive :
                List.of(PrimitiveType.POINTLIST, PrimitiveType.LINESTRIP, PrimitiveType.TRIANGLELIST)) {
            scene().draw(primitive, Vertex.at(Double.NaN, 0, 0), Vertex.at(1e38, -1e38, 0), Vertex.at(0, 1 / 0.0, 0))
                    .off(RenderState.ZENABLE)
                    .cover(0.5, GREEN)
                    .expect(GREEN);
        }
    }

    @Test
    void theViewportPlacesAndCutsADrawAndTheScissorOnlyCutsIt() {
        Consumer<StateBuilder> areas =
                s -> s.viewport(new Viewport(8, 16, 16, 8, 0, 1)).scissor(new Rect(12, 0, 64, 20));
        scene().with(areas).quad((x, y) -> Vertex.at(-9 * x, 9 - 18 * y, 0.5)).expectLit(new Rect(8, 16, 16, 24));
        scene().with(areas).on(RenderState.SCISSORTESTENABLE).cover(0.5, WHITE).expectLit(new Rect(12, 16, 24, 20));
        scene().with(areas).rectangle(10, 10, 20, 20, WHITE).expectLit(new Rect(10, 16, 20, 20));
    }

    @Test
    void aViewportThatOverhangsTheTargetKeepsItsScale() {
        scene().with(s -> s.viewport(new Viewport(16, 0, 128, 96, 0, 1)))
                .quad((x, y) -> Vertex.at(x / 2.0 - 1, 1 - y, 0.5))
                .expectLit(new Rect(16, 0, 48, 48));
    }

    private Scene flat() {
        return scene().set(RenderState.SHADEMODE, ShadeMode.FLAT);
    }

    private static Rect pixel(int x, int y) {
        return new Rect(x, y, x + 1, y + 1);
    }
}
