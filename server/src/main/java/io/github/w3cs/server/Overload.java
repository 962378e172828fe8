package io.github.w3cs.server;

import io.github.w3cs.stream.support.Micros;
import java.util.function.LongSupplier;

/**
 * Decides when a viewer is better off with video: its link is always full, it carries too few frames as commands, and
 * video would cost much less. That ends when frames are cheap again, or would fit the rate that the link had.
 */
final class Overload {
    private static final long PERIOD = Micros.SECOND;
    private static final int FEWEST_FRAMES = 10;
    private static final long CHEAP_BYTES = 24 << 10; // twice a good frame of the video
    private static final long FIRST_RETRY = 30 * Micros.SECOND;
    private static final long LAST_RETRY = 4 * 60 * Micros.SECOND;

    /**
     * A viewer's counts since it came.
     *
     * @param offered the frames that the source has made
     * @param decoded those that the viewer has acknowledged
     * @param carried the bytes that have left for it
     */
    record Totals(long offered, long decoded, long carried) {}

    private final LongSupplier bytesAFrame;
    private Totals before;
    private long since;
    private int ticks;
    private int fullTicks;
    private double linkBytes; // a second
    private boolean overloaded;
    private long retryAt;
    private long retryAfter = FIRST_RETRY;

    Overload(LongSupplier bytesAFrame, Totals start, long now) {
        this.bytesAFrame = bytesAFrame;
        before = start;
        since = now;
    }

    /** Returns whether the viewer should be on video. Call it many times a second. */
    boolean check(Totals totals, boolean linkIsFull, long now) {
        ticks++;
        fullTicks += linkIsFull ? 1 : 0;
        if (now - since >= PERIOD) {
            double seconds = (double) (now - since) / Micros.SECOND;
            double enough = Math.min(FEWEST_FRAMES, (totals.offered - before.offered) / seconds / 2);
            if (overloaded) {
                overloaded = !mayReturn(now);
            } else if ((totals.decoded - before.decoded) / seconds < enough && 2 * fullTicks > ticks) {
                linkBytes = (totals.carried - before.carried) / seconds * ticks / fullTicks;
                long cost = bytesAFrame.getAsLong();
                overloaded = cost > CHEAP_BYTES && linkBytes / cost < enough;
                retryAt = now + retryAfter;
            }
            before = totals;
            since = now;
            ticks = fullTicks = 0;
        }
        return overloaded;
    }

    private boolean mayReturn(long now) {
        long cost = bytesAFrame.getAsLong();
        if (cost > 0 && (cost <= CHEAP_BYTES || linkBytes / cost >= 2 * FEWEST_FRAMES)) {
            retryAfter = FIRST_RETRY;
            return true;
        } else if (now >= retryAt) { // the link may be faster by now, which only a try can show
            retryAfter = Math.min(2 * retryAfter, LAST_RETRY);
            return true;
        }
        return false;
    }
}
