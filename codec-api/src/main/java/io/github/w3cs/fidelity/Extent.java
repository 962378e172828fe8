package io.github.w3cs.fidelity;

import io.github.w3cs.frame.Blob;
import java.util.Arrays;

/** The range of three floats over some vertices. A float that is not a number makes the box one too. */
final class Extent {
    static final int AXES = 3;

    final float[] low = new float[AXES];
    final float[] high = new float[AXES];

    Extent(Blob vertices, int stride, int offset) {
        Arrays.fill(low, Float.POSITIVE_INFINITY);
        Arrays.fill(high, Float.NEGATIVE_INFINITY);
        for (int at = offset; at < vertices.size(); at += stride) {
            for (int axis = 0; axis < AXES; axis++) {
                float value = vertices.floatAt(at + Float.BYTES * axis);
                low[axis] = Math.min(low[axis], value);
                high[axis] = Math.max(high[axis], value);
            }
        }
    }

    double centre(int axis) {
        return ((double) low[axis] + high[axis]) / 2;
    }

    /** Half of the box's side. */
    double reach(int axis) {
        return ((double) high[axis] - low[axis]) / 2;
    }
}
