package io.github.w3cs.fidelity;

import static io.github.w3cs.fidelity.Projection.W;
import static io.github.w3cs.fidelity.Projection.X;
import static io.github.w3cs.fidelity.Projection.Y;
import static io.github.w3cs.fidelity.Projection.Z;

/** Where a box of the model falls in its viewport, which runs from -1 to 1, and at what distances. */
final class Footprint {
    private static final int CORNERS = 1 << Extent.AXES;

    double left = Double.POSITIVE_INFINITY;
    double right = Double.NEGATIVE_INFINITY;
    double bottom = Double.POSITIVE_INFINITY;
    double top = Double.NEGATIVE_INFINITY;

    /** The range of w. */
    double near = Double.POSITIVE_INFINITY;

    double far = Double.NEGATIVE_INFINITY;

    /** The range of depths, of the corners that are before the camera. */
    double shallowest = Double.POSITIVE_INFINITY;

    double deepest = Double.NEGATIVE_INFINITY;

    /** The sides of the view, as {@link Frustum} numbers them, that every corner is beyond, and that any is. */
    private int beyondAll = -1;

    private int beyondAny;

    Footprint(Extent box, Projection projection, Frustum frustum) {
        for (int corner = 0; corner < CORNERS; corner++) {
            double x = (corner & 1 << X) == 0 ? box.low[X] : box.high[X];
            double y = (corner & 1 << Y) == 0 ? box.low[Y] : box.high[Y];
            double z = (corner & 1 << Z) == 0 ? box.low[Z] : box.high[Z];
            add(
                    projection.clip(X, x, y, z),
                    projection.clip(Y, x, y, z),
                    projection.clip(Z, x, y, z),
                    projection.clip(W, x, y, z),
                    frustum);
        }
        boolean before = near > 0;
        left = before ? Math.max(left, -1) : -1;
        right = before ? Math.min(right, 1) : 1;
        bottom = before ? Math.max(bottom, -1) : -1;
        top = before ? Math.min(top, 1) : 1;
    }

    private void add(double x, double y, double z, double w, Frustum frustum) {
        int beyond = frustum.sidesPassed(x, y, w);
        beyondAll &= beyond;
        beyondAny |= beyond;
        near = Math.min(near, w);
        far = Math.max(far, w);
        if (w > 0) {
            double scale = 1 / w;
            left = Math.min(left, x * scale);
            right = Math.max(right, x * scale);
            bottom = Math.min(bottom, y * scale);
            top = Math.max(top, y * scale);
            shallowest = Math.min(shallowest, z * scale);
            deepest = Math.max(deepest, z * scale);
        }
    }

    boolean isOutOfView() {
        return beyondAll != 0;
    }

    boolean isWhollyInView() {
        return beyondAny == 0;
    }

    /** The share of the viewport that it covers. */
    double share() {
        return right > left && top > bottom ? (right - left) * (top - bottom) / 4 : 0;
    }

    /** The most pixels that a point in it, at a w of one, moves when it is off by one on each axis of the model. */
    double gain(Projection projection) {
        return Math.max(
                Math.max(projection.gain(left, bottom), projection.gain(left, top)),
                Math.max(projection.gain(right, bottom), projection.gain(right, top)));
    }
}
