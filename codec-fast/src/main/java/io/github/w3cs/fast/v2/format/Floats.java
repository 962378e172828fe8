package io.github.w3cs.fast.v2.format;

/** The float32 conversions that prediction rests on. Each gives the same bits on every platform. */
public final class Floats {
    private static final int EXPONENT_BITS = 0x7F80_0000;
    private static final double LARGEST_PREDICTION = 0x1p127;

    private Floats() {}

    /** The value of a word as predictors see it: infinities and NaNs count as zero. */
    public static double value(int bits) {
        return isFinite(bits) ? Float.intBitsToFloat(bits) : 0;
    }

    public static boolean isFinite(int bits) {
        return (bits & EXPONENT_BITS) != EXPONENT_BITS;
    }

    /** Whether every word of a range is finite. */
    static boolean areFinite(int[] words, int from, int count) {
        int carries = 0; // an exponent of all ones carries into the sign
        for (int at = from; at < from + count; at++) {
            carries |= (words[at] & EXPONENT_BITS) + (1 << 23);
        }
        return carries >= 0;
    }

    /** The float32 nearest to a prediction, or zero where that is out of range. */
    public static int bits(double prediction) {
        return Math.abs(prediction) < LARGEST_PREDICTION ? Float.floatToRawIntBits((float) prediction) : 0;
    }

    /** Maps float bits to integers in the order of their values, and back. */
    public static int ordered(int bits) {
        return bits ^ (bits >> 31 >>> 1);
    }

    /** The sign flipped, also that of zero. TeaVM compiles {@code -x} as {@code 0 - x}, which does not. */
    static double negated(double value) {
        return Double.longBitsToDouble(Double.doubleToRawLongBits(value) ^ Long.MIN_VALUE);
    }

    /** The biased exponent of a word. */
    public static int exponent(int bits) {
        return bits >>> 23 & 0xFF;
    }

    public static double powerOfTwo(int exponent) {
        return Double.longBitsToDouble((long) (exponent + 1023) << 52);
    }

    /** Whether a decoded word may stand for a source word. */
    public static boolean close(int decoded, int source, double tolerance) {
        return decoded == source
                || (tolerance > 0
                        && Math.abs((double) Float.intBitsToFloat(decoded) - Float.intBitsToFloat(source))
                                <= tolerance);
    }
}
