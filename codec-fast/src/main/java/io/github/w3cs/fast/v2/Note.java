package io.github.w3cs.fast.v2;

import io.github.w3cs.fast.v2.format.Entry;
import io.github.w3cs.fast.v2.search.Mesh;
import org.jspecify.annotations.Nullable;

/** What the encoder knows about an entry. A place is a unit's serial times 2^32 plus an index, or -1. */
final class Note implements Entry.EncoderNote {
    @Nullable
    Content content;

    @Nullable
    Mesh mesh;

    long inAnchor = -1;
    long inAcknowledged = -1;
    long inReliable = -1;

    static Note of(Entry entry) {
        if (entry.note instanceof Note note) {
            return note;
        }
        Note note = new Note();
        entry.note = note;
        return note;
    }

    static @Nullable Content contentOf(@Nullable Entry entry) {
        return entry != null && entry.note instanceof Note note ? note.content : null;
    }
}
