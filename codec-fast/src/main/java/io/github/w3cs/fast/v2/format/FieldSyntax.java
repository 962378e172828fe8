package io.github.w3cs.fast.v2.format;

import io.github.w3cs.fast.v2.format.Column.Quantiser;
import java.util.Arrays;

/** Codes the columns of one predicted field of a blob. */
@SuppressWarnings("EnumOrdinal") // the order of a column's enums is the format's
final class FieldSyntax {
    private static final int VECTOR_LANES = 3;
    private static final Column NO_COLUMN = new Column();

    private final Predictor predictor = new Predictor();
    private final ColumnValues values = new ColumnValues();
    private final ResidualSyntax residuals;
    private int rows;

    FieldSyntax(ResidualSyntax residuals) {
        this.residuals = residuals;
    }

    /** Codes a field into table 0. {@code above} are the columns of the last predicted field. */
    void code(Coder coder, Meter meter, VertexPlan plan, Tables tables, int field, Column[] above) {
        VertexPlan.Field choices = plan.fields[field];
        Rig rig = choices.rig;
        Planes own = tables.get(0);
        int count = plan.period * plan.shape.lanes(field);
        if (coder.writing()) {
            own.arrange(field, rig);
        } else {
            own.startField(field, rig);
            choices.columns = new Column[count];
            for (int index = 0; index < count; index++) {
                choices.columns[index] = new Column();
            }
        }
        rows = rig == null ? plan.rows / plan.period : rig.order.length;
        values.reserve(rows);
        residuals.startField(rows);
        predictor.startField(tables, field, rig, plan.period, rows);
        boolean bytes = plan.shape.isBytes(field);
        int kind = plan.shape.styleOf(field);
        for (int index = 0; index < count; index++) {
            Column column = choices.columns[index];
            Column left = index == 0 ? NO_COLUMN : choices.columns[index - 1];
            int style = 4 * kind + (plan.period > 1 ? 2 : 0) + (index > 0 ? 1 : 0);
            ColumnSyntax.prediction(
                    coder, style, column, left.terms, index < above.length ? above[index].terms : Terms.NONE);
            predictor.predict(tables, index, column, values.predictions);
            boolean third = field > 0 && index == 2 && count == VECTOR_LANES && plan.period == 1;
            VertexPlan.Tuner tuner = plan.tuner;
            if (tuner != null) {
                load(own, field, index, plan.period);
                offerSphere(third, own);
                tuner.tune(field, column, values, rows);
                values.reconstruct(column, rig, bytes, true, rows);
            }
            ColumnSyntax.quantiser(coder, style, column, left, bytes, rig != null);
            column.onSphere = third && coder.bit(Contexts.ON_SPHERE + column.correction.ordinal(), column.onSphere);
            meter.charge("predictors", "weights");
            residuals(coder, style, column, bytes);
            meter.chargeResiduals(plan, field, column);
            if (tuner == null) {
                offerSphere(column.onSphere, own);
                values.reconstruct(column, rig, bytes, false, rows);
            }
            store(own, field, index, plan.period);
        }
        own.finishField(field);
    }

    private void offerSphere(boolean wanted, Planes own) {
        values.hasOtherLanes = wanted;
        if (wanted) {
            values.xs = predictor.gather(own, 0, values.xs);
            values.ys = predictor.gather(own, 1, values.ys);
        }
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
        boolean literals = !bytes && column.quantiser == Quantiser.STEP && holdsLiteral(coded);
        for (int row = 0; literals && row < rows; row++) {
            if (coded[row] == ColumnValues.LITERAL) {
                values.words[row] = (int) coder.raw(32, values.words[row]);
            }
        }
    }

    /** A loop that the JIT can vectorise, to spare one that it cannot. */
    private boolean holdsLiteral(int[] coded) {
        int least = 0;
        for (int row = 0; row < rows; row++) {
            least = Math.min(least, coded[row]);
        }
        return least == ColumnValues.LITERAL;
    }

    private void load(Planes own, int field, int index, int period) {
        boolean bytes = own.shape.isBytes(field);
        int[] words = own.array(field);
        int first = own.firstOf(field, index);
        int shift = bytes ? Byte.SIZE * (index % Shape.MAX_LANES) : 0;
        int mask = bytes ? 0xFF : -1;
        for (int row = 0; row < rows; row++) {
            values.words[row] = words[first + period * row] >>> shift & mask;
        }
    }

    private void store(Planes own, int field, int index, int period) {
        boolean bytes = own.shape.isBytes(field);
        int[] words = own.array(field);
        int first = own.firstOf(field, index);
        own.finite &= bytes || Floats.areFinite(values.words, 0, rows);
        if (period == 1 && !bytes) {
            System.arraycopy(values.words, 0, words, first, rows);
            return;
        }
        int shift = bytes ? Byte.SIZE * (index % Shape.MAX_LANES) : 0;
        int keep = bytes ? ~(0xFF << shift) : 0;
        for (int row = 0; row < rows; row++) {
            int at = first + period * row;
            words[at] = (words[at] & keep) | values.words[row] << shift;
        }
    }
}
