package io.github.w3cs.render.pipeline;

import static io.github.w3cs.render.ir.ShaderBuilder.vector;

import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TextureArg;
import io.github.w3cs.d3d.TextureOp;
import io.github.w3cs.frame.State;
import io.github.w3cs.render.ir.Instruction.Lod;
import io.github.w3cs.render.ir.Operator;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.ShaderBuilder;
import java.util.List;

/** The cascade of texture stages. Its inputs lie in 0..1, so only operations that can leave that range are clamped. */
final class TextureStages {
    private static final int ALPHA = 3;
    private static final int SELECT_MASK = 0xF;
    private static final List<StageState> COLOR_ARGUMENTS =
            List.of(StageState.COLORARG0, StageState.COLORARG1, StageState.COLORARG2);
    private static final List<StageState> ALPHA_ARGUMENTS =
            List.of(StageState.ALPHAARG0, StageState.ALPHAARG1, StageState.ALPHAARG2);

    private final Lowering lowering;
    private final State state;
    private final ShaderBuilder code;
    private final int[] diffuse;
    private int[] current;
    private int[] temp;
    private int[] texel;
    private int stage;

    TextureStages(Lowering lowering) {
        this.lowering = lowering;
        state = lowering.state();
        code = lowering.code();
        diffuse = code.input(Semantic.color(0));
        current = diffuse;
        temp = lowering.constants(0, 0, 0, 0);
        texel = temp;
    }

    /** Returns the colour after the last enabled stage. */
    int[] combine() {
        for (stage = 0; isEnabled(stage); stage++) {
            texel = sample();
            premodulate();
            TextureOp colorOp = op(stage, StageState.COLOROP);
            // What the last stage makes is the colour, wherever it is told to put it.
            boolean toTemp = state.get(stage, StageState.RESULTARG) == TextureArg.TEMP.id() && isEnabled(stage + 1);
            if (bumps(colorOp)) {
                continue;
            }
            int[] color = apply(colorOp, COLOR_ARGUMENTS);
            int alpha = (colorOp == TextureOp.DOTPRODUCT3
                            ? color
                            : apply(op(stage, StageState.ALPHAOP), ALPHA_ARGUMENTS))
                    [ALPHA];
            int[] result = {color[0], color[1], color[2], alpha};
            if (toTemp) {
                temp = result;
            } else {
                current = result;
            }
        }
        return current;
    }

    private boolean isEnabled(int ofStage) {
        return ofStage < State.STAGES && op(ofStage, StageState.COLOROP) != TextureOp.DISABLE;
    }

    /** Such a stage moves the next one's coordinates, and leaves its result as it was, whatever its alpha operation. */
    private static boolean bumps(TextureOp op) {
        return op == TextureOp.BUMPENVMAP || op == TextureOp.BUMPENVMAPLUMINANCE;
    }

    private TextureOp op(int ofStage, StageState setting) {
        return ofStage < 0
                ? TextureOp.DISABLE
                : Settings.member(TextureOp.values(), state.get(ofStage, setting), setting.defaultValue(ofStage));
    }

    private int[] sample() {
        if (!lowering.isBound(stage)) {
            return lowering.constants(0, 0, 0, 1);
        }
        int[] uv = lowering.stageCoordinates(stage);
        TextureOp before = op(stage - 1, StageState.COLOROP);
        if (bumps(before)) {
            int[] matrix = lowering.uniform(UniformSource.BUMP, stage - 1, 0);
            for (int i = 0; i < 2; i++) {
                uv[i] = code.multiplyAdd(texel[0], matrix[i], code.multiplyAdd(texel[1], matrix[2 + i], uv[i]));
            }
        }
        int[] sampled = lowering.sample(stage, Lod.IMPLICIT, uv);
        if (before != TextureOp.BUMPENVMAPLUMINANCE) {
            return sampled;
        }
        int[] scale = lowering.uniform(UniformSource.BUMP, stage - 1, 1);
        int luminance = code.saturate(code.multiplyAdd(texel[2], scale[0], scale[1]));
        return vector(4, i -> code.multiply(sampled[i], luminance));
    }

    /** After a stage with {@code PREMODULATE}, the current colour takes on this stage's texture. */
    private void premodulate() {
        int[] before = current;
        current = vector(4, i -> {
            boolean asked =
                    op(stage - 1, i == ALPHA ? StageState.ALPHAOP : StageState.COLOROP) == TextureOp.PREMODULATE;
            return asked && lowering.isBound(stage) ? code.multiply(before[i], texel[i]) : before[i];
        });
    }

