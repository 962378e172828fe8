package io.github.w3cs.device.core;

import io.github.w3cs.d3d.IndexFormat;

/** A buffer of indices. */
public interface IndexBuffer extends Buffer {
    /** {@return the width of an index} */
    IndexFormat format();
}
