package io.github.w3cs.inspect.wire;

import io.github.w3cs.codec.Inspector;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Opcode;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Says what a byte of a record or unit came to on the wire. A message is compressed as a whole, so all of its bytes get the
 * same share. A definition unit has the share of the reliable message that brought it, and not that of the frame.
 */
public final class WireShare {
    private static final int MOST_WAITING = 1 << 16;

    private record Waiting(int bytes, double share) {}

    private final Deque<Waiting> definitions = new ArrayDeque<>();
    private double ofMessage = 1;
    private double ofUnit = 1;

    /** Starts before the first message. */
    public WireShare() {}

    /** Takes the next message. */
    public void message(Inspector.MessageInfo message) {
        int envelopes = message.header().fragmentCount() * Envelope.HEADER_BYTES;
        ofMessage = Math.min(1, (double) (message.wireBytes() - envelopes) / Math.max(1, message.plainBytes()));
    }

    /** Takes a record of that message. */
    public void record(int opcode, Blob payload) {
        if (opcode == Opcode.DEFINE_UNIT.id() && definitions.size() < MOST_WAITING) {
            definitions.add(new Waiting(payload.size(), ofMessage));
        }
    }

    /** Takes the next unit. */
    public void unit(Inspector.UnitInfo unit) {
        ofUnit = ofMessage;
        // A decoder passes over the units of another epoch in silence.
        for (Waiting next; unit.definitions() && (next = definitions.poll()) != null; ) {
            if (next.bytes == unit.bytes()) {
                ofUnit = next.share;
                break;
            }
        }
    }

    /** {@return the wire bytes for a byte of the last message} */
    public double ofRecord() {
        return ofMessage;
    }

    /** {@return the wire bytes for a byte of the last unit} */
    public double ofUnit() {
        return ofUnit;
    }
}
