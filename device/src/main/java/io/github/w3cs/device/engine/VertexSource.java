package io.github.w3cs.device.engine;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.VertexElement;
import java.nio.ByteBuffer;

/**
 * The memory that a draw takes its vertices from.
 *
 * @param size how many bytes there are
 * @param reader copies them
 */
public record VertexSource(long size, Reader reader) {
    /** Copies bytes. */
    @FunctionalInterface
    public interface Reader {
        /** {@return a range as it is now, with zeros for what lies past the end} */
        Blob slice(long offset, long size);
    }

    /** {@return the source that is the caller's memory from position to limit; neither is moved} */
    public static VertexSource of(ByteBuffer memory) {
        return new VertexSource(memory.remaining(), (offset, size) -> {
            int start = (int) Math.min(offset, memory.remaining());
            byte[] copy = new byte[(int) size];
            memory.get(memory.position() + start, copy, 0, Math.min(copy.length, memory.remaining() - start));
            return Blob.adopt(copy);
        });
    }

    /** {@return a range as it is now, with zeros for what lies past the end} */
    public Blob slice(long offset, long size) {
        return reader.slice(offset, size);
    }

    /** Returns how many vertices have a part inside. With a stride of 0 that is all or none. */
    long count(VertexElement part, long stride) {
        long room = size - part.offset() - part.type().bytes();
        return room < 0 ? 0 : stride == 0 ? Integer.MAX_VALUE : room / stride + 1;
    }
}
