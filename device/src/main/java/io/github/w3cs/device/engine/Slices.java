package io.github.w3cs.device.engine;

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

    /** A copy, and the buffer's number of unlocks when the two were last known to agree. */
    private record Slice<T>(T value, Blob bytes, int unlocks) {}

    private final ShadowBuffer buffer;
    private final Function<Blob, T> parse;
    private @Nullable Map<Long, Slice<T>> taken; // null until a generation is drawn twice: streamed content never is
    private @Nullable Slice<T> last;
    private long lastKey;
    private long takenBytes;
    private int generation;

    Slices(ShadowBuffer buffer, Function<Blob, T> parse) {
        this.buffer = buffer;
        this.parse = parse;
    }

    /** Returns a range as it is now, with zeros for what lies past the end. */
    T of(long offset, long size) {
        if (generation != buffer.generation() || takenBytes > MOST_COPIES * (buffer.size() + 1024L)) {
            generation = buffer.generation();
            taken = null;
            last = null;
            takenBytes = 0;
        }
        int start = (int) Math.min(offset, buffer.size());
        // The odd factor permutes keys, which keeps offset ^ size from colliding in Long.hashCode.
        long key = ((long) start << Integer.SIZE | size) * 0x9E3779B97F4A7C15L;
        if (last != null && key != lastKey && taken == null) {
            taken = new HashMap<>();
            taken.put(lastKey, last);
        }
        Slice<T> slice = last != null && key == lastKey ? last : taken == null ? null : taken.get(key);
        if (slice == null || slice.unlocks() != buffer.unlocks() || buffer.isMapped()) {
            slice = refresh(slice, start, (int) size);
            if (taken != null) {
                taken.put(key, slice);
            }
        }
        last = slice;
        lastKey = key;
        return slice.value();
    }

    /** Programs write under READONLY, and after the unlock, so there only the bytes tell whether a copy still holds. */
    private Slice<T> refresh(@Nullable Slice<T> old, int start, int size) {
        int inside = Math.min(size, buffer.size() - start);
        if (old != null && Arrays.equals(old.bytes().backingArray(), 0, inside, buffer.bytes, start, start + inside)) {
            return new Slice<>(old.value(), old.bytes(), buffer.unlocks());
        }
        Blob copy = Blob.adopt(Arrays.copyOfRange(buffer.bytes, start, start + size));
        takenBytes += size + SLICE_OVERHEAD;
        return new Slice<>(parse.apply(copy), copy, buffer.unlocks());
    }
}
