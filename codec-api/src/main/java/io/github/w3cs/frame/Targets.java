package io.github.w3cs.frame;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Draw} or {@link Clear} writes to. The images differ, and have one size and number of samples.
 *
 * @param colors where the colour outputs go, from the first
 * @param depth the depth and stencil, or null to run without either test
 */
public record Targets(List<SurfaceImage> colors, @Nullable SurfaceImage depth) {
    /** The most colour targets. */
    public static final int MAX_COLORS = 4;

    /** Checks that the images go together, and copies the list. */
    public Targets {
        colors = List.copyOf(colors);
        if (colors.isEmpty() || colors.size() > MAX_COLORS) {
            throw new IllegalArgumentException("there cannot be " + colors.size() + " colour targets");
        }
        for (int i = 0; i < colors.size(); i++) {
            check(colors.get(i), false, colors.get(0));
            if (colors.indexOf(colors.get(i)) != i) {
                throw new IllegalArgumentException(colors.get(i) + " is a target twice");
            }
        }
        if (depth != null) {
            check(depth, true, colors.get(0));
        }
    }

    private static void check(SurfaceImage image, boolean isDepth, SurfaceImage first) {
        if (image.surface().format().isDepth() != isDepth) {
            throw new IllegalArgumentException(image + " cannot be a " + (isDepth ? "depth" : "colour") + " target");
        }
        if (!image.bounds().equals(first.bounds())
                || image.surface().samples() != first.surface().samples()) {
            throw new IllegalArgumentException("the targets " + first + " and " + image + " differ in size or samples");
        }
    }

    /** {@return the first images of a colour surface and of a depth surface, if there is one} */
    public static Targets of(Surface color, @Nullable Surface depth) {
        return new Targets(List.of(color.image()), depth == null ? null : depth.image());
    }

    /** {@return the back buffer and its depth in a frame of this size} */
    public static Targets back(int width, int height) {
        return of(Surface.backBuffer(width, height), Surface.backDepth(width, height));
    }

    /** {@return the width of each image} */
    public int width() {
        return colors.get(0).width();
    }

    /** {@return the height of each image} */
    public int height() {
        return colors.get(0).height();
    }

    /** {@return the samples in a pixel of each image} */
    public int samples() {
        return colors.get(0).surface().samples();
    }

    /** {@return whether they are just the back buffer and its depth} */
    public boolean isBack() {
        return equals(back(width(), height()));
    }

    /** {@return the colour images, and then the depth if there is one} */
    public List<SurfaceImage> images() {
        List<SurfaceImage> images = new ArrayList<>(colors);
        if (depth != null) {
            images.add(depth);
        }
        return images;
    }
}
