package io.github.w3cs.render.pipeline;

import java.util.Arrays;

/** Arithmetic on 4x4 matrices in Direct3D's memory order. */
public final class Matrices {
    private Matrices() {}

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

    /** Returns the inverse transpose of the upper 3x3, written to {@code result}; or the matrix itself if it has none. */
    static float[] forNormals(float[] m, float[] result) {
        double determinant = m[0] * cofactor(m, 0, 0) + m[1] * cofactor(m, 0, 1) + m[2] * cofactor(m, 0, 2);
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

    private static double cofactor(float[] m, int row, int column) {
        int below = 4 * ((row + 1) % 3);
        int above = 4 * ((row + 2) % 3);
        int next = (column + 1) % 3;
        int last = (column + 2) % 3;
        return (double) m[below + next] * m[above + last] - (double) m[below + last] * m[above + next];
    }
}
