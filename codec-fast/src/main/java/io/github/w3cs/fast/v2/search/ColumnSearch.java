package io.github.w3cs.fast.v2.search;

import io.github.w3cs.fast.v2.format.Column;
import io.github.w3cs.fast.v2.format.Rig;
import io.github.w3cs.fast.v2.format.Shape;
import io.github.w3cs.fast.v2.format.Tables;
import io.github.w3cs.fast.v2.format.Terms;
import io.github.w3cs.fast.v2.format.VertexPlan;
import java.util.Arrays;

/**
 * Finds the terms of each column of an element. It tries the whole-number relations that sprites and
 * streaks obey exactly, which least squares would blur over the newborn ones, and fits only where
 * none of them holds.
 */
final class ColumnSearch {
    private static final int RUNS = 4;
    private static final int RUN = 10;
    private static final int SAMPLES = RUNS * RUN;
    private static final int MAX_COLUMNS = VertexPlan.MAX_PERIOD * Shape.MAX_LANES;
    private static final int OWN = 0;
    private static final int EARLIER = 1;
    private static final int WHOLE_TERM_BITS = 4;
    private static final int LONGEST_STRIDE = 64;
    private static final int FEWEST_TO_FIT = 12;
    private static final int FIT_CANDIDATES = 14;

    private final LeastSquares solver = new LeastSquares();
    private final int[] firsts = new int[SAMPLES];
    private final double[][][] sampled = new double[2][MAX_COLUMNS][SAMPLES];
    private final double[] perUnit = new double[SAMPLES];
    private final double[] errors = new double[SAMPLES];
    private int rows;
    private int count;
    private int lanes;
    private int columns;
    private boolean hasEarlier;

    private Column best = new Column();
    private double bestBits;
    private int index;

    /** Chooses the columns of a field and returns about how many bits they take. */
    double plan(Source source, VertexPlan plan, Tables tables, int field) {
        Rig rig = plan.fields[field].rig;
        rows = rig == null ? source.rows / plan.period : rig.order.length;
        count = Math.min(rows, SAMPLES);
        lanes = source.shape.lanes(field);
        columns = lanes * plan.period;
        hasEarlier = tables.count() > 0;
        for (int i = 0; i < count; i++) {
            int row = i + (int) ((long) (rows - count) * (i / RUN) / (RUNS - 1));
            firsts[i] = plan.period * (rig == null ? row : rig.order[row]);
        }
        for (int column = 0; column < columns; column++) {
            tables.get(OWN).gather(field, column, firsts, count, sampled[OWN][column]);
            if (hasEarlier) {
                tables.get(EARLIER).gather(field, column, firsts, count, sampled[EARLIER][column]);
            }
        }
        Column[] chosen = new Column[columns];
        double bits = 0;
        for (index = 0; index < columns; index++) {
            best = source.column(field, index, plan.period);
            search(index == 0 ? Terms.NONE : chosen[index - 1].terms);
            chosen[index] = best;
            bits += bestBits;
        }
        plan.fields[field].columns = chosen;
        return bits;
    }

    private void search(Terms left) {
        for (int i = 0; i < count; i++) {
            perUnit[i] = 1 / Source.unit(best, sampled[OWN][index][i]);
        }
        bestBits = Double.MAX_VALUE;
        if (reaches(left)) {
            consider(left, 0);
        }
        consider(Terms.NONE, 2);
        if (hasEarlier) {
            tryWhole(EARLIER, 0, 1);
        }
        for (int back = -lanes; index + back >= 0; back -= lanes) {
            tryWhole(OWN, back, 1);
            if (hasEarlier) {
                tryWhole(OWN, back, 1, EARLIER, back, -1, EARLIER, 0, 1);
            }
        }
        if (index >= 3 * lanes) {
            int a = -lanes;
            int b = -2 * lanes;
            int c = -3 * lanes;
            tryWhole(OWN, a, 1, OWN, b, -1, OWN, c, 1);
            tryWhole(OWN, a, 1, OWN, b, 1, OWN, c, -1);
        }
        if (hasEarlier && columns == 2 * lanes) {
            tryStreak(index < lanes ? lanes : -lanes);
        }
        if (count >= FEWEST_TO_FIT && bestBits > 3 * rows + 2 * Fit.TERM_BITS) {
            tryFit();
        }
    }

