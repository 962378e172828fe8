package io.github.w3cs.frame;

/** One step of a frame. */
public sealed interface Command permits Clear, Draw, Copy, Load, Query {
    /** {@return the device state that the step runs under, in which nothing is set unless it {@link #usesState}} */
    default State state() {
        return State.DEFAULT;
    }

    /** {@return whether the device state matters to it, as it does to a {@link Clear} and a {@link Draw}} */
    default boolean usesState() {
        return this instanceof Draw || this instanceof Clear;
    }
}
