package io.github.w3cs.render.software.raster;

import static io.github.w3cs.render.software.raster.Bins.SUBPIXELS;
import static io.github.w3cs.render.software.raster.Bins.X;
import static io.github.w3cs.render.software.raster.Bins.Y;
import static io.github.w3cs.render.software.raster.Bins.Z;

import io.github.w3cs.render.pipeline.RasterState;

/** One triangle, placed in a tile: which pixels it covers, and its depth. It is mutable, so that one serves them all. */
final class Triangle {
    /**
     * An edge crosses a row at a fraction whose denominator is below 2^32, and doubles place it to 2^-35. Taking off
     * this much before rounding up therefore gives the exact top-left rule.
     */
    private static final double TIE = 0x1p-33;

    /** Makes a crossing positive, so that a cast rounds it down. Still below 2^17, it costs no precision that matters. */
    private static final int POSITIVE = 1 << 16;

    private static final double DEPTH_SCALE = (double) Pixels.MAX_DEPTH * (1 << DepthStencil.FRACTION_BITS);

    // The offsets of its vertices, from top to bottom.
    int first;
    int second;
    int third;
    boolean backFacing;

    // From the tile's corner.
    double x0;
    double y0;
    double y2;
    private double x1;
    private double y1;
    private double longSlope;
    private double upperSlope;
    private double lowerSlope;
    double perArea;

    // Its depth at the tile's corner, and the steps across and down, in fixed point.
    long depth;
    long depthAcross;
    long depthDown;

    /** The same triangle gets the same depths, in whatever order a later pass names its corners. */
    void sortCorners(float[] v, int a, int b, int c) {
        long keyA = sortKey(v, a, 0);
        long keyB = sortKey(v, b, 1);
        long keyC = sortKey(v, c, 2);
        int lowest = (int) Math.min(keyA, Math.min(keyB, keyC)) & 3;
        int highest = (int) Math.max(keyA, Math.max(keyB, keyC)) & 3;
        first = pick(lowest, a, b, c);
        third = pick(highest, a, b, c);
        second = a ^ b ^ c ^ first ^ third;
    }

    private static long sortKey(float[] v, int vertex, int corner) {
        return ((long) v[vertex + Y] << 32) + ((long) v[vertex + X] << 2) + corner;
    }

    private static int pick(int corner, int a, int b, int c) {
        return a ^ ((a ^ b) & -(corner & 1)) ^ ((a ^ c) & -(corner >> 1));
    }

    /** Places the sorted corners in a tile, and returns whether they enclose an area. */
    boolean place(RasterState state, float[] v, double tileLeft, double tileTop) {
        x0 = v[first + X] / SUBPIXELS - tileLeft;
        y0 = v[first + Y] / SUBPIXELS - tileTop;
        x1 = v[second + X] / SUBPIXELS - tileLeft;
        y1 = v[second + Y] / SUBPIXELS - tileTop;
        double x2 = v[third + X] / SUBPIXELS - tileLeft;
        y2 = v[third + Y] / SUBPIXELS - tileTop;
        double area = (x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0);
        if (area == 0) {
            return false;
        }
        perArea = 1 / area;
        longSlope = (x2 - x0) / (y2 - y0);
        upperSlope = (x1 - x0) / (y1 - y0);
        lowerSlope = (x2 - x1) / (y2 - y1);
        double z0 = v[first + Z];
        double z1 = v[second + Z] - z0;
        double z2 = v[third + Z] - z0;
        setDepth(state, z0, (z1 * (y2 - y0) - z2 * (y1 - y0)) * perArea, (z2 * (x1 - x0) - z1 * (x2 - x0)) * perArea);
        return true;
    }

    private void setDepth(RasterState state, double unbiased, double across, double down) {
        double z0 = unbiased;
        if (state.depthBias() != 0 || state.slopeScaledDepthBias() != 0) {
            double slope = Math.max(Math.abs(across), Math.abs(down));
            z0 += Math.clamp(state.depthBias() + state.slopeScaledDepthBias() * slope, -2, 2);
        }
        int column = ceiling(x0);
        int row = ceiling(y0);
        depthAcross = (long) (across * DEPTH_SCALE);
        depthDown = (long) (down * DEPTH_SCALE);
        double nearOrigin = (z0 + across * (column - x0) + down * (row - y0)) * DEPTH_SCALE;
        depth = (long) nearOrigin + (1 << (DepthStencil.FRACTION_BITS - 1)) - column * depthAcross - row * depthDown;
    }

    /**
     * Returns a bit for each column from {@code left} up to {@code right} in which a point is covered.
     *
     * @param y the points' height, at or below the top corner and above the bottom one
     * @param offset how far right of its column each point is
     */
    long span(double y, double offset, int left, int right) {
        double shortEdge = y < y1 ? Math.fma(y - y0, upperSlope, x0) : Math.fma(y - y1, lowerSlope, x1);
        return before(Math.fma(y - y0, longSlope, x0) - offset, left, right) ^ before(shortEdge - offset, left, right);
    }

    private static long before(double crossing, int left, int right) {
        int columns = Math.min(Math.max(ceiling(crossing), left), right);
        return (1L << (columns >> 1) << (columns - (columns >> 1))) - 1;
    }

    static int ceiling(double value) {
        return (int) (value + (POSITIVE + 1 - TIE)) - POSITIVE;
    }
}
