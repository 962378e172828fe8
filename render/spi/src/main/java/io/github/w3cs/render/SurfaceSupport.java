package io.github.w3cs.render;

import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.frame.Surface;
import java.util.Set;

/**
 * The surfaces that a renderer has.
 *
 * @param formats the formats that it draws to
 * @param blendable those of them that it blends into
 * @param multisampled those that can have several samples a pixel
 */
public record SurfaceSupport(
        Set<SurfaceFormat> formats, Set<SurfaceFormat> blendable, Set<SurfaceFormat> multisampled) {
    /** Of a renderer that has only its own target. */
    public static final SurfaceSupport NONE = new SurfaceSupport(Set.of(), Set.of(), Set.of());

    /** Copies the sets. */
    public SurfaceSupport {
        formats = Set.copyOf(formats);
        blendable = Set.copyOf(blendable);
        multisampled = Set.copyOf(multisampled);
    }

    /** {@return whether the renderer has a surface's format with its number of samples} */
    public boolean has(Surface surface) {
        return (surface.samples() == 1 ? formats : multisampled).contains(surface.format());
    }
}
