package io.github.w3cs.fast.v2.format;

import java.util.Arrays;

/**
 * The intervals of the 64 symbols of each residual context. Counts in the model follow every symbol,
 * but the intervals follow the counts only now and then, so a symbol costs one table look-up.
 */
final class Distributions {
    static final int SYMBOLS = 64;

    /** Those of vertices, and then those of shader constants. */
    static final int CONTEXTS = Forecast.CONTEXTS + ConstantSyntax.TOKEN_CONTEXTS;

    private static final int INCREMENT = 4;
    private static final int MOST_COUNTED = 1 << 14;
    private static final int MOST_USES = 1024;
    private static final int BUCKET_BITS = 8;
    private static final int BUCKETS = Coder.TOTAL >> BUCKET_BITS;

    /** For each symbol, its start in the high half and its width in the low. */
    private final int[] intervals = new int[CONTEXTS * SYMBOLS];

    /** For each 256 slots, the symbol that a reader last found there. */
    private final byte[] guesses = new byte[CONTEXTS * BUCKETS];

    private final int[] usesLeft = new int[CONTEXTS];

    /** Makes each context take its intervals from the model anew. */
    void forget() {
        Arrays.fill(usesLeft, 0);
    }

    /** Whether a context must be refreshed before its next symbol. */
    boolean isStale(int context) {
        return usesLeft[context] == 0;
    }

    /** Readies a context for one more symbol. */
    void refresh(int context, int[] model) {
        if (isStale(context)) {
            rebuild(context, model);
        }
    }

    /** The symbol whose interval most likely holds a slot. */
    int guess(int context, int slot) {
        return guesses[(context * BUCKETS) | (slot >>> BUCKET_BITS)];
    }

    /** Makes the guess right for a slot, and so for most of the other slots of its symbol. */
    void correctGuess(int context, int slot) {
        int symbol = guess(context, slot);
        while (!holds(interval(context, symbol), slot)) {
            symbol += slot < (interval(context, symbol) >>> Coder.PRECISION) ? -1 : 1;
        }
        int start = interval(context, symbol) >>> Coder.PRECISION;
        int end = start + (char) interval(context, symbol);
        int first = context * BUCKETS;
        if (symbol != guess(context, slot)) {
            Arrays.fill(guesses, first + nearestBucket(start), first + nearestBucket(end), (byte) symbol);
            guesses[first + (slot >>> BUCKET_BITS)] = (byte) symbol;
        }
    }

    private static int nearestBucket(int slot) {
        return (slot + (1 << (BUCKET_BITS - 1))) >>> BUCKET_BITS;
    }

    static boolean holds(int interval, int slot) {
        return (char) (slot - (interval >>> Coder.PRECISION)) < (char) interval;
    }

    int interval(int context, int symbol) {
        return intervals[(context * SYMBOLS) | symbol];
    }

    void count(int context, int symbol, int[] model) {
        usesLeft[context]--;
        model[Contexts.RESIDUALS + context * SYMBOLS + symbol] += INCREMENT;
    }

    private void rebuild(int context, int[] model) {
        int counts = Contexts.RESIDUALS + context * SYMBOLS;
        int sum = 0;
        for (int symbol = 0; symbol < SYMBOLS; symbol++) {
            sum += model[counts + symbol];
        }
        usesLeft[context] = Math.min(1 + sum / (2 * INCREMENT), MOST_USES);
        // Each symbol has one slot of its own, and a share of the rest by its count plus one.
        long share = ((long) (Coder.TOTAL - SYMBOLS) << Coder.PRECISION) / (sum + SYMBOLS);
        int below = 0;
        int start = 0;
        for (int symbol = 0; symbol < SYMBOLS; symbol++) {
            below += model[counts + symbol] + 1;
            int end = symbol == SYMBOLS - 1 ? Coder.TOTAL : symbol + 1 + (int) ((below * share) >> Coder.PRECISION);
            intervals[context * SYMBOLS + symbol] = start << Coder.PRECISION | (end - start);
            model[counts + symbol] >>= sum >= MOST_COUNTED ? 1 : 0;
            start = end;
        }
    }
}
