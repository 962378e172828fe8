package io.github.w3cs.render.pipeline;

import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Texture;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/** Decodes textures to 8-bit ARGB or to floats, and back. DXT2 and DXT4 keep their premultiplied colours, as in Direct3D. */
public final class Texels {
    private static final int OPAQUE = 0xFF000000;
    private static final int BLOCK_EDGE = 4;
    private static final int ALPHA_BYTES = 8;

    private Texels() {}

    /** {@return whether every texel of the format has alpha 1} */
    public static boolean isOpaque(TextureFormat format) {
        TexelFields fields = TexelFields.of(format);
        return fields != null
                ? !fields.hasAlpha()
                : format == TextureFormat.X8R8G8B8
                        || format == TextureFormat.R5G6B5
                        || format == TextureFormat.X1R5G5B5;
    }

    /** {@return whether 8-bit ARGB cannot hold the format: it is signed, floating or has more bits} */
    public static boolean isWide(TextureFormat format) {
        TexelFields fields = TexelFields.of(format);
        return fields != null && fields.isWide;
    }

    /** Writes red, green, blue and alpha of each texel in one image of a level of a {@linkplain #isWide wide} texture. */
    public static void decodeWide(Texture texture, int level, int layer, float[] rgba) {
        TexelFields fields = Objects.requireNonNull(TexelFields.of(texture.format()));
        byte[] bytes = texture.levels().get(level).backingArray();
        int texels = texture.width(level) * texture.height(level);
        for (int i = 0; i < 4 * texels; i++) {
            rgba[i] = fields.read(
                    bytes, (layer * texels + i / 4) * texture.format().blockBytes(), i % 4);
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
        if (format == TextureFormat.A8R8G8B8 || format == TextureFormat.X8R8G8B8) {
            ByteBuffer.wrap(bytes, offset, words.length * Integer.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asIntBuffer()
                    .put(words);
            return;
        }
        var fields = new TexelFields(format);
        boolean wide = isWide(format);
        for (int texel = 0; texel < words.length / (wide ? 4 : 1); texel++) {
            for (int channel = 0; channel < 4; channel++) {
                float value = wide
                        ? Float.intBitsToFloat(words[4 * texel + channel])
                        : (words[texel] >> (channel == 3 ? 24 : 16 - Byte.SIZE * channel) & 0xFF) / 255f;
                fields.write(bytes, offset + texel * format.blockBytes(), channel, value);
            }
        }
    }

    private static void decodeRow(TextureFormat format, Blob blob, int from, int width, int[] argb, int to) {
        TexelFields fields = TexelFields.of(format);
        if (fields != null) {
            for (int x = 0; x < width; x++) {
                argb[to + x] = fields.argb(blob.backingArray(), from + x * format.blockBytes());
            }
            return;
        }
        int forced = isOpaque(format) ? OPAQUE : 0;
        if (format.blockBytes() == Integer.BYTES) {
            for (int x = 0; x < width; x++) {
                argb[to + x] = blob.intAt(from + 4 * x) | forced;
            }
            return;
        }
        byte[] bytes = blob.backingArray();
        for (int x = 0; x < width; x++) {
            argb[to + x] = widen(format, (bytes[from + 2 * x] & 0xFF) | (bytes[from + 2 * x + 1] & 0xFF) << 8) | forced;
        }
    }

    private static int widen(TextureFormat format, int texel) {
        if (format == TextureFormat.R5G6B5) {
            return widen565(texel);
        }
        if (format == TextureFormat.A4R4G4B4) {
            return ((texel & 0xF000) << 12 | (texel & 0xF00) << 8 | (texel & 0xF0) << 4 | (texel & 0xF)) * 0x11;
        }
        return -(texel >> 15) << 24 | widen5(texel >> 10) << 16 | widen5(texel >> 5) << 8 | widen5(texel);
    }

    private static int widen565(int texel) {
        int green = texel >> 5 & 0x3F;
        return OPAQUE | widen5(texel >> 11) << 16 | (green << 2 | green >> 4) << 8 | widen5(texel);
    }

    private static int widen5(int bits) {
        return (bits & 0x1F) << 3 | (bits & 0x1F) >> 2;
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
        palette[0] = widen565(first);
        palette[1] = widen565(second);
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
