package io.github.w3cs.render.software.raster;

import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Color;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.render.pipeline.PixelLayout;
import java.util.Arrays;

/** The content of one image of a surface. */
public final class Pixels {
    /** Depth has 24 bits. */
    public static final int MAX_DEPTH = 0xFFFFFF;

    private static final int EVEN_BYTES = 0x00FF00FF;

    public final Tiles tiles;
    public final PixelLayout layout;

    /** ARGB words, depths, or for each channel the bits of floats. */
    public final int[][] planes;

    /** Empty for colour. */
    final byte[] stencil;

    public Pixels(Tiles tiles, PixelLayout layout) {
        this.tiles = tiles;
        this.layout = layout;
        planes = new int[planes(layout)][(int) tiles.length()];
        stencil = new byte[layout.kind() == PixelLayout.Kind.DEPTH ? (int) tiles.length() : 0];
    }

    /** Returns the number of words in a sample. */
    public static int planes(PixelLayout layout) {
        return layout.isBytes() ? 1 : layout.channels();
    }

    /** Returns the bits of the float from 0 to 1 that a stored depth stands for. */
    public static int depthAsFloat(int stored) {
        return Float.floatToRawIntBits((float) (stored / (double) MAX_DEPTH));
    }

    /** Returns the largest whole number that a channel of a fixed-point layout holds. */
    public static int steps(PixelLayout layout, int channel) {
        return layout.kind() == PixelLayout.Kind.SHORT ? 0xFFFF : channel == 3 ? 0x3 : 0x3FF;
    }

    /** Fills the part of an area that lies in a tile, with what a clear has for this kind of image. */
    public void clear(int tile, Rect area, Clear clear) {
        int flags = clear.flags() & (stencil.length > 0 ? Clear.ZBUFFER | Clear.STENCIL : Clear.TARGET);
        int[] words = new int[(flags & ~Clear.STENCIL) == 0 ? 0 : planes.length];
        Arrays.setAll(words, plane -> wordOf(clear, plane));
        eachRun(tile, area, (from, count) -> {
            for (int plane = 0; plane < words.length; plane++) {
                Arrays.fill(planes[plane], from, from + count, words[plane]);
            }
            if ((flags & Clear.STENCIL) != 0) {
                Arrays.fill(stencil, from, from + count, (byte) clear.stencil());
            }
        });
    }

    private int wordOf(Clear clear, int plane) {
        Color color = Color.ofArgb(clear.color());
        return switch (layout.kind()) {
            case BYTE -> clear.color();
            case DEPTH -> (int) Math.rint(Math.clamp(clear.depth(), 0, 1) * (double) MAX_DEPTH);
            default -> stored(new float[] {color.red(), color.green(), color.blue(), color.alpha()}[plane], plane);
        };
    }

    /** Returns the bits of the nearest float that a channel can hold. */
    private int stored(float value, int channel) {
        return Float.floatToRawIntBits(
                switch (layout.kind()) {
                    case HALF -> Float.float16ToFloat(Float.floatToFloat16(value));
                    case TEN_BITS, SHORT -> (float) Math.rint(value * steps(layout, channel)) / steps(layout, channel);
                    default -> value;
                });
    }

    /** Takes the part of an area that lies in a tile from the same place in another image, of as many samples or more. */
    public void copy(int tile, Rect area, Pixels source) {
        int first = tiles.address(tile, 0, 0);
        int sourceTile = tile / tiles.across * source.tiles.across + tile % tiles.across;
        int shift = source.tiles.address(sourceTile, 0, 0) - first;
        eachRun(tile, area, (at, count) -> {
            for (int plane = 0; plane < planes.length; plane++) {
                if (source.tiles.samples == tiles.samples) {
                    System.arraycopy(source.planes[plane], at + shift, planes[plane], at, count);
                } else {
                    resolve(source, plane, at, shift, count);
                }
            }
            if (stencil.length > 0) {
                System.arraycopy(source.stencil, at + shift, stencil, at, count);
            }
        });
    }

