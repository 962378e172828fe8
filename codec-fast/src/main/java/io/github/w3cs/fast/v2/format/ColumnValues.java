package io.github.w3cs.fast.v2.format;

import org.jspecify.annotations.Nullable;

/** Turns a column's predictions and residuals into words, or its words into residuals. */
public final class ColumnValues {
    /** The residual of a stepped column that says: the word itself follows. */
    static final int LITERAL = Integer.MIN_VALUE;

    /** An error within this share of the tolerance takes no step. The rest is room for rounding. */
    public static final double DEAD_ZONE = 0.999;

    private static final double LARGEST_COUNT = 0x1p30;

    /** Nearer to the equator than this, a unit vector's other lanes say little about its third. */
    private static final double EQUATOR = 0.125;

    public double[] predictions = {};
    public int[] words = {};

    /** Whether this is the third column of three, and {@link #xs} and {@link #ys} hold the first two. */
    public boolean hasOtherLanes;

    double[] xs = {};
    double[] ys = {};
    int[] residuals = {};
    int[] units = {};
    private double[] errors = {};

    void reserve(int rows) {
        if (words.length < rows) {
            predictions = new double[rows];
            errors = new double[rows];
            words = new int[rows];
            residuals = new int[rows];
            units = new int[rows];
        }
    }

    /**
     * Leaves the decoded words in {@link #words}. When {@code quantise} is set, that holds the source,
     * and the residuals are worked out on the way.
     */
    void reconstruct(Column column, @Nullable Rig rig, boolean bytes, boolean quantise, int rows) {
        double unit = Floats.powerOfTwo(column.exponent);
        double perUnit = Floats.powerOfTwo(-column.exponent);
        double tolerance = quantise ? column.tolerance : -1;
        boolean plain = column.correction == Column.Correction.NONE && !column.onSphere && !bytes;
        if (plain && column.quantiser == Column.Quantiser.FLOAT) {
            floatValues(quantise, rows);
            return;
        } else if (plain && column.quantiser == Column.Quantiser.STEP) {
            stepValues(unit, perUnit, tolerance, rows);
            return;
        }
        Rig links = column.correction == Column.Correction.RIG ? rig : null;
        if (links != null && !column.onSphere && !bytes && column.quantiser == Column.Quantiser.FLOAT) {
            riggedFloatValues(links, quantise, rows);
            return;
        }
        boolean chained = column.correction == Column.Correction.PREVIOUS_ROW;
        for (int row = 0; row < rows; row++) {
            double prediction = predictions[row];
            if (links != null) {
                prediction += links.correction(row, errors);
            } else if (chained && row > 0) {
                prediction += errors[row - 1];
            }
            prediction = column.onSphere ? onSphere(row, prediction) : prediction;
            int word;
            if (bytes) {
                word = byteValue(row, prediction, quantise);
            } else if (column.quantiser == Column.Quantiser.FLOAT) {
                word = floatValue(row, prediction, quantise);
            } else if (column.quantiser == Column.Quantiser.STEP) {
                word = stepValue(row, prediction, unit, perUnit, tolerance);
            } else {
                word = gridValue(row, prediction, unit, perUnit, quantise);
            }
            words[row] = word;
            errors[row] = (bytes ? word : Floats.value(word)) - predictions[row];
        }
    }

    // The commonest cases have loops of their own, which test nothing.

    private void riggedFloatValues(Rig rig, boolean quantise, int rows) {
        for (int row = 0; row < rows; row++) {
            words[row] = floatValue(row, predictions[row] + rig.correction(row, errors), quantise);
            errors[row] = Floats.value(words[row]) - predictions[row];
        }
    }

    private void floatValues(boolean quantise, int rows) {
        for (int row = 0; row < rows; row++) {
            words[row] = floatValue(row, predictions[row], quantise);
        }
    }

    private void stepValues(double unit, double perUnit, double tolerance, int rows) {
        for (int row = 0; row < rows; row++) {
            words[row] = stepValue(row, predictions[row], unit, perUnit, tolerance);
        }
    }

    /** The prediction of a third lane, moved to where the vector has length one. */
    public double onSphere(int row, double prediction) {
        double height = Math.sqrt(Math.max(0, 1 - xs[row] * xs[row] - ys[row] * ys[row]));
        return Math.abs(prediction) > EQUATOR ? Math.copySign(height, prediction) : prediction;
    }

    private int floatValue(int row, double prediction, boolean quantise) {
        int predicted = Floats.ordered(Floats.bits(prediction));
        if (quantise) {
            residuals[row] = Floats.ordered(words[row]) - predicted;
        }
        return Floats.ordered(predicted + residuals[row]);
    }

    private int byteValue(int row, double prediction, boolean quantise) {
        int predicted = Math.max(0, Math.min(nearest(prediction), 0xFF));
        if (quantise) {
            residuals[row] = (byte) (words[row] - predicted);
        }
        return (predicted + residuals[row]) & 0xFF;
    }

    private int gridValue(int row, double prediction, double unit, double perUnit, boolean quantise) {
        int predicted = nearest(prediction * perUnit);
        if (quantise) {
            residuals[row] = nearest(Floats.value(words[row]) * perUnit) - predicted;
        }
        return Floats.bits((predicted + residuals[row]) * unit);
    }

    /** Quantises when the tolerance is not negative. */
    private int stepValue(int row, double prediction, double unit, double perUnit, double tolerance) {
        if (tolerance >= 0) {
            int source = words[row];
            double error = Floats.value(source) - prediction;
            int steps = Math.abs(error) < DEAD_ZONE * tolerance ? 0 : nearest(error * perUnit);
            int word = Floats.bits(prediction + steps * unit);
            boolean close = Floats.close(word, source, tolerance);
            residuals[row] = close ? steps : LITERAL;
            return close ? word : source;
        }
        return residuals[row] == LITERAL ? words[row] : Floats.bits(prediction + residuals[row] * unit);
    }

    private static int nearest(double count) {
        return Math.abs(count) < LARGEST_COUNT ? (int) Math.floor(count + 0.5) : 0;
    }
}
