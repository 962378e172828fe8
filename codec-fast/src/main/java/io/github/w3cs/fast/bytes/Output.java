package io.github.w3cs.fast.bytes;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.wire.Opcode;
import java.util.Arrays;

/** A buffer that grows as it is written, and is used again and again. */
public final class Output {
    /** Bytes that always follow the reserved ones, so that vector loads and stores may overshoot. */
    public static final int SLACK = 32;

    private static final int KEPT_BYTES = 8 << 20;

    private byte[] bytes = new byte[SLACK];
    private int size;

    /** Returns the content's array, which the next write may replace. */
    public byte[] array() {
        return bytes;
    }

    public int size() {
        return size;
    }

    /** Empties the buffer, and lets go of the memory of an unusually large message. */
    public Output clear() {
        size = 0;
        bytes = bytes.length > KEPT_BYTES ? new byte[SLACK] : bytes;
        return this;
    }

    /** Cuts the content, or extends it over bytes that were written into {@link #reserve reserved} room. */
    public void setSize(int newSize) {
        size = newSize;
    }

    /** Makes room for more bytes after the content, and returns the array. */
    public byte[] reserve(int more) {
        if (bytes.length - size < more + SLACK) {
            bytes = Arrays.copyOf(bytes, Math.max(size + more + SLACK, bytes.length + bytes.length / 2));
        }
        return bytes;
    }

    public Output putByte(int value) {
        reserve(1)[size++] = (byte) value;
        return this;
    }

    public Output putShort(int value) {
        Bytes.putShort(reserve(Short.BYTES), size, value);
        size += Short.BYTES;
        return this;
    }

    public Output putInt(int value) {
        Bytes.putInt(reserve(Integer.BYTES), size, value);
        size += Integer.BYTES;
        return this;
    }

    public Output putLong(long value) {
        return putInt((int) value).putInt((int) (value >>> Integer.SIZE));
    }

    public Output put(byte[] source, int offset, int length) {
        System.arraycopy(source, offset, reserve(length), size, length);
        size += length;
        return this;
    }

    public Output put(Blob blob) {
        return put(blob.backingArray(), 0, blob.size());
    }

    public Output put(Output other) {
        return put(other.bytes, 0, other.size);
    }

    /** Returns whether the plainest header of a record without a tail stands at an offset. */
    public boolean startsWith(int offset, Opcode opcode) {
        return size - offset >= Opcode.HEADER_BYTES
                && Bytes.getInt(bytes, offset) == opcode.id()
                && Bytes.getInt(bytes, offset + Integer.BYTES) == opcode.fixedBytes();
    }

    /** Writes the header of a record whose tail has this size; its fields and tail are to follow. */
    public Output record(Opcode opcode, int tailBytes) {
        return putInt(opcode.id()).putInt(opcode.fixedBytes() + tailBytes);
    }
}
