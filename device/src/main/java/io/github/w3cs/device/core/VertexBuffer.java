package io.github.w3cs.device.core;

/** A buffer of vertices. */
public interface VertexBuffer extends Buffer {
    /** {@return the flexible vertex format that it was made for, or 0} */
    int fvf();
}
