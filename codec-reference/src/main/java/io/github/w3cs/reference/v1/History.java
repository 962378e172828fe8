package io.github.w3cs.reference.v1;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A map that also answers for earlier times. A time is the number of a reliable message, counted from 0. */
final class History<K, V> {
    private final Map<K, NavigableMap<Long, Optional<V>>> versions = new HashMap<>();

    /** {@return the value as of a time, or null} */
    @Nullable
    V get(K key, long time) {
        NavigableMap<Long, Optional<V>> values = versions.get(key);
        Map.Entry<Long, Optional<V>> entry = values == null ? null : values.floorEntry(time);
        return entry == null ? null : entry.getValue().orElse(null);
    }

    /** {@return whether the key was set or removed at just this time} */
    boolean changedAt(K key, long time) {
        NavigableMap<Long, Optional<V>> values = versions.get(key);
        return values != null && values.containsKey(time);
    }

    /** Sets the value from a time on; null removes it. */
    void put(K key, long time, @Nullable V value) {
        versions.computeIfAbsent(key, _ -> new TreeMap<>()).put(time, Optional.ofNullable(value));
    }

    /** Frees the values that the change at this time replaced. */
    void forgetBefore(K key, long time) {
        versions.computeIfPresent(key, (_, values) -> {
            values.headMap(time).clear();
            values.remove(time, Optional.empty());
            return values.isEmpty() ? null : values;
        });
    }
}
