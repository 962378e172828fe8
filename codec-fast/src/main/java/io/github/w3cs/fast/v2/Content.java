package io.github.w3cs.fast.v2;

import io.github.w3cs.fast.v2.format.Entry;
import io.github.w3cs.fast.v2.format.Parts;
import io.github.w3cs.fidelity.Budget;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.StateTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One value of a command's part, as the encoder's input has it. Several entries can hold it, since it
 * is sent again while none of them may be named.
 */
final class Content {
    final int part;

    final Value value;

    final List<Entry> entries = new ArrayList<>(1);

    /** No entry of vertices is further than this from the value. */
    Budget budget = Budget.EXACT;

    /** The words of the decoded positions, row after row, if they may be off. Every entry has the same. */
    int @Nullable [] held;

    // For {@link Steadiness}: the first and the last of a run of frames that have drawn these vertices exactly.
    int arrived;
    int lastDrawn = -1;

    /** About how many bytes it last took to define. */
    int cost;

    /** The serial of the last base that had it, and its first command there. */
    int baseSerial = -1;

    int baseCommand;

    Content(int part, Value value) {
        this.part = part;
        this.value = value;
    }

    /** Makes the content of vertices that may be sent within a budget. */
    Content(Value vertices, Budget budget) {
        this(Parts.VERTICES, vertices);
        this.budget = budget;
    }

    /** The value of a part that is a kind of state. */
    StateTable table() {
        return ((Value.Table) value).table();
    }

    Indices indices() {
        return ((Value.IndexList) value).indices();
    }

    int stride() {
        return ((Value.Vertices) value).layout().stride();
    }

    /** The bytes of indices or vertices. */
    Blob blob() {
        return value instanceof Value.Vertices vertices
                ? vertices.blob()
                : indices().blob();
    }

    /** The value of a part that is a table, as each set slot and then its words. */
    int[] cells() {
        if (value instanceof Value.Cells cells) {
            return cells.values;
        }
        StateTable table = table();
        int step = table.kind().words() + 1;
        int[] cells = new int[table.size() * step];
        for (int entry = 0; entry < table.size(); entry++) {
            cells[entry * step] = table.slot(entry);
            for (int word = 1; word < step; word++) {
                cells[entry * step + word] = table.word(entry, word - 1);
            }
        }
        return cells;
    }
}
