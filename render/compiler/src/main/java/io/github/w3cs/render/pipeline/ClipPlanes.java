package io.github.w3cs.render.pipeline;

import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.ShaderBuilder;
import java.util.stream.IntStream;

/** User clip planes. Each vertex gets its distance from each plane, and a pixel is discarded where one is negative. */
final class ClipPlanes {
    /** The first index that no shader can declare. */
    private static final int FIRST_VARYING = 16;

    private ClipPlanes() {}

    /** Writes the distances of a position from the planes, which {@code planes} holds in the position's space. */
    static void measure(Lowering lowering, UniformSource planes, int[] position) {
        for (int plane : enabled(lowering.state())) {
            lowering.code().output(distance(plane), lowering.affine(lowering.uniform(planes, plane, 0), position));
        }
    }

    /** Vertices that arrive in screen space have no distances, which then read as 0 and keep every pixel. */
    static void discard(Lowering lowering) {
        ShaderBuilder code = lowering.code();
        for (int plane : enabled(lowering.state())) {
            code.discardIf(code.less(code.input(distance(plane))[0], code.constant(0)));
        }
    }

    private static int[] enabled(State state) {
        int mask = state.isOn(RenderState.CLIPPING) ? state.get(RenderState.CLIPPLANEENABLE) : 0;
        return IntStream.range(0, StateKind.CLIP_PLANE.slots())
                .filter(plane -> (mask >> plane & 1) != 0)
                .toArray();
    }

    private static Semantic distance(int plane) {
        return new Semantic(Semantic.Usage.DEPTH, FIRST_VARYING + plane);
    }
}
