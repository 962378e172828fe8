package io.github.w3cs.fast.v2.search;

import org.jspecify.annotations.Nullable;

/** Finds the rows of a field that repeat an earlier row. */
final class Twins {
    private Twins() {}

    /** For each row, the first with the same words that was also its twin in {@code before}. */
    static int[] find(Source source, int field, int @Nullable [] before) {
        int[] twins = new int[source.rows];
        int[] firsts = new int[4 * Integer.highestOneBit(source.rows)];
        for (int row = 0; row < twins.length; row++) {
            int hash = before == null ? 0 : before[row];
            for (int word = 0; word < source.shape.words(field); word++) {
                hash = (Integer.rotateLeft(hash, 13) + source.planes.word(field, word, row)) * 0x9E3779B1;
            }
            int slot = hash >>> Integer.numberOfLeadingZeros(firsts.length - 1);
            while (firsts[slot] != 0
                    && !(same(source, field, row, firsts[slot] - 1)
                            && (before == null || before[row] == before[firsts[slot] - 1]))) {
                slot = (slot + 1) & (firsts.length - 1);
            }
            firsts[slot] = firsts[slot] == 0 ? row + 1 : firsts[slot];
            twins[row] = firsts[slot] - 1;
        }
        return twins;
    }

    private static boolean same(Source source, int field, int row, int other) {
        for (int word = 0; word < source.shape.words(field); word++) {
            if (source.planes.word(field, word, row) != source.planes.word(field, word, other)) {
                return false;
            }
        }
        return true;
    }
}
