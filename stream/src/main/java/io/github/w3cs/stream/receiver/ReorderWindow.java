package io.github.w3cs.stream.receiver;

import io.github.w3cs.stream.Drop;
import io.github.w3cs.stream.support.Micros;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Hands on whole frames in sequence. A whole frame waits a little for those before it, and then they are given up. The
 * dependents of a missing anchor wait long enough for its retransmission, since they are of no use without it. A
 * recovery comes first: it hardly waits, and is never given up for the frames that rest on it.
 */
final class ReorderWindow {
    /** Where frames go. */
    interface Exit {
        /** Takes a frame that was due by {@code since}, when the first of it or of a later frame came. */
        void whole(Envelope header, Collection<byte[]> envelopes, long since);

        void dropped(int frameNumber, Drop reason);

        /** Tells of frames that left only a gap, so that their numbers are unknown. */
        void neverArrived(int frames);
    }

    static final long SHORTEST_WAIT = 20 * Micros.MILLISECOND;
    static final long LONGEST_WAIT = 80 * Micros.MILLISECOND;

    private static final int WAITS_FOR_ANCHOR = 3;

    private static final class Pending {
        final Envelope header;
        final Map<Integer, byte[]> fragments = new TreeMap<>();
        final long dueSince;
        long wholeSince = Micros.NEVER;
        long bytes;

        Pending(Envelope header, long dueSince) {
            this.dueSince = dueSince;
            this.header = header;
        }

        boolean isWhole() {
            return wholeSince != Micros.NEVER;
        }

        boolean isRecovery() {
            return header.role() == FrameRole.RECOVERY;
        }
    }

    private final List<Pending> frames = new ArrayList<>(); // in sequence
    private final Limits limits;
    private final Exit exit;
    private int lastSequence;
    private int lastNumber;
    private int dependentsInRow;
    private int dependentsPerAnchor = 3;
    private long bytes;

    ReorderWindow(Limits limits, Exit exit) {
        this.limits = limits;
        this.exit = exit;
    }

    void add(Envelope header, byte[] envelope, long now) {
        if (header.firstSequence() - lastSequence <= 0) {
            return; // a repeat, or of a frame that has been counted as dropped
        }
        int at = frames.size();
        while (at > 0 && frames.get(at - 1).header.firstSequence() - header.firstSequence() >= 0) {
            at--;
        }
        if (at == frames.size() || frames.get(at).header.firstSequence() != header.firstSequence()) {
            frames.add(at, new Pending(header, at == frames.size() ? now : frames.get(at).dueSince));
        }
        Pending frame = frames.get(at);
        if (header.fragmentCount() == frame.header.fragmentCount()
                && frame.fragments.putIfAbsent(header.fragmentIndex(), envelope) == null) {
            frame.bytes += envelope.length;
            bytes += envelope.length;
            frame.wholeSince = frame.fragments.size() == header.fragmentCount() ? now : Micros.NEVER;
        }
        while (frames.size() > limits.get(Limit.PENDING_MESSAGES) || bytes > limits.get(Limit.PENDING_BYTES)) {
            evict();
        }
    }

    private void evict() {
        if (frames.size() > 1 && frames.get(0).isRecovery()) {
            Pending victim = frames.remove(1);
            bytes -= victim.bytes;
            exit.dropped(victim.header.frameNumber(), victim.isWhole() ? Drop.STALE : Drop.INCOMPLETE);
        } else {
            passFirst();
        }
    }

    /** Hands on all that need wait no longer. */
    void release(long now, long wait) {
        while (!frames.isEmpty() && (isNext(frames.get(0)) || deadline(wait) <= now)) {
            passFirst();
        }
    }

    /** Returns when the gap before the first whole frame is given up. */
    long deadline(long wait) {
        long earliest = Micros.NEVER;
        boolean behindRecovery = false;
        // Where nothing of the next frame has come, the cadence so far tells whether it is an anchor.
        boolean behindAnchor = dependentsInRow >= dependentsPerAnchor;
        for (Pending frame : frames) {
            FrameRole role = frame.header.role();
            if (!frame.isWhole()) {
                behindRecovery |= role == FrameRole.RECOVERY;
                behindAnchor |= role == FrameRole.ANCHOR;
            } else if (role == FrameRole.RECOVERY) {
                earliest = Math.min(earliest, frame.wholeSince + SHORTEST_WAIT);
            } else if (!behindRecovery) {
                boolean useless = behindAnchor && role == FrameRole.DEPENDENT;
                earliest = Math.min(earliest, frame.wholeSince + (useless ? WAITS_FOR_ANCHOR * wait : wait));
                behindAnchor &= role == FrameRole.DEPENDENT;
            }
        }
        // A session starts with a recovery, even if nothing of it is here yet.
        return lastSequence == 0 && !frames.isEmpty() && !frames.get(0).isRecovery() ? Micros.NEVER : earliest;
    }

    private boolean isNext(Pending frame) {
        return frame.isWhole()
                && frame.header.firstSequence() == Envelope.sequenceAfter(lastSequence, frame.header.fragmentCount());
    }

    private void passFirst() {
        Pending frame = frames.remove(0);
        Envelope header = frame.header;
        int gap = Math.min(header.firstSequence() - lastSequence, header.frameNumber() - lastNumber) - 1;
        if (gap > 0 && lastSequence != 0) {
            exit.neverArrived(gap);
        }
        bytes -= frame.bytes;
        lastSequence = header.lastSequence();
        lastNumber = header.frameNumber();
        if (header.role() == FrameRole.ANCHOR && gap <= 0 && dependentsInRow > 0) {
            dependentsPerAnchor = dependentsInRow;
        }
        dependentsInRow = header.role() == FrameRole.DEPENDENT ? dependentsInRow + 1 + Math.max(0, gap) : 0;
        if (frame.isWhole()) {
            exit.whole(header, frame.fragments.values(), frame.dueSince);
        } else {
            exit.dropped(header.frameNumber(), Drop.INCOMPLETE);
        }
    }
}
