package io.github.w3cs.device.core;

import org.jspecify.annotations.Nullable;

/**
 * The binding of a vertex stream.
 *
 * @param buffer the buffer, or null for none
 * @param offset the byte at which vertex 0 starts
 * @param stride the bytes from one vertex to the next
 */
public record StreamSource(@Nullable VertexBuffer buffer, int offset, int stride) {
    /** Nothing bound. */
    public static final StreamSource NONE = new StreamSource(null, 0, 0);
}
