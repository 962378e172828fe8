package io.github.w3cs.fast.transport;

import io.github.w3cs.fast.bytes.Bytes;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Joins the fragments of one sequence space, in any order. */
public final class Reassembler {
    private static final int REMEMBERED = 1024;

    private final Limits limits;
    private final Map<Integer, Assembled> incomplete = new HashMap<>();
    private final int[] seenSequences = new int[REMEMBERED];
    private final long[] seenPrints = new long[REMEMBERED];
    private @Nullable Output spare;
    private long bytes;
    private int latest;
    private boolean lostMessage;

    public Reassembler(Limits limits) {
        this.limits = limits;
    }

    /**
     * Takes a checked envelope.
     *
     * @return the message that it completes, or null
     * @throws W3csException if it conflicts with another or makes its message too large
     */
    public @Nullable Assembled add(Envelope header, byte[] envelope, int at, int length, long offset)
            throws W3csException {
        lostMessage = false;
        latest = header.firstSequence();
        Assembled message = incomplete.get(header.firstSequence());
        try {
            if (isRepeat(header, Envelope.statedCrc(envelope, at)) || (message != null && message.hasFailed())) {
                return null;
            }
            if (message == null) {
                message = new Assembled(header, offset, spare == null ? new Output() : spare.clear());
                spare = null;
                incomplete.put(header.firstSequence(), message);
            }
            return add(message, header, envelope, at + Envelope.HEADER_BYTES, length - Envelope.HEADER_BYTES, offset);
        } catch (W3csException fault) {
            if (message != null && !message.hasFailed()) {
                lostMessage = true;
                bytes -= message.wireBytes();
                message.fail();
            }
            throw fault;
        }
    }

    private @Nullable Assembled add(Assembled message, Envelope header, byte[] source, int at, int length, long offset)
            throws W3csException {
        int index = header.fragmentIndex();
        if (!message.agreesWith(header) || (message.has(index) && !message.repeats(index, source, at, length))) {
            throw conflict(header);
        }
        if (!message.has(index)) {
            limits.check(header.kind().limit(), (long) message.content().size() + length);
            message.add(index, source, at, length, offset);
            bytes += Envelope.HEADER_BYTES + length;
        }
        if (!message.isComplete()) {
            return null;
        }
        remove(message);
        return message;
    }

    /** Refuses an envelope of a message that is done with, if it is known to differ from the first time. */
    public void checkRepeat(Envelope header, byte[] envelope, int at) throws W3csException {
        lostMessage = false;
        if (seenSequences[header.sequence() & (REMEMBERED - 1)] == header.sequence()) {
            isRepeat(header, Envelope.statedCrc(envelope, at));
        }
    }

    private boolean isRepeat(Envelope header, int crc) throws W3csException {
        long print = Bytes.unsigned(crc);
        print = print * 1_000_003 + header.frameNumber();
        print = print * 1_000_003 + (header.fragmentIndex() << Short.SIZE | header.fragmentCount());
        print = print * 1_000_003 + (header.flags() << Byte.SIZE | header.kind().id());
        int place = header.sequence() & (REMEMBERED - 1);
        boolean seen = seenSequences[place] == header.sequence();
        if (seen && seenPrints[place] != print) {
            throw conflict(header);
        }
        // An old straggler must not push out a newer number.
        if (seenSequences[place] == 0 || Serial.isOlder(seenSequences[place], header.sequence())) {
            seenSequences[place] = header.sequence();
            seenPrints[place] = print;
        }
        return seen;
    }

    private static W3csException conflict(Envelope header) {
        return new W3csException(
                Rule.FRAGMENT_CONFLICT,
                "the " + header.kind() + " fragment with sequence " + Bytes.unsigned(header.sequence())
                        + " disagrees with an earlier fragment");
    }

    /** Returns whether the last refusal also failed a message that was incomplete. */
    public boolean lostMessage() {
        return lostMessage;
    }

    /** Returns a number that orders messages by age, also where they span more than half of all sequences. */
    public int newness(Assembled message) {
        return message.header().sequence() - latest;
    }

    /** Returns the messages that lack fragments. */
    public List<Assembled> incomplete() {
        return new ArrayList<>(incomplete.values());
    }

    public int pendingMessages() {
        return incomplete.size();
    }

    public long pendingBytes() {
        return bytes;
    }

    /** Gives up on an incomplete message. */
    public void remove(Assembled message) {
        incomplete.remove(message.header().sequence());
        bytes -= message.wireBytes();
    }

    /** Takes back the buffer of a message that is done with. */
    public void recycle(Assembled message) {
        spare = message.content();
    }
}
