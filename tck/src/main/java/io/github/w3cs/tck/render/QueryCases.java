package io.github.w3cs.tck.render;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Query;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.render.Feature;
import io.github.w3cs.render.QueryResult;
import io.github.w3cs.render.Renderer;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Occlusion and event queries. */
abstract class QueryCases extends Cases {
    QueryCases(RendererSuite suite) {
        super(suite);
    }

    private static Query begin(int id) {
        return new Query(Query.Kind.BEGIN, id);
    }

    private static Query end(int id) {
        return new Query(Query.Kind.END, id);
    }

    private QueryResult counted(int id, long samples) {
        return new QueryResult(
                end(id), suite.renderer().capabilities().has(Feature.EXACT_OCCLUSION) ? samples : Math.min(samples, 1));
    }

    private void expect(Scene scene, QueryResult... results) {
        withFeature(Feature.QUERIES, () -> {
            scene.picture();
            assertEquals(List.of(results), suite.renderer().queryResults());
        });
    }

    @Test
    void resultsComeInOrderAndCountWhatPassesTheDepthTest() {
        var event = new Query(Query.Kind.EVENT, 5);
        Scene scene = scene().add(begin(9))
                .rectangle(0, 0, 10, 64, RED)
                .add(end(9))
                .add(event)
                .add(begin(2))
                .set(RenderState.ZFUNC, CompareFunc.LESS)
                .rectangle(0, 0, 10, 10, GREEN)
                .add(end(2))
                .add(begin(9))
                .set(RenderState.COLORWRITEENABLE, 0)
                .rectangle(5, 0, 15, 3, GREEN)
                .add(end(9));
        scene.expectLit(new Rect(0, 0, 10, 64));
        expect(scene, counted(9, 640), new QueryResult(event, 0), counted(2, 0), counted(9, 15));
        expect(scene());
    }

    @Test
    void discardedPixelsAndFailedStencilTestsDoNotCount() {
        Scene scene = scene().off(RenderState.ZENABLE)
                .on(RenderState.ALPHATESTENABLE)
                .set(RenderState.ALPHAFUNC, CompareFunc.GREATER)
                .add(begin(1))
                .cover(0.5, 0x00FFFFFF)
                .add(end(1))
                .texture(0, texture(2, 0, WHITE))
                .add(begin(2))
                .quad((x, y) -> Vertex.screen(8 * x - 0.5, 8 * y - 0.5).uv(x, y))
                .add(end(2))
                .on(RenderState.STENCILENABLE)
                .set(RenderState.STENCILFUNC, CompareFunc.NEVER)
                .add(begin(3))
                .sampleAt(0.75, 0)
                .add(end(3));
        expect(scene, counted(1, 0), counted(2, 32), counted(3, 0));
    }

    @Test
    void aQuerySumsItsTargetsAndLeavesOutClearsAndCopies() {
        var small = new Surface(1, SurfaceFormat.A8R8G8B8, 4, 4);
        Scene scene = scene().add(begin(1))
                .add(new Clear(State.DEFAULT, Clear.TARGET, RED, 1, 0, List.of(new Rect(1, 1, 5, 5))))
                .show(small.image())
                .add(end(1))
                .add(begin(2))
                .rectangle(0, 0, 3, 3, RED)
                .to(small, null)
                .cover(0.5, RED)
                .to((Targets) null)
                .cover(2, RED)
                .add(end(2));
        withSurfaces(() -> {
            scene.picture();
            expect(scene, counted(1, 0), counted(2, 25));
        });
    }

    @Test
    void eachSampleCounts() {
        Surface color = MultisampleCases.multisampled(1, SurfaceFormat.A8R8G8B8, 4);
        Scene scene = scene().to(color, null)
                .add(begin(1))
                .rectangle(0.5, 0.5, 3, 2.5, RED)
                .add(end(1));
        withSurface(color, () -> {
            scene.picture();
            expect(scene, counted(1, 20));
        });
    }

    @Test
    void thePartsOfAFrameAddToItsResults() {
        Renderer renderer = suite.renderer();
        Frame part = scene().set(RenderState.ZFUNC, CompareFunc.LESS)
                .add(begin(1))
                .rectangle(0, 0, 2, 2, RED)
                .add(end(1))
                .frame();
        when(renderer.capabilities().features().containsAll(Set.of(Feature.SURFACES, Feature.QUERIES)), () -> {
            renderer.reset();
            renderer.resume(part);
            assertEquals(List.of(counted(1, 4)), renderer.queryResults());
            renderer.resume(part);
            assertEquals(List.of(counted(1, 4), counted(1, 0)), renderer.queryResults());
        });
    }
}