    private boolean reaches(Terms terms) {
        for (int term = 0; term < terms.count(); term++) {
            if (index + terms.offsets[term] >= columns) {
                return false;
            }
        }
        return true;
    }

    private void tryWhole(int... triples) {
        if (bestBits > WHOLE_TERM_BITS * triples.length / 3.0) {
            consider(Terms.whole(triples), WHOLE_TERM_BITS * triples.length / 3.0);
        }
    }

    /** A streak moves along itself, by a whole number of its lengths. */
    private void tryStreak(int other) {
        double[] end = sampled[EARLIER][index];
        for (int i = 0; i < count; i++) {
            errors[i] = (sampled[OWN][index][i] - end[i]) / (end[i] - sampled[EARLIER][index + other][i]);
        }
        double lengths = Math.rint(median());
        if (lengths == -1) {
            tryWhole(EARLIER, other, 1);
        } else if (lengths != 0 && Math.abs(lengths) <= LONGEST_STRIDE) {
            tryWhole(EARLIER, 0, 1 + (int) lengths, EARLIER, other, (int) -lengths);
        }
    }

    private void tryFit() {
        int[] tables = new int[FIT_CANDIDATES];
        int[] offsets = new int[FIT_CANDIDATES];
        int most = Math.min(FIT_CANDIDATES, count / 2);
        int candidates = 0;
        for (int column = index % lanes; hasEarlier && column < columns && candidates < most / 2; column += lanes) {
            tables[candidates] = EARLIER;
            offsets[candidates++] = column - index;
        }
        for (int column = index - 1; column >= 0 && candidates < most; column--) {
            offsets[candidates++] = column - index;
        }
        double size = Double.MIN_NORMAL;
        for (int c = 0; c < candidates; c++) {
            System.arraycopy(sampled[tables[c]][index + offsets[c]], 0, solver.candidates[c], 0, count);
            Fit.centre(solver.candidates[c], count);
            size = Math.max(size, Fit.rootMeanSquare(solver.candidates[c], count));
        }
        solver.factor(candidates, count);
        System.arraycopy(sampled[OWN][index], 0, errors, 0, count);
        double noise = Source.unit(best, Fit.centre(errors, count)) / 4;
        double error = solver.solve(errors, noise, Fit.worth(rows));
        Terms terms = Fit.terms(solver.weights, tables, offsets, candidates, Math.max(error, noise) / size);
        // A fit looks better on its own sample than it is.
        consider(terms, terms.count() * (Fit.TERM_BITS + (rows > count ? 1.5 * rows / count : 0)));
    }

    /** Keeps the terms if, with or without a constant, they beat the best so far. */
    private void consider(Terms terms, double termBits) {
        System.arraycopy(sampled[OWN][index], 0, errors, 0, count);
        for (int term = 0; term < terms.count(); term++) {
            LeastSquares.addScaled(
                    errors, -terms.weight(term), sampled[terms.tables[term]][index + terms.offsets[term]], count);
        }
        double bias = median();
        int plain = 0;
        int biased = 0;
        int chained = 0;
        for (int i = 0; i < count; i++) {
            plain += Source.bits(errors[i] * perUnit[i]);
            biased += Source.bits((errors[i] - bias) * perUnit[i]);
            chained += i % RUN == 0 ? 0 : Source.bits((errors[i] - errors[i - 1]) * perUnit[i]);
        }
        double scale = (double) rows / count;
        int biasExponent = -Math.getExponent(perUnit[count / 2]) + Math.max(0, biased / count - 6);
        double withBias = scale * biased + 8 + Math.max(0, Math.getExponent(bias) - biasExponent);
        double without = scale * plain;
        if (count > 1) {
            double each = (double) chained / (count - Math.ceilDiv(count, RUN));
            without = Math.min(without, each * (rows - 1) + Source.bits(errors[0] * perUnit[0]));
        }
        if (termBits + Math.min(withBias, without) < bestBits) {
            bestBits = termBits + Math.min(withBias, without);
            best.terms = terms;
            best.setBias(withBias < without ? bias : 0, biasExponent);
        }
    }

    /** The median of a few of the errors. */
    private double median() {
        double[] few = new double[Math.min(count, 7)];
        for (int i = 0; i < few.length; i++) {
            few[i] = errors[(2 * i + 1) * count / (2 * few.length)];
        }
        Arrays.sort(few);
        return few[few.length / 2];
    }
}
