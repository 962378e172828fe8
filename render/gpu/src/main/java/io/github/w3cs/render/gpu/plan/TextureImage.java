package io.github.w3cs.render.gpu.plan;

import io.github.w3cs.d3d.Binary16;
import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.RenderException.Reason;
import io.github.w3cs.render.ir.Instruction.Shape;
import io.github.w3cs.render.pipeline.PixelLayout;
import io.github.w3cs.render.pipeline.Texels;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A texture in a form that a device takes.
 *
 * @param storage how texels are stored
 * @param shape the kind of texture
 * @param width the width of level 0
 * @param height the height of level 0
 * @param depth the slices in level 0 of a volume, and otherwise 1
 * @param levels the mip levels, largest first, each with its faces or slices one after another in unpadded rows
 */
public record TextureImage(Storage storage, Shape shape, int width, int height, int depth, List<Blob> levels) {
    private static final int FACES = 6;
    private static final int CHANNELS = 4;
    private static final int MAX_LEVEL_BYTES = 256 << 20;
    /** How texels are stored. */
    public enum Storage {
        /** The bytes red, green, blue and alpha. */
        RGBA8,
        /** The same, with colours that are decoded from sRGB. */
        SRGBA8,
        /** Red, green, blue and alpha as floats. */
        RGBA32F,
        /** Red and green as floats. */
        RG32F,
        /** Red as a float. */
        R32F,
        /** Red, green, blue and alpha as binary16. */
        RGBA16F,
        /** Red and green as binary16. */
        RG16F,
        /** Red as binary16. */
        R16F,
        /** 10 bits each of red, green and blue, and 2 of alpha. */
        RGB10A2,
        /** At least 24 bits of depth, and 8 of stencil. */
        DEPTH_STENCIL,
        /** DXT1 blocks. */
        BC1,
        /** DXT2 or DXT3 blocks. */
        BC2,
        /** DXT4 or DXT5 blocks. */
        BC3;

        /** {@return how a surface is stored} Neither API draws to 16-bit fixed point, so that is kept as floats. */
        public static Storage of(SurfaceFormat format) {
            PixelLayout layout = PixelLayout.of(format);
            int channels = layout.channels();
            return switch (layout.kind()) {
                case BYTE -> RGBA8;
                case TEN_BITS -> RGB10A2;
                case HALF -> channels == 1 ? R16F : channels == 2 ? RG16F : RGBA16F;
                case SHORT, FLOAT -> channels == 1 ? R32F : channels == 2 ? RG32F : RGBA32F;
                case DEPTH -> DEPTH_STENCIL;
            };
        }

        /** {@return whether texels are stored in blocks of 4 by 4} */
        public boolean isCompressed() {
            return this == BC1 || this == BC2 || this == BC3;
        }
    }

    /** {@return the width of a level} */
    public int width(int level) {
        return Texture.shrink(width, level);
    }

    /** {@return the height of a level} */
    public int height(int level) {
        return Texture.shrink(height, level);
    }

    /** {@return the number of faces or slices in a level} */
    public int layers(int level) {
        return shape == Shape.CUBE ? FACES : Texture.shrink(depth, level);
    }

    /** {@return a texture's own blocks if the device takes them, and else its decoded texels} */
    static TextureImage of(Texture texture, boolean srgb, boolean halves, GpuDevice.Traits device) {
        Shape shape = switch (texture.layers().shape()) {
            case FLAT -> Shape.FLAT;
            case CUBE -> Shape.CUBE;
            case VOLUME -> Shape.VOLUME;
        };
        if (shape == Shape.VOLUME && texture.longestSide() > device.maxVolumeSize()) {
            throw new RenderException(
                    Reason.LIMIT,
                    "a volume texture cannot have a side of " + texture.longestSide() + ": this renderer takes up to "
                            + device.maxVolumeSize());
        }
        boolean takesBlocks = device.has(GpuDevice.Ability.DXT) && shape != Shape.VOLUME && hasWholeBlocks(texture);
        Storage storage = Texels.isWide(texture.format())
                ? (halves ? Storage.RGBA16F : Storage.RGBA32F)
                : srgb ? Storage.SRGBA8 : takesBlocks ? storage(texture.format()) : Storage.RGBA8;
        List<Blob> levels = storage.isCompressed()
                ? texture.levels()
                : IntStream.range(0, texture.levels().size())
                        .mapToObj(level -> halves ? narrow(decode(texture, level)) : decode(texture, level))
                        .toList();
        return new TextureImage(
                storage,
                shape,
                texture.width(),
                texture.height(),
                texture.layers().depth(),
                levels);
    }

    /** {@return the size of all levels together} */
    long bytes() {
        return levels.stream().mapToLong(Blob::size).sum();
    }

    private static Storage storage(TextureFormat format) {
        return switch (format) {
            case DXT1 -> Storage.BC1;
            case DXT2, DXT3 -> Storage.BC2;
            case DXT4, DXT5 -> Storage.BC3;
            default -> Storage.RGBA8;
        };
    }

    /** WebGL and WebGPU want whole blocks at level 0, and WebGL below it too, but for sides of 1 and 2. */
    private static boolean hasWholeBlocks(Texture texture) {
        int edge = texture.format().blockEdge();
        for (int level = 0; level < texture.levels().size(); level++) {
            for (int side : new int[] {texture.width(level), texture.height(level)}) {
                if (side % edge != 0 && (level == 0 || side > 2)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static Blob decode(Texture texture, int level) {
        boolean wide = Texels.isWide(texture.format());
        long words = (long) texture.width(level) * texture.height(level) * (wide ? CHANNELS : 1);
        int layers = texture.layers().count(level);
        if (words * layers * Integer.BYTES > MAX_LEVEL_BYTES) {
            throw new RenderException(Reason.LIMIT, "a level of a texture cannot decode to more than 256 MiB");
        }
        byte[] rgba = new byte[(int) words * layers * Integer.BYTES];
        int[] argb = new int[wide ? 0 : (int) words];
        float[] floats = new float[wide ? (int) words : 0];
        for (int layer = 0, at = 0; layer < layers; layer++) {
            if (wide) {
                Texels.decodeWide(texture, level, layer, floats);
            } else {
                Texels.decode(texture, level, layer, argb, 0, texture.width(level));
            }
            for (int i = 0; i < words; i++, at += Integer.BYTES) {
                Staging.putInt(rgba, at, wide ? Float.floatToRawIntBits(floats[i]) : swapRedAndBlue(argb[i]));
            }
        }
        return Blob.adopt(rgba);
    }

    private static Blob narrow(Blob floats) {
        byte[] halves = new byte[floats.size() / 2];
        for (int at = 0; at < halves.length; at += Integer.BYTES) {
            int low = Binary16.narrow(floats.intAt(2 * at));
            Staging.putInt(halves, at, low | Binary16.narrow(floats.intAt(2 * at + Float.BYTES)) << Short.SIZE);
        }
        return Blob.adopt(halves);
    }

    static int swapRedAndBlue(int color) {
        return (color & 0xFF00FF00) | (color & 0xFF) << 16 | (color >> 16 & 0xFF);
    }
}
