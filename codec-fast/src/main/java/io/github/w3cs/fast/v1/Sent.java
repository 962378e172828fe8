package io.github.w3cs.fast.v1;

import io.github.w3cs.frame.Blob;
import org.jspecify.annotations.Nullable;

/**
 * A blob that the decoder holds.
 *
 * @param id its id
 * @param held its bytes as the decoder has them
 * @param approximatedAs how far they may be from the source, or null if they equal it
 */
record Sent(int id, Blob held, @Nullable Leeway approximatedAs) {
    /** Returns whether it can stand for its source within some leeway, or for null as exact bytes. */
    boolean serves(@Nullable Leeway leeway) {
        return approximatedAs == null || (leeway != null && leeway.allows(approximatedAs));
    }
}
