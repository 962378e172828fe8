package io.github.w3cs.render.software.raster;

import static io.github.w3cs.render.software.raster.Bins.VARYINGS;

import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.FillMode;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.render.geometry.Expansion;
import io.github.w3cs.render.geometry.Polygon;
import io.github.w3cs.render.geometry.Primitives;
import io.github.w3cs.render.geometry.ShadedLayout;
import io.github.w3cs.render.pipeline.DrawArea;
import io.github.w3cs.render.pipeline.Letterbox;

/** Takes one draw's shaded vertices, joins them into primitives, clips those and bins them as triangles. */
public final class Assembler {
    /** A little inside the guard band, so that rounding cannot leave a cut corner outside it. */
    private static final int EDGE = Binner.GUARD_BAND - 1024;

    private static final Rect BOUNDS = new Rect(-EDGE, -EDGE, EDGE, EDGE);

    private final Bins bins;
    private final Binner binner;
    private final Expansion expansion = new Expansion(this::bin);
    private final float[][] clipSpace = new float[4][0];
    private boolean[] inside = new boolean[0];
    private int firstVertex;
    private Cull cull = Cull.NONE;

    public Assembler(Bins bins) {
        this.bins = bins;
        binner = new Binner(bins);
    }

    /** Starts a draw. */
    public void begin(ShadedLayout layout, int vertexCount, DrawArea area, Target target, Letterbox box) {
        firstVertex = bins.allocate((long) vertexCount * layout.stride);
        if (inside.length < vertexCount) {
            inside = new boolean[vertexCount + vertexCount / 2];
            for (int axis = 0; axis < clipSpace.length; axis++) {
                clipSpace[axis] = new float[inside.length];
            }
        }
        binner.begin(area, target);
        expansion.begin(area, box);
        cull = layout.raster.fill() == FillMode.SOLID ? layout.raster.cull() : Cull.NONE;
    }

    /** Takes a batch of vertices, with each float of a vertex in the register that {@code outputs} names. */
    public void accept(ShadedLayout layout, float[][] registers, int[] outputs, int first, int count) {
        float[] vertices = bins.vertices;
        int stride = layout.stride;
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

    /** Bins the primitives of the instance whose vertices start at {@code base}, once all vertices are in. */
    public void assemble(ShadedLayout layout, Draw draw, int base) {
        PrimitiveType type = draw.primitive();
        int corners = type.corners();
        int stride = layout.stride;
        boolean plain = layout.isPlain();
        for (int primitive = 0, count = draw.primitiveCount(); primitive < count; primitive++) {
            int a = base + draw.vertexAt(Primitives.element(type, primitive, 0));
            int b = corners < 2 ? a : base + draw.vertexAt(Primitives.element(type, primitive, 1));
            int c = corners < 3 ? b : base + draw.vertexAt(Primitives.element(type, primitive, 2));
            if (plain && inside[a] && inside[b] && inside[c]) {
                binner.triangle(firstVertex + a * stride, firstVertex + b * stride, firstVertex + c * stride, cull);
            } else {
                expansion.primitive.reset(corners, stride);
                for (int corner = 0; corner < corners; corner++) {
                    load(corner * stride, corner == 0 ? a : corner == 1 ? b : c);
                }
                expansion.expand(layout);
            }
        }
    }

    private void load(int corner, int vertex) {
        Polygon polygon = expansion.primitive;
        System.arraycopy(bins.vertices, firstVertex + vertex * polygon.stride, polygon.corners, corner, polygon.stride);
        for (int axis = 0; axis < clipSpace.length; axis++) {
            polygon.corners[corner + axis] = clipSpace[axis][vertex];
        }
    }

    private void bin(Polygon polygon) {
        int first = project(polygon, false);
        if (first < 0) {
            polygon.clip(binner.area, BOUNDS);
            first = project(polygon, true);
        }
        for (int corner = 2; first >= 0 && corner < polygon.count; corner++) {
            binner.triangle(first, first + (corner - 1) * polygon.stride, first + corner * polygon.stride, cull);
        }
    }

    /** Returns the offset of a polygon's corners in screen space, or -1 if any of them needs clipping. */
    private int project(Polygon polygon, boolean clipped) {
        int words = polygon.count * polygon.stride;
        int first = bins.allocate(words);
        float[] corners = polygon.corners;
        System.arraycopy(corners, 0, bins.vertices, first, words);
        for (int at = 0; at < words; at += polygon.stride) {
            float w = corners[at + 3];
            float z = clipped ? Math.min(Math.max(corners[at + 2], 0), w) : corners[at + 2];
            if (!binner.project(bins.vertices, first + at, corners[at], corners[at + 1], z, w)) {
                bins.giveBack(words);
                return -1;
            }
        }
        return first;
    }
}
