package io.github.w3cs.fast.v2.search;

import io.github.w3cs.fast.bytes.Bytes;
import io.github.w3cs.frame.Blob;

/** Vertices whose positions may be off, and those of the positions that must be decoded to given values. */
public final class Pins {
    public final Blob source;
    public final int stride;
    public final int rows;

    /** The source, with the given values in place of the positions that they stand for. */
    private byte[] bytes;

    private boolean[] pinned = {};

    public Pins(Blob source, int stride) {
        this.source = source;
        this.stride = stride;
        rows = source.size() / stride;
        bytes = source.backingArray();
    }

    public void pin(int row, int x, int y, int z) {
        if (!any()) {
            bytes = bytes.clone();
            pinned = new boolean[rows];
        }
        pinned[row] = true;
        Bytes.putInt(bytes, row * stride, x);
        Bytes.putInt(bytes, row * stride + Float.BYTES, y);
        Bytes.putInt(bytes, row * stride + 2 * Float.BYTES, z);
    }

    public boolean any() {
        return pinned.length > 0;
    }

    public boolean isPinned(int row) {
        return any() && pinned[row];
    }

    public int word(int row, int lane) {
        return Bytes.getInt(bytes, row * stride + Float.BYTES * lane);
    }

    byte[] bytes() {
        return bytes;
    }
}
