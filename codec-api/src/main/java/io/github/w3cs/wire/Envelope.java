package io.github.w3cs.wire;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;

/**
 * The 32-byte header of one fragment of a message, for whatever carries or schedules envelopes.
 *
 * @param version the protocol version
 * @param kind what the message is
 * @param flags any of {@link #COMPRESSED}, {@link #KEYFRAME}, {@link #LAST} and {@link #GEOMETRY_ANCHOR}
 * @param session the session id
 * @param sequence this fragment's number in the space of its kind
 * @param frameNumber the source's frame number, or 0 if this is no frame
 * @param fragmentIndex which fragment this is, from 0
 * @param fragmentCount how many the message has
 */
public record Envelope(
        int version,
        MessageKind kind,
        int flags,
        int session,
        int sequence,
        int frameNumber,
        int fragmentIndex,
        int fragmentCount) {

    /** The size of the header. */
    public static final int HEADER_BYTES = 32;
    /** The size of the length before each envelope in a file. */
    public static final int LENGTH_BYTES = 4;
    /** "W3CS" as a little-endian word. */
    public static final int MAGIC = 0x53433357;
    /** The highest protocol version. */
    public static final int NEWEST_VERSION = 2;
    /** The most fragments in a message. */
    public static final int MAX_FRAGMENTS = 0xFFFF;
    /** The message starts with a compression header. */
    public static final int COMPRESSED = 1;
    /** The frame is a recovery. */
    public static final int KEYFRAME = 2;
    /** The fragment is its message's last. */
    public static final int LAST = 4;
    /** The frame is an anchor. */
    public static final int GEOMETRY_ANCHOR = 8;

    private static final int KNOWN_FLAGS = COMPRESSED | KEYFRAME | LAST | GEOMETRY_ANCHOR;
    private static final int CRC_OFFSET = 28;

    /**
     * Reads the header of a whole envelope.
     *
     * @throws W3csException if the envelope breaks a rule that needs no other envelope to check
     */
    public static Envelope parse(byte[] bytes, int offset, int length, Limits limits) throws W3csException {
        if (length < HEADER_BYTES) {
            throw new W3csException(Rule.ENVELOPE_LENGTH, length + " bytes are too few for an envelope");
        }
        ByteBuffer in = ByteBuffer.wrap(bytes, offset, length).order(ByteOrder.LITTLE_ENDIAN);
        if (in.getInt() != MAGIC) {
            throw new W3csException(Rule.ENVELOPE_MAGIC, "the envelope does not start with \"W3CS\"");
        }
        int version = in.get() & 0xFF;
        if (version < 1 || version > NEWEST_VERSION) {
            throw new W3csException(Rule.ENVELOPE_VERSION, "protocol version " + version + " is unknown");
        }
        int kindId = in.get() & 0xFF;
        MessageKind kind = MessageKind.find(kindId);
        if (kind == null) {
            throw new W3csException(Rule.ENVELOPE_KIND, "message kind " + kindId + " is unknown");
        }
        Envelope envelope = new Envelope(
                version,
                kind,
                in.getShort() & 0xFFFF,
                in.getInt(),
                in.getInt(),
                in.getInt(),
                in.getShort() & 0xFFFF,
                in.getShort() & 0xFFFF);
        long claimed = in.getInt() & 0xFFFFFFFFL;
        limits.check(Limit.FRAGMENT_BYTES, claimed);
        if (claimed != length - HEADER_BYTES) {
            throw new W3csException(
                    Rule.ENVELOPE_LENGTH,
                    "the envelope claims " + claimed + " payload bytes but has " + (length - HEADER_BYTES));
        }
        envelope.checkFields();
        if (in.getInt() != crc32(bytes, offset + HEADER_BYTES, length - HEADER_BYTES)) {
            throw new W3csException(Rule.ENVELOPE_CRC, "the envelope's payload does not match its CRC-32");
        }
        return envelope;
    }

    private void checkFields() throws W3csException {
        long first = firstSequence() & 0xFFFFFFFFL;
        if (fragmentIndex >= fragmentCount || first == 0 || first + fragmentCount > 1L << Integer.SIZE) {
            throw new W3csException(
                    Rule.ENVELOPE_FRAGMENT,
                    "fragment " + fragmentIndex + " of " + fragmentCount + " cannot have sequence "
                            + (sequence & 0xFFFFFFFFL));
        }
        if ((flags & ~KNOWN_FLAGS) != 0 || ((flags & LAST) != 0) != (fragmentIndex == fragmentCount - 1)) {
            throw new W3csException(
                    Rule.ENVELOPE_FLAGS,
                    "fragment " + fragmentIndex + " of " + fragmentCount + " cannot have flags 0x"
                            + Integer.toHexString(flags));
        }
        if (kind != MessageKind.FRAME && frameNumber != 0) {
            throw new W3csException(Rule.ENVELOPE_FRAME_NUMBER, "a " + kind + " message has a frame number");
        }
    }

    /** {@return whether it has the form that a peer of any version reads: a whole, uncompressed message of version 1} */
    public boolean isPlain() {
        return version == 1 && fragmentCount == 1 && (flags & COMPRESSED) == 0;
    }

    /** {@return the first sequence of a message of {@code fragments} that follows {@code previous}, avoiding 0} */
    public static int sequenceAfter(int previous, int fragments) {
        return (previous & 0xFFFFFFFFL) + fragments < 1L << Integer.SIZE ? previous + 1 : 1;
    }

    /** {@return the sequence of the message's first fragment} */
    public int firstSequence() {
        return sequence - fragmentIndex;
    }

    /** {@return the sequence of the message's last fragment} */
    public int lastSequence() {
        return firstSequence() + fragmentCount - 1;
    }

    /** {@return the role, if this is a frame} */
    public FrameRole role() {
        return FrameRole.of(flags);
    }

    /** {@return the whole envelope: this header and a range of a message} */
    public byte[] seal(byte[] message, int offset, int length) {
        ByteBuffer out = ByteBuffer.wrap(new byte[HEADER_BYTES + length]).order(ByteOrder.LITTLE_ENDIAN);
        out.putInt(MAGIC).put((byte) version).put((byte) kind.id()).putShort((short) flags);
        out.putInt(session).putInt(sequence).putInt(frameNumber);
        out.putShort((short) fragmentIndex).putShort((short) fragmentCount);
        out.putInt(length).putInt(crc32(message, offset, length));
        return out.put(message, offset, length).array();
    }

    /** {@return the payload's CRC-32 as the envelope at {@code offset} states it} */
    public static int statedCrc(byte[] bytes, int offset) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(offset + CRC_OFFSET);
    }

    private static int crc32(byte[] bytes, int offset, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, offset, length);
        return (int) crc.getValue();
    }
}
