package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.frame.Blob;
import java.nio.ByteBuffer;

/** The memory that a draw takes its vertices from. */
@FunctionalInterface
public interface VertexSource {
    /** {@return a range of bytes as it is now, which the source has checked to exist} */
    Blob slice(long offset, long size);

    /** {@return the source that is the caller's memory from position to limit; neither is moved} */
    static VertexSource of(ByteBuffer memory) {
        return (offset, size) -> {
            check(offset >= 0 && offset + size <= memory.remaining(), "the draw reads past the end of its data");
            byte[] copy = new byte[(int) size];
            memory.get(memory.position() + (int) offset, copy);
            return Blob.adopt(copy);
        };
    }
}
