package io.github.w3cs.fast.v2;

import java.util.Arrays;

/** For each of some positions, the position that the receiver has in its place. Both are the bits of three floats. */
final class PointMap {
    static final int LANES = 3;

    private static final int ENTRY = 2 * LANES;
    private static final int NEGATIVE_ZERO = Integer.MIN_VALUE;

    /** Where each entry starts, plus one, or 0; never more than half full. */
    private int[] slots = new int[2];

    private int[] entries = {};
    private int size;

    /** Makes room for so many more. */
    void reserve(int more) {
        int needed = size / ENTRY + more;
        if (2L * needed > slots.length) {
            slots = new int[4 * Integer.highestOneBit(needed)];
            entries = Arrays.copyOf(entries, ENTRY * (slots.length / 2));
            for (int entry = 0; entry < size; entry += ENTRY) {
                slots[slot(entries[entry], entries[entry + 1], entries[entry + 2])] = entry + 1;
            }
        }
    }

    /** Adds a position, for which there must be room, unless it is there. */
    void add(int x, int y, int z, int heldX, int heldY, int heldZ) {
        int slot = slot(unsigned(x), unsigned(y), unsigned(z));
        if (slots[slot] == 0) {
            slots[slot] = size + 1;
            entries[size++] = unsigned(x);
            entries[size++] = unsigned(y);
            entries[size++] = unsigned(z);
            entries[size++] = heldX;
            entries[size++] = heldY;
            entries[size++] = heldZ;
        }
    }

    /** The entry of a position, or a negative number. */
    int find(int x, int y, int z) {
        return slots[slot(unsigned(x), unsigned(y), unsigned(z))] - 1;
    }

    int held(int entry, int lane) {
        return entries[entry + LANES + lane];
    }

    private static int unsigned(int word) {
        return word == NEGATIVE_ZERO ? 0 : word;
    }

    private int slot(int x, int y, int z) {
        long hash = ((x * 0x9E3779B97F4A7C15L + y) * 0x9E3779B97F4A7C15L + z) * 0x9E3779B97F4A7C15L;
        int slot = (int) (hash >>> Long.numberOfLeadingZeros(slots.length - 1L));
        for (int at = slots[slot];
                at != 0 && !(entries[at - 1] == x && entries[at] == y && entries[at + 1] == z);
                at = slots[slot]) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}
