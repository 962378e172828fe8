package io.github.w3cs.fast.v2.format;

import io.github.w3cs.fast.v2.format.Column.Quantiser;
import io.github.w3cs.wire.Rule;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Codes the columns of one predicted field of a blob. */
@SuppressWarnings("EnumOrdinal") // the order of a column's enums is the format's
final class FieldSyntax {
    private static final int MAX_COLUMNS = VertexPlan.MAX_PERIOD * Shape.MAX_LANES;
    private static final int VECTOR_LANES = 3;
    private static final Column NO_COLUMN = new Column();
    private static final double[] NO_VALUES = {};

    private final ColumnValues values = new ColumnValues();
    private final ResidualSyntax residuals;

    /** Columns as numbers in coding order, by table and column; gathered when a term first reads them. */
    private final double[][] sources = new double[(VertexPlan.MAX_REFERENCES + 1) * MAX_COLUMNS][0];

    private final boolean[] gathered = new boolean[sources.length];

    /** For each coded row, the word at which its element starts. */
    private int[] starts = {};

    private int rows;

    /** Whether the field is one vector of three floats, and has shown no word that is not finite. */
    private boolean holdsVectors;

    FieldSyntax(ResidualSyntax residuals) {
        this.residuals = residuals;
    }

    /** Codes a field into {@code plan.words}. {@code above} are the columns of the last predicted field. */
    void code(Coder coder, Meter meter, VertexPlan plan, Tables tables, int field, Column[] above) {
        VertexPlan.Field choices = plan.fields[field];
        Rig rig = choices.rig;
        layOut(plan, rig);
        int count = plan.period * plan.shape.lanes(field);
        if (!coder.writing()) {
            choices.columns = new Column[count];
            Arrays.setAll(choices.columns, index -> new Column());
        }
        boolean bytes = plan.shape.isBytes(field);
        holdsVectors = count == VECTOR_LANES && plan.period == 1;
        int kind = plan.shape.styleOf(field);
        for (int index = 0; index < count; index++) {
            Column column = choices.columns[index];
            Column left = index == 0 ? NO_COLUMN : choices.columns[index - 1];
            int style = 4 * kind + (plan.period > 1 ? 2 : 0) + (index > 0 ? 1 : 0);
            ColumnSyntax.prediction(
                    coder, style, column, left.terms, index < above.length ? above[index].terms : Terms.NONE);
            predict(plan, tables, field, index, count);
            boolean third = field > 0 && index == 2 && count == VECTOR_LANES && plan.period == 1;
            VertexPlan.Tuner tuner = plan.tuner;
            if (tuner != null) {
                load(plan, field, index);
                offerSphere(third, tables, field);
                tuner.tune(field, column, values, rows);
                values.reconstruct(column, rig, bytes, true, rows);
            }
            ColumnSyntax.quantiser(coder, style, column, left, bytes, rig != null);
            column.onSphere = third && coder.bit(Contexts.ON_SPHERE + column.correction.ordinal(), column.onSphere);
            meter.charge("predictors", "weights");
            residuals(coder, style, column, bytes);
            meter.chargeResiduals(plan, field, column);
            if (tuner == null) {
                offerSphere(column.onSphere, tables, field);
                values.reconstruct(column, rig, bytes, false, rows);
            }
            store(plan, field, index);
        }
        if (rig != null) {
            copyTwins(plan, field, rig.twins);
        }
    }

    private void layOut(VertexPlan plan, @Nullable Rig rig) {
        rows = rig == null ? plan.rows / plan.period : rig.order.length;
        if (starts.length < rows) {
            starts = new int[rows];
        }
        int elementWords = plan.period * plan.shape.stride();
        for (int row = 0; row < rows; row++) {
            starts[row] = elementWords * (rig == null ? row : rig.order[row]);
        }
        values.reserve(rows);
        residuals.startField(rows);
        Arrays.fill(gathered, false);
    }

