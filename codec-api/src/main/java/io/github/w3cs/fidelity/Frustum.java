package io.github.w3cs.fidelity;

import io.github.w3cs.d3d.FillMode;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.State;

/**
 * The sides of the view, moved out so that a primitive which lies beyond one of them touches no pixel.
 *
 * @param across how far x / w may go each way
 * @param up the same of y / w
 */
record Frustum(double across, double up) {
    /** For the width of lines, the places of samples and rounding. */
    private static final double MARGIN_PIXELS = 2;

    private static final int LEFT = 1;
    private static final int RIGHT = 2;
    private static final int BOTTOM = 4;
    private static final int TOP = 8;
    private static final int BEHIND = 16;

    /** {@code scale} is the projection's pixels for each of the frame's. */
    static Frustum of(Draw draw, Projection projection, double scale) {
        State state = draw.state();
        double margin = MARGIN_PIXELS;
        if (draw.primitive() == PrimitiveType.POINTLIST || state.get(RenderState.FILLMODE) == FillMode.POINT.id()) {
            margin += Math.abs(state.getFloat(RenderState.POINTSIZE_MAX)) / 2;
        }
        margin *= Math.max(scale, 1);
        return new Frustum(1 + margin / projection.halfWidth, 1 + margin / projection.halfHeight);
    }

    /** A bit for each side that a point of clip space is beyond. What is not a number is beyond none. */
    int sidesPassed(double x, double y, double w) {
        return (x < -across * w ? LEFT : 0)
                | (x > across * w ? RIGHT : 0)
                | (y < -up * w ? BOTTOM : 0)
                | (y > up * w ? TOP : 0)
                | (w < 0 ? BEHIND : 0);
    }
}
