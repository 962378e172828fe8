package io.github.w3cs.fidelity;

import static io.github.w3cs.fidelity.Projection.W;
import static io.github.w3cs.fidelity.Projection.X;
import static io.github.w3cs.fidelity.Projection.Y;
import static io.github.w3cs.fidelity.Projection.Z;

import io.github.w3cs.frame.Draw;
import java.util.Arrays;

/** Probes whether one draw lies on another or meets it at a seam. It works in the model of the other. */
final class Touch {
    private static final int PROBES = 8;

    /** Fewer probes than this, on small triangles, may be parts of a figure that happen to graze. */
    private static final int CONVINCING_PROBES = 3;

    /** The share of the viewport over which a fight for depth would show. */
    private static final double NOTICEABLE = 1e-4;

    /** The square of the cosine of the largest angle between triangles that count as parallel. */
    private static final double PARALLEL = 0.99;

    /** Two surfaces can close this many times the error of either. */
    private static final double CLOSING = 4;

    /** Vertices meet if they are nearer than this many pixels. */
    private static final double MEETING_PIXELS = 1 / 128.0;

    private final double[][] probe = new double[Primitives.TRIANGLE][Extent.AXES];
    private final double[][] corners = new double[Primitives.TRIANGLE][Extent.AXES];
    private final double[] point = new double[Extent.AXES];
    private final double[] normal = new double[Extent.AXES];
    private final double[] facing = new double[Extent.AXES];
    private final double[] edgeNormal = new double[Extent.AXES];

    /** The triangles and vertices that have been tried. */
    long work;

    /** Whether two or more of the outermost vertices of one draw are vertices of the other. */
    boolean meets(Sighting one, Sighting other) {
        Projection into = one.projection.into(other.projection);
        double[] first = null;
        for (int vertex : one.geometry.outermost()) {
            carry(Primitives.position(one.draw, vertex, point), into);
            double reach = MEETING_PIXELS * other.projection.clip(W, point) / other.gain();
            if (other.geometry.extent().holds(point, reach)
                    && !Arrays.equals(point, first)
                    && hasVertexAt(other.draw, reach)) {
                if (first != null) {
                    return true;
                }
                first = point.clone();
            }
        }
        return false;
    }

    private boolean hasVertexAt(Draw draw, double reach) {
        work += draw.vertexCount();
        int stride = draw.layout().stride();
        for (int at = 0; at < draw.vertices().size(); at += stride) {
            if (Math.abs(draw.vertices().floatAt(at) - point[X]) <= reach
                    && Math.abs(draw.vertices().floatAt(at + Float.BYTES * Y) - point[Y]) <= reach
                    && Math.abs(draw.vertices().floatAt(at + Float.BYTES * Z) - point[Z]) <= reach) {
                return true;
            }
        }
        return false;
    }

    /** Whether enough of one draw's triangles lie so close on the other's that a move of so many pixels could show. */
    boolean liesOn(Sighting one, Sighting other, double pixels) {
        Projection into = one.projection.into(other.projection);
        int probes = Math.min(PROBES, one.draw.primitiveCount());
        // The encoder keeps a second pass in step, but for a mesh with vertices of its own that costs more than it
        // saves.
        boolean mayRepeat =
                one.geometry == other.geometry || one.draw.indices() == null || other.draw.indices() == null;
        int hits = 0;
        double covered = 0;
        for (int sample = 0; sample < probes; sample++) {
            int triangle = Primitives.sample(one.draw, sample, probes);
            Arrays.fill(point, 0);
            for (int corner = 0; corner < Primitives.TRIANGLE; corner++) {
                Primitives.position(one.draw, Primitives.vertex(one.draw, triangle, corner), probe[corner]);
                if (one.place != other.place) {
                    carry(probe[corner], into);
                }
                for (int axis = 0; axis < Extent.AXES; axis++) {
                    point[axis] += probe[corner][axis] / Primitives.TRIANGLE;
                }
            }
            double reach = CLOSING * pixels * other.projection.clip(W, point) / other.gain();
            if (other.geometry.extent().holds(point, reach) && isOnSurface(other, reach, mayRepeat)) {
                double share = share(other.projection);
                covered += share * one.draw.primitiveCount() / probes;
                if (!(share < NOTICEABLE) || (++hits >= CONVINCING_PROBES && covered >= NOTICEABLE)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The probe's share of the viewport; not a number if it passes the camera. */
    private double share(Projection projection) {
        for (int corner = 0; corner < Primitives.TRIANGLE; corner++) {
            double w = projection.clip(W, probe[corner]);
            corners[corner][X] = w > 0 ? projection.clip(X, probe[corner]) / w : Double.NaN;
            corners[corner][Y] = projection.clip(Y, probe[corner]) / w;
            corners[corner][Z] = 0;
        }
        return Math.abs(cross(corners[0], corners[1], corners[2], normal)[Z]) / 8;
    }

    private boolean isOnSurface(Sighting other, double reach, boolean mayRepeat) {
        Draw draw = other.draw;
        cross(probe[0], probe[1], probe[2], facing);
        float[] spans = other.geometry.spans(draw);
        work += draw.primitiveCount();
        for (int triangle = 0; triangle < draw.primitiveCount(); triangle++) {
            if (Extent.holds(spans, triangle, point, reach)) {
                for (int corner = 0; corner < Primitives.TRIANGLE; corner++) {
                    Primitives.position(draw, Primitives.vertex(draw, triangle, corner), corners[corner]);
                }
                if (!(mayRepeat && isProbeItself()) && isOnTriangle(reach)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean isProbeItself() {
        for (double[] corner : corners) {
            if (!Arrays.equals(corner, probe[0])
                    && !Arrays.equals(corner, probe[1])
                    && !Arrays.equals(corner, probe[2])) {
                return false;
            }
        }
        return true;
    }

    private boolean isOnTriangle(double reach) {
        double square = dot(cross(corners[0], corners[1], corners[2], normal), normal);
        double along = dot(normal, facing);
        double height = dot(normal, point) - dot(normal, corners[0]);
        boolean on =
                along * along > PARALLEL * square * dot(facing, facing) && height * height <= reach * reach * square;
        for (int edge = 0; edge < Primitives.TRIANGLE && on; edge++) {
            on = dot(cross(corners[edge], corners[(edge + 1) % Primitives.TRIANGLE], point, edgeNormal), normal)
                    >= -1e-6 * square;
        }
        return on;
    }

    private static void carry(double[] position, Projection into) {
        double w = into.clip(W, position);
        double x = into.clip(X, position) / w;
        double y = into.clip(Y, position) / w;
        position[Z] = into.clip(Z, position) / w;
        position[X] = x;
        position[Y] = y;
    }

    /** Writes the normal of a triangle, whose length is twice its area, and returns it. */
    private static double[] cross(double[] a, double[] b, double[] c, double[] result) {
        for (int axis = 0; axis < Extent.AXES; axis++) {
            int i = (axis + 1) % Extent.AXES;
            int j = (axis + 2) % Extent.AXES;
            result[axis] = (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]);
        }
        return result;
    }

    private static double dot(double[] a, double[] b) {
        return a[X] * b[X] + a[Y] * b[Y] + a[Z] * b[Z];
    }
}
