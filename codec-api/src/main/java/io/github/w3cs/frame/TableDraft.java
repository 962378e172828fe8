package io.github.w3cs.frame;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The changing form of a {@link StateTable}. It hands out a table that it made before when the content recurs. */
final class TableDraft {
    private final StateKind kind;
    private final int step;
    private final int memory;
    private int[] cells = new int[0];
    private int length;
    private int hash;
    private @Nullable StateTable[] made = new StateTable[1];
    private int misses;

    /** By the low bits of a slot, where it was last found. It grows with the memory. */
    private char[] lastPlaces = new char[1];

    /** The table that was loaded, until it is changed. Only then are its cells copied. */
    private @Nullable StateTable loaded;

    TableDraft(StateKind kind, int memory) {
        this.kind = kind;
        this.step = kind.words() + 1;
        this.memory = memory;
    }

    void load(StateTable table) {
        loaded = table;
    }

    /** Returns whether anything changed. */
    boolean set(int slot, int[] words, int offset) {
        thaw();
        int at = placeOf(slot);
        if (at == length || cells[at] != slot) {
            if (slot < 0 || slot >= kind.slots()) {
                throw new IllegalArgumentException(kind + " has no slot " + slot);
            }
            reserve(length + step);
            System.arraycopy(cells, at, cells, at + step, length - at);
            length += step;
            cells[at] = slot;
        } else if (StateTable.sameCells(cells, at + 1, words, offset, step - 1)) {
            return false;
        } else {
            hash -= StateTable.hashOfEntry(cells, at, step);
        }
        for (int i = 1; i < step; i++) {
            cells[at + i] = words[offset + i - 1];
        }
        hash += StateTable.hashOfEntry(cells, at, step);
        return true;
    }

    /** Returns whether anything changed. */
    boolean unset(int slot) {
        thaw();
        int at = placeOf(slot);
        boolean wasSet = at < length && cells[at] == slot;
        if (wasSet) {
            hash -= StateTable.hashOfEntry(cells, at, step);
            length -= step;
            System.arraycopy(cells, at + step, cells, at, length - at);
        }
        return wasSet;
    }

    StateTable freeze() {
        if (loaded != null) {
            return loaded;
        }
        StateTable table = made[hash & (made.length - 1)];
        if (table == null || table.cells.length != length || !StateTable.sameCells(table.cells, 0, cells, 0, length)) {
            table = new StateTable(kind, Arrays.copyOf(cells, length), hash);
            // The memory grows with use, so a builder made for one state stays small.
            if (made.length < memory && ++misses > made.length / 4) {
                made = new StateTable[made.length * 4];
                lastPlaces = new char[Math.min(16 * made.length, Integer.highestOneBit(kind.slots()))];
            }
            made[hash & (made.length - 1)] = table;
        }
        return table;
    }

    /** Returns where a slot's entry is, or belongs. */
    private int placeOf(int slot) {
        int at = lastPlaces[slot & (lastPlaces.length - 1)];
        if (at >= length || cells[at] != slot) {
            int entry = StateTable.search(cells, length / step, step, slot);
            at = (entry < 0 ? ~entry : entry) * step;
            lastPlaces[slot & (lastPlaces.length - 1)] = (char) at;
        }
        return at;
    }

    private void thaw() {
        if (loaded != null) {
            length = loaded.cells.length;
            hash = loaded.hashCode();
            reserve(length);
            System.arraycopy(loaded.cells, 0, cells, 0, length);
            loaded = null;
        }
    }

    private void reserve(int capacity) {
        if (cells.length < capacity) {
            cells = Arrays.copyOf(cells, 2 * capacity);
        }
    }
}
