package io.github.w3cs.fast.records;

import io.github.w3cs.fast.resource.BlobEntry;
import io.github.w3cs.fast.resource.BufferResource;
import io.github.w3cs.fast.resource.Resources;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import org.jspecify.annotations.Nullable;

/** The blobs that the frame being decoded sees, and the budget of those that it makes. */
final class FrameBlobs implements BlobRecords.Scope {
    private final Resources resources;
    private final RecoveryGraph graph;
    private final Limits limits;
    private long position;
    private long bytes;

    FrameBlobs(Resources resources, RecoveryGraph graph, Limits limits) {
        this.resources = resources;
        this.graph = graph;
        this.limits = limits;
    }

    void begin(long requiredPosition) {
        position = requiredPosition;
        bytes = 0;
    }

    @Override
    public @Nullable BlobEntry find(int id) {
        BlobEntry entry = graph.blob(id);
        return entry != null ? entry : resources.blob(id, position);
    }

    @Override
    public void checkRoom(int id, long size) throws W3csException {
        if (!graph.owns(id)) {
            limits.check(Limit.BLOB_BYTES, bytes + size + Limit.BLOB_OVERHEAD);
        }
    }

    @Override
    public void define(int id, Blob blob) {
        if (!graph.owns(id)) {
            bytes += blob.size() + Limit.BLOB_OVERHEAD;
            graph.define(id, new BlobEntry(blob, position));
        }
    }

    /** Returns a slice of a buffer, which counts as a blob of the frame. */
    BlobEntry slice(BufferResource buffer, long start, long size) throws W3csException {
        if (start < 0 || start + size > buffer.size()) {
            throw new W3csException(
                    Rule.DRAW_SLICE,
                    "a draw reads " + size + " bytes from byte " + start + " of a buffer of " + buffer.size());
        }
        bytes += size + Limit.BLOB_OVERHEAD;
        limits.check(Limit.BLOB_BYTES, bytes);
        return new BlobEntry(buffer.slice(position, (int) start, (int) size), position);
    }
}
