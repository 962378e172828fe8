package io.github.w3cs.render.pipeline;

import io.github.w3cs.d3d.TexelLayout;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Texture;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Decodes textures to 8-bit ARGB or to floats, and back. DXT2 and DXT4 keep their premultiplied colours, as in Direct3D. */
public final class Texels {
    private static final int OPAQUE = 0xFF000000;
    private static final int BLOCK_EDGE = 4;
    private static final int ALPHA_BYTES = 8;

    private Texels() {}

    /** {@return whether every texel of the format has alpha 1} */
    public static boolean isOpaque(TextureFormat format) {
        return format.layout().isOpaque();
    }

    /** {@return whether 8-bit ARGB cannot hold the format: it is signed, floating or has more bits} */
    public static boolean isWide(TextureFormat format) {
        return format.layout().isWide();
    }

    /** Writes red, green, blue and alpha of each texel in one image of a level of a {@linkplain #isWide wide} texture. */
    public static void decodeWide(Texture texture, int level, int layer, float[] rgba) {
        TexelLayout layout = texture.format().layout();
        byte[] bytes = texture.levels().get(level).backingArray();
        int texels = texture.width(level) * texture.height(level);
        for (int i = 0; i < 4 * texels; i++) {
            rgba[i] = layout.read(bytes, (layer * texels + i / 4) * layout.blockBytes(), i % 4);
        }
    }

    /** Writes a mip level into {@code argb}, with its first texel at {@code offset} and rows {@code pitch} apart. */
    public static void decode(Texture texture, int level, int[] argb, int offset, int pitch) {
        decode(texture, level, 0, argb, offset, pitch);
    }

    /** Does the same for one face of a cube or slice of a volume. */
    public static void decode(Texture texture, int level, int layer, int[] argb, int offset, int pitch) {
        TextureFormat format = texture.format();
        Blob bytes = texture.levels().get(level);
        int width = texture.width(level);
        int height = texture.height(level);
        int start = layer * (int) format.imageBytes(width, height);
        if (format.blockEdge() == 1) {
            for (int y = 0; y < height; y++) {
                decodeRow(format, bytes, start + y * format.rowBytes(width), width, argb, offset + y * pitch);
            }
            return;
        }
        int[] block = new int[BLOCK_EDGE * BLOCK_EDGE];
        int[] palette = new int[ALPHA_BYTES];
        for (int y = 0, at = start; y < height; y += BLOCK_EDGE) {
            for (int x = 0; x < width; x += BLOCK_EDGE, at += format.blockBytes()) {
                decodeBlock(format, bytes, at, palette, block);
                for (int row = 0; row < Math.min(BLOCK_EDGE, height - y); row++) {
                    int to = offset + (y + row) * pitch + x;
                    System.arraycopy(block, row * BLOCK_EDGE, argb, to, Math.min(BLOCK_EDGE, width - x));
                }
            }
        }
    }

    /**
     * Packs pixels into a format that can be drawn to.
     *
     * @param words ARGB, or for a {@linkplain #isWide wide} format the bits of red, green, blue and alpha as floats
     * @param bytes zeros, which take the texels from {@code offset}
     */
    public static void encode(TextureFormat format, int[] words, byte[] bytes, int offset) {
        if (isArgb(format)) {
            ByteBuffer.wrap(bytes, offset, words.length * Integer.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asIntBuffer()
                    .put(words);
            return;
        }
        TexelLayout layout = format.layout();
        for (int i = 0; i < words.length; i++) {
            if (layout.isWide()) {
                layout.write(bytes, offset + i / 4 * layout.blockBytes(), i % 4, Float.intBitsToFloat(words[i]));
            } else {
                layout.writeArgb(bytes, offset + i * layout.blockBytes(), words[i]);
            }
        }
    }

    /** Whether a texel is an ARGB word already. */
    private static boolean isArgb(TextureFormat format) {
        return format == TextureFormat.A8R8G8B8 || format == TextureFormat.X8R8G8B8;
    }

    private static void decodeRow(TextureFormat format, Blob blob, int from, int width, int[] argb, int to) {
        TexelLayout layout = format.layout();
        if (isArgb(format)) {
            int forced = layout.isOpaque() ? OPAQUE : 0;
            for (int x = 0; x < width; x++) {
                argb[to + x] = blob.intAt(from + Integer.BYTES * x) | forced;
            }
            return;
        }
        for (int x = 0; x < width; x++) {
            argb[to + x] = layout.readArgb(blob.backingArray(), from + x * layout.blockBytes());
        }
    }

    /** Block compression defines its endpoints by repeating their top bits, unlike the format R5G6B5, which rounds. */
    private static int endpoint(int color) {
        int top = (color & 0xF800) << 8 | (color & 0x7E0) << 5 | (color & 0x1F) << 3;
        return OPAQUE | top | (top >> 5 & 0x070007) | (top >> 6 & 0x000300);
    }

    private static void decodeBlock(TextureFormat format, Blob bytes, int at, int[] palette, int[] block) {
        if (format == TextureFormat.DXT1) {
            decodeColors(bytes, at, true, palette, block);
            return;
        }
        decodeColors(bytes, at + ALPHA_BYTES, false, palette, block);
        long bits = (bytes.intAt(at) & 0xFFFFFFFFL) | (long) bytes.intAt(at + 4) << 32;
        boolean explicit = format == TextureFormat.DXT2 || format == TextureFormat.DXT3;
        if (!explicit) {
            alphaPalette((int) bits & 0xFF, (int) bits >> 8 & 0xFF, palette);
        }
        for (int i = 0; i < block.length; i++) {
            int alpha = explicit ? ((int) (bits >> (4 * i)) & 0xF) * 0x11 : palette[(int) (bits >> (16 + 3 * i)) & 7];
            block[i] = (block[i] & ~OPAQUE) | alpha << 24;
        }
    }

    private static void decodeColors(Blob bytes, int at, boolean mayBeTransparent, int[] palette, int[] block) {
        int first = bytes.intAt(at) & 0xFFFF;
        int second = bytes.intAt(at) >>> 16;
        palette[0] = endpoint(first);
        palette[1] = endpoint(second);
        boolean threeColors = mayBeTransparent && first <= second;
        palette[2] = mix(palette[0], palette[1], threeColors ? 1 : 2);
        palette[3] = threeColors ? 0 : mix(palette[1], palette[0], 2);
        int indices = bytes.intAt(at + 4);
        for (int i = 0; i < block.length; i++) {
            block[i] = palette[indices >> (2 * i) & 3];
        }
    }

    /** Mixes {@code parts} parts of one opaque colour with one part of another. */
    private static int mix(int major, int minor, int parts) {
        int color = OPAQUE;
        for (int shift = 0; shift < 24; shift += 8) {
            int sum = (major >> shift & 0xFF) * parts + (minor >> shift & 0xFF);
            color |= (sum / (parts + 1)) << shift;
        }
        return color;
    }

    private static void alphaPalette(int first, int second, int[] palette) {
        palette[0] = first;
        palette[1] = second;
        palette[6] = 0;
        palette[7] = 0xFF;
        int steps = first > second ? 7 : 5;
        for (int i = 1; i < steps; i++) {
            palette[1 + i] = (first * (steps - i) + second * i) / steps;
        }
    }
}
