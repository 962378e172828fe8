package io.github.w3cs.fidelity;

import static io.github.w3cs.fidelity.Projection.W;
import static io.github.w3cs.fidelity.Projection.X;
import static io.github.w3cs.fidelity.Projection.Y;

import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.VertexLayout.Attribute;
import io.github.w3cs.frame.VertexLayout.Usage;

/** About how many pixels a draw covers and how long its outline is, from a sample of its primitives. */
final class Coverage {
    private static final int SAMPLES = 24;

    /** The outline of a figure with limbs, over the root of its area. A disc has 3.5. */
    private static final double OUTLINE = 8;

    /** Of the edges of a quad's two triangles, this share is its outline. */
    private static final double QUAD_OUTLINE = 0.6;

    /** A mesh covers at least this share of its footprint, whatever a sample of small triangles says. */
    private static final double LEAST_FILL = 0.1;

    double area;
    double outline;

    /** Whether the draw is a list of separate pieces. */
    final boolean pieces;

    /** The area in the first set of texture coordinates for each pixel, or not a number. */
    final double coordinateArea;

    private final double[] x = new double[Primitives.TRIANGLE];
    private final double[] y = new double[Primitives.TRIANGLE];

    Coverage(Sighting sighting) {
        Draw draw = sighting.draw;
        Projection projection = sighting.projection;
        Attribute set = draw.layout().find(Usage.TEXCOORD, 0);
        int corners = draw.primitive().corners();
        int samples = Math.min(SAMPLES, draw.primitiveCount());
        double weight = (double) draw.primitiveCount() / samples;
        double whole = 0;
        double mapped = 0;
        for (int sample = 0; sample < samples; sample++) {
            int primitive = Primitives.sample(draw, sample, samples);
            project(draw, primitive, projection);
            if (corners == Primitives.TRIANGLE && set != null && set.words() > 1 && area() > 0) {
                whole += area();
                mapped += mappedArea(draw, primitive, set.offset());
            }
            for (int corner = 0; corner < corners; corner++) {
                x[corner] = Math.clamp(x[corner], -projection.halfWidth, projection.halfWidth);
                y[corner] = Math.clamp(y[corner], -projection.halfHeight, projection.halfHeight);
            }
            add(draw, weight);
        }
        coordinateArea = mapped / whole;
        pieces = corners < Primitives.TRIANGLE || Primitives.pieceVertices(draw) > 0;
        double footprint = 4 * sighting.footprint.share() * projection.halfWidth * projection.halfHeight;
        if (!Double.isFinite(area + outline)) {
            area = footprint;
            outline = OUTLINE * Math.sqrt(area);
        } else if (!pieces) {
            area *= draw.state().get(RenderState.CULLMODE) == Cull.NONE.id() ? 1 : 0.5;
            area = Math.clamp(area, LEAST_FILL * footprint, footprint);
            outline = OUTLINE * Math.sqrt(area);
        }
    }

    /** A corner behind the camera is put far out on its side. */
    private void project(Draw draw, int primitive, Projection projection) {
        double[] point = new double[Extent.AXES];
        for (int corner = 0; corner < draw.primitive().corners(); corner++) {
            Primitives.position(draw, Primitives.vertex(draw, primitive, corner), point);
            double w = Math.max(projection.clip(W, point), Float.MIN_NORMAL);
            x[corner] = projection.clip(X, point) / w * projection.halfWidth;
            y[corner] = projection.clip(Y, point) / w * projection.halfHeight;
        }
    }

    private void add(Draw draw, double weight) {
        switch (draw.primitive().corners()) {
            case 1 -> {
                boolean sized = draw.state().isOn(RenderState.POINTSCALEENABLE)
                        || draw.layout().find(Usage.POINT_SIZE, 0) != null;
                double most = draw.state().getFloat(RenderState.POINTSIZE_MAX);
                double side = sized ? Math.sqrt(most) : Math.min(draw.state().getFloat(RenderState.POINTSIZE), most);
                area += weight * side * side;
                outline += weight * 4 * side;
            }
            case 2 -> {
                area += weight * length(0, 1);
                outline += weight * 2 * length(0, 1);
            }
            default -> {
                area += weight * area();
                outline += area() > 0 ? weight * QUAD_OUTLINE * (length(0, 1) + length(1, 2) + length(2, 0)) : 0;
            }
        }
    }

    private double length(int from, int to) {
        return Math.sqrt((x[to] - x[from]) * (x[to] - x[from]) + (y[to] - y[from]) * (y[to] - y[from]));
    }

    private double area() {
        return area(x, y);
    }

    private static double area(double[] x, double[] y) {
        return Math.abs((x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0])) / 2;
    }

    private static double mappedArea(Draw draw, int primitive, int offset) {
        double[] u = new double[Primitives.TRIANGLE];
        double[] v = new double[Primitives.TRIANGLE];
        for (int corner = 0; corner < Primitives.TRIANGLE; corner++) {
            int at = Primitives.vertex(draw, primitive, corner) * draw.layout().stride() + offset;
            u[corner] = draw.vertices().floatAt(at);
            v[corner] = draw.vertices().floatAt(at + Float.BYTES);
        }
        return area(u, v);
    }
}
