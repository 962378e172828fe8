package io.github.w3cs.viewer.browser;

import java.nio.ByteBuffer;
import org.teavm.interop.Address;
import org.teavm.jso.typedarrays.Uint8Array;

/**
 * A block of WebAssembly's linear memory. Unlike an array it can be read eight bytes at a time and without bounds checks,
 * and JavaScript can see it.
 */
final class LinearMemory {
    private final ByteBuffer block; // which frees the memory once it is unreachable
    private final int start;

    LinearMemory(int bytes) {
        block = ByteBuffer.allocateDirect(bytes);
        start = Uint8Array.fromJavaBuffer(block).getByteOffset();
    }

    Address start() {
        return Address.fromInt(start);
    }

    /** Returns the first bytes as JavaScript sees them, until the memory next grows. */
    Uint8Array view(int length) {
        return new Uint8Array(Uint8Array.fromJavaBuffer(block).getBuffer(), start, length);
    }
}
