package io.github.w3cs.fidelity;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import java.util.Arrays;

/** The box round the positions of some vertices. A float that is not a number makes the box one too. */
final class Extent {
    static final int AXES = 3;

    final float[] low = new float[AXES];
    final float[] high = new float[AXES];

    Extent(Blob vertices, int stride) {
        Arrays.fill(low, Float.POSITIVE_INFINITY);
        Arrays.fill(high, Float.NEGATIVE_INFINITY);
        for (int at = 0; at < vertices.size(); at += stride) {
            for (int axis = 0; axis < AXES; axis++) {
                float value = vertices.floatAt(at + Float.BYTES * axis);
                low[axis] = Math.min(low[axis], value);
                high[axis] = Math.max(high[axis], value);
            }
        }
    }

    /** The boxes of a draw's triangles, end to end: the low and the high end of each axis. */
    static float[] ofTriangles(Draw draw) {
        float[] boxes = new float[2 * AXES * draw.primitiveCount()];
        Blob vertices = draw.vertices();
        int stride = draw.layout().stride();
        for (int triangle = 0, at = 0; at < boxes.length; triangle++) {
            int a = stride * Primitives.vertex(draw, triangle, 0);
            int b = stride * Primitives.vertex(draw, triangle, 1);
            int c = stride * Primitives.vertex(draw, triangle, 2);
            for (int offset = 0; offset < Float.BYTES * AXES; offset += Float.BYTES) {
                float first = vertices.floatAt(a + offset);
                float second = vertices.floatAt(b + offset);
                float third = vertices.floatAt(c + offset);
                boxes[at++] = Math.min(first, Math.min(second, third));
                boxes[at++] = Math.max(first, Math.max(second, third));
            }
        }
        return boxes;
    }

    /** Whether a point is within reach of one of {@link #ofTriangles}. */
    static boolean holds(float[] boxes, int triangle, double[] point, double reach) {
        for (int axis = 0, at = 2 * AXES * triangle; axis < AXES; axis++, at += 2) {
            if (point[axis] < boxes[at] - reach || point[axis] > boxes[at + 1] + reach) {
                return false;
            }
        }
        return true;
    }

    boolean holds(double[] point, double reach) {
        for (int axis = 0; axis < AXES; axis++) {
            if (!(point[axis] >= low[axis] - reach && point[axis] <= high[axis] + reach)) {
                return false;
            }
        }
        return true;
    }

    /** Whether the centre of another box is in this one, or outside by less than half of its longest side. */
    boolean isNear(Extent other) {
        double[] centre = {other.centre(0), other.centre(1), other.centre(2)};
        return holds(centre, 0.99 * Math.max(reach(0), Math.max(reach(1), reach(2))));
    }

    double centre(int axis) {
        return ((double) low[axis] + high[axis]) / 2;
    }

    /** Half of the box's side. */
    double reach(int axis) {
        return ((double) high[axis] - low[axis]) / 2;
    }
}
