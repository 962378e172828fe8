package io.github.w3cs.d3d;

/** IEEE 754 binary16, by bits: the JDK's conversions are missing in browsers and may quiet a NaN. */
public final class Binary16 {
    /** The sign's bit. */
    public static final int SIGN = 0x8000;

    /** The bits other than the sign. */
    public static final int MAGNITUDE = 0x7FFF;

    /** The exponent's bits, which are also those of infinity. */
    public static final int EXPONENT = 0x7C00;

    /** How many more bits of fraction a float has. */
    public static final int DROPPED_BITS = 13;

    /** From this a float rounds to infinity. */
    public static final float OVERFLOW = 65520f;

    private static final int QUIET_NAN = 0x7E00;
    private static final int REBIAS = (127 - 15) << 23;
    private static final int SMALLEST_NORMAL = 0x400;
    private static final float SMALLEST_STEP = 0x1p-24f;

    /** Below this a binary16 is subnormal. */
    private static final float NORMAL_FROM = 0x1p-14f;

    /** Adding this leaves a small float, rounded to the smallest step, in the low bits of the sum. */
    private static final float ROUNDER = 0.5f;

    private Binary16() {}

    /** {@return the bits of the float that has the value of a binary16} */
    public static int widen(int half) {
        int magnitude = half & MAGNITUDE;
        int bits = magnitude < SMALLEST_NORMAL
                ? Float.floatToRawIntBits(magnitude * SMALLEST_STEP)
                : (magnitude << DROPPED_BITS) + (magnitude >= EXPONENT ? 2 * REBIAS : REBIAS);
        return (half & SIGN) << 16 | bits;
    }

    /** {@return the binary16 nearest to the float of these bits, with ties to even} */
    public static int narrow(int bits) {
        int magnitude = bits & Integer.MAX_VALUE;
        float value = Float.intBitsToFloat(magnitude);
        int half;
        if (value < NORMAL_FROM) {
            half = Float.floatToRawIntBits(value + ROUNDER) - Float.floatToRawIntBits(ROUNDER);
        } else if (value < OVERFLOW) {
            half = (magnitude - REBIAS + 0xFFF + ((magnitude >>> DROPPED_BITS) & 1)) >>> DROPPED_BITS;
        } else {
            half = Float.isNaN(value) ? QUIET_NAN : EXPONENT;
        }
        return ((bits >>> 16) & SIGN) | half;
    }
}
