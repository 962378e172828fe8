package io.github.w3cs.tck.render;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.RenderException.Reason;
import io.github.w3cs.render.Renderer;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Frames that are few bytes and much work. */
abstract class BudgetCases extends Cases {
    private static final int SIDE = 1920;
    private static final int MANY = 20_000;
    private static final Vertex[] WHOLE_SCREEN = {Vertex.at(-1, 1, 0), Vertex.at(3, 1, 0), Vertex.at(-1, -3, 0)};

    BudgetCases(RendererSuite suite) {
        super(suite);
    }

    /** Returns a scene whose pixel shader runs a body in two nested loops, with r0.x counting the passes. */
    private Scene looping(int count, String body) {
        return scene().with(s -> s.set(StateKind.PIXEL_INT, 0, new int[] {count, 0, 0, 0}, 0))
                .shader("ps_3_0|def c0, 1, 65025, 0, 0|dcl vPos.xy|mov r0.y, vPos.x|rep i0|rep i0|add r0.x, r0.x, c0.x|"
                        + body + "|endrep|endrep|sub r0.x, r0.x, c0.y|cmp oC0, -r0_abs.x, c0.zxzx, c0.xzzx");
    }

    private static Frame large(List<Command> commands) {
        return new Frame(1, SIDE, SIDE, commands);
    }

    private static List<Command> repeated(Scene scene, int times) {
        return Collections.nCopies(times, scene.frame().commands().getFirst());
    }

    @Test
    void tooMuchWorkIsRefusedBeforeAnythingIsDrawn() {
        Vertex[] heap =
                IntStream.range(0, 3 * MANY).mapToObj(i -> WHOLE_SCREEN[i % 3]).toArray(Vertex[]::new);
        List<List<Command>> frames = List.of(
                repeated(looping(120, "").draw(PrimitiveType.TRIANGLELIST, WHOLE_SCREEN), 1),
                repeated(looping(255, "break_lt r0.y, c0.z").draw(PrimitiveType.TRIANGLELIST, WHOLE_SCREEN), 1),
                repeated(scene().on(RenderState.ALPHABLENDENABLE).draw(PrimitiveType.TRIANGLELIST, WHOLE_SCREEN), MANY),
                repeated(scene().on(RenderState.ALPHABLENDENABLE).draw(PrimitiveType.TRIANGLELIST, heap), 1),
                repeated(scene().clear(RED), MANY));
        try (Renderer renderer = suite.open(SIDE, SIDE)) {
            renderer.execute(large(List.of(new Clear(State.DEFAULT, Clear.TARGET, BLUE, 1, 0))));
            for (List<Command> commands : frames) {
                RenderException refusal = assertThrows(RenderException.class, () -> renderer.execute(large(commands)));
                assertEquals(Reason.LIMIT, refusal.reason());
                assertTrue(String.valueOf(refusal.getMessage()).contains("budget of work"), refusal::toString);
            }
            assertEquals(BLUE, renderer.render(large(List.of())).argb(0, 0));
        }
    }

    @Test
    void manyPrimitivesThatAreSmallCulledOrBehindTheEyeAreWithinTheBudget() {
        Scene scene = scene().set(RenderState.CULLMODE, Cull.CCW)
                .draw(
                        PrimitiveType.TRIANGLELIST,
                        Vertex.homogeneous(-1, 1, 0, 1),
                        Vertex.homogeneous(-0.99, 1, 0, 1),
                        Vertex.homogeneous(-1, 0.99, 0, 1),
                        Vertex.homogeneous(-1, 1, 0, 1),
                        Vertex.homogeneous(-1, -3, 0, 1),
                        Vertex.homogeneous(3, 1, 0, 1),
                        Vertex.homogeneous(0, -0.5, 0, 1),
                        Vertex.homogeneous(0.0001, -0.5, 0, 1),
                        Vertex.homogeneous(0, -1, 0, -1));
        try (Renderer renderer = suite.open(SIDE, SIDE)) {
            Picture picture = renderer.render(large(repeated(scene, MANY)));
            assertEquals(List.of(WHITE, BLACK), List.of(picture.argb(1, 1), picture.argb(99, 99)));
        }
    }

    @Test
    void twoNestedLoopsOfTheLargestCountRunEveryPass() {
        looping(255, "").rectangle(0, 0, 2, 2, WHITE).expect(1, 1, GREEN);
    }

    @Test
    void anInterruptStopsAFrameAndTheNextOneIsDrawn() {
        // Just within the budget, so that it takes long enough.
        Frame slow = large(
                repeated(looping(48, "mad r0.x, r0.x, r0.y, r0.y").draw(PrimitiveType.TRIANGLELIST, WHOLE_SCREEN), 1));
        try (Renderer renderer = suite.open(SIDE, SIDE)) {
            Thread caller = Thread.currentThread();
            var interrupter = CompletableFuture.runAsync(
                    caller::interrupt, CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS));
            try {
                assertEquals(
                        Reason.INTERRUPTED,
                        assertThrows(
                                        RenderException.class,
                                        () -> Stream.generate(() -> slow).forEach(renderer::render))
                                .reason());
                assertTrue(caller.isInterrupted());
            } finally {
                interrupter.join();
                Thread.interrupted();
            }
            assertEquals(
                    RED, renderer.render(large(repeated(scene().clear(RED), 1))).argb(9, 9));
        }
    }
}
