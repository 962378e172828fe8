package io.github.w3cs.fidelity;

import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.frame.Draw;

/** Reads the corners of a draw's points, lines and triangles. */
final class Primitives {
    static final int TRIANGLE = 3;
    static final int QUAD_VERTICES = 4;
    static final int QUAD_ELEMENTS = 6;

    private Primitives() {}

    static int vertex(Draw draw, int primitive, int corner) {
        PrimitiveType type = draw.primitive();
        return draw.vertexAt(
                switch (type) {
                    case POINTLIST, LINELIST, TRIANGLELIST -> primitive * type.corners() + corner;
                    case LINESTRIP, TRIANGLESTRIP -> primitive + corner;
                    case TRIANGLEFAN -> corner == 0 ? 0 : primitive + corner;
                });
    }

    /** Reads the position of a vertex into the first three of {@code point}, and returns that. */
    static double[] position(Draw draw, int vertex, double[] point) {
        int at = vertex * draw.layout().stride();
        for (int axis = 0; axis < Extent.AXES; axis++) {
            point[axis] = draw.vertices().floatAt(at + Float.BYTES * axis);
        }
        return point;
    }

    /** One of so many primitives that are spread over all. Its place in its stretch varies, or quads would give one half. */
    static int sample(Draw draw, int sample, int samples) {
        int stretch = draw.primitiveCount() / samples;
        return (int) ((long) sample * draw.primitiveCount() / samples) + Math.floorMod(Hashes.mix(0, sample), stretch);
    }

    /** The vertices in each of the separate pieces that a draw is a list of, such as sprites; 0 if it is no such list. */
    static int pieceVertices(Draw draw) {
        PrimitiveType type = draw.primitive();
        if (type != PrimitiveType.POINTLIST && type != PrimitiveType.LINELIST && type != PrimitiveType.TRIANGLELIST) {
            return 0;
        } else if (draw.indices() == null) {
            return type == PrimitiveType.TRIANGLELIST && draw.vertexCount() % QUAD_ELEMENTS == 0
                    ? QUAD_ELEMENTS
                    : type.corners();
        } else if (type != PrimitiveType.TRIANGLELIST
                || (long) QUAD_VERTICES * draw.elementCount() != (long) QUAD_ELEMENTS * draw.vertexCount()
                || draw.vertexCount() % QUAD_VERTICES != 0) {
            return 0;
        }
        for (int element = 0; element < draw.elementCount(); element++) {
            int first = draw.vertexAt(element % QUAD_ELEMENTS);
            if (first >= QUAD_VERTICES || draw.vertexAt(element) != first + element / QUAD_ELEMENTS * QUAD_VERTICES) {
                return 0;
            }
        }
        return QUAD_VERTICES;
    }
}
