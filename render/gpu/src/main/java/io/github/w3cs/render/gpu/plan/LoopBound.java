package io.github.w3cs.render.gpu.plan;

import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.RenderException.Reason;
import io.github.w3cs.render.ir.Instruction;
import io.github.w3cs.render.ir.Instruction.BreakIf;
import io.github.w3cs.render.ir.Instruction.Compute;
import io.github.w3cs.render.ir.Instruction.Constant;
import io.github.w3cs.render.ir.Instruction.Marker;
import io.github.w3cs.render.ir.Instruction.Uniform;
import io.github.w3cs.render.ir.Operator;
import io.github.w3cs.render.ir.Program;
import io.github.w3cs.render.ir.Shader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/**
 * Refuses a draw whose loops could run too long. A GPU cannot be stopped: llvmpipe leaves the loops in silence, and a
 * hardware driver resets the device. Each Direct3D loop starts by comparing its pass with a count that is the same for
 * the whole draw, so the worst case is known beforehand.
 */
final class LoopBound {
    /** Where llvmpipe gives up, counting all the loops of one vertex or pixel together. */
    private static final int MAX_PASSES = 65_535;

    private final List<Shader> looping;

    LoopBound(Program program) {
        looping = Stream.of(program.vertex(), program.pixel())
                .filter(shader -> shader.code().contains(Marker.LOOP))
                .toList();
    }

    void check(float[] uniforms) {
        for (int i = 0; i < looping.size(); i++) {
            if (!(passes(looping.get(i).code(), uniforms) < MAX_PASSES)) {
                throw new RenderException(
                        Reason.LIMIT,
                        "a shader's loops may run " + MAX_PASSES + " times or more for one vertex or pixel");
            }
        }
    }

    private static double passes(List<Instruction> code, float[] uniforms) {
        Deque<Double> runs = new ArrayDeque<>();
        runs.push(1.0);
        double total = 0;
        for (int at = 0; at < code.size(); at++) {
            if (code.get(at) == Marker.LOOP) {
                double count = Math.max(0, Math.ceil(count(code, at, uniforms)));
                // The pass that finds the count used up still goes through the body with every lane masked.
                total += runs.element() * (count + 1);
                runs.push(runs.element() * (count + 1));
            } else if (code.get(at) == Marker.END_LOOP) {
                runs.pop();
            }
        }
        return total;
    }

    /** {@return the count of the loop that starts here, or NaN if it has none} */
    private static float count(List<Instruction> code, int loop, float[] uniforms) {
        for (int at = loop + 1; !(code.get(at) instanceof Marker); at++) {
            if (code.get(at) instanceof BreakIf exit) {
                return code.get(exit.condition()) instanceof Compute test && test.operator() == Operator.LESS_EQUAL
                        ? evaluate(code, test.operands().get(0), uniforms)
                        : Float.NaN;
            }
        }
        return Float.NaN;
    }

    private static float evaluate(List<Instruction> code, int value, float[] uniforms) {
        return switch (code.get(value)) {
            case Constant constant -> constant.value();
            case Uniform uniform -> uniforms[uniform.index()];
            case Compute compute -> {
                float[] operands = new float[3];
                for (int i = 0; i < compute.operands().size(); i++) {
                    operands[i] = evaluate(code, compute.operands().get(i), uniforms);
                }
                yield compute.operator().apply(operands[0], operands[1], operands[2]);
            }
            default -> Float.NaN;
        };
    }
}
