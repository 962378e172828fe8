package io.github.w3cs.device.legacy;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.engine.ShadowVertices;
import java.nio.ByteBuffer;

/** {@code IDirect3DExecuteBuffer}: the vertices and instructions that Direct3D 1 to 3 draw from. */
public final class ExecuteBuffer {
    private final ShadowVertices memory;
    private int vertexOffset;
    private int vertexCount;
    private int instructionOffset;
    private int instructionLength;
    private boolean locked;
    private int status;

    /** Makes a buffer of zeros. */
    public ExecuteBuffer(int size) {
        memory = new ShadowVertices(size, 0, 0, Pool.SYSTEMMEM);
    }

    /** {@return a little-endian view of all of it, open until {@link #unlock}} */
    public ByteBuffer lock() {
        check(!locked, "the execute buffer is locked already");
        locked = true;
        return memory.lock(0, 0, 0);
    }

    /** Ends the lock. */
    public void unlock() {
        memory.unlock();
        locked = false;
    }

    /** Says where the vertices, of {@link OldVertex#BYTES} each, and the instructions are. */
    public void setExecuteData(int verticesAt, int vertices, int instructionsAt, int instructionBytes) {
        check(
                (verticesAt | vertices | instructionsAt | instructionBytes) >= 0
                        && verticesAt + (long) vertices * OldVertex.BYTES <= memory.size()
                        && (long) instructionsAt + instructionBytes <= memory.size(),
                "the execute data reaches past the buffer");
        vertexOffset = verticesAt;
        vertexCount = vertices;
        instructionOffset = instructionsAt;
        instructionLength = instructionBytes;
    }

    /** {@return the {@code D3DSTATUS} clip flags that its last execution left} */
    public int status() {
        return status;
    }

    void setStatus(int flags) {
        status = flags;
    }

    ByteBuffer vertices() {
        return memory.slice(vertexOffset, (long) vertexCount * OldVertex.BYTES).buffer();
    }

    ByteBuffer instructions() {
        check(!locked, "the execute buffer is locked");
        return memory.slice(instructionOffset, instructionLength).buffer();
    }
}