    private int[] apply(TextureOp op, List<StageState> settings) {
        int[][] arguments = new int[3][];
        for (int n = 0; n < arguments.length; n++) {
            int word = state.get(stage, settings.get(n));
            if ((word & SELECT_MASK) == TextureArg.TEXTURE.id() && !lowering.isBound(stage) && reads(op, n)) {
                return current;
            }
            arguments[n] = argument(word);
        }
        return vector(4, i -> channel(op, arguments[0], arguments[1], arguments[2], i));
    }

    private static boolean reads(TextureOp op, int argument) {
        return switch (op) {
            case SELECTARG1, PREMODULATE -> argument == 1;
            case SELECTARG2 -> argument == 2;
            case MULTIPLYADD, LERP -> true;
            default -> argument != 0;
        };
    }

    private int[] argument(int word) {
        int[] source = switch (Settings.member(TextureArg.values(), word & SELECT_MASK, TextureArg.CURRENT.id())) {
            case DIFFUSE -> diffuse;
            case TEXTURE -> texel;
            case TFACTOR -> lowering.uniform(UniformSource.TEXTURE_FACTOR);
            case SPECULAR -> code.input(Semantic.color(1));
            case TEMP -> temp;
            case CONSTANT -> lowering.uniform(UniformSource.STAGE_CONSTANT, stage, 0);
            default -> current;
        };
        return vector(4, i -> {
            int value = source[(word & TextureArg.ALPHAREPLICATE.id()) != 0 ? ALPHA : i];
            return (word & TextureArg.COMPLEMENT.id()) != 0 ? code.complement(value) : value;
        });
    }

    private int channel(TextureOp op, int[] third, int[] first, int[] second, int i) {
        int a = first[i];
        int b = second[i];
        return switch (op) {
            case DISABLE, BUMPENVMAP, BUMPENVMAPLUMINANCE -> current[i];
            case SELECTARG1, PREMODULATE -> a;
            case SELECTARG2 -> b;
            case MODULATE -> code.multiply(a, b);
            case MODULATE2X -> scaled(code.multiply(a, b), 2, 0);
            case MODULATE4X -> scaled(code.multiply(a, b), 4, 0);
            case ADD -> scaled(code.add(a, b), 1, 0);
            case ADDSIGNED -> scaled(code.add(a, b), 1, -0.5f);
            case ADDSIGNED2X -> scaled(code.add(a, b), 2, -1);
            case SUBTRACT -> code.saturate(code.subtract(a, b));
            case ADDSMOOTH -> code.multiplyAdd(code.complement(a), b, a);
            case BLENDDIFFUSEALPHA -> code.mix(b, a, diffuse[ALPHA]);
            case BLENDTEXTUREALPHA -> code.mix(b, a, texel[ALPHA]);
            case BLENDFACTORALPHA -> code.mix(b, a, lowering.uniform(UniformSource.TEXTURE_FACTOR)[ALPHA]);
            case BLENDCURRENTALPHA -> code.mix(b, a, current[ALPHA]);
            case BLENDTEXTUREALPHAPM -> clampedSum(code.complement(texel[ALPHA]), b, a);
            case MODULATEALPHA_ADDCOLOR -> clampedSum(first[ALPHA], b, a);
            case MODULATECOLOR_ADDALPHA -> clampedSum(a, b, first[ALPHA]);
            case MODULATEINVALPHA_ADDCOLOR -> clampedSum(code.complement(first[ALPHA]), b, a);
            case MODULATEINVCOLOR_ADDALPHA -> clampedSum(code.complement(a), b, first[ALPHA]);
            case DOTPRODUCT3 -> scaled(code.dot(3, centred(first), centred(second)), 4, 0);
            case MULTIPLYADD -> clampedSum(a, b, third[i]);
            case LERP -> code.mix(b, a, third[i]);
        };
    }

    private int[] centred(int[] color) {
        return vector(3, i -> code.compute(Operator.SUBTRACT, color[i], code.constant(0.5f)));
    }

    private int scaled(int value, float scale, float bias) {
        return clampedSum(value, code.constant(scale), code.constant(bias));
    }

    private int clampedSum(int a, int b, int addend) {
        return code.saturate(code.multiplyAdd(a, b, addend));
    }
}
