package io.github.w3cs.fast.resource;

import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.fast.bytes.IntMap;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Cursor;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.W3csException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that reliable messages have built. Changes happen at the newest position; a frame reads as of the position that it
 * requires, which later messages may have overtaken.
 */
public final class Resources {
    private final Limits limits;
    private final History history;
    private final WaitingUnits units;
    private final IntMap<Version<Resource>> byId = new IntMap<>();
    private Version<IntMap<BlobEntry>> blobs = new Version<>(new IntMap<>(), 0);
    private Version<Display> display = new Version<>(new Display(0, 0, Cursor.NONE), 0);
    private long blobBytes;
    private long storedBytes;
    private int live;

    public Resources(Limits limits) {
        this.limits = limits;
        this.history = new History(limits.get(Limit.WINDOW_BYTES));
        this.units = new WaitingUnits(limits.get(Limit.PENDING_BYTES));
    }

    /** Returns the newest position. */
    public long now() {
        return history.now();
    }

    /** Starts the changes of the reliable message that ends at a position. */
    public void advance(long position) {
        history.advance(position);
    }

    /** Returns whether the state of a position is still whole. */
    public boolean remembers(long position) {
        return position >= history.horizon();
    }

    /** Lets go of what only earlier positions need. */
    public void forgetBefore(long position) {
        history.forgetBefore(position);
    }

    public WaitingUnits units() {
        return units;
    }

    public Display display(long position) {
        return Objects.requireNonNull(display.at(position));
    }

    public void setDisplay(Display next) {
        display = display.then(next, display.value().cursor().pixels().size(), history);
    }

    public @Nullable BlobEntry blob(int id, long position) {
        BlobEntry entry = Objects.requireNonNull(blobs.at(position)).get(id);
        return entry == null || entry.since() > position ? null : entry;
    }

    /** Refuses a blob that would not fit, before it is built. */
    public void checkRoomForBlob(long size) throws W3csException {
        limits.check(Limit.BLOB_BYTES, blobBytes + size + Limit.BLOB_OVERHEAD);
    }

    /** Keeps a blob under an id that is free. */
    public void addBlob(int id, Blob blob) {
        blobs.value().put(id, new BlobEntry(blob, now()));
        blobBytes += blob.size() + Limit.BLOB_OVERHEAD;
    }

    public void resetBlobs() {
        blobs = blobs.then(new IntMap<>(), blobBytes, history);
        blobBytes = 0;
    }

    public @Nullable TextureResource texture(int id, long position) {
        return find(id, position) instanceof TextureResource texture ? texture : null;
    }

    public @Nullable BufferResource buffer(int id, long position) {
        return find(id, position) instanceof BufferResource buffer ? buffer : null;
    }

    public TextureResource createTexture(
            int id, int generation, TextureFormat format, int width, int height, Layers layers, int levels)
            throws W3csException {
        destroy(id);
        limits.check(Limit.STORAGE_BYTES, storedBytes + TextureResource.bytes(format, width, height, layers, levels));
        var texture = new TextureResource(id, generation, format, width, height, layers, levels, history);
        add(id, texture);
        return texture;
    }

    public void createBuffer(int id, int size, @Nullable IndexFormat indexFormat) throws W3csException {
        destroy(id);
        add(id, new BufferResource(size, indexFormat, history));
    }

    /** Writes a range that lies inside a live buffer. */
    public void updateBuffer(BufferResource buffer, int start, byte[] source, int at, int length) throws W3csException {
        storedBytes += buffer.size() - buffer.storedBytes();
        limits.check(Limit.STORAGE_BYTES, storedBytes);
        buffer.write(start, source, at, length);
    }

    public void destroy(int id) {
        Version<Resource> version = byId.get(id);
        if (version == null || version.value() instanceof Resource.Destroyed) {
            return;
        }
        long bytes = version.value().storedBytes();
        storedBytes -= bytes;
        live--;
        Version<Resource> mark = version.then(new Resource.Destroyed(), bytes, history);
        byId.put(id, mark);
        history.retire(0, () -> {
            if (mark.equals(byId.get(id))) {
                byId.remove(id);
            }
        });
    }

    private void add(int id, Resource resource) throws W3csException {
        limits.check(Limit.RESOURCES, ++live);
        storedBytes += resource.storedBytes();
        Version<Resource> before = byId.get(id);
        byId.put(id, before == null ? new Version<>(resource, now()) : before.then(resource, 0, history));
    }

    private @Nullable Resource find(int id, long position) {
        Version<Resource> version = byId.get(id);
        return version == null ? null : version.at(position);
    }
}
