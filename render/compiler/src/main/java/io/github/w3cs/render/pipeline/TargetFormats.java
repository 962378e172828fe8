package io.github.w3cs.render.pipeline;

import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Targets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a pipeline knows of its targets.
 *
 * @param colors the format of each colour target
 * @param depth the format of depth and stencil, or null without them
 * @param samples the samples in a pixel
 */
public record TargetFormats(
        List<SurfaceFormat> colors, @Nullable SurfaceFormat depth, int samples) {
    private static final TargetFormats BACK = of(Targets.back(1, 1));

    /** {@return the formats of some targets, or for null those of the back buffer} */
    public static TargetFormats of(@Nullable Targets targets) {
        if (targets == null) {
            return BACK;
        }
        SurfaceImage depth = targets.depth();
        return new TargetFormats(
                targets.colors().stream().map(image -> image.surface().format()).toList(),
                depth == null ? null : depth.surface().format(),
                targets.samples());
    }

    /** {@return how a colour target keeps its pixels} */
    public PixelLayout layout(int target) {
        return PixelLayout.of(colors.get(target));
    }
}
