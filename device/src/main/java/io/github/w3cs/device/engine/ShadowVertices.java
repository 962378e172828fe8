package io.github.w3cs.device.engine;

import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.VertexBuffer;
import io.github.w3cs.frame.Blob;
import java.util.function.Function;

/** Vertices, and the copies that draws have taken of them. */
public final class ShadowVertices extends ShadowBuffer implements VertexBuffer {
    private final int fvf;
    private final Slices<Blob> slices = new Slices<>(this, Function.identity());

    /** Makes a buffer of zeros, whose vertices have a flexible vertex format, or any format if that is 0. */
    public ShadowVertices(int size, int usage, int fvf, Pool pool) {
        super(size, usage, pool);
        this.fvf = fvf;
    }

    @Override
    public int fvf() {
        return fvf;
    }

    /** {@return a range as it is now} */
    public Blob slice(long offset, long size) {
        return slices.of(offset, size);
    }

    /** {@return its bytes from an offset on} */
    public VertexSource from(long offset) {
        return new VertexSource(size() - offset, (start, size) -> slice(offset + start, size));
    }
}
