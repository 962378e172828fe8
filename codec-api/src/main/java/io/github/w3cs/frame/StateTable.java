package io.github.w3cs.frame;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The slots of one {@link StateKind} that have been set, as entries in rising slot order. */
public final class StateTable {
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    private final StateKind kind;
    private final int hash;
    final int[] cells; // each entry is its slot and then its words

    StateTable(StateKind kind, int[] cells, int hash) {
        this.kind = kind;
        this.cells = cells;
        this.hash = hash;
    }

    /**
     * {@return a table that owns the array, which the caller must never change again}
     *
     * @param cells the entries in rising slot order, each as its slot and then its {@code kind.words()} words
     */
    public static StateTable adopt(StateKind kind, int[] cells) {
        int step = kind.words() + 1;
        int hash = 0;
        for (int at = 0, previous = -1; at < cells.length; previous = cells[at], at += step) {
            if (cells.length - at < step || cells[at] <= previous || cells[at] >= kind.slots()) {
                throw new IllegalArgumentException("cell " + at + " does not start a whole later slot of " + kind);
            }
            hash += hashOfEntry(cells, at, step);
        }
        return new StateTable(kind, cells, hash);
    }

    /** {@return the family of state} */
    public StateKind kind() {
        return kind;
    }

    /** {@return the number of entries} */
    public int size() {
        return cells.length / (kind.words() + 1);
    }

    /** {@return the slot of an entry} */
    public int slot(int entry) {
        return cells[entry * (kind.words() + 1)];
    }

    /** {@return one word of an entry} */
    public int word(int entry, int word) {
        return cells[entry * (kind.words() + 1) + 1 + word];
    }

    /** {@return one word of an entry as a float} */
    public float floatWord(int entry, int word) {
        return Float.intBitsToFloat(word(entry, word));
    }

    /** {@return the entry of a slot, or a negative number if the slot is not set} */
    public int find(int slot) {
        return search(cells, size(), kind.words() + 1, slot);
    }

    /** {@return whether an entry has the slot and words of an entry of another table of this kind} */
    public boolean sameEntry(int entry, StateTable other, int otherEntry) {
        int step = kind.words() + 1;
        return sameCells(cells, entry * step, other.cells, otherEntry * step, step);
    }

    /** {@return whether every slot that another table of this kind sets is set here} */
    public boolean covers(StateTable other) {
        int step = kind.words() + 1;
        int at = 0;
        for (int theirs = 0; theirs < other.cells.length; theirs += step) {
            while (at < cells.length && cells[at] < other.cells[theirs]) {
                at += step;
            }
            if (at == cells.length || cells[at] != other.cells[theirs]) {
                return false;
            }
        }
        return true;
    }

    /** Returns the entry, or the complement of where it belongs. */
    static int search(int[] cells, int entries, int step, int slot) {
        int low = 0;
        int high = entries - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int found = cells[middle * step];
            if (found == slot) {
                return middle;
            } else if (found < slot) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return ~low;
    }

    /** A table's hash is the sum of these, so a change costs the same in a table of any size. */
    static int hashOfEntry(int[] cells, int at, int step) {
        long sum = 0;
        for (int i = 0; i < step; i++) {
            sum = Long.rotateLeft(sum, 7) + cells[at + i] * SPREAD;
        }
        return (int) (((sum ^ (sum >>> 29)) * SPREAD) >>> Integer.SIZE);
    }

    static boolean sameCells(int[] a, int aStart, int[] b, int bStart, int length) {
        int difference = 0;
        for (int i = 0; i < length; i++) {
            difference |= a[aStart + i] ^ b[bStart + i];
        }
        return difference == 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof StateTable that
                        && hash == that.hash
                        && kind == that.kind
                        && Arrays.equals(cells, that.cells));
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return kind + Arrays.toString(cells);
    }
}
