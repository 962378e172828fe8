package io.github.w3cs.device.core;

import java.nio.ByteBuffer;

/** The shadow copy of a vertex or index buffer. Draws copy what they read, so no lock ever waits. */
public interface Buffer extends Resource {
    /** {@return the size in bytes} */
    int size();

    /** {@return a number that rises when a lock without {@code READONLY} ends} */
    int generation();

    /**
     * Opens a range for access until {@link #unlock}. Locks nest. A pointer has no end, so the view's
     * capacity is the rest of the buffer, and what is written past its limit counts too.
     *
     * @param offset the first byte
     * @param size the number of bytes, or 0 for all the rest
     * @param flags any of the {@link Lock} bits
     * @return a little-endian view from the offset, whose limit is the end of the range or of the buffer
     */
    ByteBuffer lock(int offset, int size, int flags);

    /** Ends a lock, if there is one. */
    void unlock();
}
