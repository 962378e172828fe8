package io.github.w3cs.device.engine;

import io.github.w3cs.device.core.Format;
import io.github.w3cs.frame.Rect;

/**
 * Where an image of video keeps its samples, and their colours: those of ITU-R BT.601, with Y from 16 to 235.
 *
 * @param format the format
 * @param start the first byte
 * @param pitch the bytes from one row of Y to the next
 * @param height the number of rows
 */
record Yuv(Format format, int start, int pitch, int height) {
    private static final int BLACK = 16;
    private static final int GREY = 128;

    /** Returns the rows that an image takes, with those of its planes of colour. */
    static int rows(Format format, int height) {
        return format == Format.YV12 || format == Format.NV12 ? height + Math.ceilDiv(height, 2) : height;
    }

    int argb(byte[] bytes, int x, int y) {
        float luma = 1.164f * ((bytes[luma(x, y)] & 0xFF) - BLACK);
        int u = (bytes[chroma(x, y, false)] & 0xFF) - GREY;
        int v = (bytes[chroma(x, y, true)] & 0xFF) - GREY;
        return 0xFF000000
                | level(luma + 1.596f * v) << 16
                | level(luma - 0.392f * u - 0.813f * v) << 8
                | level(luma + 2.017f * u);
    }

    void fill(byte[] bytes, Rect area, int argb) {
        int red = argb >> 16 & 0xFF;
        int green = argb >> 8 & 0xFF;
        int blue = argb & 0xFF;
        for (int y = area.top(); y < area.bottom(); y++) {
            for (int x = area.left(); x < area.right(); x++) {
                bytes[luma(x, y)] = (byte) level(BLACK + 0.257f * red + 0.504f * green + 0.098f * blue);
                bytes[chroma(x, y, false)] = (byte) level(GREY - 0.148f * red - 0.291f * green + 0.439f * blue);
                bytes[chroma(x, y, true)] = (byte) level(GREY + 0.439f * red - 0.368f * green - 0.071f * blue);
            }
        }
    }

    /** Copies the pixels of a rectangle to a place in another image. */
    void copy(byte[] bytes, Rect from, Yuv target, byte[] targetBytes, int left, int top) {
        for (int y = from.top(), row = top; y < from.bottom(); y++, row++) {
            for (int x = from.left(), column = left; x < from.right(); x++, column++) {
                targetBytes[target.luma(column, row)] = bytes[luma(x, y)];
                targetBytes[target.chroma(column, row, false)] = bytes[chroma(x, y, false)];
                targetBytes[target.chroma(column, row, true)] = bytes[chroma(x, y, true)];
            }
        }
    }

    private int luma(int x, int y) {
        return start + y * pitch + x * format.blockBytes() + (format == Format.UYVY ? 1 : 0);
    }

    private int chroma(int x, int y, boolean isV) {
        int planes = start + height * pitch;
        return switch (format) {
            case YV12 -> planes + ((isV ? 0 : Math.ceilDiv(height, 2)) + y / 2) * (pitch / 2) + x / 2;
            case NV12 -> planes + y / 2 * pitch + x / 2 * 2 + (isV ? 1 : 0);
            default -> start + y * pitch + x / 2 * 4 + (isV ? 2 : 0) + (format == Format.YUY2 ? 1 : 0);
        };
    }

    private static int level(float value) {
        return Math.clamp(Math.round(value), 0, 0xFF);
    }
}
