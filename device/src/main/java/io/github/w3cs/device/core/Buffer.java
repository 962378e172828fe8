package io.github.w3cs.device.core;

import java.nio.ByteBuffer;

/** The shadow copy of a vertex or index buffer. Draws copy what they read, so no lock ever waits. */
public interface Buffer extends Resource {
    /** {@return the size in bytes} */
    int size();

    /** {@return a number that rises when a lock that may have written ends} */
    int generation();

    /**
     * Opens a range for access until {@link #unlock}. Locks nest.
     *
     * @param offset the first byte
     * @param size the number of bytes, or 0 for all the rest
     * @param flags any of the {@link Lock} bits
     * @return a little-endian view of the range
     */
    ByteBuffer lock(int offset, int size, int flags);

    /** Ends a lock. */
    void unlock();
}
