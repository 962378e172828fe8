package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.core.Buffer;
import io.github.w3cs.device.core.Lock;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.Usage;
import io.github.w3cs.wire.Limit;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The bytes of a buffer, and who has them locked. */
public abstract sealed class ShadowBuffer extends Owned implements Buffer permits ShadowVertices, ShadowIndices {
    final byte[] bytes;
    private final int size; // a draw of a known slice then never touches the array, which would miss the cache
    private int generation;
    private int locks;
    private int unlocks;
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
        locks++;
        writing |= (flags & Lock.READONLY) == 0;
        int start = Integer.compareUnsigned(offset, bytes.length) < 0 ? offset : bytes.length;
        int rest = bytes.length - start;
        return ByteBuffer.wrap(bytes)
                .slice(start, rest)
                .limit(size > 0 ? Math.min(size, rest) : rest)
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public final void unlock() {
        if (locks > 0) {
            unlocks++;
            generation += writing ? 1 : 0;
            writing &= --locks > 0;
        }
    }

    /** Returns a number that rises when any lock ends. */
    final int unlocks() {
        return unlocks;
    }

    /** Returns whether a program can write at any moment. Windows leaves some buffers mapped after their locks. */
    final boolean isMapped() {
        return locks > 0 || (usage() & Usage.DYNAMIC) != 0 || pool() == Pool.SYSTEMMEM;
    }
}
