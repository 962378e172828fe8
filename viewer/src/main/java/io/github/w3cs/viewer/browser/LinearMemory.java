package io.github.w3cs.viewer.browser;

import java.nio.ByteBuffer;
import org.teavm.interop.Address;
import org.teavm.jso.typedarrays.Uint8Array;

/**
 * A piece of WebAssembly's linear memory. Unlike an array it can be read eight bytes at a time and without bounds checks,
 * and JavaScript can see it.
 */
public final class LinearMemory {
    /** Copies work in blocks of this size. */
    public static final int BLOCK_BYTES = 1024;

    private final ByteBuffer buffer; // which frees the memory once it is unreachable
    private final int start;

    LinearMemory(int bytes) {
        buffer = ByteBuffer.allocateDirect(bytes + BLOCK_BYTES);
        start = Uint8Array.fromJavaBuffer(buffer).getByteOffset();
    }

    Address start() {
        return Address.fromInt(start);
    }

    /** Copies a range of an array to the start, and spoils up to a block after it. */
    void put(byte[] source, int offset, int length) {
        store(source, offset, length, start);
    }

    /** Fills a range of an array from the start. */
    void get(byte[] target, int offset, int length) {
        load(target, offset, length, start);
    }

    // The compiler's plug-in BlockCopies writes these two.

    private static native void store(byte[] array, int offset, int length, int address);

    private static native void load(byte[] array, int offset, int length, int address);

    /** Returns the first bytes as JavaScript sees them, until the memory next grows. */
    Uint8Array view(int length) {
        return new Uint8Array(Uint8Array.fromJavaBuffer(buffer).getBuffer(), start, length);
    }
}
