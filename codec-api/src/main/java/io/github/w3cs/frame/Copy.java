package io.github.w3cs.frame;

import io.github.w3cs.d3d.TextureFilter;
import java.util.ArrayList;
import java.util.List;

/**
 * Copies a rectangle from one image to another, whatever the device state. Colour is stretched and converted as needed.
 * A pixel of several samples is read as their mean, and written to them all. Depth and stencil are copied sample by
 * sample, between equal rectangles of one format.
 *
 * @param source the image to read
 * @param from the pixels to read, beyond which no filter reaches
 * @param target the image to write, which is another
 * @param to the pixels to write
 * @param filter {@code POINT} or {@code LINEAR}
 */
public record Copy(SurfaceImage source, Rect from, SurfaceImage target, Rect to, TextureFilter filter)
        implements Command {

    /** Checks that the rectangles lie in the images, and that these can be copied. */
    public Copy {
        check(source, from);
        check(target, to);
        if (filter != TextureFilter.POINT && filter != TextureFilter.LINEAR) {
            throw new IllegalArgumentException("a copy cannot have the filter " + filter);
        }
        if (source.equals(target)) {
            throw new IllegalArgumentException(source + " cannot be copied to itself");
        }
        Surface read = source.surface();
        Surface written = target.surface();
        if ((read.format().isDepth() || written.format().isDepth())
                && (read.format() != written.format() || read.samples() != written.samples() || !from.equals(to))) {
            throw new IllegalArgumentException("a copy of depth from " + source + " to " + target
                    + " needs one format, number of samples and rectangle");
        }
    }

    private static void check(SurfaceImage image, Rect part) {
        if (part.isEmpty() || !part.intersect(image.bounds()).equals(part)) {
            throw new IllegalArgumentException(part + " is no part of " + image);
        }
    }

    /** {@return a copy of all of one image to all of another} */
    public static Copy whole(SurfaceImage source, SurfaceImage target, TextureFilter filter) {
        return new Copy(source, source.bounds(), target, target.bounds(), filter);
    }

    /** {@return the copies that make each smaller level of a surface from the one before} */
    public static List<Copy> mips(Surface surface, TextureFilter filter) {
        List<Copy> copies = new ArrayList<>();
        for (int level = 1; level < surface.levels(); level++) {
            for (int face = 0; face < surface.layers().count(level); face++) {
                copies.add(whole(surface.image(face, level - 1), surface.image(face, level), filter));
            }
        }
        return copies;
    }
}
