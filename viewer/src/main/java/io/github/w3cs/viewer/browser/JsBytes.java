package io.github.w3cs.viewer.browser;

import java.io.InputStream;
import org.teavm.jso.typedarrays.Uint8Array;

/** Moves bytes between Java's heap and JavaScript's, through a window of linear memory, which both can reach. */
public final class JsBytes {
    private static final int WINDOW_BYTES = 32 << 10;
    private static final LinearMemory WINDOW = new LinearMemory(WINDOW_BYTES);

    private JsBytes() {}

    /** Returns a copy for JavaScript. */
    public static Uint8Array copyOf(byte[] bytes) {
        return copyOf(bytes, 0, bytes.length);
    }

    /** Returns a copy of a range for JavaScript. */
    public static Uint8Array copyOf(byte[] bytes, int offset, int length) {
        Uint8Array copy = new Uint8Array(length);
        write(bytes, offset, copy);
        return copy;
    }

    /** Returns a copy for Java. */
    public static byte[] toArray(Uint8Array bytes) {
        byte[] copy = new byte[bytes.getLength()];
        read(bytes, copy, 0);
        return copy;
    }

    /** Fills all of the target from an offset of the source. */
    static void write(byte[] source, int offset, Uint8Array target) {
        for (int done = 0, length = target.getLength(); done < length; done += WINDOW_BYTES) {
            int count = Math.min(WINDOW_BYTES, length - done);
            WINDOW.put(source, offset + done, count);
            target.set(WINDOW.view(count), done);
        }
    }

    /** Puts all of the source at an offset of the target. */
    static void read(Uint8Array source, byte[] target, int offset) {
        for (int done = 0, length = source.getLength(); done < length; done += WINDOW_BYTES) {
            int count = Math.min(WINDOW_BYTES, length - done);
            WINDOW.view(count).set(range(source, done, count));
            WINDOW.get(target, offset + done, count);
        }
    }

    private static Uint8Array range(Uint8Array bytes, int offset, int length) {
        return new Uint8Array(bytes.getBuffer(), bytes.getByteOffset() + offset, length);
    }

    /** Returns a stream of bytes that stay in JavaScript until they are read. */
    public static InputStream stream(Uint8Array bytes) {
        return new InputStream() {
            private int position;

            @Override
            public int read() {
                return position < bytes.getLength() ? bytes.get(position++) : -1;
            }

            @Override
            public int read(byte[] target, int offset, int length) {
                int count = Math.min(length, bytes.getLength() - position);
                JsBytes.read(range(bytes, position, count), target, offset);
                position += count;
                return count == 0 && length > 0 ? -1 : count;
            }
        };
    }
}
