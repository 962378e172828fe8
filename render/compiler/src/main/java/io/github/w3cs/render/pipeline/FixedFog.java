package io.github.w3cs.render.pipeline;

import static io.github.w3cs.render.ir.ShaderBuilder.vector;

import io.github.w3cs.d3d.FogMode;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.StateTable;
import io.github.w3cs.render.ir.Operator;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.ShaderBuilder;

/** Vertex fog and table fog. A factor of 1 is no fog. */
final class FixedFog {
    private static final float LOG2_E = 1.442695f;

    private FixedFog() {}

    /** Returns whether table fog goes by w, which it does unless the projection is affine. */
    static boolean usesEyeDepth(State state) {
        StateTable matrices = state.table(StateKind.TRANSFORM);
        int entry = matrices.find(TransformState.PROJECTION);
        return entry >= 0
                && state.isOn(RenderState.FOGENABLE)
                && (matrices.floatWord(entry, 3) != 0
                        || matrices.floatWord(entry, 7) != 0
                        || matrices.floatWord(entry, 11) != 0
                        || matrices.floatWord(entry, 15) != 1);
    }

    /** Returns the factor at a vertex, not yet clamped. */
    static int vertexFactor(Lowering lowering, VertexInputs inputs, FixedTransform vertex) {
        ShaderBuilder code = lowering.code();
        FogMode mode = Settings.get(lowering.state(), RenderState.FOGVERTEXMODE, FogMode.values());
        if (mode == FogMode.NONE || vertex.pretransformed) {
            return inputs.get(Semantic.color(1))[3];
        }
        int distance = lowering.state().isOn(RenderState.RANGEFOGENABLE)
                ? code.length(vertex.eye)
                : code.compute(Operator.ABS, vertex.eye[2]);
        return factor(lowering, mode, distance, lowering.uniform(UniformSource.FOG_RANGE)[2]);
    }

    /** Returns a pixel's colour under fog. The vertex stage writes {@link Semantic#FOG}. */
    static int[] apply(Lowering lowering, int[] color) {
        if (!lowering.state().isOn(RenderState.FOGENABLE)) {
            return color;
        }
        ShaderBuilder code = lowering.code();
        int[] fog = code.input(Semantic.FOG);
        FogMode table = Settings.get(lowering.state(), RenderState.FOGTABLEMODE, FogMode.values());
        int depth = usesEyeDepth(lowering.state()) ? fog[2] : code.divide(fog[1], fog[2]);
        int clear = code.saturate(
                table == FogMode.NONE
                        ? fog[0]
                        : factor(lowering, table, depth, lowering.uniform(UniformSource.FOG_RANGE)[1]));
        int[] fogColor = lowering.uniform(UniformSource.FOG_COLOR);
        return vector(4, i -> i == 3 ? color[i] : code.mix(fogColor[i], color[i], clear));
    }

    private static int factor(Lowering lowering, FogMode mode, int distance, int linearScale) {
        ShaderBuilder code = lowering.code();
        int[] range = lowering.uniform(UniformSource.FOG_RANGE);
        if (mode == FogMode.LINEAR) {
            return code.multiply(code.subtract(range[0], distance), linearScale);
        }
        int thickness = code.multiply(distance, range[3]);
        int exponent = mode == FogMode.EXP2 ? code.multiply(thickness, thickness) : thickness;
        return code.compute(Operator.EXP2, code.multiply(exponent, code.constant(-LOG2_E)));
    }
}
