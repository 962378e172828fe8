package io.github.w3cs.fidelity;

/**
 * Bounds on how a matrix scales the length of a vector. They are exact for a scaling and then a rotation.
 *
 * @param least no vector is scaled by less
 * @param most or by more
 */
record Stretch(double least, double most) {
    private static final int ROW = 4;

    /** By Gershgorin's circles on the products of the first three rows, and by the determinant. */
    static Stretch of(float[] m) {
        double xx = dot(m, 0, 0);
        double yy = dot(m, 1, 1);
        double zz = dot(m, 2, 2);
        double xy = dot(m, 0, 1);
        double xz = dot(m, 0, 2);
        double yz = dot(m, 1, 2);
        double offX = Math.abs(xy) + Math.abs(xz);
        double offY = Math.abs(xy) + Math.abs(yz);
        double offZ = Math.abs(xz) + Math.abs(yz);
        double most = Math.max(xx + offX, Math.max(yy + offY, zz + offZ));
        double least = Math.min(xx - offX, Math.min(yy - offY, zz - offZ));
        double determinant = xx * (yy * zz - yz * yz) - xy * (xy * zz - yz * xz) + xz * (xy * yz - yy * xz);
        return new Stretch(Math.sqrt(Math.max(0, Math.max(least, determinant / (most * most)))), Math.sqrt(most));
    }

    private static double dot(float[] m, int row, int other) {
        return (double) m[ROW * row] * m[ROW * other]
                + (double) m[ROW * row + 1] * m[ROW * other + 1]
                + (double) m[ROW * row + 2] * m[ROW * other + 2];
    }
}
