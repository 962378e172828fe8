package io.github.w3cs.fast.v2;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.StateTable;
import io.github.w3cs.frame.VertexLayout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What a part of a command can hold. Values compare by content. */
sealed interface Value {
    /** The slots of one kind of state. */
    record Table(StateTable table) implements Value {}

    /** Indices that count from the draw's first vertex. */
    record IndexList(Indices indices) implements Value {}

    record Vertices(Blob blob, VertexLayout layout) implements Value {}

    /** The cells of a table whose slots have one word: a call, or its bindings. */
    final class Cells implements Value {
        final int[] values;

        /** Makes a table of the words that are not zero. */
        Cells(int[] words) {
            int[] cells = new int[2 * words.length];
            int length = 0;
            for (int slot = 0; slot < words.length; slot++) {
                if (words[slot] != 0) {
                    cells[length++] = slot;
                    cells[length++] = words[slot];
                }
            }
            values = Arrays.copyOf(cells, length);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Cells cells && Arrays.equals(values, cells.values);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(values);
        }
    }
}
