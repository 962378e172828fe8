package io.github.w3cs.render.software.raster;

import io.github.w3cs.frame.Rect;

/**
 * The order in which an image is stored: tile by tile, within a tile sample by sample, and then quad by quad, so that
 * one sample of a quad is one vector.
 */
public final class Tiles {
    /** A row of a tile is one {@code long} of coverage bits. */
    public static final int WIDTH = Long.SIZE;

    public static final int HEIGHT = 128;

    /** The distance from one sample of a pixel to the next. */
    static final int PIXELS = WIDTH * HEIGHT;

    public final int width;
    public final int height;
    public final int samples;
    public final int across;
    public final int count;

    public Tiles(int width, int height, int samples) {
        this.width = width;
        this.height = height;
        this.samples = samples;
        across = Math.ceilDiv(width, WIDTH);
        count = across * Math.ceilDiv(height, HEIGHT);
    }

    /** Returns the length of an array that holds one number for each sample. */
    public long length() {
        return (long) count * samples * PIXELS;
    }

    int left(int tile) {
        return tile % across * WIDTH;
    }

    int top(int tile) {
        return tile / across * HEIGHT;
    }

    /** Returns the part of an area that lies in a tile, counted from the tile's corner. */
    Rect part(int tile, Rect area) {
        return new Rect(
                Math.max(area.left() - left(tile), 0),
                Math.max(area.top() - top(tile), 0),
                Math.min(area.right() - left(tile), WIDTH),
                Math.min(area.bottom() - top(tile), HEIGHT));
    }

    /** Returns where a pixel's first sample is stored, from its place within a tile. */
    int address(int tile, int x, int y) {
        return tile * samples * PIXELS + (y & ~1) * WIDTH + 2 * ((x & ~1) + (y & 1)) + (x & 1);
    }

    /** Returns the column, within its tile, of the quad at an address. */
    static int column(int address) {
        return address >> 1 & WIDTH - 2;
    }

    /** Returns the row, within its tile, of the quad at an address. */
    static int row(int address) {
        return address >> Integer.numberOfTrailingZeros(WIDTH) & HEIGHT - 2;
    }
}
