package io.github.w3cs.reference.v2;

import static io.github.w3cs.reference.v2.Reals.step;
import static io.github.w3cs.reference.v2.Reals.value;
import static io.github.w3cs.reference.v2.Reals.word;
import static io.github.w3cs.reference.v2.StreamReader.in;

import io.github.w3cs.reference.transport.Bytes;
import io.github.w3cs.wire.W3csException;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a table as edits of another: the "Tables" of section 15. */
final class TableReader {
    static final int MATRIX_WORDS = 16;

    /** The index of WORD for a number that follows from others. */
    private static final int DERIVED = 6;

    private final OpenUnit open;
    private final Values stream;
    private final int part;
    private final ConstantReader constants;

    TableReader(OpenUnit open, int part, ConstantReader constants) {
        this.constants = constants;
        this.open = open;
        this.stream = open.stream();
        this.part = part;
    }

    Entry.Table read(Entry.@Nullable Table source) throws W3csException {
        NavigableMap<Integer, Entry.Table.Slot> slots = source == null ? new TreeMap<>() : new TreeMap<>(source.slots);
        int k = Parts.editContext(part);
        int next = 0;
        for (int left = in(stream.number("EDIT_COUNT", k), 0, Parts.slots(part)); left > 0; left--) {
            int slot = in(next + stream.number("SLOT_GAP", k), 0, Parts.slots(part) - 1L);
            next = slot + 1;
            if (slots.containsKey(slot) && stream.flag("UNSETS", part)) {
                slots.remove(slot);
            } else if (ConstantReader.reads(part)) {
                slots.put(slot, constants.constant(part, slot, slots));
            } else {
                slots.put(slot, edit(slots.getOrDefault(slot, new Entry.Table.Slot(Parts.words(part)))));
            }
        }
        Entry.Table table = new Entry.Table(slots);
        open.budget().spend(table.cost());
        slots.forEach((slot, set) ->
                open.check().update(new Bytes().words(slot).words(set.words).toArray()));
        return table;
    }

    private Entry.Table.Slot edit(Entry.Table.Slot old) throws W3csException {
        int[] o = old.words;
        Entry.Table.Slot slot = new Entry.Table.Slot(o.length);
        int[] w = slot.words;
        if (o.length == 1) {
            w[0] = o[0] + (int) stream.signed("WORD", Parts.wordContext(part));
            return slot;
        }
        System.arraycopy(o, 0, w, 0, o.length);
        int elapsed = open.elapsed();
        boolean moving = stream.flag("MOVES_ON", part);
        int[] guess = IntStream.range(0, o.length)
                .map(i -> moving ? word(value(o[i]) + value(old.rates[i]) * elapsed) : o[i])
                .toArray();
        boolean rigid = o.length == MATRIX_WORDS && stream.flag("RIGID", part);
        if (rigid) {
            rotation(o, w, guess, Parts.wordContext(part, 0, moving));
        }
        for (int i = 0; i < w.length; i++) {
            boolean isOfRotation = i < 12 && i % 4 < 3;
            if (!(rigid && isOfRotation)) {
                change(w, i, guess[i], Parts.wordContext(part, i, moving));
            }
        }
        Arrays.setAll(slot.rates, i -> word((value(w[i]) - value(o[i])) / elapsed));
        return slot;
    }

    private void change(int[] w, int i, int guess, int k) throws W3csException {
        if (stream.flag("WORD_CHANGES", part, i)) {
            w[i] = step(guess, stream.signed("WORD", k));
        }
    }

    private void rotation(int[] o, int[] w, int[] guess, int k) throws W3csException {
        int c = 0;
        for (int j = 1; j < 3; j++) {
            c = Math.abs(value(guess[j])) > Math.abs(value(guess[c])) ? j : c;
        }
        int a = (c + 1) % 3;
        int b = (c + 2) % 3;
        double squares = 0;
        double along = 0;
        double area = 0;
        for (int j = 0; j < 3; j++) {
            squares += value(o[j]) * value(o[j]);
            along += cross(o, j) * value(o[8 + j]);
            area += cross(o, j) * cross(o, j);
        }

        change(w, a, guess[a], k);
        change(w, b, guess[b], k);
        double length = Math.sqrt(Math.max(0, squares - value(w[a]) * value(w[a]) - value(w[b]) * value(w[b])));
        change(w, c, word(guess[c] < 0 ? -length : length), DERIVED);
        change(w, 4 + a, guess[4 + a], k);
        change(w, 4 + b, guess[4 + b], k);
        change(w, 4 + c, word(-(value(w[a]) * value(w[4 + a]) + value(w[b]) * value(w[4 + b])) / value(w[c])), DERIVED);
        for (int j = 0; j < 3; j++) {
            change(w, 8 + j, word(along / area * cross(w, j)), DERIVED);
        }
    }

    private static double cross(int[] m, int j) {
        int a = (j + 1) % 3;
        int b = (j + 2) % 3;
        return value(m[a]) * value(m[4 + b]) - value(m[b]) * value(m[4 + a]);
    }
}
