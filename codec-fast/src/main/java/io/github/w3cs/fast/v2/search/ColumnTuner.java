package io.github.w3cs.fast.v2.search;

import io.github.w3cs.fast.v2.format.Column;
import io.github.w3cs.fast.v2.format.Column.Correction;
import io.github.w3cs.fast.v2.format.ColumnValues;
import io.github.w3cs.fast.v2.format.Floats;
import io.github.w3cs.fast.v2.format.Rig;
import io.github.w3cs.fast.v2.format.VertexPlan;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Picks each column's correction from its actual errors, and passes large errors on to be learned from. */
final class ColumnTuner implements VertexPlan.Tuner {
    private static final int PROBES = 48;

    /** Errors that cost fewer bits than this on average teach a rig nothing. */
    private static final double INFORMATIVE_BITS = 3.5;

    /** A rig is taught to take off up to about this share of an error. */
    private static final double REACH = 0x1p-12;

    private final RigSchool school;
    private double[] errors = {};
    private VertexPlan plan = new VertexPlan();
    private @Nullable Mesh pupil;
    private @Nullable Ties ties;
    private int mostProbes;

    ColumnTuner(RigSchool school) {
        this.school = school;
    }

    void attach(VertexPlan next, @Nullable Ties positions, @Nullable Mesh learner) {
        plan = next;
        ties = positions;
        pupil = learner;
        next.tuner = this;
        mostProbes = PROBES;
    }

    /** Looks at many more rows of the attached plan, since most have no error. */
    void probeClosely() {
        mostProbes = PROBES * PROBES;
    }

    @Override
    public void tune(int field, Column column, ColumnValues values, int rows) {
        int[] words = values.words;
        double[] predictions = values.predictions;
        boolean bytes = plan.shape.isBytes(field);
        errors = errors.length < rows ? new double[rows] : errors;
        for (int row = 0; row < rows; row++) {
            errors[row] = (bytes ? words[row] : Floats.value(words[row])) - predictions[row];
        }
        if (!bytes && column.quantiser == Column.Quantiser.GRID && Fit.rootMeanSquare(errors, rows) == 0) {
            column.quantiser = Column.Quantiser.FLOAT; // with nothing to count, a unit is not worth naming
        }
        Rig rig = plan.fields[field].rig;
        int plain = 0;
        int chained = 0;
        int rigged = 0;
        int probes = 0;
        double largestUnit = 0;
        int step = (rows / mostProbes) | 1;
        for (int row = step / 2; row < rows; row += step, probes++) {
            double unit = Source.unit(column, errors[row] + predictions[row]);
            largestUnit = Math.max(largestUnit, unit);
            plain += Source.bits(errors[row] / unit);
            chained += Source.bits((errors[row] - (row == 0 ? 0 : errors[row - 1])) / unit);
            rigged += rig == null ? 0 : Source.bits((errors[row] - rig.correction(row, errors)) / unit);
        }
        column.correction = chained < plain ? Correction.PREVIOUS_ROW : Correction.NONE;
        if (rig != null && rigged < Math.min(plain, chained)) {
            column.correction = Correction.RIG;
        }
        if (field == 0 && ties != null) {
            ties.settle(column, Arrays.asList(plan.fields[0].columns).indexOf(column), plan.period, rig, values, rows);
        }
        column.onSphere = values.hasOtherLanes && plain > 0 && fitsSphere(column, rig, values, rows);
        column.absolute = column.quantiser == Column.Quantiser.FLOAT && keepsSize(column, rig, predictions, rows);
        if (pupil != null && rig != null && !bytes && plain > INFORMATIVE_BITS * probes) {
            learn(pupil.fields[field], rig, largestUnit, rows);
        }
    }

    /** What a column's correction adds to the prediction of a row, given the errors of the rows before. */
    static double correction(Column column, @Nullable Rig rig, int row, double[] errors) {
        return switch (column.correction) {
            case NONE -> 0;
            case PREVIOUS_ROW -> row == 0 ? 0 : errors[row - 1];
            case RIG -> Objects.requireNonNull(rig).correction(row, errors);
        };
    }

    private boolean fitsSphere(Column column, @Nullable Rig rig, ColumnValues values, int rows) {
        int gain = 0;
        for (int row = 1; row < rows; row += (rows / mostProbes) | 1) {
            double value = values.predictions[row] + errors[row];
            double error = errors[row] - correction(column, rig, row, errors);
            double unit = Source.unit(column, value);
            gain += Source.bits(error / unit) - Source.bits((value - values.onSphere(row, value - error)) / unit);
        }
        return gain > 0;
    }

    /** Whether neighbouring errors are more alike in size than in units of the last place. */
    private boolean keepsSize(Column column, @Nullable Rig rig, double[] predictions, int rows) {
        int lead = 0;
        int lastSize = 0;
        int lastPlace = 0;
        int step = (rows / mostProbes) | 1;
        for (int row = 1; row < rows; row += step) {
            double error = errors[row] - correction(column, rig, row, errors);
            if (predictions[row] != 0 && error != 0) {
                int place = Math.getExponent(predictions[row]);
                int size = Math.max(Math.getExponent(error), place - 24);
                lead += lastSize == 0 ? 0 : Math.abs(size - place - lastSize + lastPlace) - Math.abs(size - lastSize);
                lastSize = size;
                lastPlace = place;
            }
        }
        return lead > 0;
    }

    private void learn(RigState state, Rig rig, double unit, int rows) {
        double size = Fit.rootMeanSquare(errors, rows);
        if (size > 2 * unit && state.wantsSample()) {
            double scale = 1 / Math.max(unit, REACH * size);
            float[] sample = new float[rig.twins.length];
            for (int row = 0; row < rows; row++) {
                sample[rig.order[row]] = (float) (scale * errors[row]);
            }
            state.samples.add(sample);
        }
        school.offer(state);
    }
}
