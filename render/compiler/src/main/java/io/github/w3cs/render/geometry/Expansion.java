package io.github.w3cs.render.geometry;

import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.FillMode;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.render.pipeline.DrawArea;
import io.github.w3cs.render.pipeline.Letterbox;
import java.util.function.Consumer;

/**
 * Turns any primitive into filled polygons that cover the pixels that Direct3D lights, so that a rasterizer needs to
 * know only triangles. Those of points and lines wind clockwise, and those of a triangle's corners or edges as it does.
 */
public final class Expansion {
    private static final int Z = 2;
    private static final int W = 3;
    /** Lines are cut this many pixels outside the picture, where a float still holds a fraction of a pixel. */
    private static final int MARGIN = 64;
    /** Settles ties between pixels as the top-left rule does, whatever the rounding of the transforms. */
    private static final double NUDGE = 1.0 / 64;

    /** Where the caller puts each primitive. */
    public final Polygon primitive = new Polygon();

    private final Polygon ends = new Polygon();
    private final Polygon quad = new Polygon();
    private final Consumer<Polygon> sink;
    private DrawArea area = new DrawArea();
    private Letterbox box = Letterbox.fit(1, 1, 1, 1);

    /** The sink may change the polygons that it is given. */
    public Expansion(Consumer<Polygon> sink) {
        this.sink = sink;
    }

    /** Starts a draw. Points grow with a picture that is enlarged, but lines stay one pixel wide. */
    public void begin(DrawArea drawArea, Letterbox drawBox) {
        area = drawArea;
        box = drawBox;
    }

    /** Hands the polygons of {@link #primitive} to the sink, which still has to clip them and to cull filled triangles. */
    public void expand(ShadedLayout layout) {
        followFirstCorner(layout);
        FillMode fill = layout.raster.fill();
        if (fill == FillMode.SOLID) {
            sink.accept(primitive);
            return;
        }
        int corners = primitive.count;
        double turn = corners == 3 ? counterClockwise() : 0;
        if (turn != 0 && layout.raster.cull() == (turn > 0 ? Cull.CCW : Cull.CW)) {
            return;
        }
        for (int corner = 0; corner < corners; corner++) {
            if (fill == FillMode.POINT) {
                point(layout, corner * layout.stride, turn > 0);
            } else if (corners == 3 || corner == 0) {
                // Each edge of a triangle starts where another ends, so it needs no last pixel.
                line(corner, corners == 2 && layout.raster.lastPixel(), turn > 0);
            }
        }
    }

    /** Gives each corner the flat colours of the first, and moves its wrapped coordinates to within half of the first's. */
    private void followFirstCorner(ShadedLayout layout) {
        float[] v = primitive.corners;
        for (int corner = layout.stride; corner < primitive.count * layout.stride; corner += layout.stride) {
            for (int field : layout.flat) {
                v[corner + field] = v[field];
            }
            for (int field : layout.wrapped) {
                v[corner + field] -= (float) Math.rint(v[corner + field] - v[field]);
            }
        }
    }

    /** Returns the determinant of (x, y, w), whose sign gives the winding even when a corner is behind the eye. */
    private double counterClockwise() {
        float[] v = primitive.corners;
        double determinant = 0;
        for (int i = 0; i < 3; i++) {
            int b = (i + 1) % 3 * primitive.stride;
            int c = (i + 2) % 3 * primitive.stride;
            determinant += v[i * primitive.stride + W] * ((double) v[b] * v[c + 1] - (double) v[b + 1] * v[c]);
        }
        return determinant;
    }

    private void point(ShadedLayout layout, int centre, boolean reversed) {
        float[] v = primitive.corners;
        double size = Math.max(1, box.scaleY()) * (layout.hasPointSize ? v[centre + layout.stride - 1] : 1);
        if (!(v[centre + W] > 0 && size > 0)) {
            return;
        }
        quad.reset(4, layout.stride);
        for (int i = 0; i < 4; i++) {
            int at = corner(i, reversed);
            System.arraycopy(v, centre, quad.corners, at, layout.stride);
            place(at, 0, pixels(primitive, centre, 0) + ((i & 1) - 0.5) * size);
            place(at, 1, pixels(primitive, centre, 1) + ((i >> 1) - 0.5) * size);
            for (int field : layout.spriteU) {
                quad.corners[at + field] = i & 1;
            }
            for (int field : layout.spriteV) {
                quad.corners[at + field] = i >> 1;
            }
        }
        sink.accept(quad);
    }

    /** Makes a parallelogram that covers one pixel for each step along the longer axis, from a corner to the next. */
    private void line(int first, boolean lastPixel, boolean reversed) {
        int end = primitive.stride;
        ends.reset(2, end);
        System.arraycopy(primitive.corners, first * end, ends.corners, 0, end);
        System.arraycopy(primitive.corners, (first + 1) % primitive.count * end, ends.corners, end, end);
        Rect all = box.area();
        ends.clip(area, new Rect(all.left() - MARGIN, all.top() - MARGIN, all.right() + MARGIN, all.bottom() + MARGIN));
        if (ends.count < 2 || !(ends.corners[W] > 0 && ends.corners[end + W] > 0)) {
            return;
        }
        double[] start = {pixels(ends, 0, 0), pixels(ends, 0, 1)};
        double[] delta = {pixels(ends, end, 0) - start[0], pixels(ends, end, 1) - start[1]};
        int major = Math.abs(delta[0]) >= Math.abs(delta[1]) ? 0 : 1;
        int minor = 1 - major;
        double length = Math.abs(delta[major]);
        double direction = delta[major] < 0 ? -1 : 1;
        quad.reset(4, end);
        for (int i = 0; i < 4; i++) {
            int at = corner(i, reversed != ((major == 1) == (direction > 0)));
            double along = (i & 1) == 0 ? -0.5 : length + (lastPixel ? 0.5 : -0.5);
            double fraction = length > 0 ? along / length : 0;
            interpolate(Math.max(-0.5, Math.min(fraction, 1.5)), at);
            place(at, major, start[major] + direction * along - NUDGE);
            place(at, minor, start[minor] + fraction * delta[minor] + (i >> 1) - 0.5 - NUDGE);
        }
        sink.accept(quad);
    }

    /** Returns the offset in the quad of the corner whose bit 0 is its side along one axis, and bit 1 the other. */
    private int corner(int sides, boolean reversed) {
        int clockwise = sides ^ sides >> 1;
        return (reversed ? 3 - clockwise : clockwise) * quad.stride;
    }

    /** Finds the vertex at a fraction of the line's length on the screen, which may lie a little beyond an end. */
    private void interpolate(double fraction, int at) {
        double near = (1 - fraction) / ends.corners[W];
        double far = fraction / ends.corners[ends.stride + W];
        float[] v = quad.corners;
        ends.mix(0, ends.stride, near + far > 0 ? far / (near + far) : fraction < 0 ? 0 : 1, v, at);
        v[at + Z] = Math.max(0, Math.min(v[at + Z], v[at + W]));
    }

    /** Returns how many pixels right of or below the viewport's centre a corner lands. */
    private double pixels(Polygon polygon, int at, int axis) {
        return scale(axis) * polygon.corners[at + axis] / polygon.corners[at + W];
    }

    private void place(int at, int axis, double pixels) {
        quad.corners[at + axis] = (float) (pixels * quad.corners[at + W] / scale(axis));
    }

    private double scale(int axis) {
        return axis == 0 ? area.scaleX() : area.scaleY();
    }
}
