package io.github.w3cs.device.passes;

import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Targets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a device draws into. The colours differ, and have one size and number of samples. */
public final class Attachments {
    /** By index, with null for a gap. */
    final List<@Nullable Plane> colors;

    final SurfaceImage first;
    final Rect bounds;

    private final @Nullable DepthSurface depth;
    private final List<SurfaceImage> images = new ArrayList<>();
    private @Nullable DrawnSurface attachedDepth;
    private @Nullable Targets targets;
    private @Nullable Attachments colorsAlone;

    /** Takes colours by index, of which the first and the last are not null, and a depth surface or none. */
    public Attachments(List<@Nullable Plane> colors, @Nullable DepthSurface depth) {
        this.colors = colors;
        this.depth = depth;
        first = Objects.requireNonNull(colors.getFirst()).image;
        bounds = first.bounds();
        for (Plane color : colors) {
            images.add(color == null ? Painter.scratch(images.size(), first).image() : color.image);
        }
        attach(null);
    }

    /** {@return the pixels that are drawn into} */
    public Rect bounds() {
        return bounds;
    }

    /** {@return the same colours with no depth, for a draw that samples the depth and does not test against it} */
    public Attachments withoutDepth() {
        colorsAlone = colorsAlone == null ? new Attachments(colors, null) : colorsAlone;
        return colorsAlone;
    }

    Attachments withColors(List<@Nullable Plane> others) {
        return new Attachments(others, depth);
    }

    /** Returns the depth for a command. One that needs none leaves it attached where that takes no copy. */
    @Nullable
    DrawnSurface depth(boolean needed) {
        DrawnSurface fitting = depth == null ? null : needed ? depth.fit(first) : depth.ifFits(first);
        if (!Objects.equals(fitting, attachedDepth)) {
            attach(fitting);
        }
        return fitting;
    }

    /** Returns the targets with that depth, or null for the default. */
    @Nullable
    Targets targets() {
        return targets;
    }

    boolean has(DrawnSurface surface) {
        for (Plane color : colors) {
            if (color != null && color.surface.equals(surface)) {
                return true;
            }
        }
        return false;
    }

    /** Without depth the tests are off, so the back buffer can keep its own, and the frame stays plain. */
    private void attach(@Nullable DrawnSurface surface) {
        attachedDepth = surface;
        var all = new Targets(images, surface == null ? null : surface.surface.image());
        boolean backAlone =
                surface == null && images.size() == 1 && first.surface().isBack();
        targets = backAlone || all.isBack() ? null : all;
    }
}
