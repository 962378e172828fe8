package io.github.w3cs.render.gpu.plan;

import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.RenderException.Reason;
import java.util.Arrays;

/** Little-endian bytes on their way into a GPU buffer. */
final class Staging {
    /** The largest buffer that every WebGPU device can make, less the room that uniforms need after them. */
    static final int MAX_BYTES = (256 << 20) - DrawCall.MAX_UNIFORM_BYTES;

    private byte[] bytes = new byte[1 << 16];
    private int size;

    byte[] bytes() {
        return bytes;
    }

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    /** Adds bytes of any value, and returns the offset of the first. */
    int extend(long length) {
        if (size + length > MAX_BYTES) {
            throw new RenderException(
                    Reason.LIMIT, "a frame cannot have more than 256 MiB each of vertices, indices and uniforms");
        }
        int start = size;
        size += (int) length;
        if (size > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.min(MAX_BYTES, Math.max(size, 2 * bytes.length)));
        }
        return start;
    }

    void add(byte[] source) {
        int at = extend(source.length);
        System.arraycopy(source, 0, bytes, at, source.length);
    }

    void add(int word) {
        int at = extend(Integer.BYTES);
        putInt(bytes, at, word);
    }

    void add(float[] floats, int from, int count) {
        int at = extend((long) count * Float.BYTES);
        for (int i = 0; i < count; i++) {
            putInt(bytes, at + i * Float.BYTES, Float.floatToRawIntBits(floats[from + i]));
        }
    }

    static void putInt(byte[] bytes, int at, int word) {
        bytes[at] = (byte) word;
        bytes[at + 1] = (byte) (word >> 8);
        bytes[at + 2] = (byte) (word >> 16);
        bytes[at + 3] = (byte) (word >> 24);
    }
}
