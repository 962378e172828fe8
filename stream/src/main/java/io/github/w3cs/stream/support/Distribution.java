package io.github.w3cs.stream.support;

import java.util.Arrays;

/** Measurements, and their percentiles. With none, every figure is 0. */
public final class Distribution {
    private long[] values = new long[64];
    private int count;
    private long total;
    private boolean sorted;

    /** Starts with no measurement. */
    public Distribution() {}

    /** Adds a measurement. */
    public void add(long value) {
        if (count == values.length) {
            values = Arrays.copyOf(values, 2 * count);
        }
        values[count++] = value;
        total += value;
        sorted = false;
    }

    /** {@return how many there are} */
    public int count() {
        return count;
    }

    /** {@return their sum} */
    public long total() {
        return total;
    }

    /** {@return their mean} */
    public double mean() {
        return count == 0 ? 0 : (double) total / count;
    }

    /** {@return the measurement at a rank from 0 (the least) to 100 (the greatest), rounding the rank down} */
    public long percentile(int rank) {
        if (!sorted) {
            Arrays.sort(values, 0, count);
            sorted = true;
        }
        return count == 0 ? 0 : values[(int) ((count - 1L) * rank / 100)];
    }
}
