package io.github.w3cs.render.geometry;

import io.github.w3cs.frame.Rect;
import io.github.w3cs.render.pipeline.DrawArea;

/** A point, a line or a convex polygon in clip space. Each corner is x, y, z, w and then the rest of a vertex. */
public final class Polygon {
    /** A plane adds one corner to a convex polygon; rounding can add more, and those are dropped. */
    private static final int MAX_CORNERS = 16;

    private static final int PLANES = 6;

    /** The floats of each corner in turn. */
    public float[] corners = new float[0];
    /** How many corners there are. */
    public int count;
    /** How many floats a corner has. */
    public int stride;

    private float[] next = new float[0];

    /** Makes room for corners, which the caller then fills in. */
    public void reset(int cornerCount, int floatsEach) {
        count = cornerCount;
        stride = floatsEach;
        if (corners.length < MAX_CORNERS * stride) {
            corners = new float[MAX_CORNERS * stride];
            next = new float[corners.length];
        }
    }

    /**
     * Cuts this to the depth range, and to bounds in the pixels of a draw's target. What is left has no corners if any
     * position is not finite.
     */
    public void clip(DrawArea area, Rect bounds) {
        for (int i = 0; i < 4 * count; i++) {
            if (!Float.isFinite(corners[i / 4 * stride + i % 4])) {
                count = 0;
            }
        }
        boolean closed = count > 2;
        for (int plane = 0; plane < PLANES && count > 0; plane++) {
            int kept = 0;
            for (int corner = 0; corner < count && kept + 2 <= MAX_CORNERS; corner++) {
                int from = corner * stride;
                int to = (corner + 1) % count * stride;
                double here = distance(area, bounds, plane, from);
                double there = distance(area, bounds, plane, to);
                if (here >= 0) {
                    System.arraycopy(corners, from, next, kept++ * stride, stride);
                }
                if ((here >= 0) != (there >= 0) && (closed || corner == 0)) {
                    // Always from the inside out, so that two triangles cut their shared edge at the same point.
                    if (here >= 0) {
                        mix(from, to, here / (here - there), next, kept++ * stride);
                    } else {
                        mix(to, from, there / (there - here), next, kept++ * stride);
                    }
                }
            }
            float[] swapped = corners;
            corners = next;
            next = swapped;
            count = kept;
        }
    }

    /** Writes the vertex that lies a part of the way between the corners at two offsets. */
    void mix(int from, int to, double part, float[] result, int at) {
        for (int i = 0; i < stride; i++) {
            result[at + i] = (float) (corners[from + i] + part * ((double) corners[to + i] - corners[from + i]));
        }
    }

    private double distance(DrawArea area, Rect bounds, int plane, int corner) {
        double w = corners[corner + 3];
        double x = (double) corners[corner] * area.scaleX() + w * area.offsetX();
        double y = (double) corners[corner + 1] * area.scaleY() + w * area.offsetY();
        return switch (plane) {
            case 0 -> corners[corner + 2];
            case 1 -> w - corners[corner + 2];
            case 2 -> x - bounds.left() * w;
            case 3 -> bounds.right() * w - x;
            case 4 -> y - bounds.top() * w;
            default -> bounds.bottom() * w - y;
        };
    }
}
