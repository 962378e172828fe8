package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.core.Buffer;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.wire.Limit;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The bytes of a buffer, and who has them locked. */
public abstract sealed class ShadowBuffer extends Owned implements Buffer permits ShadowVertices, ShadowIndices {
    final byte[] bytes;
    private final int size; // a draw of a known slice then never touches the array, which would miss the cache
    private int generation;
    private int locks;
    private boolean writing;

    ShadowBuffer(int size, int usage, Pool pool) {
        super(pool, usage);
        check(pool != Pool.SCRATCH, "a buffer cannot be in the SCRATCH pool");
        check(size != 0, "a buffer cannot be empty");
        if (Integer.compareUnsigned(size, Limit.BUFFER_BYTES.defaultValue()) > 0) {
            throw D3dException.unsupported("a buffer of " + Integer.toUnsignedString(size) + " bytes");
        }
        bytes = new byte[size];
        this.size = size;
    }

    @Override
    public final int size() {
        return size;
    }

    @Override
    public final int generation() {
        return generation;
    }

    @Override
    public final ByteBuffer lock(int offset, int size, int flags) {
        checkLive();
        boolean writes = writes(flags);
        check(offset >= 0 && size >= 0 && size <= bytes.length - offset, "the lock reaches past the buffer");
        locks++;
        writing |= writes;
        ByteBuffer view = ByteBuffer.wrap(bytes).slice(offset, size == 0 ? bytes.length - offset : size);
        return (writes ? view : view.asReadOnlyBuffer()).order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public final void unlock() {
        check(locks > 0, "the buffer is not locked");
        generation += writing ? 1 : 0;
        writing &= --locks > 0;
    }

    /** Returns whether the content may change without a new generation. */
    final boolean isBeingWritten() {
        return writing;
    }
}
