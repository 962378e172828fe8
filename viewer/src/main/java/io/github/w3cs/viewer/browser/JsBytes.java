package io.github.w3cs.viewer.browser;

import io.github.w3cs.viewer.file.FileBytes;
import org.teavm.jso.typedarrays.Int8Array;
import org.teavm.jso.typedarrays.Uint8Array;

/** Moves bytes between Java's heap and JavaScript's, which WebAssembly keeps apart. */
public final class JsBytes {
    private JsBytes() {}

    /** Returns a copy for JavaScript. */
    public static Uint8Array copyOf(byte[] bytes) {
        return copyOf(bytes, 0, bytes.length);
    }

    /** Returns a copy of a range for JavaScript. */
    public static Uint8Array copyOf(byte[] bytes, int offset, int length) {
        byte[] exact = bytes;
        if (length != bytes.length) {
            exact = new byte[length];
            System.arraycopy(bytes, offset, exact, 0, length);
        }
        return new Uint8Array(Int8Array.copyFromJavaArray(exact).getBuffer());
    }

    /** Returns a copy for Java. */
    public static byte[] toArray(Uint8Array bytes) {
        return new Int8Array(bytes.getBuffer(), bytes.getByteOffset(), bytes.getLength()).copyToJavaArray();
    }

    /** Fills all of the target from an offset of the source. */
    static void write(byte[] source, int offset, Uint8Array target) {
        target.set(copyOf(source, offset, target.getLength()));
    }

    /** Puts all of the source at an offset of the target. */
    static void read(Uint8Array source, byte[] target, int offset) {
        System.arraycopy(toArray(source), 0, target, offset, source.getLength());
    }

    private static Uint8Array range(Uint8Array bytes, int offset, int length) {
        return new Uint8Array(bytes.getBuffer(), bytes.getByteOffset() + offset, length);
    }

    /** Returns a file whose bytes stay in JavaScript until they are read. */
    public static FileBytes file(Uint8Array bytes) {
        return new FileBytes() {
            @Override
            public int size() {
                return bytes.getLength();
            }

            @Override
            public byte[] read(int offset, int length) {
                return toArray(range(bytes, offset, length));
            }
        };
    }
}
