package io.github.w3cs.codec;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.wire.Digest;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Bundles that outlive a session. A decoder verifies what it gets, and treats a damaged entry as a missing one. */
public interface BundleStore {
    /** Holds nothing and keeps nothing. */
    BundleStore NONE = new BundleStore() {
        @Override
        public @Nullable Blob get(Digest digest) {
            return null;
        }

        @Override
        public void put(Digest digest, Blob records) {}
    };

    /** {@return a store that keeps all that it is offered in a map, without a budget} */
    static BundleStore in(Map<Digest, Blob> bundles) {
        return new BundleStore() {
            @Override
            public @Nullable Blob get(Digest digest) {
                return bundles.get(digest);
            }

            @Override
            public void put(Digest digest, Blob records) {
                bundles.put(digest, records);
            }
        };
    }

    /** {@return a bundle's records, or null} */
    @Nullable
    Blob get(Digest digest);

    /** Offers a verified bundle, which the store may keep or not. */
    void put(Digest digest, Blob records);
}
