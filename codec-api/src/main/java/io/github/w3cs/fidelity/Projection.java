package io.github.w3cs.fidelity;

import org.jspecify.annotations.Nullable;

/** Takes a draw's positions to clip space and to pixels. Rows are the model's axes, and columns x, y, z and w. */
final class Projection {
    static final int X = 0;
    static final int Y = 1;
    static final int Z = 2;
    static final int W = 3;
    static final int SIZE = 4;

    private final double[] matrix;

    /** Pixels for each unit of x / w and y / w. */
    final double halfWidth;

    final double halfHeight;

    private double @Nullable [] inverse;

    Projection(double[] matrix, double halfWidth, double halfHeight) {
        this.matrix = matrix;
        this.halfWidth = halfWidth;
        this.halfHeight = halfHeight;
    }

    static double[] widen(float[] matrix) {
        double[] wide = new double[matrix.length];
        for (int at = 0; at < wide.length; at++) {
            wide[at] = matrix[at];
        }
        return wide;
    }

    /** The matrix that does one thing and then another, with the precision that taking it back again needs. */
    static double[] product(double[] first, double[] second) {
        double[] product = new double[SIZE * SIZE];
        for (int row = 0; row < product.length; row += SIZE) {
            for (int column = 0; column < SIZE; column++) {
                product[row + column] = first[row] * second[column]
                        + first[row + 1] * second[SIZE + column]
                        + first[row + 2] * second[2 * SIZE + column]
                        + first[row + 3] * second[3 * SIZE + column];
            }
        }
        return product;
    }

    double at(int axis, int column) {
        return matrix[SIZE * axis + column];
    }

    double clip(int column, double x, double y, double z) {
        return x * matrix[column]
                + y * matrix[SIZE + column]
                + z * matrix[2 * SIZE + column]
                + matrix[3 * SIZE + column];
    }

    double clip(int column, double[] point) {
        return clip(column, point[X], point[Y], point[Z]);
    }

    boolean isPerspective() {
        return at(X, W) != 0 || at(Y, W) != 0 || at(Z, W) != 0;
    }

    /** A number that tells this projection from others. */
    long hash() {
        long hash = Double.doubleToRawLongBits(halfWidth) * 31 + Double.doubleToRawLongBits(halfHeight);
        for (double element : matrix) {
            hash = Hashes.mix(hash, Double.doubleToRawLongBits(element));
        }
        return hash;
    }

    /**
     * The most pixels that a point at a w of one moves when it is off by one on each axis of the model.
     *
     * @param across where on the screen it is, from -1 to 1
     * @param up the same
     */
    double gain(double across, double up) {
        double most = 0;
        for (int signs = 0; signs < 1 << (Extent.AXES - 1); signs++) {
            double x = 0;
            double y = 0;
            for (int axis = 0; axis < Extent.AXES; axis++) {
                int sign = (signs >> axis & 1) == 0 ? 1 : -1;
                x += sign * halfWidth * (at(axis, X) - across * at(axis, W));
                y += sign * halfHeight * (at(axis, Y) - up * at(axis, W));
            }
            most = Math.max(most, x * x + y * y);
        }
        return Math.sqrt(most);
    }

    /** The projection that takes this one's model into another's. Its numbers are not finite if there is none. */
    Projection into(Projection other) {
        if (other.inverse == null) {
            other.inverse = invert(other.matrix.clone());
        }
        return new Projection(product(matrix, other.inverse), 1, 1);
    }

    /** By Gauss and Jordan. */
    private static double[] invert(double[] left) {
        double[] right = new double[left.length];
        for (int row = 0; row < SIZE; row++) {
            right[SIZE * row + row] = 1;
        }
        for (int column = 0; column < SIZE; column++) {
            int pivot = column;
            for (int row = column + 1; row < SIZE; row++) {
                pivot = Math.abs(left[SIZE * row + column]) > Math.abs(left[SIZE * pivot + column]) ? row : pivot;
            }
            if (pivot != column) {
                addRow(
                        left,
                        right,
                        column,
                        pivot,
                        left[SIZE * pivot + column] * left[SIZE * column + column] < 0 ? -1 : 1);
            }
            addRow(left, right, column, column, 1 / left[SIZE * column + column] - 1);
            for (int row = 0; row < SIZE; row++) {
                addRow(left, right, row, column, row == column ? 0 : -left[SIZE * row + column]);
            }
        }
        return right;
    }

    private static void addRow(double[] left, double[] right, int to, int from, double factor) {
        for (int column = 0; column < SIZE; column++) {
            left[SIZE * to + column] += factor * left[SIZE * from + column];
            right[SIZE * to + column] += factor * right[SIZE * from + column];
        }
    }
}
