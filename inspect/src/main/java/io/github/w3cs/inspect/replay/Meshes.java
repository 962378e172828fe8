package io.github.w3cs.inspect.replay;

import io.github.w3cs.d3d.DeclUsage;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.render.geometry.Primitives;
import org.jspecify.annotations.Nullable;

/** Takes draws apart into primitives and attributes. */
public final class Meshes {
    private Meshes() {}

    /** {@return the vertex at a corner of a primitive} */
    public static int vertex(Draw draw, int primitive, int corner) {
        return draw.vertexAt(Primitives.element(draw.primitive(), primitive, corner));
    }

    /** {@return the vertices at the corners of all primitives, with strips and fans made into lists} */
    public static int[] corners(Draw draw) {
        int each = draw.primitive().corners();
        int[] corners = new int[each * draw.primitiveCount()];
        for (int i = 0; i < corners.length; i++) {
            corners[i] = vertex(draw, i / each, i % each);
        }
        return corners;
    }

    /** {@return a draw of just one of the primitives} */
    public static Draw only(Draw draw, int primitive) {
        int corners = draw.primitive().corners();
        int stride = draw.layout().stride();
        byte[] vertices = new byte[corners * stride];
        for (int corner = 0; corner < corners; corner++) {
            System.arraycopy(
                    draw.vertices().backingArray(),
                    vertex(draw, primitive, corner) * stride,
                    vertices,
                    corner * stride,
                    stride);
        }
        PrimitiveType list = switch (corners) {
            case 1 -> PrimitiveType.POINTLIST;
            case 2 -> PrimitiveType.LINELIST;
            default -> PrimitiveType.TRIANGLELIST;
        };
        return new Draw(draw.state(), list, draw.layout(), Blob.adopt(vertices));
    }

    /** {@return the first element of a usage, or null} */
    public static @Nullable VertexElement element(Draw draw, DeclUsage usage) {
        return draw.layout().elements().stream()
                .filter(element -> element.usage() == usage && element.index() == 0)
                .findAny()
                .orElse(null);
    }

    /** {@return the element that places a vertex, in a model or on the screen; any will do for a shader, so else the first} */
    public static VertexElement position(Draw draw) {
        VertexElement position = element(draw, DeclUsage.POSITIONT);
        position = position != null ? position : element(draw, DeclUsage.POSITION);
        return position != null ? position : draw.layout().elements().get(0);
    }

    /** {@return the first so many components of an element, for each vertex} */
    public static float[] read(Draw draw, VertexElement element, int components) {
        float[] values = new float[components * draw.vertexCount()];
        for (int i = 0; i < values.length; i++) {
            values[i] = read(draw, i / components, element, i % components);
        }
        return values;
    }

    /** {@return one component of an element of a vertex} */
    public static float read(Draw draw, int vertex, VertexElement element, int component) {
        return element.type()
                .read(draw.vertices().backingArray(), vertex * draw.layout().stride() + element.offset(), component);
    }
}
