package io.github.w3cs.render;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Pixels in rows from the top, each an ARGB word. A caller may reuse one picture for every frame. */
public final class Picture {
    private final int width;
    private final int height;
    private final int[] pixels;

    /** Makes a picture of transparent black. */
    public Picture(int width, int height) {
        if (width < 1 || height < 1 || (long) width * height > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("a picture cannot be " + width + "x" + height + " pixels");
        }
        this.width = width;
        this.height = height;
        pixels = new int[width * height];
    }

    /** {@return the number of columns} */
    public int width() {
        return width;
    }

    /** {@return the number of rows} */
    public int height() {
        return height;
    }

    /** {@return the pixels themselves, not a copy} */
    public int[] pixels() {
        return pixels;
    }

    /** {@return one pixel as ARGB} */
    public int argb(int x, int y) {
        if (x < 0 || x >= width || y < 0 || y >= height) {
            throw new IndexOutOfBoundsException("(" + x + ", " + y + ") is outside " + width + "x" + height);
        }
        return pixels[y * width + x];
    }

    /** Throws unless the picture has this size. */
    public void requireSize(int columns, int rows) {
        if (width != columns || height != rows) {
            throw new IllegalArgumentException(
                    "the picture is " + width + "x" + height + " pixels, not " + columns + "x" + rows);
        }
    }

    /** Writes a PNG file of the picture as a screen shows it, which is without alpha. */
    public void writePng(Path file) throws IOException {
        Files.write(file, toPng(false));
    }

    /** {@return the bytes of a PNG file, with the alpha channel or without} */
    public byte[] toPng(boolean withAlpha) {
        return Png.encode(width, height, pixels, withAlpha);
    }
}
