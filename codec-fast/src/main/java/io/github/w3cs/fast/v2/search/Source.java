package io.github.w3cs.fast.v2.search;

import io.github.w3cs.fast.v2.format.Column;
import io.github.w3cs.fast.v2.format.Floats;
import io.github.w3cs.fast.v2.format.Shape;
import io.github.w3cs.fast.v2.format.Tables;
import io.github.w3cs.fast.v2.format.VertexPlan;
import java.util.Arrays;

/** The vertices to encode, as words. */
final class Source {
    /** A float's last place is 2 to the power of its biased exponent less this. */
    private static final int LAST_PLACE = 150;

    /** A grid is no accident when it is at least this many bits coarser than the floats themselves. */
    private static final int GRID_MARGIN = 8;

    final int[] words;
    final Shape shape;
    final int rows;
    private final double[] tolerances;

    Source(int[] words, Shape shape, double[] tolerances) {
        this.words = words;
        this.shape = shape;
        this.tolerances = tolerances;
        rows = words.length / shape.stride();
    }

    /** A plan for these vertices in which nothing is chosen yet. */
    VertexPlan blankPlan(int period) {
        VertexPlan plan = new VertexPlan();
        plan.shape = shape;
        plan.rows = rows;
        plan.words = words;
        plan.period = period;
        plan.fields = new VertexPlan.Field[shape.fields()];
        Arrays.setAll(plan.fields, field -> new VertexPlan.Field());
        return plan;
    }

    /** Whether a table's field can stand for this one. */
    boolean isCopy(Tables tables, int table, int field) {
        int[] other = tables.words(table);
        for (int word = shape.start(field), end = word + shape.words(field); word < end; word++) {
            for (int at = word; at < words.length; at += shape.stride()) {
                if (!Floats.close(other[at], words[at], tolerances[field])) {
                    return false;
                }
            }
        }
        return true;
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
        int grid = grid(shape.wordOf(field, column), period * shape.stride());
        if (grid > step) {
            result.quantiser = Column.Quantiser.GRID;
            result.exponent = grid;
        } else if (tolerance > 0) {
            result.quantiser = Column.Quantiser.STEP;
            result.exponent = step;
            result.tolerance = tolerance;
        }
        return result;
    }

    /** The exponent of a coarse grid that holds a whole column, or the least int if there is none. */
    private int grid(int first, int step) {
        int grid = Integer.MAX_VALUE;
        int largest = 0;
        for (int at = first; at < words.length; at += step) {
            int word = words[at];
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
