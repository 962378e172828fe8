package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.frame.Blob;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The immutable copies that draws have taken of one buffer. Draws of unchanged content share them, in every frame, so
 * encoders and renderers know them again by identity.
 */
final class Slices<T> {
    private static final int SLICE_OVERHEAD = 64;
    private static final int MOST_COPIES = 4;

    private final ShadowBuffer buffer;
    private final Function<Blob, T> parse;
    private @Nullable Map<Long, T> taken; // null until a generation is drawn twice: streamed content never is
    private @Nullable T last;
    private long lastKey;
    private long takenBytes;
    private int generation;

    Slices(ShadowBuffer buffer, Function<Blob, T> parse) {
        this.buffer = buffer;
        this.parse = parse;
    }

    T of(long offset, long size) {
        check(offset >= 0 && offset + size <= buffer.size(), "the draw reads past the end of a buffer");
        if (generation != buffer.generation()
                || buffer.isBeingWritten()
                || takenBytes > MOST_COPIES * (buffer.size() + 1024L)) {
            generation = buffer.generation();
            taken = null;
            last = null;
            takenBytes = 0;
        }
        // The odd factor permutes keys, which keeps offset ^ size from colliding in Long.hashCode.
        long key = (offset << Integer.SIZE | size) * 0x9E3779B97F4A7C15L;
        if (last != null && key == lastKey) {
            return last;
        }
        if (last != null && taken == null) {
            taken = new HashMap<>();
            taken.put(lastKey, last);
        }
        T slice = taken == null ? null : taken.get(key);
        if (slice == null) {
            slice = parse.apply(Blob.adopt(Arrays.copyOfRange(buffer.bytes, (int) offset, (int) (offset + size))));
            takenBytes += size + SLICE_OVERHEAD;
            if (taken != null) {
                taken.put(key, slice);
            }
        }
        last = slice;
        lastKey = key;
        return slice;
    }
}
