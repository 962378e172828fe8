package io.github.w3cs.frame;

import io.github.w3cs.d3d.IndexFormat;
import org.jspecify.annotations.Nullable;

/** The indices of a draw. Their range is found once, so share an instance between the draws of a mesh. */
public final class Indices {
    private final IndexFormat format;
    private final Blob blob;
    private final int count;
    private final long lowest;
    private final long highest;

    /** Reads a blob of whole little-endian indices. */
    public Indices(IndexFormat format, Blob blob) {
        if (blob.size() % format.bytes() != 0) {
            throw new IllegalArgumentException(blob.size() + " bytes are not whole " + format + " indices");
        }
        this.format = format;
        this.blob = blob;
        this.count = blob.size() / format.bytes();
        long low = Long.MAX_VALUE;
        long high = -1;
        for (int i = 0; i < count; i++) {
            long index = get(i) & 0xFFFFFFFFL;
            low = Math.min(low, index);
            high = Math.max(high, index);
        }
        lowest = low;
        highest = high;
    }

    /** {@return these indices, which must fit the format} */
    public static Indices of(IndexFormat format, int... values) {
        int width = format.bytes();
        byte[] bytes = new byte[values.length * width];
        for (int i = 0; i < values.length; i++) {
            if (format == IndexFormat.INDEX16 && values[i] >>> Short.SIZE != 0) {
                throw new IllegalArgumentException("index " + values[i] + " does not fit 16 bits");
            }
            for (int b = 0; b < width; b++) {
                bytes[i * width + b] = (byte) (values[i] >>> (Byte.SIZE * b));
            }
        }
        return new Indices(format, Blob.adopt(bytes));
    }

    /** {@return the width of an index} */
    public IndexFormat format() {
        return format;
    }

    /** {@return the bytes} */
    public Blob blob() {
        return blob;
    }

    /** {@return the number of indices} */
    public int count() {
        return count;
    }

    /** {@return one index, unsigned} */
    public int get(int position) {
        if (format == IndexFormat.INDEX32) {
            return blob.intAt(4 * position);
        }
        byte[] bytes = blob.backingArray();
        return (bytes[2 * position] & 0xFF) | (bytes[2 * position + 1] & 0xFF) << 8;
    }

    /** {@return the smallest index, if there is any} */
    public long lowest() {
        return lowest;
    }

    /** {@return the largest index, or -1 if there is none} */
    public long highest() {
        return highest;
    }

    /** {@return whether every index is one of {@code count} from the unsigned {@code first}} */
    public boolean within(int first, int count) {
        long start = first & 0xFFFFFFFFL;
        return lowest >= start && highest < start + count;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Indices that && format == that.format && blob.equals(that.blob);
    }

    @Override
    public int hashCode() {
        return blob.hashCode() + format.id();
    }

    @Override
    public String toString() {
        return highest < 0 ? "no indices" : count() + " indices from " + lowest + " to " + highest;
    }
}
