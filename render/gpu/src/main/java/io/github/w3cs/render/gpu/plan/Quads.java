package io.github.w3cs.render.gpu.plan;

import io.github.w3cs.render.pipeline.DrawArea;

/** Stages points and lines as pairs of clockwise triangles that cover the pixels that Direct3D lights. */
final class Quads {
    private static final int Z = 2;
    private static final int W = 3;
    /** Lines are cut to this many viewports from the centre, where a float still holds a fraction of a pixel. */
    private static final float GUARD_BAND = 2;
    /** The corners of the two triangles. Bit 0 of a corner is its side along the first axis, and bit 1 the second. */
    private static final int[] CORNERS = {0, 1, 2, 2, 1, 3};
    /** Settles ties between pixels as the top-left rule does, whatever the rounding of the transforms. */
    private static final double NUDGE = 1.0 / 64;

    private final double[] scale;
    private final int floats;
    private final Staging staging;
    private final float[][] corners;
    private final float[][] ends;

    Quads(DrawArea area, int floats, Staging staging) {
        scale = new double[] {area.scaleX(), area.scaleY()};
        this.floats = floats;
        this.staging = staging;
        corners = new float[4][floats];
        ends = new float[2][floats];
    }

    /** Stages a rectangle of this size in pixels, across which the varyings at {@code u} and {@code v} run from 0 to 1. */
    void point(float[] centre, double width, double height, int[] u, int[] v) {
        if (!(centre[W] > 0)) {
            return;
        }
        for (int i = 0; i < corners.length; i++) {
            float[] corner = corners[i];
            System.arraycopy(centre, 0, corner, 0, floats);
            place(corner, 0, pixels(centre, 0) + ((i & 1) - 0.5) * width);
            place(corner, 1, pixels(centre, 1) + ((i >> 1) - 0.5) * height);
            for (int place : u) {
                corner[place] = i & 1;
            }
            for (int place : v) {
                corner[place] = i >> 1;
            }
        }
        stage(false);
    }

    /** Stages a parallelogram that covers one pixel for each step along the line's longer axis. */
    void line(float[] from, float[] to, boolean lastPixel) {
        if (!clip(from, to)) {
            return;
        }
        double[] start = {pixels(ends[0], 0), pixels(ends[0], 1)};
        double[] delta = {pixels(ends[1], 0) - start[0], pixels(ends[1], 1) - start[1]};
        int major = Math.abs(delta[0]) >= Math.abs(delta[1]) ? 0 : 1;
        int minor = 1 - major;
        double length = Math.abs(delta[major]);
        double direction = delta[major] < 0 ? -1 : 1;
        for (int i = 0; i < corners.length; i++) {
            double along = (i & 1) == 0 ? -0.5 : length + (lastPixel ? 0.5 : -0.5);
            double fraction = length > 0 ? along / length : 0;
            interpolate(Math.max(-0.5, Math.min(fraction, 1.5)), corners[i]);
            place(corners[i], major, start[major] + direction * along - NUDGE);
            place(corners[i], minor, start[minor] + fraction * delta[minor] + (i >> 1) - 0.5 - NUDGE);
        }
        stage((major == 1) == (direction > 0));
    }

    /** Leaves in {@link #ends} the part of a line that can be seen, and returns whether there is one. */
    private boolean clip(float[] from, float[] to) {
        double first = 0;
        double last = 1;
        for (int plane = 0; plane < 6; plane++) {
            double a = distance(from, plane);
            double b = distance(to, plane);
            if (!(a >= 0) && !(b >= 0)) {
                return false;
            }
            first = a >= 0 ? first : Math.max(first, a / (a - b));
            last = b >= 0 ? last : Math.min(last, a / (a - b));
        }
        mix(from, to, first, ends[0]);
        mix(from, to, last, ends[1]);
        return first <= last && ends[0][W] > 0 && ends[1][W] > 0;
    }

    private static double distance(float[] vertex, int plane) {
        int axis = plane / 2;
        double limit = axis == Z ? plane % 2 : GUARD_BAND;
        return limit * vertex[W] + (plane % 2 == 0 ? vertex[axis] : -vertex[axis]);
    }

    /** Finds the vertex at a fraction of the line's length on the screen, which may lie a little beyond an end. */
    private void interpolate(double fraction, float[] vertex) {
        double near = (1 - fraction) / ends[0][W];
        double far = fraction / ends[1][W];
        mix(ends[0], ends[1], near + far > 0 ? far / (near + far) : fraction < 0 ? 0 : 1, vertex);
        vertex[Z] = Math.max(0, Math.min(vertex[Z], vertex[W]));
    }

    private void mix(float[] from, float[] to, double weight, float[] result) {
        for (int i = 0; i < floats; i++) {
            result[i] = (float) (from[i] + ((double) to[i] - from[i]) * weight);
        }
    }

    /** {@return how many pixels right of or below the viewport's centre a vertex lands} */
    private double pixels(float[] vertex, int axis) {
        return scale[axis] * vertex[axis] / vertex[W];
    }

    private void place(float[] vertex, int axis, double pixels) {
        vertex[axis] = (float) (pixels * vertex[W] / scale[axis]);
    }

    private void stage(boolean reversed) {
        for (int i = 0; i < CORNERS.length; i++) {
            staging.add(corners[CORNERS[reversed ? CORNERS.length - 1 - i : i]], floats);
        }
    }
}
