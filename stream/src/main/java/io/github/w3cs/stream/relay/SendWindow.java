package io.github.w3cs.stream.relay;

import io.github.w3cs.stream.support.Micros;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Decides whether a viewer can take another frame, from how long its frames take to be acknowledged. That covers every
 * buffer on the way, and a slow or sleeping viewer too. While frames queue, the bytes in flight are limited to what the
 * link has shown it can deliver within the path's own round trip and a short allowance.
 */
final class SendWindow {
    private static final long ALLOWED_QUEUE = 60 * Micros.MILLISECOND;
    private static final long OVERDUE = 200 * Micros.MILLISECOND; // beyond one retransmission on most paths
    private static final long LATE = 40 * Micros.MILLISECOND;
    private static final long CALM = Micros.SECOND;

    /** {@code load} is the bytes in flight once the frame was sent. */
    private record Flight(int frameNumber, long sentAt, long bytes, long load) {}

    private final Deque<Flight> flights = new ArrayDeque<>();
    private long inFlight;
    private long pathRoundTrip;
    private long lastRoundTrip;
    private long limit;
    private long limitedUntil = Micros.LONG_AGO;

    boolean isOpen(long now) {
        if (flights.isEmpty()) {
            return true;
        } else if (pathRoundTrip == 0) {
            return false; // frames behind the first snapshot would be stale when it ends
        }
        boolean queuing = now < limitedUntil || now - flights.element().sentAt > pathRoundTrip + OVERDUE;
        if (queuing && inFlight >= limit) {
            limitedUntil = now + CALM;
            return false;
        }
        return true;
    }

    void sent(int frameNumber, long bytes, long now) {
        inFlight += bytes;
        flights.add(new Flight(frameNumber, now, bytes, inFlight));
    }

    /** A frame that is acknowledged has overtaken all older ones, so they are in flight no more. */
    void acknowledged(int frameNumber, long now) {
        while (!flights.isEmpty() && flights.element().frameNumber - frameNumber <= 0) {
            Flight flight = flights.remove();
            inFlight -= flight.bytes;
            if (flight.frameNumber == frameNumber) {
                measure(flight, Math.max(1, now - flight.sentAt));
            }
        }
    }

    /** The newest flight stays, but weighs nothing: if no frame follows it, its silence makes it go again. */
    void givenUp(int frameNumber) {
        Flight last = null;
        while (!flights.isEmpty() && flights.element().frameNumber - frameNumber <= 0) {
            last = flights.remove();
            inFlight -= last.bytes;
        }
        if (last != null && flights.isEmpty()) {
            flights.add(new Flight(last.frameNumber, last.sentAt, 0, last.load));
        }
    }

    private void measure(Flight flight, long roundTrip) {
        boolean first = pathRoundTrip == 0;
        lastRoundTrip = roundTrip;
        // A frame that flew alone shows the path itself, also after the path has become longer.
        boolean alone = flight.load == flight.bytes;
        pathRoundTrip = first || roundTrip < pathRoundTrip
                ? roundTrip
                : alone ? (pathRoundTrip + roundTrip) / 2 : pathRoundTrip;
        limit = first ? 0 : flight.load * (pathRoundTrip + ALLOWED_QUEUE) / roundTrip;
    }

    /** Returns whether a frame that was sent then should have been acknowledged by now. */
    boolean isOverdue(long sentAt, long now) {
        return now - sentAt > Math.min(lastRoundTrip, pathRoundTrip + OVERDUE) + LATE;
    }

    /** Returns whether frames are in flight that were all sent long enough ago to have arrived. */
    boolean isSilent(long now) {
        return !flights.isEmpty() && pathRoundTrip > 0 && now - flights.getLast().sentAt > 2 * pathRoundTrip + OVERDUE;
    }

    /** Returns whether the limit has held a frame back lately, or nothing was acknowledged yet. */
    boolean isStrained(long now) {
        return now < limitedUntil || pathRoundTrip == 0;
    }

    void forgetFlights() {
        flights.clear();
        inFlight = 0;
    }
}
