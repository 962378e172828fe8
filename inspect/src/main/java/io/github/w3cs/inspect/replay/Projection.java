package io.github.w3cs.inspect.replay;

import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.render.pipeline.DrawArea;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A draw's vertices in clip space, and what follows for the pixels of its target, whose centres are at halves. */
public final class Projection {
    /** The floats of a vertex: x, y, z and w. */
    public static final int COMPONENTS = 4;

    private static final int Z = 2;
    private static final int W = 3;
    private static final int TRIANGLE = 3;

    /** How far from a pixel's centre a rasterizer's rounding can move an edge. */
    private static final double SNAPPING = 0.125;

    /** How far from it a sample can lie. */
    private static final double SAMPLE_REACH = 0.75;

    private final Draw draw;
    private final float[] clip;
    private final DrawArea area;

    /** The width in pixels of lines and points, or 0 for filled triangles. */
    private final float stroke;

    Projection(Draw draw, float[] clip, DrawArea area, float stroke) {
        this.draw = draw;
        this.clip = clip;
        this.area = area;
        this.stroke = stroke;
    }

    /** {@return one component of a vertex in clip space} */
    public float clip(int vertex, int component) {
        return clip[COMPONENTS * vertex + component];
    }

    /** {@return the pixels that the viewport and the scissor let through} */
    public Rect window() {
        return new Rect(area.left(), area.top(), area.right(), area.bottom());
    }

    Rect bounds() {
        double left = Double.POSITIVE_INFINITY;
        double top = left;
        double right = -left;
        double bottom = -left;
        boolean unbounded = false;
        boolean inFront = false;
        for (int vertex = 0; vertex < clip.length / COMPONENTS; vertex++) {
            double x = scaledX(vertex) / clip(vertex, W);
            double y = scaledY(vertex) / clip(vertex, W);
            inFront |= !(clip(vertex, W) <= 0);
            unbounded |= !(clip(vertex, W) > 0) || Double.isNaN(x + y);
            left = Math.min(left, x);
            top = Math.min(top, y);
            right = Math.max(right, x);
            bottom = Math.max(bottom, y);
        }
        if (!inFront || unbounded) {
            return new Rect(0, 0, inFront ? Frame.MAX_SIZE : 0, Frame.MAX_SIZE);
        }
        double reach = stroke + 2;
        return new Rect(edge(left - reach), edge(top - reach), edge(right + reach), edge(bottom + reach));
    }

    private static int edge(double place) {
        return (int) Math.max(0, Math.min(Frame.MAX_SIZE, place));
    }

    /** {@return the primitives, in order, that may cover a pixel: all that do, and a few that pass close by} */
    public int[] near(int x, int y, boolean multisampled) {
        double reach = stroke > 0 ? stroke / 2 + 1 : multisampled ? SAMPLE_REACH + SNAPPING : SNAPPING;
        return IntStream.range(0, draw.primitiveCount())
                .filter(primitive -> isNear(primitive, x + 0.5, y + 0.5, reach))
                .toArray();
    }

    private boolean isNear(int primitive, double x, double y, double reach) {
        int outside = -1;
        for (int corner = 0; corner < draw.primitive().corners(); corner++) {
            int vertex = vertex(primitive, corner);
            double w = clip(vertex, W);
            double dx = scaledX(vertex) - x * w;
            double dy = scaledY(vertex) - y * w;
            outside &= (dx < -reach * w ? 1 : 0)
                    | (dx > reach * w ? 2 : 0)
                    | (dy < -reach * w ? 4 : 0)
                    | (dy > reach * w ? 8 : 0);
        }
        if (outside != 0 || draw.primitive().corners() < TRIANGLE) {
            return outside == 0;
        }
        // The pixel is on one side of all three edges, whichever way round they run.
        boolean left = true;
        boolean right = true;
        for (int corner = 0; corner < TRIANGLE; corner++) {
            double[] edge = edgeAcross(primitive, corner);
            double side = edge[0] * x + edge[1] * y + edge[2];
            double slack = reach * Math.sqrt(edge[0] * edge[0] + edge[1] * edge[1]);
            left &= !(side > slack);
            right &= !(side < -slack);
        }
        return left || right;
    }

