package io.github.w3cs.d3d;

import java.util.Arrays;

/** Direct3D's matrices: 16 floats for row vectors, left-handed. The results are the same on every machine. */
public final class Matrices {
    private Matrices() {}

    /** {@return the matrix that changes nothing} */
    public static float[] identity() {
        return translation(0, 0, 0);
    }

    /** {@return the matrix that moves} */
    public static float[] translation(float x, float y, float z) {
        return new float[] {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1};
    }

    /** {@return the matrix that scales} */
    public static float[] scaling(float x, float y, float z) {
        return new float[] {x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, 0, 0, 0, 1};
    }

    /** {@return the matrix that turns by radians about axis 0, 1 or 2, clockwise when looking towards the origin} */
    public static float[] rotation(int axis, float angle) {
        int a = (axis + 1) % 3;
        int b = (axis + 2) % 3;
        float[] matrix = identity();
        matrix[5 * a] = (float) StrictMath.cos(angle);
        matrix[5 * b] = matrix[5 * a];
        matrix[4 * a + b] = (float) StrictMath.sin(angle);
        matrix[4 * b + a] = -matrix[4 * a + b];
        return matrix;
    }

    /** {@return the projection of a vertical field of view in radians} */
    public static float[] perspective(float fieldOfView, float aspect, float near, float far) {
        float zoom = (float) (1 / StrictMath.tan(fieldOfView / 2));
        float depth = far / (far - near);
        return new float[] {zoom / aspect, 0, 0, 0, 0, zoom, 0, 0, 0, 0, depth, 1, 0, 0, -near * depth, 0};
    }

    /** {@return the matrix that does one thing and then another} */
    public static float[] multiply(float[] first, float[] second) {
        return multiply(first, second, new float[16]);
    }

    /** {@return one of the four coordinates of a transformed point} */
    public static float transform(float[] matrix, int coordinate, float x, float y, float z) {
        return x * matrix[coordinate]
                + y * matrix[4 + coordinate]
                + z * matrix[8 + coordinate]
                + matrix[12 + coordinate];
    }

    /** Writes the matrix that applies {@code first} and then {@code second}, and returns it. */
    public static float[] multiply(float[] first, float[] second, float[] product) {
        for (int row = 0; row < 16; row += 4) {
            for (int column = 0; column < 4; column++) {
                product[row + column] = first[row] * second[column]
                        + first[row + 1] * second[4 + column]
                        + first[row + 2] * second[8 + column]
                        + first[row + 3] * second[12 + column];
            }
        }
        return product;
    }

    /**
     * {@return the upper 3x3 of a matrix's inverse transpose, written to {@code result}; or the matrix if it has none}
     * As in Direct3D 8 and 9, a last column that projects takes part.
     */
    public static float[] forNormals(float[] m, float[] result) {
        double determinant = 0;
        for (int row = 0; row < 4; row++) {
            determinant += m[4 * row + 3] == 0 ? 0 : m[4 * row + 3] * cofactor(m, row, 3);
        }
        if (determinant == 0) {
            return m;
        }
        Arrays.fill(result, 0);
        for (int row = 0; row < 3; row++) {
            for (int column = 0; column < 3; column++) {
                result[4 * row + column] = (float) (cofactor(m, row, column) / determinant);
            }
        }
        return result;
    }

    /** Expands along the last column that is left, most of which is 0 in a matrix that does not project. */
    private static double cofactor(float[] m, int row, int column) {
        int first = skip(0, column);
        int second = skip(1, column);
        double sum = 0;
        for (int i = 0; i < 3; i++) {
            float factor = m[4 * skip(i, row) + skip(2, column)];
            int below = 4 * skip((i + 1) % 3, row);
            int above = 4 * skip((i + 2) % 3, row);
            if (factor != 0) {
                sum += factor
                        * ((double) m[below + first] * m[above + second]
                                - (double) m[below + second] * m[above + first]);
            }
        }
        return (row + column) % 2 == 0 ? sum : -sum;
    }

    private static int skip(int index, int leftOut) {
        return index < leftOut ? index : index + 1;
    }
}
