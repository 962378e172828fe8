package io.github.w3cs.render.cost;

import io.github.w3cs.render.ir.Instruction;
import io.github.w3cs.render.ir.Instruction.BreakIf;
import io.github.w3cs.render.ir.Instruction.Compute;
import io.github.w3cs.render.ir.Instruction.Constant;
import io.github.w3cs.render.ir.Instruction.Marker;
import io.github.w3cs.render.ir.Instruction.Uniform;
import io.github.w3cs.render.ir.Operator;
import io.github.w3cs.render.ir.Shader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * What one run of a shader costs. Each Direct3D loop starts by comparing its pass with a count that is the same for the
 * whole draw, so that is known beforehand. Both sides of a branch count.
 */
public final class ShaderCost {
    private static final int SAMPLE_STEPS = 32;
    private static final int SERIES_STEPS = 8;
    private static final int PASS_STEPS = 8;
    /** Compilers give an open-ended search the largest count, and it ends long before. */
    private static final int LIKELY_SEARCH_PASSES = 64;

    private final List<Instruction> code;
    private final Block outermost = new Block();

    /** The shader, or the body of one of its loops. */
    private static final class Block {
        final List<Block> loops = new ArrayList<>();
        long steps;
        int breaks;
        /** The value that is a loop's count, if it has one. */
        int count = -1;
    }

    /** Finds the nested blocks of a shader. */
    public ShaderCost(Shader shader) {
        code = shader.code();
        Deque<Block> open = new ArrayDeque<>();
        open.push(outermost);
        for (Instruction instruction : code) {
            Block block = open.element();
            block.steps += steps(instruction);
            if (instruction == Marker.LOOP) {
                open.push(new Block());
                block.loops.add(open.element());
            } else if (instruction == Marker.END_LOOP) {
                open.pop();
            } else if (instruction instanceof BreakIf exit
                    && block.breaks++ == 0
                    && code.get(exit.condition()) instanceof Compute test
                    && test.operator() == Operator.LESS_EQUAL) {
                block.count = test.operands().get(0);
            }
        }
    }

    /** {@return the steps of one instruction} */
    public static int steps(Instruction instruction) {
        return switch (instruction) {
            case Constant _, Uniform _, Instruction.Channel _ -> 0;
            case Instruction.Sample _ -> SAMPLE_STEPS;
            case Marker marker -> marker == Marker.END_LOOP ? PASS_STEPS : 1;
            case Compute compute ->
                switch (compute.operator()) {
                    case EXP2, LOG2, SIN, COS -> SERIES_STEPS;
                    default -> 1;
                };
            default -> 1;
        };
    }

    /** {@return whether the cost can depend on the uniforms} */
    public boolean loops() {
        return !outermost.loops.isEmpty();
    }

    /** {@return the steps outside all loops} */
    public long straightSteps() {
        return outermost.steps;
    }

    /** {@return the steps of one run} */
    public double steps(float[] uniforms) {
        return steps(outermost, uniforms);
    }

    private double steps(Block block, float[] uniforms) {
        double steps = block.steps;
        for (int i = 0; i < block.loops.size(); i++) {
            Block loop = block.loops.get(i);
            boolean searches = loop.breaks > 1 && loop.loops.isEmpty();
            double count = count(loop, uniforms);
            steps += (searches ? Math.min(count, LIKELY_SEARCH_PASSES) : count) * steps(loop, uniforms);
        }
        return steps;
    }

    /** {@return how often a GPU may come to the end of any loop's body before a run has done all its work} */
    public double passes(float[] uniforms) {
        return loops() ? passes(outermost, uniforms) - emptyPasses(outermost.loops.getLast()) : 0;
    }

    private double passes(Block block, float[] uniforms) {
        double passes = 0;
        for (Block loop : block.loops) {
            passes += count(loop, uniforms) * (1 + passes(loop, uniforms)) + emptyPasses(loop);
        }
        return passes;
    }

    /** The pass that finds the count used up still goes through the body, and once through each loop in it. */
    private static int emptyPasses(Block loop) {
        return 1 + loop.loops.stream().mapToInt(ShaderCost::emptyPasses).sum();
    }

    private double count(Block loop, float[] uniforms) {
        float count = loop.count < 0 ? Float.NaN : evaluate(loop.count, uniforms);
        return Float.isNaN(count) ? Float.MAX_VALUE : Math.max(0, Math.ceil(count));
    }

    private float evaluate(int value, float[] uniforms) {
        return switch (code.get(value)) {
            case Constant constant -> constant.value();
            case Uniform uniform -> uniforms[uniform.index()];
            case Compute compute -> {
                List<Integer> operands = compute.operands();
                yield compute.operator()
                        .apply(
                                evaluate(operands.get(0), uniforms),
                                evaluate(operands.get(Math.min(1, operands.size() - 1)), uniforms),
                                evaluate(operands.getLast(), uniforms));
            }
            default -> Float.NaN;
        };
    }
}
