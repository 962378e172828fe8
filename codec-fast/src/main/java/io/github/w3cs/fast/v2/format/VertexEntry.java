package io.github.w3cs.fast.v2.format;

import io.github.w3cs.frame.Blob;
import org.jspecify.annotations.Nullable;

/** Decoded vertices, as rows of fields. */
public final class VertexEntry extends Entry {
    public final Planes planes;
    public final Shape shape;
    public final int rows;

    /** The same as bytes, for as long as frames go on drawing them. */
    private @Nullable Blob blob;

    /** For {@link DrawnBlobs}: how often the bytes were made, up to twice, and whether it keeps them. */
    int timesMade;

    boolean isKept;

    VertexEntry(Planes planes) {
        this.planes = planes;
        shape = planes.shape;
        rows = planes.rows;
    }

    static VertexEntry of(Blob blob, Shape shape) {
        VertexEntry entry = new VertexEntry(Planes.of(blob.buffer(), shape));
        entry.blob = blob;
        return entry;
    }

    public Blob blob() {
        if (blob == null) {
            blob = Blob.adopt(planes.toBytes());
            timesMade = Math.min(timesMade + 1, 2);
        }
        return blob;
    }

    void dropBlob() {
        blob = null;
    }

    @Override
    long charge() {
        return OVERHEAD + planes.bytes();
    }
}
