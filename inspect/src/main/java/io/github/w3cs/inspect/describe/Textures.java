package io.github.w3cs.inspect.describe;

import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Texture;

/** Textures in words. */
public final class Textures {
    private Textures() {}

    /** {@return such as {@code texture 12}, by the number that it has in its stream} */
    public static String name(Texture texture) {
        return "texture " + Integer.toUnsignedString(texture.id());
    }

    /** {@return such as {@code 256x256 D3DFMT_DXT1 cube, 9 levels}} */
    public static String shape(Texture texture) {
        Layers layers = texture.layers();
        return texture.width() + "x" + texture.height()
                + (layers.shape() == Layers.Shape.VOLUME ? "x" + layers.depth() : "")
                + " " + texture.format().d3dName() + (layers.equals(Layers.CUBE) ? " cube" : "")
                + (texture.levels().size() > 1 ? ", " + texture.levels().size() + " levels" : "");
    }

    /** {@return the shape and a checksum, which unlike the name are the same in every stream that has the texture} */
    public static String fingerprint(Texture texture) {
        return shape(texture) + ", content " + Commands.hex(texture.levels().hashCode());
    }

    /** {@return such as {@code Sampler 2} or {@code Vertex sampler 0}} */
    public static String samplerName(int sampler) {
        return sampler < State.FIRST_VERTEX_SAMPLER
                ? "Sampler " + sampler
                : "Vertex sampler " + (sampler - State.FIRST_VERTEX_SAMPLER);
    }
}
