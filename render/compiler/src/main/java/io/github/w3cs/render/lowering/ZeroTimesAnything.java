package io.github.w3cs.render.lowering;

import io.github.w3cs.render.ir.Instruction;
import io.github.w3cs.render.ir.Instruction.Channel;
import io.github.w3cs.render.ir.Instruction.Compute;
import io.github.w3cs.render.ir.Instruction.Constant;
import io.github.w3cs.render.ir.Instruction.IndexedUniform;
import io.github.w3cs.render.ir.Instruction.Input;
import io.github.w3cs.render.ir.Instruction.Load;
import io.github.w3cs.render.ir.Instruction.Sample;
import io.github.w3cs.render.ir.Instruction.Store;
import io.github.w3cs.render.ir.Instruction.Uniform;
import io.github.w3cs.render.ir.Operator;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.Shader;
import io.github.w3cs.render.ir.ShaderBuilder;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Makes 0 times infinity or NaN give 0, as it does on Direct3D 9 hardware. Guarding every product would triple a
 * shader's arithmetic, so only the factors that can be unbounded are guarded.
 */
public final class ZeroTimesAnything {
    /** The product of four numbers below this is still finite. */
    private static final float MODERATE = 0x1p31f;

    private final List<Instruction> code;
    private final boolean wildConstants;
    private final IntPredicate samplesFloats;
    private final BitSet unbounded = new BitSet();
    private final BitSet unboundedVariables = new BitSet();
    /** The instruction that is being rewritten. */
    private int at = -1;

    private ZeroTimesAnything(Shader shader, boolean wildConstants, IntPredicate samplesFloats) {
        code = shader.code();
        this.wildConstants = wildConstants;
        this.samplesFloats = samplesFloats;
        // A store later in a loop feeds an earlier load, so one pass is not always enough.
        for (int known = -1; known < unboundedVariables.cardinality(); ) {
            known = unboundedVariables.cardinality();
            for (int value = 0; value < code.size(); value++) {
                unbounded.set(value, isUnbounded(code.get(value)));
                if (code.get(value) instanceof Store store && unbounded.get(store.value())) {
                    unboundedVariables.set(store.variable());
                }
            }
        }
    }

    /**
     * Returns a shader with its products guarded.
     *
     * @param wildConstants whether any constant of the draw is not {@linkplain #isModerate moderate}
     * @param samplesFloats tells the samplers whose textures hold floats
     */
    public static Shader apply(Shader shader, boolean wildConstants, IntPredicate samplesFloats) {
        return shader.rewrite(new ZeroTimesAnything(shader, wildConstants, samplesFloats)::emit);
    }

    /** {@return whether ordinary arithmetic keeps a number finite} */
    public static boolean isModerate(float number) {
        return Math.abs(number) < MODERATE;
    }

    private boolean isUnbounded(Instruction instruction) {
        return switch (instruction) {
            // The largest float is what rsq and log give for 0, and they are too common to count.
            case Constant constant -> !isModerate(constant.value()) && Math.abs(constant.value()) != Float.MAX_VALUE;
            case Uniform _, IndexedUniform _ -> wildConstants;
            case Sample sample -> samplesFloats.test(sample.sampler());
            case Channel channel -> unbounded.get(channel.sample());
            case Load load -> unboundedVariables.get(load.variable());
            case Compute compute ->
                switch (compute.operator()) {
                    case SATURATE, LESS, LESS_EQUAL, EQUAL -> false;
                    case EXP2 -> true;
                    case DIVIDE -> !isRoot(compute.operands().get(1)) || anyUnbounded(compute.operands());
                    case SELECT -> anyUnbounded(compute.operands().subList(1, 3));
                    default -> anyUnbounded(compute.operands());
                };
            default -> false;
        };
    }

    private boolean isRoot(int value) {
        return code.get(value) instanceof Compute compute && compute.operator() == Operator.SQRT;
    }

    private boolean anyUnbounded(List<Integer> values) {
        return values.stream().anyMatch(unbounded::get);
    }

    private int emit(ShaderBuilder builder, Instruction instruction) {
        at++;
        if (!(instruction instanceof Compute product)
                || (product.operator() != Operator.MULTIPLY && product.operator() != Operator.MULTIPLY_ADD)) {
            return builder.emit(instruction);
        }
        int[] operands = ShaderBuilder.vector(product.operands().size(), product.operands()::get);
        for (int factor = 0; factor < 2; factor++) {
            int other = product.operands().get(1 - factor);
            if (needsGuard(code.get(at).operands().get(factor)) && other != operands[factor]) {
                operands[factor] = builder.select(other, operands[factor], builder.constant(0));
            }
        }
        return builder.compute(product.operator(), operands);
    }

    /** Games leave junk in the parts of a vertex that they scale by 0, but not in its position or colours. */
    private boolean needsGuard(int value) {
        return unbounded.get(value)
                || (code.get(value) instanceof Input input
                        && !input.semantic().fromRasterizer()
                        && !input.semantic().equals(Semantic.POSITION)
                        && input.semantic().usage() != Semantic.Usage.COLOR);
    }
}
