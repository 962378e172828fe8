package io.github.w3cs.fast.v2;

import io.github.w3cs.fast.v1.Holding;
import io.github.w3cs.fast.v1.TexelWriter;
import io.github.w3cs.frame.Blob;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sends geometry as blobs, which receivers keep between sessions. That takes about twice the bytes of a unit. */
final class Assets {
    private final @Nullable TexelWriter writer;
    private final Map<Integer, Blob> stored = new HashMap<>();

    /** Without a writer, nothing is stored. */
    Assets(@Nullable TexelWriter writer) {
        this.writer = writer;
    }

    /** Sends a blob and returns its id, or 0 if it is not sent. */
    int store(Blob blob) {
        int id = writer == null ? 0 : writer.store(blob);
        stored.put(id, blob);
        return id;
    }

    Holding holding(Blob blob) {
        return writer == null ? Holding.UNKNOWN : writer.holding(blob);
    }

    /** A blob that was stored for the frame being coded. */
    Blob blob(int id) {
        return Objects.requireNonNull(stored.get(id));
    }

    void endFrame() {
        stored.clear();
    }
}
