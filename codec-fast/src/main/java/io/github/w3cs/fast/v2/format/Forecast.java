package io.github.w3cs.fast.v2.format;

/**
 * What size of residual to expect down a column: its running mean, moved by how far the same row
 * strayed from the mean in earlier columns, and how many residuals have not been zero of late.
 *
 * <p>Sizes are in eighths of a token. A row does not see the row just before it, so that a processor
 * can work on both at once.
 */
final class Forecast {
    static final int LAST_TOKEN = Distributions.SYMBOLS - 1;
    static final int TOKEN = 8;
    static final int OCTAVE = 2 * TOKEN;

    /** From this token up, distributions differ only by a shift. */
    private static final int LARGE = 8;

    /** For each expected token: four densities, times whether the row was zero in the last column. */
    private static final int PER_SET = LARGE * 4 * 2;

    static final int CONTEXTS = 3 * PER_SET;

    private static final int TOP_LEVEL = (LARGE - 1) * TOKEN;
    private static final int MAX_PULL = 4 * OCTAVE;
    private static final int SPARSE = 48;
    private static final int FIRST_DENSITY = 200;

    private final int set;
    private int mean;
    private int density = FIRST_DENSITY;
    private int seenMean;
    private int seenDensity = FIRST_DENSITY;

    Forecast(int set, int mean) {
        this.set = set * PER_SET;
        this.mean = mean;
        seenMean = mean;
    }

    /** A copy, which the JIT can keep in registers. */
    Forecast(Forecast other) {
        set = other.set;
        resume(other);
    }

    /** Goes on from where a copy got to. */
    void resume(Forecast other) {
        mean = other.mean;
        density = other.density;
        seenMean = other.seenMean;
        seenDensity = other.seenDensity;
    }

    /**
     * The token expected of a row, in eighths and not yet clamped. The row's note is twice its stray, plus one if it was
     * zero in the last column.
     */
    int expected(int note, int unit) {
        return seenMean + (((note + TOKEN) >> 1) - unit);
    }

    static int shift(int expected) {
        return expected < (LARGE + 1) * TOKEN ? 0 : Math.min(expected >> 3, LAST_TOKEN) - LARGE;
    }

    /** Bits are joined and not added, or the JIT would reorder the sum and put more of it after the slowest part. */
    int context(int note, int expected) {
        int level = Math.max(0, Math.min(expected - TOKEN, TOP_LEVEL)) & TOP_LEVEL;
        return level | (set | seenDensity >> 6 << 1 | (note & 1));
    }

    /** Whether zeros are so common that a processor will guess a test for one right. */
    boolean expectsZero() {
        return seenDensity < SPARSE;
    }

    /** Takes a row's token into account, and returns its next note. It has no branch that could be guessed wrong. */
    int learn(int note, int unit, int token) {
        int nonZero = -token >> 31;
        int pull = Math.max(-MAX_PULL, Math.min(TOKEN * token + unit - mean, MAX_PULL));
        seenMean = mean;
        seenDensity = density;
        mean += (pull + 4) >> 3 & nonZero;
        density += ((nonZero & 255) - density) >> 3;
        return (((note >> 1) + pull) & -2 & nonZero) | ((note | 1) & ~nonZero);
    }

    /** The same for a token of zero. */
    int learnZero(int note) {
        seenMean = mean;
        seenDensity = density;
        density += -density >> 3;
        return note | 1;
    }

    /** Moves the tokens other than zero up by {@code shift}, round and round. */
    static int rotate(int token, int shift) {
        if (shift == 0) {
            return token;
        }
        int moved = token + shift;
        return (moved > LAST_TOKEN ? moved - LAST_TOKEN : moved) & -token >> 31;
    }
}
