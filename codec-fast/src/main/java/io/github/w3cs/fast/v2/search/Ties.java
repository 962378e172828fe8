package io.github.w3cs.fast.v2.search;

import io.github.w3cs.fast.v2.format.Column;
import io.github.w3cs.fast.v2.format.Column.Correction;
import io.github.w3cs.fast.v2.format.ColumnValues;
import io.github.w3cs.fast.v2.format.Floats;
import io.github.w3cs.fast.v2.format.Planes;
import io.github.w3cs.fast.v2.format.Rig;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Quantises positions of which some are pinned and some must come out equal to others. A step seldom lands on a given
 * value, and each miss goes as a literal, so it picks the way of coding a column that misses least.
 */
final class Ties {
    private static final int LANES = 3;

    /** The largest residual, and then the word. */
    private static final int LITERAL_BITS = 70;

    private final Pins pins;
    private final int[] twins;
    private final int distinct;
    private final int pinned;

    /** For each lane of each row that has no twin, the word that it was given, if it has been. */
    private final int[] settled;

    private final boolean[] isSettled;

    // A trial: the words of a column, their errors, and the trial that last gave each position a word.
    private int[] words = {};
    private double[] errors = {};
    private final int[] triedIn;
    private int trial;

    Ties(Source source, Pins pins) {
        this.pins = pins;
        twins = Twins.find(source, 0, null);
        int firsts = 0;
        int held = 0;
        for (int row = 0; row < twins.length; row++) {
            firsts += twins[row] == row ? 1 : 0;
            held += twins[row] == row && pins.isPinned(row) ? 1 : 0;
        }
        distinct = firsts;
        pinned = held;
        settled = new int[LANES * twins.length];
        isSettled = new boolean[settled.length];
        triedIn = new int[twins.length];
        for (int row = 0; row < twins.length && pins.any(); row++) {
            for (int lane = 0; lane < LANES && pins.isPinned(row); lane++) {
                settled[LANES * twins[row] + lane] = pins.word(row, lane);
                isSettled[LANES * twins[row] + lane] = true;
            }
        }
    }

    /** The share of the distinct positions that are pinned. */
    double pinnedShare() {
        return (double) pinned / distinct;
    }

    boolean isPinned(int row) {
        return pins.isPinned(row);
    }

    /** Whether a table's positions keep every tie. */
    boolean holdIn(Planes table) {
        for (int row = 0; row < twins.length; row++) {
            for (int lane = 0; lane < LANES; lane++) {
                int word = table.word(0, lane, row);
                if (word != table.word(0, lane, twins[row]) || (pins.isPinned(row) && word != pins.word(row, lane))) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Replaces the words of a column by those that it is to be decoded to, and makes the column keep them exactly. */
    void settle(Column column, int index, int period, @Nullable Rig rig, ColumnValues values, int count) {
        if (pinned == 0 && distinct == count * period) {
            return;
        }
        int[] firsts = new int[count];
        Arrays.setAll(firsts, i -> twins[rig == null ? i * period + index / LANES : rig.order[i]]);
        int lane = index % LANES;
        words = words.length < count ? new int[count] : words;
        errors = errors.length < count ? new double[count] : errors;
        for (int i = 0; i < count; i++) {
            int at = LANES * firsts[i] + lane;
            values.words[i] = isSettled[at] ? settled[at] : values.words[i];
        }
        if (column.quantiser == Column.Quantiser.STEP) {
            choose(column, rig, values, firsts, lane);
        } else if (pinned > 0 || period > 1) {
            column.quantiser = Column.Quantiser.FLOAT; // the given words need not be on the grid
        }
        for (int i = 0; i < count; i++) {
            settled[LANES * firsts[i] + lane] = values.words[i];
            isSettled[LANES * firsts[i] + lane] = true;
        }
    }

    private void choose(Column column, @Nullable Rig rig, ColumnValues values, int[] firsts, int lane) {
        Correction likeliest = column.correction;
        long bits = step(column, rig, values, firsts, lane);
        if (bits >= LITERAL_BITS + firsts.length && likeliest != Correction.NONE) {
            column.correction = Correction.NONE;
            long plain = step(column, rig, values, firsts, lane);
            if (plain >= bits) {
                column.correction = likeliest;
                step(column, rig, values, firsts, lane);
            }
            bits = Math.min(bits, plain);
        }
        if (bits > 2L * firsts.length && exactBits(values, firsts.length) < bits) {
            column.quantiser = Column.Quantiser.FLOAT;
            column.correction = Correction.NONE;
        } else {
            System.arraycopy(words, 0, values.words, 0, firsts.length);
            column.tolerance = 0;
        }
    }

    /** Quantises into {@link #words} as the decoder will reconstruct, and returns about how many bits that takes. */
    private long step(Column column, @Nullable Rig rig, ColumnValues values, int[] firsts, int lane) {
        double unit = Floats.powerOfTwo(column.exponent);
        long bits = 0;
        trial++;
        for (int i = 0; i < firsts.length; i++) {
            double prediction = values.predictions[i] + ColumnTuner.correction(column, rig, i, errors);
            int at = LANES * firsts[i] + lane;
            boolean tied = isSettled[at] || triedIn[firsts[i]] == trial;
            int wanted = tied ? settled[at] : values.words[i];
            double error = Floats.value(wanted) - prediction;
            double steps = !tied && Math.abs(error) < ColumnValues.DEAD_ZONE * column.tolerance
                    ? 0
                    : Math.floor(error / unit + 0.5);
            int word = Floats.bits(prediction + steps * unit);
            boolean hit = Floats.close(word, wanted, tied ? 0 : column.tolerance);
            bits += hit ? Source.bits(steps) : LITERAL_BITS;
            words[i] = hit ? word : wanted;
            errors[i] = Floats.value(words[i]) - values.predictions[i];
            settled[at] = words[i];
            triedIn[firsts[i]] = trial;
        }
        return bits;
    }

    private static long exactBits(ColumnValues values, int count) {
        long bits = 0;
        for (int i = 0; i < count; i++) {
            bits += Source.bits(
                    (double) Floats.ordered(values.words[i]) - Floats.ordered(Floats.bits(values.predictions[i])));
        }
        return bits;
    }
}
