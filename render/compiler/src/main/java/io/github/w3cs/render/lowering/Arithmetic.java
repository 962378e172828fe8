package io.github.w3cs.render.lowering;

import static io.github.w3cs.render.ir.ShaderBuilder.vector;

import io.github.w3cs.render.ir.Operator;
import io.github.w3cs.render.ir.ShaderBuilder;
import io.github.w3cs.render.syntax.Bank;
import io.github.w3cs.render.syntax.Profile;
import io.github.w3cs.render.syntax.Statement;

/**
 * What the arithmetic instructions compute. Where the exact result is infinite, {@code rcp}, {@code rsq}, {@code log}
 * and {@code nrm} use the largest float, so that zero times it is zero, as it is on Direct3D 9 hardware.
 */
final class Arithmetic {
    private static final float LARGEST = Float.MAX_VALUE;
    private static final float MAX_SHININESS = 127.9961f;
    /** A scalar operand repeats one component. In Shader Model 1 it need not, and then w counts. */
    private static final int SCALAR = 3;

    private final Profile profile;
    private final ShaderBuilder code;
    private final Operands operands;

    Arithmetic(Profile profile, ShaderBuilder code, Operands operands) {
        this.profile = profile;
        this.code = code;
        this.operands = operands;
    }

    int[] result(Statement statement) {
        int[] a = source(statement, 0);
        int[] b = source(statement, 1);
        int[] c = source(statement, 2);
        int zero = code.constant(0);
        int one = code.constant(1);
        return switch (statement.op()) {
            // Drivers truncate downwards here, although the reference says that mov rounds as mova does.
            case MOV -> statement.destination().register().bank() == Bank.ADDRESS ? each(Operator.FLOOR, a) : a;
            case MOVA -> vector(4, i -> code.compute(Operator.FLOOR, code.add(a[i], code.constant(0.5f))));
            case ADD -> each(Operator.ADD, a, b);
            case SUB -> each(Operator.SUBTRACT, a, b);
            case MUL -> each(Operator.MULTIPLY, a, b);
            case MAD -> each(Operator.MULTIPLY_ADD, a, b, c);
            case MIN -> each(Operator.MIN, a, b);
            case MAX -> each(Operator.MAX, a, b);
            case ABS -> each(Operator.ABS, a);
            case SLT -> each(Operator.LESS, a, b);
            case SGE -> each(Operator.LESS_EQUAL, b, a);
            case DSX -> each(Operator.DDX, a);
            case DSY -> each(Operator.DDY, a);
            case SETP -> compare(statement);
            case FRC -> each(Operator.SUBTRACT, a, each(Operator.FLOOR, a));
            case SGN -> vector(4, i -> code.subtract(code.less(zero, a[i]), code.less(a[i], zero)));
            case LRP -> vector(4, i -> code.mix(c[i], b[i], a[i]));
            case CMP -> vector(4, i -> code.select(code.compute(Operator.LESS_EQUAL, zero, a[i]), b[i], c[i]));
            case CND ->
                choosesBlindly(statement)
                        ? b
                        : vector(4, i -> code.select(code.less(code.constant(0.5f), a[i]), b[i], c[i]));
            case RCP -> all(code.select(a[SCALAR], code.divide(one, a[SCALAR]), code.constant(LARGEST)));
            case RSQ -> all(reciprocalRoot(code.compute(Operator.ABS, a[SCALAR])));
            case EXP -> all(code.compute(Operator.EXP2, a[SCALAR]));
            case EXPP -> profile.major() == 1 ? splitPower(a[SCALAR]) : all(code.compute(Operator.EXP2, a[SCALAR]));
            case LOG, LOGP -> all(logarithm(a[SCALAR]));
            case POW -> all(power(a[SCALAR], b[SCALAR]));
            case SINCOS, SINCOS_2 ->
                new int[] {code.compute(Operator.COS, a[SCALAR]), code.compute(Operator.SIN, a[SCALAR])};
            case DP2ADD -> all(code.multiplyAdd(a[1], b[1], code.multiplyAdd(a[0], b[0], c[SCALAR])));
            case DP3 -> all(code.dot(3, a, b));
            case DP4 -> all(code.dot(4, a, b));
            case M4X4, M4X3 -> product(statement, 4, a);
            case M3X4, M3X3, M3X2 -> product(statement, 3, a);
            case CRS -> code.cross(a, b);
            case NRM -> each(Operator.MULTIPLY, a, all(reciprocalRoot(code.dot(3, a, a))));
            case DST -> new int[] {one, code.multiply(a[1], b[1]), a[2], b[3]};
            case LIT -> new int[] {one, code.compute(Operator.MAX, a[0], zero), highlight(a), one};
            default -> throw new IllegalArgumentException(statement.op() + " is not arithmetic");
        };
    }

    /** Before ps_1_4, a colour {@code cnd} that is co-issued takes its first choice whatever the condition. */
    private boolean choosesBlindly(Statement cnd) {
        return cnd.coissued() && profile != Profile.PS_1_4 && cnd.destination().writes(0);
    }

    /** Returns 1 or 0 for each component. */
    int[] compare(Statement statement) {
        int[] a = source(statement, 0);
        int[] b = source(statement, 1);
        return switch (statement.comparison()) {
            case GT -> each(Operator.LESS, b, a);
            case EQ -> each(Operator.EQUAL, a, b);
            case GE -> each(Operator.LESS_EQUAL, b, a);
            case LT -> each(Operator.LESS, a, b);
            case NE -> vector(4, i -> code.complement(code.compute(Operator.EQUAL, a[i], b[i])));
            case LE -> each(Operator.LESS_EQUAL, a, b);
        };
    }

    private int[] source(Statement statement, int position) {
        return position < statement.sources().size() ? operands.read(statement.source(position)) : Texturing.NOTHING;
    }

    private int[] each(Operator operator, int[]... vectors) {
        return vector(4, i -> code.compute(operator, vector(vectors.length, operand -> vectors[operand][i])));
    }

    private static int[] all(int value) {
        return vector(4, i -> value);
    }

    private int[] product(Statement statement, int size, int[] vector) {
        return vector(
                statement.op().rows(),
                row -> code.dot(size, vector, operands.read(statement.source(1).plus(row))));
    }

    private int reciprocalRoot(int value) {
        int exact = code.divide(code.constant(1), code.compute(Operator.SQRT, value));
        return code.select(value, exact, code.constant(LARGEST));
    }

    private int logarithm(int value) {
        return code.select(
                value, code.compute(Operator.LOG2, code.compute(Operator.ABS, value)), code.constant(-LARGEST));
    }

    private int power(int base, int exponent) {
        return code.compute(Operator.EXP2, code.multiply(logarithm(base), exponent));
    }

    private int[] splitPower(int exponent) {
        int whole = code.compute(Operator.FLOOR, exponent);
        return new int[] {
            code.compute(Operator.EXP2, whole),
            code.subtract(exponent, whole),
            code.compute(Operator.EXP2, exponent),
            code.constant(1)
        };
    }

    private int highlight(int[] terms) {
        int zero = code.constant(0);
        int atMost = code.compute(Operator.MIN, terms[3], code.constant(MAX_SHININESS));
        int shininess = code.compute(Operator.MAX, atMost, code.constant(-MAX_SHININESS));
        int facing = code.less(zero, code.compute(Operator.MIN, terms[0], terms[1]));
        return code.select(facing, power(terms[1], shininess), zero);
    }
}
