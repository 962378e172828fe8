package io.github.w3cs.render.pipeline;

import static io.github.w3cs.render.ir.ShaderBuilder.vector;

import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.frame.State;
import io.github.w3cs.render.ir.Operator;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.Shader;
import io.github.w3cs.render.ir.ShaderBuilder;

/** The fixed-function pixel stage: texture stages, specular, fog and the alpha test. */
final class FixedPixel {
    private FixedPixel() {}

    static Shader lower(State state, UniformLayout.Builder layout) {
        var code = new ShaderBuilder();
        var lowering = new Lowering(state, code, layout);
        int[] combined = new TextureStages(lowering).combine();
        int[] specular = code.input(Semantic.color(1));
        boolean shiny = state.isOn(RenderState.SPECULARENABLE);
        int[] color = vector(4, i -> code.saturate(shiny && i < 3 ? code.add(combined[i], specular[i]) : combined[i]));
        testAlpha(lowering, color[3]);
        ClipPlanes.discard(lowering);
        code.output(Semantic.color(0), FixedFog.apply(lowering, color));
        return code.build();
    }

    /** Discards the pixel unless its alpha, rounded to 8 bits, passes the test. */
    static void testAlpha(Lowering lowering, int alpha) {
        if (!lowering.state().isOn(RenderState.ALPHATESTENABLE) || BlendState.coversByAlpha(lowering.state())) {
            return;
        }
        ShaderBuilder code = lowering.code();
        int[] reference = lowering.uniform(UniformSource.ALPHA_REFERENCE);
        int below = code.less(alpha, reference[0]);
        int notAbove = code.less(alpha, reference[1]);
        int notBelow = code.compute(Operator.LESS_EQUAL, reference[0], alpha);
        int above = code.compute(Operator.LESS_EQUAL, reference[1], alpha);
        code.discardIf(
                switch (Settings.get(lowering.state(), RenderState.ALPHAFUNC, CompareFunc.values())) {
                    case NEVER -> code.constant(1);
                    case LESS -> notBelow;
                    case EQUAL -> code.add(below, above);
                    case LESSEQUAL -> above;
                    case GREATER -> notAbove;
                    case NOTEQUAL -> code.multiply(notBelow, notAbove);
                    case GREATEREQUAL -> below;
                    case ALWAYS -> code.constant(0);
                });
    }
}
