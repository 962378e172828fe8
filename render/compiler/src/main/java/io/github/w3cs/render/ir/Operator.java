package io.github.w3cs.render.ir;

/** A function of one to three floats. Comparisons give 1 or 0, and are false when an operand is NaN. */
public enum Operator {
    /** {@code a + b}. */
    ADD(2),
    /** {@code a - b}. */
    SUBTRACT(2),
    /** {@code a * b}. */
    MULTIPLY(2),
    /** {@code a * b + c}, rounded once or twice. */
    MULTIPLY_ADD(3),
    /** {@code a / b}. */
    DIVIDE(2),
    /** The smaller operand; either one if one is NaN. */
    MIN(2),
    /** The larger operand; either one if one is NaN. */
    MAX(2),
    /** {@code -a}. */
    NEGATE(1),
    /** {@code |a|}. */
    ABS(1),
    /** {@code a} clamped to 0..1. */
    SATURATE(1),
    /** The largest whole number that is not above {@code a}. */
    FLOOR(1),
    /** The square root. */
    SQRT(1),
    /** Two to the power {@code a}. */
    EXP2(1),
    /** The logarithm to base two of {@code a}, which is not negative. */
    LOG2(1),
    /** The sine of {@code a} radians. */
    SIN(1),
    /** The cosine of {@code a} radians. */
    COS(1),
    /** {@code a < b}. */
    LESS(2),
    /** {@code a <= b}. */
    LESS_EQUAL(2),
    /** {@code a == b}. */
    EQUAL(2),
    /** {@code a != 0 ? b : c}. The operand not chosen has no effect, even if it is NaN. */
    SELECT(3),
    /** The change of {@code a} from a pixel to the one on its right. Pixel shaders only. */
    DDX(1),
    /** The change of {@code a} from a pixel to the one below it. Pixel shaders only. */
    DDY(1);

    private final int arity;

    Operator(int arity) {
        this.arity = arity;
    }

    /** Returns the number of operands. */
    public int arity() {
        return arity;
    }

    /** Returns the result for operands that are the same at every pixel. Operands beyond the arity are ignored. */
    public float apply(float a, float b, float c) {
        return switch (this) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case MULTIPLY_ADD -> a * b + c;
            case DIVIDE -> a / b;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case NEGATE -> -a;
            case ABS -> Math.abs(a);
            case SATURATE -> Math.min(Math.max(a, 0), 1);
            case FLOOR -> (float) Math.floor(a);
            case SQRT -> (float) Math.sqrt(a);
            case EXP2 -> (float) Math.pow(2, a);
            case LOG2 -> (float) (Math.log(a) / Math.log(2));
            case SIN -> (float) Math.sin(a);
            case COS -> (float) Math.cos(a);
            case LESS -> a < b ? 1 : 0;
            case LESS_EQUAL -> a <= b ? 1 : 0;
            case EQUAL -> a == b ? 1 : 0;
            case SELECT -> a != 0 ? b : c;
            case DDX, DDY -> 0;
        };
    }
}
