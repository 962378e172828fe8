package io.github.w3cs.fast.bytes;

/** Little-endian access to arrays, in operations that every Java runtime has. */
public final class Bytes {
    private Bytes() {}

    public static int getShort(byte[] bytes, int at) {
        return (bytes[at] & 0xFF) | (bytes[at + 1] & 0xFF) << 8;
    }

    public static int getInt(byte[] bytes, int at) {
        return (bytes[at] & 0xFF) | (bytes[at + 1] & 0xFF) << 8 | (bytes[at + 2] & 0xFF) << 16 | bytes[at + 3] << 24;
    }

    public static long getLong(byte[] bytes, int at) {
        return unsigned(getInt(bytes, at)) | (long) getInt(bytes, at + Integer.BYTES) << Integer.SIZE;
    }

    public static long unsigned(int word) {
        return word & 0xFFFFFFFFL;
    }

    /** Guesses a byte from those so far to its left and above it. A distance of 0 stands for an edge, beyond which is 0. */
    public static int gradient(byte[] image, int at, int toLeft, int toAbove) {
        int left = toLeft > 0 ? image[at - toLeft] & 0xFF : 0;
        int up = toAbove > 0 ? image[at - toAbove] & 0xFF : 0;
        int corner = toLeft > 0 && toAbove > 0 ? image[at - toAbove - toLeft] & 0xFF : 0;
        return Math.max(Math.min(left, up), Math.min(left + up - corner, Math.max(left, up)));
    }

    public static void putShort(byte[] bytes, int at, int value) {
        bytes[at] = (byte) value;
        bytes[at + 1] = (byte) (value >> 8);
    }

    public static void putInt(byte[] bytes, int at, int value) {
        bytes[at] = (byte) value;
        bytes[at + 1] = (byte) (value >> 8);
        bytes[at + 2] = (byte) (value >> 16);
        bytes[at + 3] = (byte) (value >> 24);
    }
}
