package io.github.w3cs.fast.v2.format;

import org.jspecify.annotations.Nullable;

/** Something that a unit defines and later units can name. Entries compare by identity. */
public abstract sealed class Entry permits VertexEntry, IndexEntry, TableEntry, Rig {
    /** What every entry counts against the history budget, besides its content. */
    static final long OVERHEAD = 128;

    /** How many kept units list this entry. */
    int holders;

    /** Its index in the list of the unit being coded, or -1. */
    int index = -1;

    /** What the unit being coded has put in this entry's stead, if anything. */
    @Nullable
    Entry replacement;

    /** What an encoder knows about an entry. The format never looks into it. */
    public interface EncoderNote {}

    public @Nullable EncoderNote note;

    /** Bytes that the entry counts against the history budget. */
    abstract long charge();

    /** Whether the unit being coded lists this entry. */
    public final boolean isInOpenUnit() {
        return index >= 0;
    }
}
