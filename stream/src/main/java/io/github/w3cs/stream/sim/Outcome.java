package io.github.w3cs.stream.sim;

import io.github.w3cs.stream.Drop;
import io.github.w3cs.stream.support.Distribution;
import java.util.Map;

/**
 * What a simulation showed. Times are in microseconds. All but the start leave out the first frame and its snapshot.
 *
 * @param offered the frames that the source made
 * @param shown the frames that were shown
 * @param wrong the shown frames that differ from their originals by more than the tolerance
 * @param drops why each of the others was not shown
 * @param startBytes the bytes up to the first frame, bundles fetched over HTTP included
 * @param startTime the time from the receiver's HELLO to the first frame
 * @param duration the time that the source ran for
 * @param sentBytes what crossed the link in that time, parity included
 * @param repeatedBytes what the transport sent again
 * @param delays from making to showing each frame, less half the round trip
 * @param gaps the times between shown frames
 */
public record Outcome(
        long offered,
        long shown,
        long wrong,
        Map<Drop, Long> drops,
        long startBytes,
        long startTime,
        long duration,
        long sentBytes,
        long repeatedBytes,
        Distribution delays,
        Distribution gaps) {
    /** {@return the share of the frames that were shown, from 0 to 1} */
    public double shownShare() {
        return offered == 0 ? 0 : (double) shown / offered;
    }

    /** {@return so many bytes over the duration, in Mbit/s} */
    public double megabits(long bytes) {
        return duration == 0 ? 0 : (double) bytes * Byte.SIZE / duration;
    }
}
