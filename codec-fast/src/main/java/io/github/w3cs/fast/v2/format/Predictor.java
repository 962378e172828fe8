package io.github.w3cs.fast.v2.format;

import io.github.w3cs.wire.Rule;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Works out the terms of a field's columns, for each coded row. */
final class Predictor {
    /** Whether the planes of a table hold the field as finite floats in coding order, and need no gathering. */
    private final boolean[] direct = new boolean[VertexPlan.MAX_REFERENCES + 1];

    /** For each coded row, the row at which its element starts; filled when a column is first gathered. */
    private int[] firsts = {};

    private boolean hasFirsts;
    private double[] gathered = {};
    private @Nullable Rig rig;
    private int field;
    private int period;
    private int rows;

    void startField(Tables tables, int field, @Nullable Rig rig, int period, int rows) {
        this.field = field;
        this.rig = rig;
        this.period = period;
        this.rows = rows;
        hasFirsts = false;
        boolean bytes = tables.get(0).shape.isBytes(field);
        for (int table = 0; table <= tables.count(); table++) {
            direct[table] = !bytes && (table == 0 || tables.get(table).lineUp(field, rig));
        }
    }

    /** Sets {@code sums} to the prediction of column {@code index}. */
    void predict(Tables tables, int index, Column column, double[] sums) {
        Terms terms = column.terms;
        int lanes = tables.get(0).shape.lanes(field);
        boolean allDirect = true;
        for (int term = 0; term < terms.count(); term++) {
            int table = terms.tables[term];
            int other = index + terms.offsets[term];
            Malformed.check(
                    table <= tables.count() && other >= 0 && other < (table == 0 ? index : lanes * period),
                    Rule.CODED_VALUE,
                    "a term reads a column that does not exist or is not decoded yet");
            allDirect &= direct[table] && tables.get(table).finite;
        }
        Arrays.fill(sums, 0, rows, column.biasValue());
        int term = 0;
        for (; allDirect && period == 1 && term + 3 <= terms.count(); term += 3) {
            addThree(sums, tables, terms, term, index);
        }
        for (; term < terms.count(); term++) {
            Planes table = tables.get(terms.tables[term]);
            int other = index + terms.offsets[term];
            if (allDirect) {
                addOne(sums, terms.weight(term), table.array(field), table.firstOf(field, other));
            } else {
                gathered = gather(table, other, gathered);
                addGathered(sums, terms.weight(term));
            }
        }
    }

    /** Returns a column as numbers in coding order, in {@code room} if that is long enough. */
    double[] gather(Planes table, int column, double[] room) {
        if (!hasFirsts) {
            hasFirsts = true;
            firsts = firsts.length < rows ? new int[rows] : firsts;
            for (int row = 0; row < rows; row++) {
                firsts[row] = rig == null ? period * row : rig.order[row];
            }
        }
        double[] into = room.length < rows ? new double[rows] : room;
        table.gather(field, column, firsts, rows, into);
        return into;
    }

    /** Three terms a pass keep the sums in registers, and three cold planes arriving at once. */
    private void addThree(double[] sums, Tables tables, Terms terms, int term, int index) {
        Planes own = tables.get(0); // lined up, all tables have their planes at the same places
        int[] a = tables.get(terms.tables[term]).array(field);
        int[] b = tables.get(terms.tables[term + 1]).array(field);
        int[] c = tables.get(terms.tables[term + 2]).array(field);
        int atA = own.plane(field, index + terms.offsets[term]);
        int atB = own.plane(field, index + terms.offsets[term + 1]);
        int atC = own.plane(field, index + terms.offsets[term + 2]);
        double ofA = terms.weight(term);
        double ofB = terms.weight(term + 1);
        double ofC = terms.weight(term + 2);
        for (int row = 0, count = rows; row < count; row++) {
            sums[row] = sums[row]
                    + ofA * Float.intBitsToFloat(a[atA + row])
                    + ofB * Float.intBitsToFloat(b[atB + row])
                    + ofC * Float.intBitsToFloat(c[atC + row]);
        }
    }

    private void addOne(double[] sums, double weight, int[] words, int first) {
        int step = period;
        if (step == 1) {
            for (int row = 0, count = rows; row < count; row++) {
                sums[row] += weight * Float.intBitsToFloat(words[first + row]);
            }
            return;
        }
        for (int row = 0, count = rows; row < count; row++) {
            sums[row] += weight * Float.intBitsToFloat(words[first + step * row]);
        }
    }

    private void addGathered(double[] sums, double weight) {
        double[] source = gathered;
        for (int row = 0, count = rows; row < count; row++) {
            sums[row] += weight * source[row];
        }
    }
}
