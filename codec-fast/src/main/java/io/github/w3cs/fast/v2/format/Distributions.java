package io.github.w3cs.fast.v2.format;

import java.util.Arrays;

/**
 * The intervals of the 64 symbols of each residual context. Counts in the model follow every symbol,
 * but the intervals follow the counts only now and then, so a symbol costs one table look-up.
 */
final class Distributions {
    static final int SYMBOLS = 64;

    private static final int INCREMENT = 4;
    private static final int MOST_COUNTED = 1 << 14;
    private static final int MOST_USES = 1024;
    private static final int BUCKET_BITS = 8;
    private static final int BUCKETS = Coder.TOTAL >> BUCKET_BITS;

    /** For each symbol, its start in the high half and its width in the low. */
    private final int[] intervals = new int[Forecast.CONTEXTS * SYMBOLS];

    /** For each 256 slots, the symbol of the first. */
    private final byte[] buckets = new byte[Forecast.CONTEXTS * BUCKETS];

    private final int[] usesLeft = new int[Forecast.CONTEXTS];

    /** Makes each context take its intervals from the model anew. */
    void forget() {
        Arrays.fill(usesLeft, 0);
    }

    /** Takes one of a context's uses, or returns false if it must be rebuilt first. */
    boolean use(int context) {
        return --usesLeft[context] >= 0;
    }

    /** The symbol whose interval holds a slot. */
    int find(int context, int slot) {
        int symbol = buckets[context * BUCKETS + (slot >>> BUCKET_BITS)];
        return holds(context, symbol, slot) ? symbol : findAbove(context, symbol, slot);
    }

    private int findAbove(int context, int below, int slot) {
        int symbol = below + 1;
        while (!holds(context, symbol, slot)) {
            symbol++;
        }
        return symbol;
    }

    private boolean holds(int context, int symbol, int slot) {
        int interval = interval(context, symbol);
        return slot - (interval >>> Coder.PRECISION) < (char) interval;
    }

    int interval(int context, int symbol) {
        return intervals[context * SYMBOLS + symbol];
    }

    static void count(int context, int symbol, int[] model) {
        model[Contexts.RESIDUALS + context * SYMBOLS + symbol] += INCREMENT;
    }

    /** Takes the intervals of a context from its counts. */
    void rebuild(int context, int[] model, boolean forReading) {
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
        int bucket = context * BUCKETS;
        for (int symbol = 0; symbol < SYMBOLS; symbol++) {
            below += model[counts + symbol] + 1;
            int end = symbol == SYMBOLS - 1 ? Coder.TOTAL : symbol + 1 + (int) ((below * share) >> Coder.PRECISION);
            intervals[context * SYMBOLS + symbol] = start << Coder.PRECISION | (end - start);
            model[counts + symbol] >>= sum >= MOST_COUNTED ? 1 : 0;
            int after = context * BUCKETS + ((end - 1) >> BUCKET_BITS) + 1;
            if (forReading && bucket < after) {
                Arrays.fill(buckets, bucket, after, (byte) symbol);
                bucket = after;
            }
            start = end;
        }
    }
}
