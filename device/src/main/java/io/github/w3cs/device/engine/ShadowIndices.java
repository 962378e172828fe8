package io.github.w3cs.device.engine;

import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.device.core.IndexBuffer;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.frame.Indices;

/** Indices, and the copies that draws have taken of them. */
public final class ShadowIndices extends ShadowBuffer implements IndexBuffer {
    private final IndexFormat format;
    private final Slices<Indices> slices;

    /** Makes a buffer of zeros. */
    public ShadowIndices(int size, int usage, IndexFormat format, Pool pool) {
        super(size, usage, pool);
        this.format = format;
        slices = new Slices<>(this, blob -> new Indices(format, blob));
    }

    @Override
    public IndexFormat format() {
        return format;
    }

    /** {@return the indices of so many primitives as they are now, or of those that the buffer holds} */
    public Indices slice(long first, PrimitiveType type, int primitives) {
        long count = Ranges.elements(type, primitives, size() / format.bytes() - first);
        return slices.of(first * format.bytes(), count * format.bytes());
    }
}
