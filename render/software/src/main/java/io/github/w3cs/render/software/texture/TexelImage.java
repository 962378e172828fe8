package io.github.w3cs.render.software.texture;

import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.pipeline.BoundImage;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;

/**
 * A texture or surface as ARGB words, or as a plane of floats for each channel if its format is wide, laid out so that the four texels of any bilinear sample are at {@code i}, {@code i + 1},
 * {@code i + pitch} and {@code i + pitch + 1}.
 *
 * <p>All levels share one pitch: level 0 is on top, and the others stand side by side below it. Each is followed by a
 * copy of its first columns and rows, which is what wrapping finds there. Clamping gives those no weight.
 */
public sealed class TexelImage permits DecodedTexture {
    /** Texel positions have this many fraction bits, as in graphics hardware. */
    static final int FRACTION_BITS = 8;

    static final int ONE = 1 << FRACTION_BITS;

    // A level's record in `floats`: for u and then v, its size, last texel and wrap bias; then the clamp bias.
    static final int SCALE = 0;
    static final int LIMIT = 2;
    static final int WRAP_BIAS = 4;
    static final int CLAMP_BIAS = 6;

    // A level's record in `ints`; the last is for u and then v.
    static final int START = 0;
    static final int FRACTION_MASK = 1;
    static final int POSITION_MASK = 2;

    /** A record holds each field four times, so that a quad loads it as a vector. */
    static final int COPIES = 4;

    /** Each level has a record for point sampling and then one for filtering. */
    static final int RECORD = 8 * COPIES;

    static final int LEVEL_STRIDE = 2 * RECORD;

    /** Rounding can put a wrapped position just past the last texel, where it has a neighbour again. */
    private static final int PADDING = 2;

    private static final int MAX_BYTES = 1 << 29;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    final int width;
    final int height;
    final int levels;
    final int pitch;
    final float[] floats;
    final int[] ints;
    /** The words, as bytes so that one load can fetch two neighbours. */
    byte[] texels = new byte[0];

    /** The faces, or the slices of level 0. Each has the room for all levels. */
    final int layers;

    /** The texels from one face or slice to the next. */
    final int layerLength;

    final int planes;

    /** Lays out an image with this many words in a texel. It takes no memory for them yet. */
    public TexelImage(BoundImage shape, int planes) {
        this.planes = planes;
        width = shape.width();
        height = shape.height();
        levels = shape.levels();
        int smallerLevels = 0;
        for (int level = 1; level < levels; level++) {
            smallerLevels += Texture.shrink(width, level) + PADDING;
        }
        pitch = Math.max(width + PADDING, smallerLevels);
        layerLength = pitch * (height + PADDING + (levels > 1 ? Texture.shrink(height, 1) + PADDING : 0));
        layers = shape.layers().count(0);
        if (decodedBytes() > MAX_BYTES) {
            throw new RenderException(
                    RenderException.Reason.LIMIT,
                    "a " + width + "x" + height + " " + shape.format() + " texture would take more than "
                            + (MAX_BYTES >> 20) + " MiB when decoded");
        }
        // One level more, so that trilinear filtering may look at the next level of the last, with no weight.
        floats = new float[(levels + 1) * LEVEL_STRIDE];
        ints = new int[floats.length];
        for (int level = 0, start = 0; level < levels; level++) {
            describe(level * LEVEL_STRIDE, level, start, false);
            describe(level * LEVEL_STRIDE + RECORD, level, start, true);
            start += level == 0 ? pitch * (height + PADDING) : Texture.shrink(width, level) + PADDING;
        }
    }

    private void describe(int record, int level, int start, boolean filtered) {
        for (int axis = 0; axis < 2; axis++) {
            int size = Texture.shrink(axis == 0 ? width : height, level);
            set(record, SCALE + axis, (float) size * ONE);
            set(record, POSITION_MASK + axis, size * ONE - 1);
            set(record, LIMIT + axis, (size - 1f) * ONE);
            set(record, WRAP_BIAS + axis, filtered ? -0.5f - 0.5f / size : -0.5f);
        }
        set(record, CLAMP_BIAS, filtered ? 0.5f - ONE / 2f : 0.5f);
        set(record, START, start);
        set(record, FRACTION_MASK, filtered ? ONE - 1 : 0);
    }

    private void set(int record, int field, float value) {
        Arrays.fill(floats, record + field * COPIES, record + (field + 1) * COPIES, value);
    }

    private void set(int record, int field, int value) {
        Arrays.fill(ints, record + field * COPIES, record + (field + 1) * COPIES, value);
    }

    boolean hasPowerOfTwoSides() {
        return Integer.bitCount(width) == 1 && Integer.bitCount(height) == 1;
    }

    public long decodedBytes() {
        return (long) layerLength * layers * planes * Integer.BYTES;
    }

    int word(int index) {
        return (int) WORDS.get(texels, index * Integer.BYTES);
    }

    void gather(int plane, int[] index, int[] words, int lanes) {
        byte[] bytes = texels;
        int start = planeStart(plane);
        for (int lane = 0; lane < lanes; lane++) {
            words[lane] = (int) WORDS.get(bytes, (start + index[lane]) * Integer.BYTES);
        }
    }

    int planeStart(int channel) {
        return channel * layerLength * layers;
    }

    /** Sets one plane of a face or slice of a level from unpadded rows. */
    public void store(int level, int layer, int plane, int[] words) {
        store(level, layer, plane, words, 0, height);
    }

    /** Does the same for the rows from {@code top} up to {@code bottom}, and reads no others. */
    public void store(int level, int layer, int plane, int[] words, int top, int bottom) {
        if (texels.length == 0) {
            texels = new byte[(int) decodedBytes()];
        }
        int columns = Texture.shrink(width, level);
        int rows = Texture.shrink(height, level);
        int start = planeStart(plane) + layer * layerLength + ints[level * LEVEL_STRIDE + START];
        IntBuffer out = ByteBuffer.wrap(texels).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
        for (int row = 0; row < rows + PADDING; row++) {
            if (row % rows < top || row % rows >= bottom) {
                continue;
            }
            int from = row % rows * columns;
            out.position(start + row * pitch).put(words, from, columns);
            for (int column = 0; column < PADDING; column++) {
                out.put(words[from + column % columns]);
            }
        }
    }
}
