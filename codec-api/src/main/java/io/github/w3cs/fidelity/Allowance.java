package io.github.w3cs.fidelity;

/**
 * What an encoder may do to the vertices of one draw. Where positions may move, it must also keep two that are equal
 * and have the same place equal, within a frame and from one frame to the next.
 *
 * @param limit the most error that the draw may show, which decides whether vertices that were sent before will do
 * @param aim the error with which to send them now, which is no larger
 * @param place a number that is the same for draws whose equal positions are one point of the world
 */
public record Allowance(Budget limit, Budget aim, long place) {
    /** The place of every draw at a fidelity that moves no position. */
    public static final long NOWHERE = 0;

    /** The allowance that keeps every bit. */
    public static final Allowance EXACT = new Allowance(Budget.EXACT, Budget.EXACT, NOWHERE);
}
