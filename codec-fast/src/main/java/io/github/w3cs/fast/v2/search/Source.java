package io.github.w3cs.fast.v2.search;

import io.github.w3cs.fast.v2.format.Column;
import io.github.w3cs.fast.v2.format.Floats;
import io.github.w3cs.fast.v2.format.Planes;
import io.github.w3cs.fast.v2.format.Shape;
import io.github.w3cs.fast.v2.format.VertexPlan;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The vertices to encode. */
final class Source {
    /** A float's last place is 2 to the power of its biased exponent less this. */
    private static final int LAST_PLACE = 150;

    /** A grid is no accident when it is at least this many bits coarser than the floats themselves. */
    private static final int GRID_MARGIN = 8;

    final Planes planes;
    final Shape shape;
    final int rows;

    /** What binds the positions, which are the first field, if they may be off. */
    final @Nullable Ties ties;

    private final double[] tolerances;

    Source(Planes planes, double[] tolerances, @Nullable Pins pins) {
        this.planes = planes;
        shape = planes.shape;
        this.tolerances = tolerances;
        rows = planes.rows;
        ties = pins == null || tolerances[0] == 0 ? null : new Ties(this, pins);
    }

    /** A plan for these vertices in which nothing is chosen yet. */
    VertexPlan blankPlan(int period) {
        VertexPlan plan = new VertexPlan();
        plan.shape = shape;
        plan.rows = rows;
        plan.source = planes;
        plan.period = period;
        plan.fields = new VertexPlan.Field[shape.fields()];
        Arrays.setAll(plan.fields, field -> new VertexPlan.Field());
        return plan;
    }

    /** Whether a table's field can stand for this one. */
    boolean isCopy(Planes table, int field) {
        return planes.isCloseTo(table, field, tolerances[field]) && (field > 0 || ties == null || ties.holdIn(table));
    }

    /** A column with the coarsest quantiser that keeps its values as exact as they must be. */
    Column column(int field, int column, int period) {
        Column result = new Column();
        if (shape.isBytes(field)) {
            result.quantiser = Column.Quantiser.GRID;
            return result;
        }
        double tolerance = tolerances[field];
        int step = tolerance > 0 ? Math.getExponent(2 * tolerance) : Integer.MIN_VALUE;
        int grid = grid(field, column, period);
        if (grid > step) {
            result.quantiser = Column.Quantiser.GRID;
            result.exponent = grid;
        } else if (tolerance > 0 && step > lastPlace(field, column, period)) {
            result.quantiser = Column.Quantiser.STEP;
            result.exponent = step;
            result.tolerance = tolerance;
        }
        return result;
    }

    /** The exponent of the last place of a value in the middle of a column. A finer step would only add bits. */
    private int lastPlace(int field, int column, int period) {
        int lanes = shape.lanes(field);
        int word = planes.word(field, column % lanes, rows / period / 2 * period + column / lanes);
        return Floats.isFinite(word) ? Floats.exponent(word) - LAST_PLACE : -LAST_PLACE;
    }

    /** The exponent of a coarse grid that holds a whole column, or the least int if there is none. */
    private int grid(int field, int column, int period) {
        int grid = Integer.MAX_VALUE;
        int largest = 0;
        int lanes = shape.lanes(field);
        for (int row = column / lanes; row < rows; row += period) {
            int word = planes.word(field, column % lanes, row);
            int exponent = Floats.exponent(word);
            if (word != 0) {
                grid = Math.min(grid, exponent + Integer.numberOfTrailingZeros(word | 1 << 23));
                largest = Math.max(largest, exponent);
                if (exponent == 0 || exponent > 250 || grid < largest + GRID_MARGIN) {
                    return Integer.MIN_VALUE;
                }
            }
        }
        return largest == 0 ? 0 : grid - LAST_PLACE;
    }

    /** The size of a residual of one, near a value. */
    static double unit(Column column, double value) {
        return Floats.powerOfTwo(
                column.quantiser == Column.Quantiser.FLOAT
                        ? Math.max(Math.getExponent(value), -126) - 23
                        : column.exponent);
    }

    /** About how many bits a residual of so many units takes. */
    static int bits(double units) {
        double size = Math.abs(units);
        return size <= 0.5 ? 0 : Math.min(Math.getExponent(size), 30) + 4;
    }
}
