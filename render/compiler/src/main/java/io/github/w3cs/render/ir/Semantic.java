package io.github.w3cs.render.ir;

/**
 * The name of a four-component shader input or output, such as {@code TEXCOORD 1}.
 *
 * @param usage what the value is for
 * @param index which one of that usage, from 0
 */
public record Semantic(Usage usage, int index) {
    /** As a vertex output: Direct3D clip space, where z runs from 0 to w. */
    public static final Semantic POSITION = new Semantic(Usage.POSITION, 0);
    /** As a vertex output: component 0 is the side of a point in source pixels. */
    public static final Semantic POINT_SIZE = new Semantic(Usage.PSIZE, 0);
    /** Component 0 is the fog factor; 1 and 2 are clip-space z and w, for fog computed at each pixel. */
    public static final Semantic FOG = new Semantic(Usage.FOG, 0);
    /** A pixel output: component 0 replaces the interpolated depth. */
    public static final Semantic DEPTH = new Semantic(Usage.DEPTH, 0);
    /** A pixel input: components 0 and 1 are the column and row in the target, whole numbers from the top left. */
    public static final Semantic PIXEL = new Semantic(Usage.PIXEL, 0);
    /** A pixel input: component 0 is 1 for clockwise triangles, lines and points, and -1 otherwise. */
    public static final Semantic FACE = new Semantic(Usage.FACE, 0);

    /** Returns a colour. Between the stages 0 is diffuse and 1 specular; as a pixel output it is a render target. */
    public static Semantic color(int index) {
        return new Semantic(Usage.COLOR, index);
    }

    /** Returns a set of texture coordinates. */
    public static Semantic texcoord(int index) {
        return new Semantic(Usage.TEXCOORD, index);
    }

    /** Returns whether the rasterizer supplies this pixel input, in place of the vertex shader. */
    public boolean fromRasterizer() {
        return usage == Usage.PIXEL || usage == Usage.FACE;
    }

    @Override
    public String toString() {
        return usage.name() + index;
    }

    /** The members of {@code D3DDECLUSAGE}, in its order, and then the two that the rasterizer supplies. */
    public enum Usage {
        /** A position. */
        POSITION,
        /** Weights for vertex blending. */
        BLENDWEIGHT,
        /** Matrix numbers for vertex blending. */
        BLENDINDICES,
        /** A normal. */
        NORMAL,
        /** A point size. */
        PSIZE,
        /** Texture coordinates. */
        TEXCOORD,
        /** A tangent. */
        TANGENT,
        /** A binormal. */
        BINORMAL,
        /** A tessellation factor. */
        TESSFACTOR,
        /** A position in pixels, with depth and reciprocal w. */
        POSITIONT,
        /** A colour: red, green, blue, alpha. */
        COLOR,
        /** Fog. */
        FOG,
        /** Depth. */
        DEPTH,
        /** Sampler data. */
        SAMPLE,
        /** See {@link Semantic#PIXEL}. */
        PIXEL,
        /** See {@link Semantic#FACE}. */
        FACE
    }
}
