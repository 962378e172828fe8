package io.github.w3cs.stream.support;

import io.github.w3cs.codec.BundleStore;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.wire.Digest;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Bundles in memory, within a budget. The one that was used longest ago makes room. Thread-safe. */
public final class BundleCache implements BundleStore {
    /** The most bundles that a receiver announces, and that a relay remembers it to hold. */
    public static final int MAX_ANNOUNCED = 4096;

    private final Map<Digest, Blob> bundles = new LinkedHashMap<>();
    private final long budgetBytes;
    private long bytes;

    /** Starts empty. The newest bundle is kept even if it passes the budget. */
    public BundleCache(long budgetBytes) {
        this.budgetBytes = budgetBytes;
    }

    @Override
    public synchronized @Nullable Blob get(Digest digest) {
        Blob records = bundles.remove(digest);
        if (records != null) {
            bundles.put(digest, records);
        }
        return records;
    }

    @Override
    public synchronized void put(Digest digest, Blob records) {
        Blob replaced = bundles.remove(digest);
        bytes += records.size() - (replaced == null ? 0 : replaced.size());
        for (Iterator<Blob> oldest = bundles.values().iterator(); bytes > budgetBytes && oldest.hasNext(); ) {
            bytes -= oldest.next().size();
            oldest.remove();
        }
        bundles.put(digest, records);
    }

    /** {@return what it holds, the most recently used last} */
    public synchronized List<Digest> digests() {
        return new ArrayList<>(bundles.keySet());
    }
}
