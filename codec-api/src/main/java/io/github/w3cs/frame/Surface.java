package io.github.w3cs.frame;

import io.github.w3cs.d3d.SurfaceFormat;
import java.util.ArrayList;
import java.util.List;

/**
 * Pixels that a frame's commands write and read. A surface has no bytes of its own: it starts every frame as zeros, or
 * at depth 1 and stencil 0, so no frame depends on another. Content from an earlier frame comes in by a {@link Load}.
 *
 * <p>Two surfaces are the same pixels if they are equal in every component.
 *
 * @param id tells surfaces of one description apart; 0 is for the {@linkplain #isBack back buffer and its depth}
 * @param format the format
 * @param width the width of level 0 in pixels
 * @param height the height of level 0 in pixels
 * @param layers flat, or for colour a cube
 * @param levels the number of mip levels; 1 for depth
 * @param samples the samples in a pixel: 1, or for a flat surface of one level 2, 4 or 8
 */
public record Surface(int id, SurfaceFormat format, int width, int height, Layers layers, int levels, int samples) {
    /** The most samples in a pixel. */
    public static final int MAX_SAMPLES = 8;

    /** Checks that the components go together. */
    public Surface {
        boolean oneImage = layers.equals(Layers.FLAT) && levels == 1;
        if (layers.shape() == Layers.Shape.VOLUME
                || !layers.allows(width, height, levels)
                || Math.max(width, height) > Frame.MAX_SIZE
                || (format.isDepth() && !oneImage)) {
            throw new IllegalArgumentException("a " + layers.shape() + " " + format + " surface cannot be " + width
                    + "x" + height + " pixels with " + levels + " levels");
        }
        if (Integer.bitCount(samples) != 1 || samples < 1 || samples > (oneImage ? MAX_SAMPLES : 1)) {
            throw new IllegalArgumentException("surface " + id + " cannot have " + samples + " samples");
        }
        boolean backFormat = format == SurfaceFormat.A8R8G8B8 || format == SurfaceFormat.D24S8;
        if (id == 0 && !(backFormat && oneImage && samples == 1)) {
            throw new IllegalArgumentException("surface 0 is the back buffer: one plain A8R8G8B8 or D24S8 image");
        }
    }

    /** Makes a flat surface of one level and one sample. */
    public Surface(int id, SurfaceFormat format, int width, int height) {
        this(id, format, width, height, Layers.FLAT, 1, 1);
    }

    /** {@return the surface that is the picture of a frame of this size} */
    public static Surface backBuffer(int width, int height) {
        return new Surface(0, SurfaceFormat.A8R8G8B8, width, height);
    }

    /** {@return the depth and stencil that go with the back buffer of a frame of this size} */
    public static Surface backDepth(int width, int height) {
        return new Surface(0, SurfaceFormat.D24S8, width, height);
    }

    /** {@return whether it is the back buffer or its depth} */
    public boolean isBack() {
        return id == 0;
    }

    /** {@return whether a sampler can read it as colour; depth needs a {@link DepthSampling}, and any other a {@link Copy}} */
    public boolean isSampleable() {
        return !isBack() && !format.isDepth() && samples == 1;
    }

    /** {@return level 0 of its first face} */
    public SurfaceImage image() {
        return image(0, 0);
    }

    /** {@return a level of a face} */
    public SurfaceImage image(int face, int level) {
        return new SurfaceImage(this, face, level);
    }

    /** {@return all its images, in the order of a texture's bytes} */
    public List<SurfaceImage> images() {
        List<SurfaceImage> images = new ArrayList<>();
        for (int level = 0; level < levels; level++) {
            for (int face = 0; face < layers.count(level); face++) {
                images.add(image(face, level));
            }
        }
        return images;
    }

    /** {@return the size of all its samples, which is what it counts towards limits} */
    public long bytes() {
        long pixels = 0;
        for (int level = 0; level < levels; level++) {
            pixels += (long) layers.count(level) * Texture.shrink(width, level) * Texture.shrink(height, level);
        }
        return pixels * samples * format.sampleBytes();
    }

    @Override
    public String toString() {
        return (isBack() ? "back" : "surface " + Integer.toUnsignedString(id)) + " " + width + "x" + height + " "
                + format
                + (layers.equals(Layers.CUBE) ? " cube" : "")
                + (levels > 1 ? " of " + levels + " levels" : "")
                + (samples > 1 ? " of " + samples + " samples" : "");
    }
}
