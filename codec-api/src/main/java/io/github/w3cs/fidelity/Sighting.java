package io.github.w3cs.fidelity;

import static io.github.w3cs.fidelity.Projection.W;
import static io.github.w3cs.fidelity.Projection.X;
import static io.github.w3cs.fidelity.Projection.Y;
import static io.github.w3cs.fidelity.Projection.Z;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Indices;
import java.util.Arrays;

/** One draw whose projection is known, as the camera sees it. */
final class Sighting {
    /** Leaving out fewer of a list's pieces than this share costs more than it saves, as the rest change places. */
    private static final double WORTH_CULLING = 0.2;

    final Draw draw;
    final Geometry geometry;
    final Projection projection;
    final Footprint footprint;
    final long place;
    final Frustum frustum;
    private byte[] sidesPassed = {};
    private double gain;

    Sighting(Draw draw, Geometry geometry, Projection projection, Frustum frustum, long place) {
        this.draw = draw;
        this.geometry = geometry;
        this.projection = projection;
        this.frustum = frustum;
        this.place = place;
        footprint = new Footprint(geometry.extent(), projection, frustum);
    }

    /** See {@link Footprint#gain}. */
    double gain() {
        if (gain == 0) {
            gain = footprint.gain(projection);
        }
        return gain;
    }

    /** The most pixels that any visible point moves when each float of each position is off by one. */
    double pixelsPerUnit() {
        double near = footprint.isWhollyInView() ? footprint.near : Math.max(footprint.near, nearestInView());
        return near > 0 ? gain() / near : Double.POSITIVE_INFINITY;
    }

    /** The least w of the primitives that may be in view, as far as the near plane leaves them. */
    private double nearestInView() {
        int corners = draw.primitive().corners();
        double[] point = new double[Extent.AXES];
        double[] z = new double[corners];
        double[] w = new double[corners];
        double nearest = footprint.far;
        for (int primitive = 0; primitive < draw.primitiveCount(); primitive++) {
            int passed = -1;
            for (int corner = 0; corner < corners; corner++) {
                passed &= sidesPassed()[Primitives.vertex(draw, primitive, corner)];
            }
            for (int corner = 0; corner < corners && passed == 0; corner++) {
                Primitives.position(draw, Primitives.vertex(draw, primitive, corner), point);
                z[corner] = projection.clip(Z, point);
                w[corner] = projection.clip(W, point);
            }
            for (int a = 0; a < corners && passed == 0; a++) {
                int b = (a + 1) % corners;
                nearest = z[a] >= 0 ? Math.min(nearest, w[a]) : nearest;
                if (z[a] < 0 != z[b] < 0) {
                    nearest = Math.min(nearest, w[a] + (w[b] - w[a]) * z[a] / (z[a] - z[b]));
                }
            }
        }
        return nearest;
    }

    private byte[] sidesPassed() {
        if (sidesPassed.length == 0) {
            sidesPassed = new byte[draw.vertexCount()];
            double[] point = new double[Extent.AXES];
            for (int vertex = 0; vertex < sidesPassed.length; vertex++) {
                Primitives.position(draw, vertex, point);
                sidesPassed[vertex] = (byte) frustum.sidesPassed(
                        projection.clip(X, point), projection.clip(Y, point), projection.clip(W, point));
            }
        }
        return sidesPassed;
    }

    /** Whether it is all out of view, as a whole or piece by piece. */
    boolean isOutOfView() {
        int piece = footprint.isOutOfView() || footprint.isWhollyInView() ? 0 : Primitives.pieceVertices(draw);
        int first = 0;
        while (piece > 0 && first < draw.vertexCount() && isOutOfView(first, piece)) {
            first += piece;
        }
        return footprint.isOutOfView() || first == draw.vertexCount();
    }

    /** Whether a run of vertices is all beyond one side of the view. */
    boolean isOutOfView(int first, int count) {
        int passed = -1;
        for (int vertex = first; vertex < first + count; vertex++) {
            passed &= sidesPassed()[vertex];
        }
        return passed != 0;
    }

    /** The draw without those of its separate pieces that are out of view, if that is worth it; else the draw itself. */
    Draw culled() {
        int piece = footprint.isWhollyInView() ? 0 : Primitives.pieceVertices(draw);
        if (piece == 0) {
            return draw;
        }
        int stride = draw.layout().stride();
        byte[] kept = new byte[draw.vertices().size()];
        int count = 0;
        for (int first = 0; first < draw.vertexCount(); first += piece) {
            if (!isOutOfView(first, piece)) {
                System.arraycopy(draw.vertices().backingArray(), first * stride, kept, count * stride, piece * stride);
                count += piece;
            }
        }
        if (count > (1 - WORTH_CULLING) * draw.vertexCount()) {
            return draw;
        }
        // Every quad has the same indices, so the first ones serve for whichever are left.
        Indices indices = draw.indices();
        if (indices != null && count > 0) {
            int bytes = count
                    / Primitives.QUAD_VERTICES
                    * Primitives.QUAD_ELEMENTS
                    * indices.format().bytes();
            indices = new Indices(indices.format(), Blob.copyOf(indices.blob().backingArray(), 0, bytes));
        }
        Blob vertices = Blob.adopt(Arrays.copyOf(kept, count * stride));
        return count == 0
                ? new Draw(draw.state(), draw.primitive(), draw.layout(), vertices)
                : new Draw(draw.state(), draw.primitive(), draw.layout(), vertices, indices, draw.minVertex());
    }
}
