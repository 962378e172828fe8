package io.github.w3cs.fast.v2.format;

import io.github.w3cs.wire.Rule;

/**
 * One direction of the entropy coder, which is rANS over adaptive contexts.
 *
 * <p>Every method takes the value to write and returns the value that was coded; a reader ignores
 * the argument. So the syntax classes state the format once, for both directions.
 */
public abstract sealed class Coder permits AnsWriter, AnsReader {
    /** Whatever is coded is an interval of 2^16 slots. */
    static final int PRECISION = 16;

    static final int TOTAL = 1 << PRECISION;

    /** The state is at least this, and below 2^48. */
    static final long LOW = 1L << 32;

    static final int STATE_BYTES = 6;

    /** A flag's context holds the chance of a zero in its high half, and how often it was used in its low. */
    static final int FRESH_FLAG = (TOTAL / 2) << PRECISION;

    private static final int SETTLED_COUNT = 31;

    /** Contexts that one {@link #number} uses: a tree over the bit length, then one for each length. */
    static final int NUMBER_CONTEXTS = 128;

    private static final int MAX_NUMBER_BITS = 52;

    final int[] model;

    Coder(int[] model) {
        this.model = model;
    }

    private static int bitLength(int value) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(value);
    }

    /** Whether this is the encoder's side. */
    abstract boolean writing();

    abstract boolean bit(int context, boolean value);

    /** Codes 1 to 16 equally likely bits. */
    abstract int shortRaw(int bits, int value);

    /** Codes one symbol of a context that has been refreshed. */
    abstract int symbol(Distributions distributions, int context, int value);

    /** About how many bytes have been coded. */
    abstract double bytesDone();

    /** Returns a flag's context with its chance moved towards what it was: {@code one} is all ones or zero. */
    static int adapted(int context, int one) {
        int chance = context >>> PRECISION;
        int count = context & SETTLED_COUNT;
        int rate = bitLength(count + 1);
        chance += (-(chance >> rate) & one) | ((TOTAL - 1 - chance) >> rate & ~one);
        return chance << PRECISION | Math.min(count + 1, SETTLED_COUNT);
    }

    /** Codes the low {@code bits} bits of a value, sixteen at a time, the high ones first. */
    final long raw(int bits, long value) {
        long result = 0;
        for (int left = bits; left > 0; ) {
            int piece = Math.min(left, PRECISION);
            left -= piece;
            result = result << piece | shortRaw(piece, (int) (value >>> left) & ((1 << piece) - 1));
        }
        return result;
    }

    /** Codes a value of {@code depth} bits, each under the context of those above it. */
    int tree(int contexts, int depth, int value) {
        int node = 1;
        for (int at = depth - 1; at >= 0; at--) {
            node = 2 * node + (bit(contexts + node, (value >>> at & 1) != 0) ? 1 : 0);
        }
        return node - (1 << depth);
    }

    /** Codes a value from 0 to 2^52 - 1. */
    final long number(int contexts, long value) {
        if (!bit(contexts, value != 0)) {
            return 0;
        }
        int below = tree(contexts, 6, writing() ? 63 - Long.numberOfLeadingZeros(value) : 0);
        Malformed.check(below < MAX_NUMBER_BITS, Rule.CODED_VALUE, "a number has more than 52 bits");
        if (below == 0) {
            return 1;
        }
        long top = bit(contexts + 64 + below, (value >>> (below - 1) & 1) != 0) ? 3 : 2;
        return top << (below - 1) | raw(below - 1, value);
    }

    /** Codes a number that may not pass {@code max}. */
    final int upTo(int contexts, int value, int max, String what) {
        long coded = number(contexts, value);
        if (coded > max) {
            throw new Malformed(Rule.CODED_VALUE, what + " is " + coded + ", above " + max);
        }
        return (int) coded;
    }

    final long signed(int contexts, long value) {
        long magnitude = number(contexts, Math.abs(value));
        // No number has this many bits, so the context is free for the sign.
        return magnitude != 0 && bit(contexts + NUMBER_CONTEXTS - 1, value < 0) ? -magnitude : magnitude;
    }

    /** Codes a value from {@code min} to {@code max} as its difference from {@code expected}. */
    final int near(int contexts, int value, int expected, int min, int max, String what) {
        long coded = expected + signed(contexts, (long) value - expected);
        if (coded < min || coded > max) {
            throw new Malformed(Rule.CODED_VALUE, what + " is " + coded + ", outside " + min + " to " + max);
        }
        return (int) coded;
    }

    /** Codes one of {@code count} equally likely choices. */
    final int choice(int value, int count, String what) {
        long coded = raw(bitLength(Math.max(count - 1, 0)), value);
        if (coded >= count) {
            throw new Malformed(Rule.CODED_VALUE, what + " is " + coded + ", of only " + count);
        }
        return (int) coded;
    }
}
