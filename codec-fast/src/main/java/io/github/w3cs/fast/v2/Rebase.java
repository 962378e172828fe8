package io.github.w3cs.fast.v2;

import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.fast.bytes.Bytes;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Indices;

/** Moves indices, so that a mesh is the same wherever in a ring buffer it lands. */
final class Rebase {
    private Rebase() {}

    /** The indices plus a shift, which must leave them within their format. */
    static Indices shifted(Indices indices, int shift) {
        if (shift == 0) {
            return indices;
        }
        byte[] from = indices.blob().backingArray();
        byte[] bytes = new byte[from.length];
        if (indices.format() == IndexFormat.INDEX32) {
            for (int at = 0; at < bytes.length; at += Integer.BYTES) {
                Bytes.putInt(bytes, at, Bytes.getInt(from, at) + shift);
            }
        } else if (indices.count() > 0 && (indices.lowest() + shift < 0 || indices.highest() + shift > 0xFFFF)) {
            throw new IllegalArgumentException(indices + " do not fit 16 bits once " + shift + " is added");
        } else {
            for (int at = 0; at < bytes.length; at += Short.BYTES) {
                Bytes.putShort(bytes, at, Bytes.getShort(from, at) + shift);
            }
        }
        return new Indices(indices.format(), Blob.adopt(bytes));
    }
}
