package io.github.w3cs.render.gpu.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntConsumer;

/**
 * GPU objects by content. Between frames it frees those that have long been idle, and the least recently used while it
 * is over its budget. What the latest frame used always stays.
 *
 * @param <K> what an object is made from
 */
public final class ResourceCache<K> {
    private static final int SWEEP_FRAMES = 64;

    private final Map<K, Entry<K>> entries = new HashMap<>();
    private final long budget;
    private final int idleFrames;
    private final Function<K, Resource> create;
    private final IntConsumer delete;
    private long used;
    private long frame;

    /**
     * An object on the device.
     *
     * @param handle the device's name for it
     * @param cost its share of the budget
     */
    public record Resource(int handle, long cost) {}

    /**
     * A reference that finds its object without hashing, and makes it again if it has been freed.
     *
     * @param <K> what the object is made from
     */
    public static final class Entry<K> {
        private final ResourceCache<K> cache;
        private final K key;
        private final Resource resource;
        private long lastUse;
        private boolean freed;

        private Entry(ResourceCache<K> cache, K key) {
            this.cache = cache;
            this.key = key;
            resource = cache.create.apply(key);
            lastUse = cache.frame;
        }

        /** {@return a live entry for the same content: this one, unless it has been freed} */
        public Entry<K> renewed() {
            lastUse = cache.frame;
            return freed ? cache.get(key) : this;
        }

        /** {@return the device's name for the object, good until the end of the frame that got or renewed the entry} */
        public int handle() {
            return resource.handle();
        }
    }

    /** Starts an empty cache, whose objects are freed after {@code idleFrames} frames without use. */
    public ResourceCache(long budget, int idleFrames, Function<K, Resource> create, IntConsumer delete) {
        this.budget = budget;
        this.idleFrames = idleFrames;
        this.create = create;
        this.delete = delete;
    }

    /** {@return the entry for this content, whose object is made if need be} */
    public Entry<K> get(K key) {
        Entry<K> entry = entries.get(key);
        if (entry == null) {
            entry = new Entry<>(this, key);
            entries.put(key, entry);
            used += entry.resource.cost();
        }
        entry.lastUse = frame;
        return entry;
    }

    /** Frees what is idle or over the budget. */
    public void endFrame() {
        if (used > budget || frame % SWEEP_FRAMES == 0) {
            List<Entry<K>> oldestFirst = new ArrayList<>(entries.values());
            oldestFirst.sort(Comparator.comparingLong(entry -> entry.lastUse));
            for (Entry<K> entry : oldestFirst) {
                if (frame - entry.lastUse > (used > budget ? 0 : idleFrames)) {
                    free(entry);
                }
            }
        }
        frame++;
    }

    /** Frees everything. */
    public void clear() {
        new ArrayList<>(entries.values()).forEach(this::free);
    }

    private void free(Entry<K> entry) {
        entries.remove(entry.key);
        entry.freed = true;
        used -= entry.resource.cost();
        delete.accept(entry.resource.handle());
    }
}
