package io.github.w3cs.render.software.raster;

import static io.github.w3cs.render.software.raster.Bins.VARYINGS;
import static io.github.w3cs.render.software.raster.Bins.X;
import static io.github.w3cs.render.software.raster.Bins.Y;

import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.render.geometry.Primitives;
import io.github.w3cs.render.pipeline.DrawArea;

/** Takes one draw's shaded vertices, joins them into primitives, clips those and bins them as triangles. */
public final class Assembler {
    private final Bins bins;
    private final Binner binner;
    private final Strokes strokes;
    private final Polygon polygon = new Polygon();
    private final float[][] clipSpace = new float[4][0];
    private boolean[] inside = new boolean[0];
    private int firstVertex;

    public Assembler(Bins bins) {
        this.bins = bins;
        binner = new Binner(bins);
        strokes = new Strokes(binner);
    }

    /** Starts a draw, whose points are {@code scale} pixels for each of the source. */
    public void begin(PrimitiveSetup setup, int vertexCount, DrawArea area, Target target, float scale) {
        firstVertex = bins.allocate((long) vertexCount * setup.stride);
        if (inside.length < vertexCount) {
            inside = new boolean[vertexCount + vertexCount / 2];
            for (int axis = 0; axis < clipSpace.length; axis++) {
                clipSpace[axis] = new float[inside.length];
            }
        }
        binner.begin(area, target);
        strokes.scale = Math.max(1, scale);
    }

    /** Takes a batch of vertices, with each float of a vertex in the register that {@code outputs} names. */
    public void accept(PrimitiveSetup setup, float[][] registers, int[] outputs, int first, int count) {
        float[] vertices = bins.vertices;
        int stride = setup.stride;
        int start = firstVertex + first * stride;
        for (int axis = 0; axis < clipSpace.length; axis++) {
            System.arraycopy(registers[outputs[axis]], 0, clipSpace[axis], first, count);
        }
        float[] x = registers[outputs[0]];
        float[] y = registers[outputs[1]];
        float[] z = registers[outputs[2]];
        float[] w = registers[outputs[3]];
        for (int i = 0; i < count; i++) {
            inside[first + i] = binner.project(vertices, start + i * stride, x[i], y[i], z[i], w[i]);
        }
        for (int field = VARYINGS; field < stride; field++) {
            float[] values = registers[outputs[field]];
            for (int i = 0, at = start + field; i < count; i++, at += stride) {
                vertices[at] = values[i];
            }
        }
    }

    /** Bins the draw's primitives, once all its vertices are in. */
    public void assemble(PrimitiveSetup setup, Draw draw) {
        PrimitiveType type = draw.primitive();
        int corners = type.corners();
        int stride = setup.stride;
        Cull cull = setup.state.cull();
        for (int primitive = 0, count = draw.primitiveCount(); primitive < count; primitive++) {
            int a = draw.vertexAt(Primitives.element(type, primitive, 0));
            int b = corners < 2 ? a : draw.vertexAt(Primitives.element(type, primitive, 1));
            int c = corners < 3 ? b : draw.vertexAt(Primitives.element(type, primitive, 2));
            boolean whole = inside[a] && inside[b] && inside[c];
            if (whole && setup.direct) {
                binner.triangle(firstVertex + a * stride, firstVertex + b * stride, firstVertex + c * stride, cull);
            } else if (whole || corners > 1) {
                polygon.reset(corners, stride);
                for (int corner = 0; corner < corners; corner++) {
                    load(corner * stride, corner == 0 ? a : corner == 1 ? b : c);
                }
                assemblePolygon(setup, whole);
            }
        }
    }

    private void load(int corner, int vertex) {
        System.arraycopy(bins.vertices, firstVertex + vertex * polygon.stride, polygon.corners, corner, polygon.stride);
        for (int axis = 0; axis < clipSpace.length; axis++) {
            polygon.corners[corner + axis] = clipSpace[axis][vertex];
        }
    }

    private void assemblePolygon(PrimitiveSetup setup, boolean whole) {
        int stride = setup.stride;
        int corners = polygon.count;
        for (int corner = stride; corner < corners * stride; corner += stride) {
            for (int field : setup.flat) {
                polygon.corners[corner + field] = polygon.corners[field];
            }
            for (int field : setup.wrapped) {
                polygon.corners[corner + field] -=
                        (float) Math.rint(polygon.corners[corner + field] - polygon.corners[field]);
            }
        }
        if (!whole) {
            polygon.clip(binner.area);
        }
        int first = polygon.count < corners ? -1 : projectPolygon();
        if (first < 0) {
            return;
        }
        int end = first + polygon.count * stride;
        double winding = corners < 3 ? 1 : winding(first, end, stride);
        if (setup.state.cull() == (winding > 0 ? Cull.CW : Cull.CCW)) {
            return;
        }
        for (int vertex = first; vertex < end; vertex += stride) {
            int next = vertex + stride;
            switch (setup.state.fill()) {
                case POINT -> strokes.point(setup, vertex, winding < 0);
                case WIREFRAME -> {
                    if (corners == 3 || next < end) {
                        boolean lastPixel = corners == 2 && setup.state.lastPixel();
                        strokes.line(stride, vertex, next < end ? next : first, lastPixel, winding < 0);
                    }
                }
                case SOLID -> {
                    if (vertex > first && next < end) {
                        binner.triangle(first, vertex, next, setup.state.cull());
                    }
                }
            }
        }
    }

    /** Returns the offset of the polygon's corners in screen space, or -1 if it passes through the eye. */
    private int projectPolygon() {
        int first = bins.allocate((long) polygon.count * polygon.stride);
        float[] corners = polygon.corners;
        System.arraycopy(corners, 0, bins.vertices, first, polygon.count * polygon.stride);
        for (int at = 0; at < polygon.count * polygon.stride; at += polygon.stride) {
            float w = corners[at + 3];
            float z = Math.min(Math.max(corners[at + 2], 0), w);
            if (!binner.project(bins.vertices, first + at, corners[at], corners[at + 1], z, w)) {
                return -1;
            }
        }
        return first;
    }

    private double winding(int first, int end, int stride) {
        float[] v = bins.vertices;
        double sum = 0;
        for (int at = first, before = end - stride; at < end; before = at, at += stride) {
            sum += (double) v[before + X] * v[at + Y] - (double) v[at + X] * v[before + Y];
        }
        return sum;
    }
}
