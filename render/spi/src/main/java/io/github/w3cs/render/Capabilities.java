package io.github.w3cs.render;

import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.RenderException.Reason;
import java.util.Set;

/**
 * What a renderer can draw. It refuses the rest with a {@link RenderException}.
 *
 * @param features the optional features that it has
 * @param textureFormats the formats that it samples
 * @param maxTextureSize the longest side of a texture
 * @param maxTargetSize the longest side of a target
 * @param surfaces the surfaces that it has, whose sides are limited as those of textures
 */
public record Capabilities(
        Set<Feature> features,
        Set<TextureFormat> textureFormats,
        int maxTextureSize,
        int maxTargetSize,
        SurfaceSupport surfaces) {
    /** Copies the sets. */
    public Capabilities {
        features = Set.copyOf(features);
        textureFormats = Set.copyOf(textureFormats);
    }

    /** Describes a renderer without surfaces. */
    public Capabilities(
            Set<Feature> features, Set<TextureFormat> textureFormats, int maxTextureSize, int maxTargetSize) {
        this(features, textureFormats, maxTextureSize, maxTargetSize, SurfaceSupport.NONE);
    }

    /** {@return whether the renderer has a feature} */
    public boolean has(Feature feature) {
        return features.contains(feature);
    }

    /** Throws unless the renderer has a feature. */
    public void require(Feature feature) {
        if (!has(feature)) {
            throw RenderException.lacking(feature);
        }
    }

    /** Throws unless the renderer can sample a texture. */
    public void require(Texture texture) {
        if (!textureFormats.contains(texture.format())) {
            throw new RenderException(
                    Reason.UNSUPPORTED,
                    "this renderer cannot sample " + texture.format().d3dName());
        }
        requireSize("texture", texture.width(), texture.height(), maxTextureSize);
        if (texture.layers().shape() != Layers.Shape.FLAT) {
            require(Feature.LAYERED_TEXTURES);
        }
    }

    /** Throws unless the renderer can have a surface. */
    public void require(Surface surface) {
        require(Feature.SURFACES);
        if (!surfaces.has(surface)) {
            throw new RenderException(Reason.UNSUPPORTED, "this renderer cannot have " + surface);
        }
        requireSize("surface", surface.width(), surface.height(), surface.isBack() ? maxTargetSize : maxTextureSize);
    }

    /** Throws unless the renderer can have a target of this size. */
    public void requireTarget(int width, int height) {
        requireSize("target", width, height, maxTargetSize);
    }

    private static void requireSize(String what, int width, int height, int limit) {
        if (width < 1 || height < 1 || width > limit || height > limit) {
            throw new RenderException(
                    Reason.LIMIT,
                    "a " + what + " cannot be " + width + "x" + height + ": this renderer takes sides of 1 to "
                            + limit);
        }
    }
}
