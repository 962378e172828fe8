package io.github.w3cs.render.software.lanes;

/**
 * Functions built from exact operations. The Vector API's own differ between processors, and between interpreted and
 * compiled code.
 */
public final class LaneMath {
    /** Adding this pushes the fraction out of a float of magnitude below 2^22. */
    private static final float ROUNDER = 0x1.8p23f;

    /** From here floats are whole, and what is added to this one is rounded into its low bits. */
    public static final float ALWAYS_WHOLE = 0x1p23f;

    /** The bits of {@link #ALWAYS_WHOLE}. */
    public static final int WHOLE_BITS = 0x4B000000;

    private static final int MANTISSA_BITS = 23;
    private static final int EXPONENT_BIAS = 127;
    private static final int EXPONENT_MASK = 0x7F800000;
    private static final float LARGEST_HALF = 65504;
    private static final double LN_2 = 0.6931471805599453;

    private LaneMath() {}

    /** Returns the nearest whole number, for magnitudes below 2^22. */
    public static Lane round(Lane x) {
        return x.plus(ROUNDER).plus(-ROUNDER);
    }

    /** Returns an int from 0 to 2^23 times a number. It is quicker than a conversion, which NEON has one unit for. */
    public static Lane scaled(Lane smallInt, float scale) {
        return smallInt.or(smallInt.bitsLike(WHOLE_BITS)).fromBits().fma(scale, -ALWAYS_WHOLE * scale);
    }

    /** Returns the nearest binary16 number as a float. A finite number stays finite. */
    public static Lane toHalfPrecision(Lane x) {
        Lane size = x.abs().min(x.like(LARGEST_HALF));
        // Adding a number 13 binary places larger pushes out the bits that binary16 lacks.
        Lane rounder = size.toBits()
                .and(EXPONENT_MASK)
                .fromBits()
                .max(x.like(0x1p-14f))
                .times(0x1p13f);
        Lane rounded = size.plus(rounder)
                .minus(rounder)
                .toBits()
                .or(x.toBits().and(Integer.MIN_VALUE))
                .fromBits();
        return x.abs().ifLessEqual(x.like(Float.MAX_VALUE), rounded, x);
    }

    public static Lane floor(Lane x) {
        Lane truncated = x.toInt().toFloat();
        return x.abs().ifLess(x.like(ALWAYS_WHOLE), x.ifLess(truncated, truncated.plus(-1), truncated), x);
    }

    /** Returns 2^x to a relative error of 2^-22. Results below 2^-126 may be 0. */
    public static Lane exp2(Lane x) {
        Lane bounded = x.clamp(-EXPONENT_BIAS, EXPONENT_BIAS + 1);
        Lane whole = round(bounded);
        double[] taylor = new double[7];
        taylor[0] = 1;
        for (int i = 1; i < taylor.length; i++) {
            taylor[i] = taylor[i - 1] * LN_2 / i;
        }
        Lane scale = whole.toInt().plus(EXPONENT_BIAS).shiftLeft(MANTISSA_BITS).fromBits();
        return polynomial(bounded.minus(whole), taylor).times(scale);
    }

    /** Returns the logarithm of a number that is not negative. Zero and subnormal numbers give minus infinity. */
    public static Lane log2(Lane x) {
        // Splitting at the square root of two keeps the mantissa near 1, where the series is short.
        int rootHalf = Float.floatToRawIntBits((float) Math.sqrt(0.5));
        Lane bits = x.toBits();
        Lane shifted = bits.plus(bits.bitsLike(Float.floatToRawIntBits(1) - rootHalf));
        Lane exponent = shifted.shiftRight(MANTISSA_BITS).plus(-EXPONENT_BIAS).toFloat();
        Lane mantissa = shifted.and((1 << MANTISSA_BITS) - 1)
                .plus(bits.bitsLike(rootHalf))
                .fromBits();
        Lane ratio = mantissa.plus(-1).over(mantissa.plus(1));
        Lane series = polynomial(ratio.times(ratio), 2 / LN_2, 2 / LN_2 / 3, 2 / LN_2 / 5, 2 / LN_2 / 7);
        Lane finite = x.ifLess(x.like(Float.MIN_NORMAL), x.like(Float.NEGATIVE_INFINITY), series.fma(ratio, exponent));
        return x.ifLessEqual(x.like(Float.MAX_VALUE), finite, x);
    }

    public static Lane sin(Lane radians) {
        return sineOfTurns(radians.times((float) (0.5 / Math.PI)));
    }

    public static Lane cos(Lane radians) {
        return sineOfTurns(radians.fma((float) (0.5 / Math.PI), 0.25f));
    }

    private static Lane sineOfTurns(Lane turns) {
        Lane half = turns.minus(round(turns));
        Lane quarter =
                half.min(half.like(0.5f).minus(half)).max(half.like(-0.5f).minus(half));
        double[] taylor = new double[6];
        taylor[0] = 2 * Math.PI;
        for (int i = 1; i < taylor.length; i++) {
            taylor[i] = taylor[i - 1] * -4 * Math.PI * Math.PI / (2 * i * (2 * i + 1));
        }
        return polynomial(quarter.times(quarter), taylor).times(quarter);
    }

    private static Lane polynomial(Lane x, double... coefficients) {
        Lane sum = x.like((float) coefficients[coefficients.length - 1]);
        for (int i = coefficients.length - 2; i >= 0; i--) {
            sum = sum.fma(x, x.like((float) coefficients[i]));
        }
        return sum;
    }
}
