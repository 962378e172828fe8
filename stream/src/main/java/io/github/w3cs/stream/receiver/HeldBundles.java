package io.github.w3cs.stream.receiver;

import io.github.w3cs.codec.BundleStore;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.stream.support.BundleCache;
import io.github.w3cs.wire.Digest;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A receiver's store, which remembers what went into it so that the relay can be told. */
final class HeldBundles implements BundleStore {
    private final BundleStore store;
    private final Set<Digest> held = new LinkedHashSet<>();
    private final List<Digest> unannounced = new ArrayList<>();

    HeldBundles(BundleStore store, Collection<Digest> initial) {
        this.store = store;
        initial.forEach(this::remember);
    }

    @Override
    public @Nullable Blob get(Digest digest) {
        return store.get(digest);
    }

    @Override
    public void put(Digest digest, Blob records) {
        store.put(digest, records);
        if (store.get(digest) != null) {
            add(digest);
        }
    }

    void add(Digest digest) {
        if (remember(digest)) {
            unannounced.add(digest);
        }
    }

    private boolean remember(Digest digest) {
        boolean isNew = held.add(digest);
        if (held.size() > BundleCache.MAX_ANNOUNCED) {
            held.remove(held.iterator().next());
        }
        return isNew;
    }

    Collection<Digest> all() {
        unannounced.clear();
        return held;
    }

    List<Digest> takeNew() {
        List<Digest> taken = List.copyOf(unannounced);
        unannounced.clear();
        return taken;
    }
}
