package io.github.w3cs.tck.units;

/** The functions between reals and words, under their names in the specification. The kit has its own, since it judges the codecs'. */
final class Reals {
    private Reals() {}

    static double value(int word) {
        float value = Float.intBitsToFloat(word);
        return Float.isFinite(value) ? value : 0;
    }

    static int word(double real) {
        return Math.abs(real) < 0x1p127 ? Float.floatToRawIntBits((float) real) : 0;
    }

    static int nearest(double real) {
        return Math.abs(real) < 0x1p30 ? (int) Math.floor(real + 0.5) : 0;
    }

    static int step(int word, int places) {
        return flip(flip(word) + places);
    }

    static int placesBetween(int from, int to) {
        return flip(to) - flip(from);
    }

    private static int flip(int word) {
        return word < 0 ? word ^ Integer.MAX_VALUE : word;
    }
}
