package io.github.w3cs.fast.v2.search;

import io.github.w3cs.fast.v2.format.Floats;
import io.github.w3cs.fast.v2.format.Terms;
import java.util.Arrays;

/** Turns fitted weights into the terms that the format can carry. */
final class Fit {
    /** About what one term of a fit costs to send. */
    static final int TERM_BITS = 24;

    /** A fit to a sample promises more than the other rows keep, and each term costs the decoder a pass. */
    private static final int PROMISE_PER_GAIN = 4;

    private static final int MAX_WEIGHT_BITS = 48;

    private Fit() {}

    /** The share of the squared error whose removal saves a term's bits over so many residuals. */
    static double worth(double residuals) {
        return 1.39 * PROMISE_PER_GAIN * TERM_BITS / residuals;
    }

    /**
     * Rounds the weights that are not zero, no more finely than the error of the fit warrants.
     *
     * @param precision the fit's error over the size of a candidate
     */
    static Terms terms(double[] weights, int[] tables, int[] offsets, int candidates, double precision) {
        int count = 0;
        double largest = 0;
        for (int c = 0; c < candidates; c++) {
            count += weights[c] != 0 ? 1 : 0;
            largest = Math.max(largest, Math.abs(weights[c]));
        }
        if (count == 0 || !(largest < 0x1p100)) {
            return Terms.NONE;
        }
        int exponent = Math.min(Math.getExponent(precision / Math.sqrt(count)), 0);
        exponent = Terms.clampExponent(Math.max(exponent, Math.getExponent(largest) - MAX_WEIGHT_BITS));
        long[] rounded = new long[count];
        int[] keptTables = new int[count];
        int[] keptOffsets = new int[count];
        long any = 0;
        count = 0;
        for (int c = 0; c < candidates; c++) {
            long weight = (long) Math.rint(weights[c] / Floats.powerOfTwo(exponent));
            if (weight != 0) {
                keptTables[count] = tables[c];
                keptOffsets[count] = offsets[c];
                rounded[count++] = weight;
                any |= weight;
            }
        }
        int spare = Math.max(0, Math.min(Long.numberOfTrailingZeros(any), -exponent));
        for (int term = 0; term < count; term++) {
            rounded[term] >>= spare;
        }
        return count == 0
                ? Terms.NONE
                : new Terms(
                        Arrays.copyOf(keptTables, count),
                        Arrays.copyOf(keptOffsets, count),
                        Arrays.copyOf(rounded, count),
                        exponent + spare);
    }

    /** A blend whose weights add up to just one, so that it gives back exactly what all of its poses have in common. */
    static Terms summingToOne(Terms terms) {
        if (terms.count() == 0 || terms.exponent > 0 || terms.exponent < -MAX_WEIGHT_BITS) {
            return terms;
        }
        long[] weights = terms.weights.clone();
        weights[0] += (1L << -terms.exponent) - Arrays.stream(weights).sum();
        return new Terms(terms.tables, terms.offsets, weights, terms.exponent);
    }

    /** Takes the mean off some values and returns it. */
    static double centre(double[] values, int count) {
        double sum = 0;
        for (int i = 0; i < count; i++) {
            sum += values[i];
        }
        double mean = sum / count;
        for (int i = 0; i < count; i++) {
            values[i] -= mean;
        }
        return mean;
    }

    static double rootMeanSquare(double[] values, int count) {
        return Math.sqrt(LeastSquares.dot(values, values, count) / count);
    }
}
