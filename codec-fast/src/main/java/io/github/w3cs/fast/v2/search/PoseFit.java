package io.github.w3cs.fast.v2.search;

import io.github.w3cs.fast.v2.format.Column;
import io.github.w3cs.fast.v2.format.Rig;
import io.github.w3cs.fast.v2.format.Shape;
import io.github.w3cs.fast.v2.format.Tables;
import io.github.w3cs.fast.v2.format.Terms;
import io.github.w3cs.fast.v2.format.VertexPlan;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Fits one field of a blob to the same field of other poses, on a sample of its rows. */
final class PoseFit {
    private static final int SAMPLES = 96;
    private static final int AFFINE_CANDIDATES = 24;
    private static final int BIAS_BITS = 28;

    /** What a residual is estimated at when only the game's own rounding is left. */
    private static final double ROUNDING_BITS = 2.2;

    private static final double STEP_ROUNDING_BITS = 1;

    /** The share of a column's bits that a rig cannot take off. */
    private static final double PIVOT_SHARE = 0.3;

    /** Where a rig has much to correct, a fit to only so many poses may do better, by its smaller weights. */
    private static final int FEW_POSES = 2;

    /** A rig leaves only its first rows to gain from a better blend. */
    private static final double RIGGED_SHARE = 0.2;

    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Result(Column[] columns, double bits) {
        Result orCheaper(Result other) {
            return other.bits < bits ? other : this;
        }
    }

    private final LeastSquares solver = new LeastSquares();
    private final int[] firsts = new int[SAMPLES];
    private final double[][] targets = new double[Shape.MAX_LANES][SAMPLES];
    private final double[] units = new double[Shape.MAX_LANES];
    private final double[][] sampled = new double[VertexPlan.MAX_REFERENCES * Shape.MAX_LANES][SAMPLES];
    private final boolean[] isSampled = new boolean[sampled.length];
    private final double[] work = new double[LeastSquares.MAX_SAMPLES];
    private final int[] termTables = new int[LeastSquares.MAX_CANDIDATES];
    private final int[] termOffsets = new int[LeastSquares.MAX_CANDIDATES];
    private @Nullable Source source;
    private @Nullable Tables tables;
    private int poses;
    private int field;
    private int lanes;
    private int rows;
    private int count;
    private boolean rigged;
    private boolean hasPins;

    void start(Source vertices, Tables references, int fieldIndex, Rig rig) {
        source = vertices;
        tables = references;
        poses = references.count();
        field = fieldIndex;
        lanes = vertices.shape.lanes(field);
        rows = rig.order.length;
        rigged = rig.links() > 0;
        hasPins = field == 0 && vertices.ties != null && vertices.ties.pinnedShare() > 0;
        count = Math.min(SAMPLES, rows);
        for (int i = 0; i < count; i++) {
            firsts[i] = rig.order[(int) ((2L * i + 1) * rows / (2L * count))];
        }
        Arrays.fill(isSampled, false);
        for (int lane = 0; lane < lanes; lane++) {
            vertices.planes.gather(field, lane, firsts, count, targets[lane]);
            units[lane] = Source.unit(column(lane), Fit.rootMeanSquare(targets[lane], count));
        }
    }

    /** One weight for each pose, shared by the lanes. */
    Result blend() {
        int each = Math.min(count, SAMPLES / lanes);
        for (int pose = 0; pose < poses; pose++) {
            for (int lane = 0; lane < lanes; lane++) {
                stack(sample(pose + 1, lane), solver.candidates[pose], lane, each);
            }
            termTables[pose] = pose + 1;
            termOffsets[pose] = 0;
        }
        double noise = Double.MAX_VALUE;
        for (int lane = 0; lane < lanes; lane++) {
            stack(targets[lane], work, lane, each);
            noise = Math.min(noise, units[lane] / 8);
        }
        double size = Fit.rootMeanSquare(work, each * lanes);
        solver.factor(poses, each * lanes);
        double error = solver.solve(work, noise, Fit.worth(rows * lanes));
        Terms terms = Fit.terms(solver.weights, termTables, termOffsets, poses, Math.max(error, noise) / size / 4);
        terms = hasPins ? Fit.summingToOne(terms) : terms;
        Column[] columns = new Column[lanes];
        double bits = Fit.TERM_BITS * terms.count();
        for (int lane = 0; lane < lanes; lane++) {
            columns[lane] = column(lane);
            columns[lane].terms = terms;
            bits += residualBits(columns[lane], lane, false);
        }
        return new Result(columns, bits);
    }

