package io.github.w3cs.render.software.raster;

import static io.github.w3cs.render.software.raster.Bins.RHW;
import static io.github.w3cs.render.software.raster.Bins.SUBPIXELS;
import static io.github.w3cs.render.software.raster.Bins.SUBPIXEL_BITS;
import static io.github.w3cs.render.software.raster.Bins.X;
import static io.github.w3cs.render.software.raster.Bins.Y;
import static io.github.w3cs.render.software.raster.Bins.Z;

import io.github.w3cs.d3d.Cull;
import io.github.w3cs.render.pipeline.DrawArea;

/** Projects vertices, and puts screen-space triangles in the tiles that their bounds touch. */
final class Binner {
    /**
     * Only geometry beyond this many pixels from the target's corner is clipped in x and y. It keeps positions below
     * 2^24 subpixels, which a float holds exactly.
     */
    static final int GUARD_BAND = 16384;

    private final Bins bins;
    DrawArea area = new DrawArea();
    private int tilesAcross;

    /** How far a sample can be from its pixel's centre. */
    private int reach;

    Binner(Bins bins) {
        this.bins = bins;
    }

    void begin(DrawArea drawArea, Target target) {
        area = drawArea;
        tilesAcross = target.tiles.across;
        reach = target.tiles.samples == 1 ? 0 : SUBPIXELS / 2;
    }

    /** Sets a vertex's screen position, and returns whether it needs no clipping. */
    boolean project(float[] vertices, int vertex, float x, float y, float z, float w) {
        float rhw = 1 / w;
        float column = Math.fma(x * rhw, area.scaleX(), area.offsetX() - 0.5f);
        float row = Math.fma(y * rhw, area.scaleY(), area.offsetY() - 0.5f);
        vertices[vertex + X] = (float) Math.rint(column * SUBPIXELS);
        vertices[vertex + Y] = (float) Math.rint(row * SUBPIXELS);
        // A true division, so that z = w is exactly the far plane.
        vertices[vertex + Z] = Math.fma(z / w, area.maxDepth() - area.minDepth(), area.minDepth());
        vertices[vertex + RHW] = rhw;
        return z >= 0 && z <= w && Math.abs(column) <= GUARD_BAND && Math.abs(row) <= GUARD_BAND;
    }

    /** Bins a triangle that faces the way it winds. */
    void triangle(int a, int b, int c, Cull cull) {
        float[] v = bins.vertices;
        int ax = (int) v[a + X];
        int ay = (int) v[a + Y];
        int bx = (int) v[b + X];
        int by = (int) v[b + Y];
        int cx = (int) v[c + X];
        int cy = (int) v[c + Y];
        long winding = (long) (bx - ax) * (cy - ay) - (long) (cx - ax) * (by - ay);
        if (winding == 0 || cull == (winding > 0 ? Cull.CW : Cull.CCW)) {
            return;
        }

        int left = Math.max(firstPixel(Math.min(ax, Math.min(bx, cx)) - reach), area.left());
        int right = Math.min(firstPixel(Math.max(ax, Math.max(bx, cx)) + reach), area.right());
        int top = Math.max(firstPixel(Math.min(ay, Math.min(by, cy)) - reach), area.top());
        int bottom = Math.min(firstPixel(Math.max(ay, Math.max(by, cy)) + reach), area.bottom());
        if (left >= right || top >= bottom) {
            return;
        }
        for (int row = top / Tiles.HEIGHT; row * Tiles.HEIGHT < bottom; row++) {
            for (int column = left / Tiles.WIDTH; column * Tiles.WIDTH < right; column++) {
                bins.add(row * tilesAcross + column, 2 * a + (winding < 0 ? 1 : 0), b, c);
            }
        }
    }

    /** Returns the first pixel whose centre is not before a position. */
    static int firstPixel(int subpixels) {
        return (subpixels + SUBPIXELS - 1) >> SUBPIXEL_BITS;
    }
}
