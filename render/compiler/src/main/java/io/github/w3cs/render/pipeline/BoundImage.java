package io.github.w3cs.render.pipeline;

import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.Texture;
import org.jspecify.annotations.Nullable;

/**
 * The texture or surface that a sampler reads.
 *
 * @param format the format of its content
 * @param width the width of level 0
 * @param height the height of level 0
 * @param layers the images in each level
 * @param levels the number of mip levels
 */
public record BoundImage(TextureFormat format, int width, int height, Layers layers, int levels) {
    /** {@return what a sampler reads, or null if nothing is bound} */
    public static @Nullable BoundImage of(State state, int sampler) {
        Surface surface = state.surface(sampler);
        Texture texture = state.texture(sampler);
        return surface != null ? of(surface) : texture != null ? of(texture) : null;
    }

    /** {@return the description of a texture} */
    public static BoundImage of(Texture texture) {
        return new BoundImage(
                texture.format(),
                texture.width(),
                texture.height(),
                texture.layers(),
                texture.levels().size());
    }

    /** {@return the description of a surface} */
    public static BoundImage of(Surface surface) {
        return new BoundImage(
                surface.format().content(), surface.width(), surface.height(), surface.layers(), surface.levels());
    }
}
