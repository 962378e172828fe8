package io.github.w3cs.render.placement;

import io.github.w3cs.render.ir.Instruction;
import io.github.w3cs.render.ir.Instruction.Compute;
import io.github.w3cs.render.ir.Instruction.Constant;
import io.github.w3cs.render.ir.Instruction.Input;
import io.github.w3cs.render.ir.Instruction.Output;
import io.github.w3cs.render.ir.Instruction.Uniform;
import io.github.w3cs.render.ir.Operator;
import io.github.w3cs.render.ir.Program;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.Shader;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The part of a vertex shader that computes its position, where that is linear in the position of the vertex. */
final class LinearPosition {
    private static final int SIZE = 4;
    private static final int OFFSET = SIZE - 1;

    /** After these, the least move of a vertex may change much else. */
    private static final Set<Operator> JUMPS =
            EnumSet.of(Operator.FLOOR, Operator.LESS, Operator.LESS_EQUAL, Operator.EQUAL, Operator.SIN, Operator.COS);

    private final List<Instruction> code;

    /** The values that depend on the vertex's position in any way. */
    private final BitSet moving = new BitSet();

    /** The values that are linear in it, with factors that follow from the uniforms. Uniform values are too. */
    private final BitSet linear = new BitSet();

    private final BitSet needed = new BitSet();
    private final int[] outputs = {-1, -1, -1, -1};

    /** For each value, its factors for x, y and z, and its offset. */
    private final double[][] forms;

    private boolean smooth = true;

    private LinearPosition(Shader shader) {
        code = shader.code();
        forms = new double[code.size()][SIZE];
        for (int value = 0; value < code.size(); value++) {
            classify(value, code.get(value));
        }
        Arrays.stream(outputs).filter(value -> value >= 0).forEach(needed::set);
        for (int value = needed.length() - 1; value >= 0; value = needed.previousSetBit(value - 1)) {
            code.get(value).operands().forEach(needed::set);
        }
    }

    /** The position of a program, unless it is not linear or the program makes more of a small move than that. */
    static Optional<LinearPosition> of(Program program) {
        LinearPosition position = new LinearPosition(program.vertex());
        boolean known = position.smooth
                && Arrays.stream(position.outputs).allMatch(value -> value >= 0 && position.linear.get(value))
                && !program.pixel().outputs().contains(Semantic.DEPTH);
        return known ? Optional.of(position) : Optional.empty();
    }

    private void classify(int value, Instruction instruction) {
        moving.set(value, instruction.operands().stream().anyMatch(moving::get));
        switch (instruction) {
            case Constant _, Uniform _ -> linear.set(value);
            case Input input -> {
                moving.set(value, input.semantic().equals(Semantic.POSITION) && input.component() < OFFSET);
                linear.set(value, input.semantic().equals(Semantic.POSITION));
            }
            case Compute compute -> {
                linear.set(
                        value,
                        compute.operands().stream().allMatch(linear::get)
                                && (!moving.get(value) || keepsLinear(compute)));
                smooth &= !(moving.get(value) && JUMPS.contains(compute.operator()));
            }
            case Output output -> {
                if (output.semantic().equals(Semantic.POSITION)) {
                    outputs[output.component()] = output.value();
                }
            }
            // Branches, variables, indices and samples are not followed.
            default -> smooth &= !moving.get(value);
        }
    }

    private boolean keepsLinear(Compute compute) {
        List<Integer> operands = compute.operands();
        return switch (compute.operator()) {
            case ADD, SUBTRACT, NEGATE -> true;
            case MULTIPLY, MULTIPLY_ADD -> !moving.get(operands.get(0)) || !moving.get(operands.get(1));
            case DIVIDE -> !moving.get(operands.get(1));
            default -> false;
        };
    }

    /** The matrix under some uniforms, in Direct3D's memory order. */
    double[] matrix(float[] uniforms) {
        for (int value = needed.nextSetBit(0); value >= 0; value = needed.nextSetBit(value + 1)) {
            double[] form = forms[value];
            switch (code.get(value)) {
                case Constant constant -> form[OFFSET] = constant.value();
                case Uniform uniform -> form[OFFSET] = uniforms[uniform.index()];
                case Input input -> form[input.component()] = 1;
                case Compute compute -> evaluate(compute, moving.get(value), form);
                default -> throw new IllegalStateException(code.get(value) + " is not linear");
            }
        }
        double[] matrix = new double[SIZE * SIZE];
        Arrays.setAll(matrix, at -> forms[outputs[at % SIZE]][at / SIZE]);
        return matrix;
    }

    private void evaluate(Compute compute, boolean moves, double[] form) {
        List<Integer> operands = compute.operands();
        double[] a = forms[operands.getFirst()];
        double[] b = forms[operands.get(Math.min(1, operands.size() - 1))];
        double[] c = forms[operands.getLast()];
        for (int axis = 0; axis < OFFSET && moves; axis++) {
            form[axis] = switch (compute.operator()) {
                case ADD -> a[axis] + b[axis];
                case SUBTRACT -> a[axis] - b[axis];
                case NEGATE -> -a[axis];
                case DIVIDE -> a[axis] / b[OFFSET];
                case MULTIPLY_ADD -> a[axis] * b[OFFSET] + a[OFFSET] * b[axis] + c[axis];
                default -> a[axis] * b[OFFSET] + a[OFFSET] * b[axis];
            };
        }
        form[OFFSET] = compute.operator().apply((float) a[OFFSET], (float) b[OFFSET], (float) c[OFFSET]);
    }
}