    /**
     * {@return the depth that a filled triangle has at a pixel's centre, before any bias; NaN for a line or point} It lies
     * outside the viewport's range where the near or far plane cuts the triangle away.
     */
    public float depth(int primitive, int x, int y) {
        return (float) (area.minDepth() + (area.maxDepth() - area.minDepth()) * clipDepth(primitive, x, y, false));
    }

    /** {@return whether a triangle lies over a pixel's centre, but before the near plane or behind the far one} */
    public boolean isDepthClipped(int primitive, int x, int y) {
        double depth = clipDepth(primitive, x, y, true);
        return depth < 0 || depth > 1;
    }

    private double clipDepth(int primitive, int x, int y, boolean onlyInside) {
        if (stroke > 0) {
            return Double.NaN;
        }
        double z = 0;
        double w = 0;
        double[] weights = new double[TRIANGLE];
        for (int corner = 0; corner < TRIANGLE; corner++) {
            double[] edge = edgeAcross(primitive, corner);
            weights[corner] = edge[0] * (x + 0.5) + edge[1] * (y + 0.5) + edge[2];
            z += weights[corner] * clip(vertex(primitive, corner), Z);
            w += weights[corner] * clip(vertex(primitive, corner), W);
        }
        boolean inside = weights[0] * w > 0 && weights[1] * w > 0 && weights[2] * w > 0;
        return inside || !onlyInside ? z / w : Double.NaN;
    }

    /** Returns a, b and c of the line ax + by + c = 0 through the other two corners, which holds behind the eye too. */
    private double[] edgeAcross(int primitive, int corner) {
        int p = vertex(primitive, (corner + 1) % TRIANGLE);
        int q = vertex(primitive, (corner + 2) % TRIANGLE);
        return new double[] {
            scaledY(p) * clip(q, W) - scaledY(q) * clip(p, W),
            scaledX(q) * clip(p, W) - scaledX(p) * clip(q, W),
            scaledX(p) * scaledY(q) - scaledX(q) * scaledY(p)
        };
    }

    /** {@return each primitive as its number of corners and then their x and y, without what lies before the near plane} */
    public float[] polygons() {
        int corners = draw.primitive().corners();
        float[] polygons = new float[draw.primitiveCount() * (1 + 2 * 2 * corners)];
        int end = 0;
        for (int primitive = 0; primitive < draw.primitiveCount(); primitive++) {
            int start = end++;
            for (int corner = 0; corner < corners; corner++) {
                int from = vertex(primitive, corner);
                int to = vertex(primitive, (corner + 1) % corners);
                double here = clip(from, Z);
                double there = clip(to, Z);
                if (here >= 0) {
                    end = addPoint(polygons, end, from, to, 0);
                }
                if (here * there < 0) {
                    end = addPoint(polygons, end, from, to, here / (here - there));
                }
            }
            polygons[start] = (end - start) >> 1;
        }
        return Arrays.copyOf(polygons, end);
    }

    private int addPoint(float[] polygons, int at, int from, int to, double part) {
        double w = clip(from, W) + part * ((double) clip(to, W) - clip(from, W));
        if (!(w > 0)) {
            return at;
        }
        polygons[at] = (float) ((scaledX(from) + part * (scaledX(to) - scaledX(from))) / w);
        polygons[at + 1] = (float) ((scaledY(from) + part * (scaledY(to) - scaledY(from))) / w);
        return at + 2;
    }

    private int vertex(int primitive, int corner) {
        return Meshes.vertex(draw, primitive, corner);
    }

    /** Returns a vertex's place across the target, times its w. */
    private double scaledX(int vertex) {
        return (double) area.offsetX() * clip(vertex, W) + (double) area.scaleX() * clip(vertex, 0);
    }

    private double scaledY(int vertex) {
        return (double) area.offsetY() * clip(vertex, W) + (double) area.scaleY() * clip(vertex, 1);
    }
}
