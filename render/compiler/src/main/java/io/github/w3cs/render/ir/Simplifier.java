package io.github.w3cs.render.ir;

import io.github.w3cs.render.ir.Instruction.Compute;
import io.github.w3cs.render.ir.Instruction.Constant;
import java.util.List;

/** Folds constants and drops operations that change nothing. */
final class Simplifier {
    private static final int NONE = -1;

    private Simplifier() {}

    /** Returns a value that equals {@code compute} and costs less, or a negative number if there is none. */
    static int simplify(ShaderBuilder code, Compute compute) {
        List<Integer> operands = compute.operands();
        int a = operands.get(0);
        int b = operands.get(Math.min(1, operands.size() - 1));
        int c = operands.get(operands.size() - 1);
        boolean multiplies = compute.operator() == Operator.MULTIPLY || compute.operator() == Operator.MULTIPLY_ADD;
        if (!(multiplies && product(code, a, b) != NONE)
                && code.definition(a) instanceof Constant x
                && code.definition(b) instanceof Constant y
                && code.definition(c) instanceof Constant z) {
            return code.constant(compute.operator().apply(x.value(), y.value(), z.value()));
        }
        return switch (compute.operator()) {
            case ADD -> is(code, a, 0) ? b : is(code, b, 0) ? a : NONE;
            case SUBTRACT -> is(code, b, 0) ? a : NONE;
            case MULTIPLY -> product(code, a, b);
            case MULTIPLY_ADD -> {
                int product = product(code, a, b);
                yield product != NONE ? code.add(product, c) : is(code, c, 0) ? code.multiply(a, b) : NONE;
            }
            case DIVIDE -> is(code, b, 1) ? a : NONE;
            case SATURATE, ABS, FLOOR ->
                code.definition(a) instanceof Compute inner && inner.operator() == compute.operator() ? a : NONE;
            case SELECT -> b == c ? b : code.definition(a) instanceof Constant x ? (x.value() != 0 ? b : c) : NONE;
            default -> NONE;
        };
    }

    private static int product(ShaderBuilder code, int a, int b) {
        if (is(code, a, 0) || is(code, b, 1)) {
            return a;
        }
        return is(code, b, 0) || is(code, a, 1) ? b : NONE;
    }

    private static boolean is(ShaderBuilder code, int value, float number) {
        return code.definition(value) instanceof Constant constant && constant.value() == number;
    }
}
