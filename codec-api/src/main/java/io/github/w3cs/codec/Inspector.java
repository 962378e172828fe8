package io.github.w3cs.codec;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.wire.Envelope;
import org.jspecify.annotations.Nullable;

/** Watches a decoder at work, for dumps and profiles. What it is shown may yet be refused. */
public interface Inspector {
    /** Watches nothing, at no cost. */
    Inspector NONE = new Inspector() {};

    /**
     * A message that is about to be applied.
     *
     * @param header the header of its first fragment
     * @param offset where in the stream that starts
     * @param wireBytes the size of its envelopes, headers included
     * @param plainBytes the size of its payload after decompression
     * @param compression the number of its compression codec, or 0
     * @param dictionaryFrame the frame that it was compressed against, for codec 3
     */
    record MessageInfo(
            Envelope header, long offset, int wireBytes, int plainBytes, int compression, int dictionaryFrame) {}

    /**
     * The header of a version 2 unit.
     *
     * @param definitions whether it defines geometry ahead of its use, and has no commands
     * @param bytes the size of the whole unit
     * @param epoch which recovery it belongs to
     * @param serial its number within the epoch
     * @param base the serial of the unit that it is coded against, or its own for none
     * @param disposableMark after it, disposable units with lower serials are dropped
     * @param reliableMark the same for reliable units
     * @param kinds how many kinds of state its commands have
     * @param check the CRC-32 of what it defines
     */
    record UnitInfo(
            boolean definitions,
            int bytes,
            int epoch,
            int serial,
            int base,
            int disposableMark,
            int reliableMark,
            int kinds,
            int check) {}

    /** Tells of a message, before its records. */
    default void message(MessageInfo message) {}

    /** Tells of a record of the last message: its opcode and flags, and what follows its header. */
    default void record(int opcode, int flags, Blob payload) {}

    /** Tells of a unit, before its content. A definition unit is told of with the frame that follows it. */
    default void unit(UnitInfo unit) {}

    /** Tells that what follows in the last unit belongs to its command of this index, counted from 0. */
    default void command(int index) {}

    /** Tells that the last unit has finished a definition: of these vertices or indices, or for null of a rig. */
    default void defined(@Nullable Blob content) {}

    /** {@return whether to be told of each {@link #element} of the last unit, which can have a million} */
    default boolean wantsElements() {
        return false;
    }

    /**
     * Tells of a syntax element of the last unit. Only the reference decoder does this.
     *
     * @param read the kind of read in the specification, such as {@code flag} or {@code signed}
     * @param context its context there, such as {@code SURPRISE[4][2]}, or nothing for a read that has none
     * @param value what was read, with 1 and 0 for a flag
     * @param bits how much of the coded stream it took
     */
    default void element(String read, String context, long value, double bits) {}

    /**
     * Tells what a stretch of the last unit was spent on. Only the fast decoder does this.
     *
     * @param source what the bytes give, such as {@code positions}
     * @param predictor how that was predicted, such as {@code poses}
     * @param bytes the length of the stretch, with its fraction
     */
    default void spent(String source, String predictor, double bytes) {}
}
