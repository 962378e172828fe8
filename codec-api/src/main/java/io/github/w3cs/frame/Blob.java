package io.github.w3cs.frame;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Immutable bytes that compare by content. */
public final class Blob {
    /** The blob of no bytes. */
    public static final Blob EMPTY = new Blob(new byte[0]);

    private static final int MARKED_BYTES = 4096;

    private final byte[] bytes;
    private final int size; // checking a draw then need not touch its vertices, which are seldom in the cache
    private @Nullable Object mark; // only ever shared with equal blobs, so threads may race
    private int crc32; // 0 until asked for; threads that race write the same value

    private Blob(byte[] bytes) {
        this.bytes = bytes;
        this.size = bytes.length;
    }

    /** {@return a blob of a copy of the bytes} */
    public static Blob copyOf(byte[] bytes) {
        return new Blob(bytes.clone());
    }

    /** {@return a blob of a copy of a range} */
    public static Blob copyOf(byte[] bytes, int offset, int length) {
        byte[] copy = new byte[length];
        System.arraycopy(bytes, offset, copy, 0, length);
        return new Blob(copy);
    }

    /** {@return a blob that owns the array, which the caller must never change again} */
    public static Blob adopt(byte[] bytes) {
        return new Blob(bytes);
    }

    /** {@return the number of bytes} */
    public int size() {
        return size;
    }

    /** {@return the little-endian word at a byte offset} */
    public int intAt(int offset) {
        return (bytes[offset] & 0xFF)
                | (bytes[offset + 1] & 0xFF) << 8
                | (bytes[offset + 2] & 0xFF) << 16
                | bytes[offset + 3] << 24;
    }

    /** {@return the little-endian float at a byte offset} */
    public float floatAt(int offset) {
        return Float.intBitsToFloat(intAt(offset));
    }

    /** {@return a read-only, little-endian view} */
    public ByteBuffer buffer() {
        return ByteBuffer.wrap(bytes).asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
    }

    /** {@return a copy of the bytes} */
    public byte[] toByteArray() {
        return bytes.clone();
    }

    /** {@return the bytes themselves, for kernels that cannot afford a copy; never write to them} */
    public byte[] backingArray() {
        return bytes;
    }

    /** {@return the CRC-32 of the bytes, computed once} */
    public int crc32() {
        int value = crc32;
        if (value == 0) {
            CRC32 crc = new CRC32();
            crc.update(bytes, 0, bytes.length);
            value = (int) crc.getValue();
            crc32 = value;
        }
        return value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof Blob blob && hasBytesOf(blob));
    }

    /** Large blobs that were found equal share a mark, so that a texture which many draws use is compared once. */
    @SuppressWarnings("ReferenceEquality")
    private boolean hasBytesOf(Blob other) {
        Object mine = mark;
        Object theirs = other.mark;
        if (mine != null && mine == theirs) {
            return true;
        }
        boolean equal = Arrays.equals(bytes, other.bytes);
        if (equal && bytes.length >= MARKED_BYTES) {
            Object shared = mine != null ? mine : theirs != null ? theirs : new Object();
            mark = shared;
            other.mark = shared;
        }
        return equal;
    }

    @Override
    public int hashCode() {
        return crc32();
    }

    @Override
    public String toString() {
        return "Blob[" + bytes.length + " bytes, CRC " + Integer.toHexString(crc32()) + "]";
    }
}
