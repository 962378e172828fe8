package io.github.w3cs.viewer.browser;

import java.io.InputStream;
import org.teavm.interop.Address;
import org.teavm.jso.typedarrays.Uint8Array;

/**
 * Moves bytes between Java's heap and JavaScript's. WebAssembly has no bulk copy into or out of its own arrays, so they
 * pass through a window of linear memory, in loops that are unrolled because browsers do not unroll them.
 */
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
            store(source, offset + done, WINDOW.start(), count);
            target.set(WINDOW.view(count), done);
        }
    }

    /** Puts all of the source at an offset of the target. */
    static void read(Uint8Array source, byte[] target, int offset) {
        for (int done = 0, length = source.getLength(); done < length; done += WINDOW_BYTES) {
            int count = Math.min(WINDOW_BYTES, length - done);
            WINDOW.view(count).set(range(source, done, count));
            load(WINDOW.start(), target, offset + done, count);
        }
    }

    private static Uint8Array range(Uint8Array bytes, int offset, int length) {
        return new Uint8Array(bytes.getBuffer(), bytes.getByteOffset() + offset, length);
    }

    private static void store(byte[] source, int offset, Address target, int count) {
        int at = offset;
        Address to = target;
        for (int last = offset + count - Long.BYTES; at <= last; at += Long.BYTES, to = to.add(Long.BYTES)) {
            to.putInt(intAt(source, at));
            to.add(Integer.BYTES).putInt(intAt(source, at + Integer.BYTES));
        }
        for (; at < offset + count; at++, to = to.add(1)) {
            to.putByte(source[at]);
        }
    }

    private static int intAt(byte[] bytes, int at) {
        return (bytes[at] & 0xFF) | (bytes[at + 1] & 0xFF) << 8 | (bytes[at + 2] & 0xFF) << 16 | bytes[at + 3] << 24;
    }

    private static void load(Address source, byte[] target, int offset, int count) {
        int at = offset;
        Address from = source;
        for (int last = offset + count - Long.BYTES; at <= last; at += Long.BYTES, from = from.add(Long.BYTES)) {
            int low = from.getInt();
            int high = from.add(Integer.BYTES).getInt();
            target[at] = (byte) low;
            target[at + 1] = (byte) (low >> 8);
            target[at + 2] = (byte) (low >> 16);
            target[at + 3] = (byte) (low >> 24);
            target[at + 4] = (byte) high;
            target[at + 5] = (byte) (high >> 8);
            target[at + 6] = (byte) (high >> 16);
            target[at + 7] = (byte) (high >> 24);
        }
        for (; at < offset + count; at++, from = from.add(1)) {
            target[at] = from.getByte();
        }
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