    private void predict(VertexPlan plan, Tables tables, int field, int index, int count) {
        Column column = plan.fields[field].columns[index];
        Terms terms = column.terms;
        double[] predictions = values.predictions;
        Arrays.fill(predictions, 0, rows, column.biasValue());
        for (int term = 0; term < terms.count(); term++) {
            int table = terms.tables[term];
            int other = index + terms.offsets[term];
            Malformed.check(
                    table <= tables.count() && other >= 0 && other < (table == 0 ? index : count),
                    Rule.CODED_VALUE,
                    "a term reads a column that does not exist or is not decoded yet");
            addScaled(predictions, terms.weight(term), source(tables, field, table, other), rows);
        }
    }

    private static void addScaled(double[] sums, double weight, double[] source, int rows) {
        for (int row = 0; row < rows; row++) {
            sums[row] += weight * source[row];
        }
    }

    private void offerSphere(boolean wanted, Tables tables, int field) {
        values.xs = wanted ? source(tables, field, 0, 0) : NO_VALUES;
        values.ys = wanted ? source(tables, field, 0, 1) : NO_VALUES;
    }

    private double[] source(Tables tables, int field, int table, int column) {
        int first = table * MAX_COLUMNS;
        if (!gathered[first + column] && holdsVectors && table > 0) {
            boolean done =
                    tables.gatherVectors(table, field, starts, rows, room(first), room(first + 1), room(first + 2));
            Arrays.fill(gathered, first, first + VECTOR_LANES, done);
            holdsVectors = done;
        }
        if (!gathered[first + column]) {
            gathered[first + column] = true;
            tables.gather(table, field, column, starts, rows, room(first + column));
        }
        return sources[first + column];
    }

    private double[] room(int slot) {
        if (sources[slot].length < rows) {
            sources[slot] = new double[rows];
        }
        return sources[slot];
    }

    private void residuals(Coder coder, int style, Column column, boolean bytes) {
        int[] coded = values.residuals;
        int any = 0;
        for (int row = 0; coder.writing() && row < rows && any == 0; row++) {
            any = coded[row];
        }
        if (!coder.bit(Contexts.HAS_RESIDUALS + style, any != 0)) {
            Arrays.fill(coded, 0, rows, 0);
            return;
        }
        boolean floats = !bytes && column.quantiser == Quantiser.FLOAT;
        if (floats && coder.bit(Contexts.ABSOLUTE + style, column.absolute)) {
            for (int row = 0; row < rows; row++) {
                values.units[row] = Forecast.OCTAVE * Floats.exponent(Floats.bits(values.predictions[row]));
            }
        } else {
            Arrays.fill(values.units, 0, rows, 0);
        }
        int set = (bytes ? Quantiser.GRID : column.quantiser).ordinal();
        residuals.code(coder, set, coded, values.units, rows);
        for (int row = 0; !bytes && column.quantiser == Quantiser.STEP && row < rows; row++) {
            if (coded[row] == ColumnValues.LITERAL) {
                values.words[row] = (int) coder.raw(32, values.words[row]);
            }
        }
    }

    private void load(VertexPlan plan, int field, int index) {
        int word = plan.shape.wordOf(field, index);
        boolean bytes = plan.shape.isBytes(field);
        int shift = bytes ? 8 * (index % Shape.MAX_LANES) : 0;
        int mask = bytes ? 0xFF : -1;
        for (int row = 0; row < rows; row++) {
            values.words[row] = plan.words[starts[row] + word] >>> shift & mask;
        }
    }

    private void store(VertexPlan plan, int field, int index) {
        int[] words = plan.words;
        int word = plan.shape.wordOf(field, index);
        boolean bytes = plan.shape.isBytes(field);
        int shift = bytes ? 8 * (index % Shape.MAX_LANES) : 0;
        int keep = bytes ? ~(0xFF << shift) : 0;
        for (int row = 0; row < rows; row++) {
            int at = starts[row] + word;
            words[at] = (words[at] & keep) | values.words[row] << shift;
        }
    }

    private static void copyTwins(VertexPlan plan, int field, int[] twins) {
        int[] words = plan.words;
        int stride = plan.shape.stride();
        for (int word = plan.shape.start(field), end = word + plan.shape.words(field); word < end; word++) {
            for (int row = 0; row < twins.length; row++) {
                words[row * stride + word] = words[twins[row] * stride + word];
            }
        }
    }
}
