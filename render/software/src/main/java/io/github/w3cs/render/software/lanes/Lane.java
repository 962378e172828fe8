package io.github.w3cs.render.software.lanes;

import java.util.List;

/**
 * A node in the graph of a routine: a float or an int in every lane. A {@link RoutineBuilder} shares equal nodes, so
 * they compare by identity.
 */
public final class Lane {
    private final RoutineBuilder builder;
    final Op op;
    final boolean isFloat;
    final List<Lane> operands;
    final int x;
    final int y;
    final int z;

    final boolean uniform;

    private boolean unit;

    Lane(RoutineBuilder builder, Op op, boolean isFloat, List<Lane> operands, int x, int y, int z) {
        this.builder = builder;
        this.op = op;
        this.isFloat = isFloat;
        this.operands = operands;
        this.x = x;
        this.y = y;
        this.z = z;
        unit = op == Op.MULTIPLY && operands.stream().allMatch(operand -> operand.unit);
        uniform = op.isSource()
                ? op == Op.CONSTANT || (op == Op.SCALAR && x == Registers.UNIFORMS)
                : op != Op.COPY && operands.stream().allMatch(operand -> operand.uniform);
    }

    /** Returns whether the value follows from the draw's uniforms alone. */
    public boolean isUniform() {
        return uniform;
    }

    /** Returns whether this is the float constant {@code number}. */
    public boolean is(float number) {
        return op == Op.CONSTANT && isFloat && Float.intBitsToFloat(x) == number;
    }

    public Lane plus(Lane other) {
        return other.is(0) ? this : is(0) ? other : apply(Op.ADD, other);
    }

    public Lane plus(float number) {
        return plus(like(number));
    }

    public Lane minus(Lane other) {
        return other.is(0) ? this : apply(Op.SUBTRACT, other);
    }

    /** Returns the product. A constant zero times anything is zero. */
    public Lane times(Lane other) {
        return other.is(1) || is(0) ? this : is(1) || other.is(0) ? other : apply(Op.MULTIPLY, other);
    }

    public Lane times(float number) {
        return times(like(number));
    }

    public Lane over(Lane other) {
        return apply(Op.DIVIDE, other);
    }

    /** Returns {@code this * factor + addend}. */
    public Lane fma(Lane factor, Lane addend) {
        boolean plain = !isFloat || is(0) || is(1) || factor.is(0) || factor.is(1) || addend.is(0);
        return plain ? times(factor).plus(addend) : apply(Op.FMA, factor, addend);
    }

    public Lane fma(float factor, float addend) {
        return fma(like(factor), like(addend));
    }

    public Lane min(Lane other) {
        return apply(Op.MIN, other);
    }

    public Lane max(Lane other) {
        return apply(Op.MAX, other);
    }

    public Lane clamp(float low, float high) {
        if (op == Op.CONSTANT && isFloat) {
            return like(Math.min(Math.max(Float.intBitsToFloat(x), low), high));
        }
        return max(like(low)).min(like(high));
    }

    /** Clamps to 0..1, and makes NaN 0. */
    public Lane saturate() {
        if (op == Op.CONSTANT) {
            return Float.isNaN(Float.intBitsToFloat(x)) ? like(0) : clamp(0, 1);
        }
        return unit ? this : like(0).ifLess(this, this, like(0)).min(like(1)).knownToBeUnit();
    }

    /** Notes that the value always lies in 0..1, so that it is never clamped, and returns it. */
    public Lane knownToBeUnit() {
        unit = true;
        return this;
    }

    public Lane negate() {
        return apply(Op.NEGATE);
    }

    public Lane abs() {
        return apply(Op.ABS);
    }

    public Lane sqrt() {
        return apply(Op.SQRT);
    }

    /** Returns {@code 1 - this}. */
    public Lane complement() {
        return is(1) ? like(0) : like(1).minus(this);
    }

    public Lane ifLess(Lane other, Lane then, Lane otherwise) {
        return apply(Op.IF_LESS, other, then, otherwise);
    }

    public Lane ifLessEqual(Lane other, Lane then, Lane otherwise) {
        return apply(Op.IF_LESS_EQUAL, other, then, otherwise);
    }

    public Lane ifEqual(Lane other, Lane then, Lane otherwise) {
        return apply(Op.IF_EQUAL, other, then, otherwise);
    }

    /** Returns {@code this != 0 ? then : otherwise}, in one operation where this is a comparison that gives 1 or 0. */
    public Lane select(Lane then, Lane otherwise) {
        if (then.is(1) && otherwise.is(0) && isComparison()) {
            return this;
        }
        if (isComparison()) {
            return operands.get(0).apply(op, operands.get(1), then, otherwise);
        }
        return apply(Op.IF_EQUAL, like(0), otherwise, then);
    }

    private boolean isComparison() {
        return operands.size() == 4 && operands.get(2).is(1) && operands.get(3).is(0);
    }

    public Lane and(Lane other) {
        return apply(Op.AND, other);
    }

    public Lane and(int bits) {
        return and(builder.integer(bits));
    }

    public Lane or(Lane other) {
        return apply(Op.OR, other);
    }

    public Lane shiftLeft(int bits) {
        return bits == 0 ? this : builder.node(Op.SHIFT_LEFT, false, List.of(this), bits, 0, 0);
    }

    public Lane shiftRight(int bits) {
        return bits == 0 ? this : builder.node(Op.SHIFT_RIGHT, false, List.of(this), bits, 0, 0);
    }

    public Lane toInt() {
        return builder.node(Op.TO_INT, false, List.of(this), 0, 0, 0);
    }

    public Lane toFloat() {
        return builder.node(Op.TO_FLOAT, true, List.of(this), 0, 0, 0);
    }

    public Lane toBits() {
        return builder.node(Op.TO_BITS, false, List.of(this), 0, 0, 0);
    }

    public Lane fromBits() {
        return builder.node(Op.FROM_BITS, true, List.of(this), 0, 0, 0);
    }

    /** Returns a constant of this node's type. */
    public Lane like(float number) {
        return isFloat ? builder.number(number) : builder.integer((int) number);
    }

    /** Returns an int constant, which may be too large for a float to hold exactly. */
    public Lane bitsLike(int bits) {
        return builder.integer(bits);
    }

    private Lane apply(Op operation, Lane... others) {
        Lane[] all = new Lane[others.length + 1];
        all[0] = this;
        System.arraycopy(others, 0, all, 1, others.length);
        return builder.node(operation, isFloat, List.of(all), 0, 0, 0);
    }
}
