package io.github.w3cs.fast.v2.format;

import io.github.w3cs.fast.bytes.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Codes a table as edits of another: slots that are unset, and slots that get new words. */
final class TableSyntax {
    final ConstantSyntax constants = new ConstantSyntax();
    private final SlotSyntax slots = new SlotSyntax();
    private int[] edited = new int[16];
    private int[] cells = {};
    private float[] rates = {};
    private byte[] bytes = {};

    /** Codes {@code wanted}, which is null when decoding. */
    TableEntry code(OpenUnit open, int part, TableEntry from, int @Nullable [] wanted) {
        Coder coder = open.coder;
        int step = Parts.words(part) + 1;
        int kind = step > 2 ? 0 : part < Parts.FIRST_STATE ? 1 : 2;
        int count = wanted == null ? 0 : findEdits(from.cells, wanted, step);
        count = coder.upTo(Contexts.nth(Contexts.EDIT_COUNT, kind), count, Parts.slots(part), "an edit count");
        reserve(from.cells.length + count * step);
        int read = 0;
        int length = 0;
        int want = 0;
        for (int edit = 0, next = 0; edit < count; edit++) {
            int gap = wanted == null ? 0 : edited[edit] - next;
            int slot = next
                    + coder.upTo(Contexts.nth(Contexts.SLOT_GAP, kind), gap, Parts.slots(part) - next - 1, "a slot");
            next = slot + 1;
            int kept = skip(from.cells, read, slot, step) - read;
            length = keep(from, read, kept, length);
            read += kept;
            want = wanted == null ? 0 : skip(wanted, want, slot, step);
            if (has(from.cells, read, slot)) {
                keep(from, read, step, length);
                read += step;
                if (coder.bit(Contexts.UNSETS + part, wanted != null && !has(wanted, want, slot))) {
                    continue;
                }
            } else {
                Arrays.fill(cells, length, length + step, 0);
                Arrays.fill(rates, length, length + step, 0);
                cells[length] = slot;
            }
            if (ConstantSyntax.codes(part)) {
                constants.code(open, part, cells, rates, length + 1, wanted, want + 1);
            } else {
                slots.code(open, part, cells, rates, length + 1, wanted, want + 1);
            }
            length += step;
        }
        length = keep(from, read, from.cells.length - read, length);
        open.spend(TableEntry.charge(length));
        for (int cell = 0; cell < length; cell++) {
            Bytes.putInt(bytes, Integer.BYTES * cell, cells[cell]);
        }
        open.verify(bytes, Integer.BYTES * length);
        open.meter.chargeTable(part);
        return new TableEntry(Arrays.copyOf(cells, length), Arrays.copyOf(rates, length));
    }

    /** Notes the slots in which two tables differ, and returns how many there are. */
    int findEdits(int[] old, int[] wanted, int step) {
        int count = 0;
        for (int a = 0, b = 0; a < old.length || b < wanted.length; ) {
            int slot = Math.min(
                    a < old.length ? old[a] : Integer.MAX_VALUE, b < wanted.length ? wanted[b] : Integer.MAX_VALUE);
            boolean had = has(old, a, slot);
            boolean wants = has(wanted, b, slot);
            boolean same = had && wants;
            for (int word = 1; same && word < step; word++) {
                same = old[a + word] == wanted[b + word];
            }
            if (!same) {
                edited = count < edited.length ? edited : Arrays.copyOf(edited, 2 * count);
                edited[count++] = slot;
            }
            a += had ? step : 0;
            b += wants ? step : 0;
        }
        return count;
    }

    private static int skip(int[] table, int start, int slot, int step) {
        int at = start;
        while (at < table.length && table[at] < slot) {
            at += step;
        }
        return at;
    }

    private static boolean has(int[] table, int at, int slot) {
        return at < table.length && table[at] == slot;
    }

    private int keep(TableEntry from, int read, int count, int length) {
        System.arraycopy(from.cells, read, cells, length, count);
        System.arraycopy(from.rates, read, rates, length, count);
        return length + count;
    }

    private void reserve(int capacity) {
        if (cells.length < capacity) {
            cells = new int[capacity];
            rates = new float[capacity];
            bytes = new byte[Integer.BYTES * capacity];
        }
    }
}
