package io.github.w3cs.cli.support;

import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.MessageKind;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Streams that follow each other with nothing between them, one at a time. The last may have been cut anywhere, so the
 * next is known by its first bytes: a HELLO whose sequence starts over. No byte is held back to see what follows it.
 */
final class StreamSplitter extends InputStream {
    private static final int MAGIC_AT = Envelope.LENGTH_BYTES;
    private static final int KIND_AT = MAGIC_AT + 5;
    private static final int SEQUENCE_AT = MAGIC_AT + 12;
    private static final int START_BYTES = SEQUENCE_AT + Integer.BYTES;
    private static final int NONE = -1;

    private final InputStream source;
    private final ByteBuffer buffer =
            ByteBuffer.allocate(START_BYTES + (1 << 16)).order(ByteOrder.LITTLE_ENDIAN);
    private @Nullable Integer firstSequence;
    private int position;
    private int filled;
    private int scanned;
    private int nextStart = NONE;
    private boolean isAtItsStart = true;

    StreamSplitter(InputStream source) {
        this.source = source;
    }

    /** Passes over what is left of this stream, and returns whether there is another. */
    boolean next() throws IOException {
        transferTo(OutputStream.nullOutputStream());
        if (nextStart == NONE) {
            return false;
        }
        position = nextStart;
        nextStart = NONE;
        scan();
        return true;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (position == filled && nextStart == NONE) {
            fill();
        }
        int ready = (nextStart == NONE ? filled : nextStart) - position;
        if (ready <= 0) {
            return -1;
        }
        int count = Math.min(length, ready);
        buffer.get(position, into, offset, count);
        position += count;
        return count;
    }

    /** Keeps the last few bytes, which may turn out to begin a stream. */
    private void fill() throws IOException {
        position = filled - scanned;
        buffer.put(0, buffer, scanned, position);
        scanned = 0;
        filled = position + Math.max(0, source.read(buffer.array(), position, buffer.capacity() - position));
        scan();
    }

    private void scan() {
        for (; nextStart == NONE && scanned + START_BYTES <= filled; scanned++) {
            if (buffer.getInt(scanned + MAGIC_AT) == Envelope.MAGIC
                    && buffer.get(scanned + KIND_AT) == MessageKind.HELLO.id()) {
                int sequence = buffer.getInt(scanned + SEQUENCE_AT);
                firstSequence = firstSequence == null ? sequence : firstSequence;
                nextStart = sequence == firstSequence && !isAtItsStart ? scanned : NONE;
            }
            isAtItsStart = false;
        }
    }
}