    private void resolve(Pixels source, int plane, int first, int shift, int count) {
        int[] from = source.planes[plane];
        int samples = source.tiles.samples;
        for (int at = first; at < first + count; at++) {
            planes[plane][at] = layout.isBytes()
                    ? meanOfBytes(from, at + shift, samples)
                    : stored(meanOfFloats(from, at + shift, samples), plane);
        }
    }

    private static int meanOfBytes(int[] words, int at, int samples) {
        int even = samples / 2 * 0x00010001;
        int odd = even;
        for (int sample = 0; sample < samples; sample++) {
            int argb = words[at + sample * Tiles.PIXELS];
            even += argb & EVEN_BYTES;
            odd += argb >> Byte.SIZE & EVEN_BYTES;
        }
        int bits = Integer.numberOfTrailingZeros(samples);
        return (even >> bits & EVEN_BYTES) | (odd >> bits & EVEN_BYTES) << Byte.SIZE;
    }

    private static float meanOfFloats(int[] words, int at, int samples) {
        double sum = 0;
        for (int sample = 0; sample < samples; sample++) {
            sum += Float.intBitsToFloat(words[at + sample * Tiles.PIXELS]);
        }
        return (float) (sum / samples);
    }

    private interface Run {
        void accept(int address, int count);
    }

    /** Visits every sample of an area that lies in a tile. */
    private void eachRun(int tile, Rect area, Run run) {
        Rect part = tiles.part(tile, area);
        // Pixels past the edge of the image are never seen, so an area that reaches it may take the whole tile.
        if (part.left() == 0
                && part.top() == 0
                && (part.right() == Tiles.WIDTH || area.right() >= tiles.width)
                && (part.bottom() == Tiles.HEIGHT || area.bottom() >= tiles.height)) {
            run.accept(tiles.address(tile, 0, 0), tiles.samples * Tiles.PIXELS);
            return;
        }
        for (int sample = 0; sample < tiles.samples; sample++) {
            for (int y = part.top(); y < part.bottom(); y++) {
                for (int x = part.left(); x < part.right(); x++) {
                    run.accept(tiles.address(tile, x, y) + sample * Tiles.PIXELS, 1);
                }
            }
        }
    }

    /** Copies a tile of one plane to its place among the image's rows. */
    public void read(int tile, int plane, int[] rows) {
        int[] words = planes[plane];
        int columns = Math.min(Tiles.WIDTH, tiles.width - tiles.left(tile));
        for (int y = 0; y < Math.min(Tiles.HEIGHT, tiles.height - tiles.top(tile)); y++) {
            int from = tiles.address(tile, 0, y);
            int to = (tiles.top(tile) + y) * tiles.width + tiles.left(tile);
            for (int x = 0; x < columns - 1; x += 2) {
                rows[to + x] = words[from + 2 * x];
                rows[to + x + 1] = words[from + 2 * x + 1];
            }
            rows[to + columns - 1] = words[tiles.address(tile, columns - 1, y)];
        }
    }

    /** Copies a tile to its place among the image's rows, with the bits of four floats for each pixel. */
    public void readFloats(int tile, int[] rows) {
        Rect part = tiles.part(tile, new Rect(0, 0, tiles.width, tiles.height));
        for (int y = 0; y < part.bottom(); y++) {
            for (int x = 0; x < part.right(); x++) {
                int from = tiles.address(tile, x, y);
                int to = 4 * ((tiles.top(tile) + y) * tiles.width + tiles.left(tile) + x);
                for (int plane = 0; plane < planes.length; plane++) {
                    rows[to + plane] = planes[plane][from];
                }
                if (stencil.length > 0) {
                    rows[to] = depthAsFloat(rows[to]);
                    rows[to + 1] = Float.floatToRawIntBits(stencil[from] & 0xFF);
                }
            }
        }
    }
}
