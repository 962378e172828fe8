package io.github.w3cs.render.software.texture;

import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.RenderException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Keeps decoded textures between frames, within a budget. A texture that changes reuses the memory of an old version. */
public final class TextureCache {
    private static final long MAX_FRAME_BYTES = 1L << 30;

    private final long budget;
    private final IdentityHashMap<Texture, Entry> entries = new IdentityHashMap<>();
    private final Map<Integer, Deque<Entry>> versions = new HashMap<>();
    private long bytes;
    private long frame;
    private long frameBytes;

    private static final class Entry {
        final DecodedTexture image;
        long lastFrame = -1;

        Entry(DecodedTexture image) {
            this.image = image;
        }
    }

    /** Makes a cache that may pass {@code budget} bytes only by what one frame uses. */
    public TextureCache(long budget) {
        this.budget = budget;
    }

    /** Ends the use of the images handed out so far. */
    public void nextFrame() {
        frame++;
        frameBytes = 0;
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
        frameBytes += entry.lastFrame == frame ? 0 : entry.image.bytes();
        entry.lastFrame = frame;
        if (frameBytes > MAX_FRAME_BYTES) {
            throw new RenderException(
                    RenderException.Reason.LIMIT,
                    "a frame's textures would take more than " + (MAX_FRAME_BYTES >> 20) + " MiB when decoded");
        }
        return entry.image;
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