    private void stack(double[] lane, double[] into, int place, int each) {
        for (int i = 0; i < each; i++) {
            into[place * each + i] = lane[(i * count + place * count / lanes) / each];
        }
    }

    /** Each lane from every lane of each pose, and a constant. */
    Result affine() {
        Result nearest = affine(lanes);
        int most = Math.min(poses, Math.min(AFFINE_CANDIDATES, count / 3) / lanes) * lanes;
        if (most <= lanes || nearest.bits() < ROUNDING_BITS * rows * lanes) {
            return nearest;
        }
        Result best = nearest.orCheaper(affine(most));
        return rigged && most > FEW_POSES * lanes && best.bits() > 1.5 * ROUNDING_BITS * rows * lanes
                ? best.orCheaper(affine(FEW_POSES * lanes))
                : best;
    }

    private Result affine(int candidates) {
        double size = 0;
        for (int c = 0; c < candidates; c++) {
            termTables[c] = c / lanes + 1;
            System.arraycopy(sample(termTables[c], c % lanes), 0, solver.candidates[c], 0, count);
            Fit.centre(solver.candidates[c], count);
            size += c < lanes ? Fit.rootMeanSquare(solver.candidates[c], count) / lanes : 0;
        }
        solver.factor(candidates, count);
        Column[] columns = new Column[lanes];
        double bits = 0;
        for (int lane = 0; lane < lanes; lane++) {
            System.arraycopy(targets[lane], 0, work, 0, count);
            Fit.centre(work, count);
            double noise = units[lane] / 8;
            double error = solver.solve(work, noise, Fit.worth(rigged ? RIGGED_SHARE * rows : rows));
            for (int c = 0; c < candidates; c++) {
                termOffsets[c] = c % lanes - lane;
            }
            columns[lane] = column(lane);
            columns[lane].terms =
                    Fit.terms(solver.weights, termTables, termOffsets, candidates, Math.max(error, noise) / size);
            bits += Fit.TERM_BITS * columns[lane].terms.count() + residualBits(columns[lane], lane, true);
        }
        return new Result(columns, bits);
    }

    /** The terms of another field where they fit this one, else the nearest pose as it is. */
    Result like(Column[] above) {
        Column[] columns = new Column[lanes];
        double bits = 0;
        for (int lane = 0; lane < lanes; lane++) {
            columns[lane] = column(lane);
            columns[lane].terms = above.length == lanes ? above[lane].terms : Terms.whole(1, 0, 1);
            bits += residualBits(columns[lane], lane, false);
        }
        return new Result(columns, bits);
    }

    private double residualBits(Column column, int lane, boolean withBias) {
        Terms terms = column.terms;
        System.arraycopy(targets[lane], 0, work, 0, count);
        for (int term = 0; term < terms.count(); term++) {
            LeastSquares.addScaled(
                    work, -terms.weight(term), sample(terms.tables[term], lane + terms.offsets[term]), count);
        }
        if (withBias) {
            double mean = Fit.centre(work, count);
            double error = Math.max(Fit.rootMeanSquare(work, count), units[lane] / 2);
            column.setBias(mean, Math.getExponent(error) - 2);
        }
        int bits = 0;
        for (int i = 0; i < count; i++) {
            bits += Source.bits(work[i] / Source.unit(column, targets[lane][i]));
        }
        return rows * afterRig((double) bits / count, column) + (column.bias == 0 ? 0 : BIAS_BITS);
    }

    /** The bits a row once a rig has taken off most of the error. The poses' rounding stays, grown by their weights. */
    private double afterRig(double bits, Column column) {
        if (!rigged) {
            return bits;
        }
        double gain = 1;
        for (int term = 0; term < column.terms.count(); term++) {
            gain += column.terms.weight(term) * column.terms.weight(term);
        }
        double rounding = column.quantiser == Column.Quantiser.STEP ? STEP_ROUNDING_BITS : ROUNDING_BITS;
        double noise = rounding + StrictMath.log(Math.sqrt(gain)) / StrictMath.log(2);
        return Math.min(bits, PIVOT_SHARE * bits + (1 - PIVOT_SHARE) * noise);
    }

    private Column column(int lane) {
        return Objects.requireNonNull(source).column(field, lane, 1);
    }

    private double[] sample(int table, int lane) {
        int slot = (table - 1) * Shape.MAX_LANES + lane;
        if (!isSampled[slot]) {
            isSampled[slot] = true;
            Objects.requireNonNull(tables).get(table).gather(field, lane, firsts, count, sampled[slot]);
        }
        return sampled[slot];
    }
}
