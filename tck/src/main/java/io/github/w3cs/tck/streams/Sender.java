package io.github.w3cs.tck.streams;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.MessageKind.Space;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Numbers, compresses and cuts the messages of a session, in any legal way unless it is told which. */
public final class Sender {
    private static final int FULL_FRAGMENT = Limit.FRAGMENT_BYTES.baseline();

    private final Dice dice;
    private final int session;
    private final Map<Space, Integer> last = new EnumMap<>(Space.class);
    private int version = 1;
    private boolean plain;
    private int pieces;

    Sender(Dice dice) {
        this.dice = dice;
        this.session = dice.word() + 1;
        for (Space space : Space.values()) {
            // Rule 3.3: across the wrap reliable messages must come in order, which many scripts do not keep to.
            startAt(space, dice.among(1, 1, space == Space.RELIABLE ? -100_000 : -3, Integer.MAX_VALUE - 1));
        }
    }

    public Sender startAt(Space space, int sequence) {
        last.put(space, sequence - 1);
        return this;
    }

    public Sender version(int protocol) {
        version = protocol;
        return this;
    }

    /** Stops compressing, and cuts only what is too large for an envelope. */
    public Sender plain() {
        plain = true;
        return this;
    }

    /** Cuts the next message into this many fragments. */
    public Sender nextIn(int fragments) {
        pieces = fragments;
        return this;
    }

    public int version() {
        return version;
    }

    public int last(Space space) {
        return last.getOrDefault(space, 0);
    }

    public Parcel send(MessageKind kind, byte[] payload) {
        return send(kind, 0, 0, payload);
    }

    /** Compresses or not, as the dice say, unless the flags tell that the payload is compressed already. */
    public Parcel send(MessageKind kind, int flags, int frameNumber, byte[] payload) {
        boolean free = !plain && kind.space() != Space.CONTROL;
        int codec = free && (flags & Envelope.COMPRESSED) == 0 ? dice.among(0, 0, 1, 2) : 0;
        byte[] body = codec == 0 ? payload : Compression.payload(dice, codec, payload);
        int chosen = pieces > 0 ? pieces : free ? dice.among(1, 1, 2, 3, 7) : 1;
        pieces = 0;
        int count = Math.max(chosen, Math.ceilDiv(body.length, FULL_FRAGMENT));
        List<byte[]> fragments = new ArrayList<>();
        for (long i = 0; i < count; i++) {
            fragments.add(
                    Arrays.copyOfRange(body, (int) (i * body.length / count), (int) ((i + 1) * body.length / count)));
        }
        return sendFragments(kind, flags | (codec == 0 ? 0 : Envelope.COMPRESSED), frameNumber, fragments);
    }

    public Parcel sendFragments(MessageKind kind, int flags, int frameNumber, List<byte[]> fragments) {
        int count = fragments.size();
        long next = Integer.toUnsignedLong(last(kind.space())) + 1;
        int first = next + count > 1L << Integer.SIZE ? 1 : (int) next;
        last.put(kind.space(), first + count - 1);
        List<byte[]> envelopes = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Bytes head = new Bytes().raw("W3CS".getBytes(US_ASCII)).u8(version, kind.id());
            head.u16(flags | (i == count - 1 ? Envelope.LAST : 0)).u32(session, first + i, frameNumber);
            envelopes.add(Parcel.withPayload(head.u16(i, count).toArray(), fragments.get(i)));
        }
        return new Parcel(new Envelope(version, kind, flags, session, first, frameNumber, 0, count), envelopes);
    }
}
