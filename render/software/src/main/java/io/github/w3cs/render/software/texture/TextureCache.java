package io.github.w3cs.render.software.texture;

import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.RenderException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps decoded textures between frames, within a budget. A texture that changes reuses the memory of an old version.
 * Compressed textures decode to eight times their size, so a frame's may not fit together: those past its room are
 * <em>passing</em>, and are decoded for a batch of draws and then let go.
 */
public final class TextureCache {
    /** Bounds the work of a frame whose draws go back and forth between passing textures. */
    private static final long MAX_PASSING_BYTES = 16L << 30;

    private final long budget;
    private final long frameRoom;
    private final Set<DecodedTexture> batch = new HashSet<>();
    private final IdentityHashMap<Texture, Entry> entries = new IdentityHashMap<>();
    private final Map<Integer, Deque<Entry>> versions = new HashMap<>();
    private long bytes;
    private long frame;
    private long frameBytes;
    private long batchBytes;
    private long passingBytes;

    private static final class Entry {
        final DecodedTexture image;
        long lastFrame = -1;
        boolean passing;

        Entry(DecodedTexture image) {
            this.image = image;
        }
    }

    /** Makes a cache that may pass {@code budget} bytes only by what one frame keeps, which is up to {@code frameRoom}. */
    public TextureCache(long budget, long frameRoom) {
        this.budget = budget;
        this.frameRoom = frameRoom;
    }

    /** Ends the use of the images handed out so far. */
    public void nextFrame() {
        frame++;
        frameBytes = 0;
        passingBytes = 0;
        endBatch();
        if (bytes > budget) {
            evict();
        }
    }

    /** Returns the image of a texture, which is valid until the next frame and may not be decoded yet. */
    public DecodedTexture get(Texture texture) {
        Entry entry = entries.get(texture);
        if (entry == null) {
            entry = add(texture);
        }
        long size = entry.image.decodedBytes();
        if (entry.lastFrame != frame) {
            entry.lastFrame = frame;
            entry.passing = frameBytes > 0 && frameBytes + size > frameRoom;
            frameBytes += entry.passing ? 0 : size;
        }
        if (entry.passing && batch.add(entry.image)) {
            batchBytes += size;
            passingBytes += size;
        }
        if (passingBytes > MAX_PASSING_BYTES) {
            throw new RenderException(
                    RenderException.Reason.LIMIT,
                    "a frame would decode more than " + (MAX_PASSING_BYTES >> 30)
                            + " GiB of textures that do not fit the heap; give Java more memory");
        }
        return entry.image;
    }

    /** Returns whether the passing textures since the last {@link #endBatch} are as many as should be decoded at once. */
    public boolean isBatchFull() {
        return batchBytes > frameRoom / 2;
    }

    /** Returns what frees the passing textures since the last call, to run once their draws have. */
    public Runnable endBatch() {
        List<DecodedTexture> passed = List.copyOf(batch);
        batch.clear();
        batchBytes = 0;
        return () -> passed.forEach(DecodedTexture::release);
    }

    private Entry add(Texture texture) {
        Deque<Entry> older = versions.computeIfAbsent(texture.id(), _ -> new ArrayDeque<>());
        Entry entry = older.peekFirst();
        // An id is only a hint, so an image that the last frame drew with may belong to another texture.
        if (entry != null && entry.lastFrame < frame - 1 && entry.image.source().hasShapeOf(texture)) {
            entries.remove(older.removeFirst().image.source());
            entry.image.reuseFor(texture);
        } else {
            entry = new Entry(new DecodedTexture(texture));
            bytes += entry.image.bytes();
        }
        older.addLast(entry);
        entries.put(texture, entry);
        return entry;
    }

    private void evict() {
        List<Entry> byAge = new ArrayList<>(entries.values());
        byAge.sort(Comparator.comparingLong(entry -> entry.lastFrame));
        versions.clear();
        for (Entry entry : byAge) {
            Texture texture = entry.image.source();
            if (bytes > budget / 4 * 3 && entry.lastFrame < frame - 1) {
                entries.remove(texture);
                bytes -= entry.image.bytes();
            } else {
                versions.computeIfAbsent(texture.id(), _ -> new ArrayDeque<>()).addLast(entry);
            }
        }
    }
}
