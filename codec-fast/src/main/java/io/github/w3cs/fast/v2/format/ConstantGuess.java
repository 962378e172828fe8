package io.github.w3cs.fast.v2.format;

/** Guesses the four floats of one shader constant, in each of the ways that the format has. */
final class ConstantGuess {
    static final int LANES = 4;
    private static final int STEP = LANES + 1;

    /** From the slot as it stands in the table that is edited. All other ways start from the template's. */
    static final int OWN = 0;

    /** Way 1 is the template's at rest, and this the same moving on. */
    private static final int MOVING = 2;

    /** A row of a rotation, which keeps its length. */
    private static final int LENGTH = 3;

    /** A row that is square to the one before. */
    private static final int SQUARE = 4;

    /** A row along the product of the two before. */
    static final int CROSS = 5;

    /** The same as in an earlier command, as a palette of bones is in a second pass. */
    static final int COPIED = 6;

    /** Changed by the camera that changed an earlier command's. */
    static final int CARRIED = 7;

    static final int WAYS = 8;

    final int[] old = new int[LANES];
    private final int[] guess = new int[LANES];
    private final float[] rates = new float[LANES];
    private final double[] before = new double[LANES];
    private final double[] twoBefore = new double[LANES];
    private final double[] matrix = new double[LANES * LANES];
    private final double[] row = new double[LANES];
    private final double[] change = new double[LANES];
    private final double[] sum = new double[LANES];
    private int way;
    private int pivot;

    /** Where the words of a slot start, or a negative number. */
    static int find(int[] cells, int slot) {
        int low = 0;
        int high = Math.min(cells.length / STEP - 1, slot);
        // Games set their constants from c0 up, so the first look is usually right.
        for (int middle = high; low <= high; middle = (low + high) >>> 1) {
            int found = cells[middle * STEP];
            if (found == slot) {
                return middle * STEP + 1;
            } else if (found < slot) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -1;
    }

    /** Copies the words and rates of a slot, which are zeros if it is not set. */
    static void copy(TableEntry table, int slot, int[] words, float[] rates, int start) {
        int at = find(table.cells, slot);
        for (int lane = 0; lane < LANES; lane++) {
            words[start + lane] = at < 0 ? 0 : table.cells[at + lane];
            rates[start + lane] = at < 0 ? 0 : table.rates[at + lane];
        }
    }

    /** Prepares any way up to {@link #CROSS} for the slot at {@code start} of a table that is done before it. */
    void prepare(int newWay, int[] cells, int start, TableEntry template, int elapsed) {
        way = newWay;
        pivot = 2;
        if (way == OWN) {
            System.arraycopy(cells, start, old, 0, LANES);
        } else {
            copy(template, cells[start - 1], old, rates, 0);
        }
        for (int lane = 0; lane < LANES; lane++) {
            guess[lane] =
                    way < MOVING ? old[lane] : Floats.bits(Floats.value(old[lane]) + (double) rates[lane] * elapsed);
            row[lane] = Floats.value(guess[lane]);
        }
        switch (way) {
            case LENGTH -> pivot = largest(row);
            case SQUARE -> pivot = largest(earlier(cells, start, 1, before));
            case CROSS -> cross(earlier(cells, start, 2, twoBefore), earlier(cells, start, 1, before));
            default -> {}
        }
    }

    private static double[] earlier(int[] cells, int start, int back, double[] values) {
        int at = start - STEP;
        while (at > 0 && cells[at - 1] > cells[start - 1] - back) {
            at -= STEP;
        }
        return read(cells, at > 0 && cells[at - 1] == cells[start - 1] - back ? at : -1, values, 0);
    }

    private static double[] read(int[] cells, int at, double[] values, int start) {
        for (int lane = 0; lane < LANES; lane++) {
            values[start + lane] = at < 0 ? 0 : Floats.value(cells[at + lane]);
        }
        return values;
    }

    private static int largest(double[] values) {
        int lane = Math.abs(values[1]) > Math.abs(values[0]) ? 1 : 0;
        return Math.abs(values[2]) > Math.abs(values[lane]) ? 2 : lane;
    }

    private void cross(double[] u, double[] v) {
        double area = 0;
        double along = 0;
        for (int lane = 0; lane < 3; lane++) {
            sum[lane] = u[(lane + 1) % 3] * v[(lane + 2) % 3] - u[(lane + 2) % 3] * v[(lane + 1) % 3];
            area += sum[lane] * sum[lane];
            along += sum[lane] * row[lane];
        }
        double scale = Math.sqrt(oldSquares() / area);
        for (int lane = 0; lane < 3; lane++) {
            guess[lane] = Floats.bits((along < 0 ? Floats.negated(scale) : scale) * sum[lane]);
        }
    }

    private double oldSquares() {
        double squares = 0;
        for (int lane = 0; lane < 3; lane++) {
            squares += Floats.value(old[lane]) * Floats.value(old[lane]);
        }
        return squares;
    }

    /**
     * Prepares {@link #CARRIED}. The change in the donor's slot is some sum of the rows of its old matrix, and the same
     * sum of this command's old rows is the change in this one's.
     */
    void carry(int slot, int basis, TableEntry template, TableEntry donor, TableEntry donorTemplate) {
        way = CARRIED;
        pivot = 2;
        copy(template, slot, old, rates, 0);
        read(donor.cells, find(donor.cells, slot), change, 0);
        read(donorTemplate.cells, find(donorTemplate.cells, slot), row, 0);
        for (int lane = 0; lane < LANES; lane++) {
            change[lane] -= row[lane];
            sum[lane] = Floats.value(old[lane]);
            basisRow(donorTemplate, basis, lane, matrix, LANES * lane);
        }
        double whole = determinant(matrix);
        for (int index = 0; index < LANES; index++) {
            System.arraycopy(matrix, LANES * index, row, 0, LANES);
            System.arraycopy(change, 0, matrix, LANES * index, LANES);
            double weight = determinant(matrix) / whole;
            System.arraycopy(row, 0, matrix, LANES * index, LANES);
            basisRow(template, basis, index, row, 0);
            for (int lane = 0; lane < LANES; lane++) {
                sum[lane] += weight * row[lane];
            }
        }
        for (int lane = 0; lane < LANES; lane++) {
            guess[lane] = Floats.bits(sum[lane]);
        }
    }

    /** An odd basis is three slots, and the last row of an affine matrix. */
    private static void basisRow(TableEntry table, int basis, int index, double[] values, int start) {
        boolean implied = index == LANES - 1 && (basis & 1) != 0;
        read(table.cells, implied ? -1 : find(table.cells, (basis >> 1) + index), values, start);
        values[start + LANES - 1] = implied ? 1 : values[start + LANES - 1];
    }

    private static double determinant(double[] m) {
        return minor(m, 0, 0, 1) * minor(m, 2, 2, 3)
                + minor(m, 0, 2, 0) * minor(m, 2, 1, 3)
                + minor(m, 0, 0, 3) * minor(m, 2, 1, 2)
                + minor(m, 0, 1, 2) * minor(m, 2, 0, 3)
                + minor(m, 0, 3, 1) * minor(m, 2, 0, 2)
                + minor(m, 0, 2, 3) * minor(m, 2, 0, 1);
    }

    private static double minor(double[] m, int top, int i, int j) {
        int at = LANES * top;
        return m[at + i] * m[at + LANES + j] - m[at + j] * m[at + LANES + i];
    }

    /** The lane that is coded at a turn: the pivot follows the two that it is derived from. */
    int lane(int turn) {
        return turn == 3 ? 3 : (pivot + 1 + turn) % 3;
    }

    /** Whether a lane's guess is expected to be right but for rounding. */
    boolean isDerived(int lane) {
        return way == CARRIED || (way == CROSS ? lane < 3 : way >= LENGTH && lane == pivot);
    }

    /** The guess for a lane, given the words of the lanes whose turn has been. */
    int of(int lane, int[] words, int start) {
        if (lane != pivot || (way != LENGTH && way != SQUARE)) {
            return guess[lane];
        }
        double a = Floats.value(words[start + lane(0)]);
        double b = Floats.value(words[start + lane(1)]);
        if (way == SQUARE) {
            return Floats.bits(Floats.negated(before[lane(0)] * a + before[lane(1)] * b) / before[pivot]);
        }
        double length = Math.sqrt(Math.max(0, oldSquares() - a * a - b * b));
        return Floats.bits(guess[pivot] < 0 ? Floats.negated(length) : length);
    }

    /** About the bits that some words would take. */
    int cost(int[] words, int start) {
        int bits = 0;
        for (int lane = 0; lane < LANES; lane++) {
            if (words[start + lane] != old[lane]) {
                int places = Floats.ordered(words[start + lane]) - Floats.ordered(of(lane, words, start));
                bits += 2 + Integer.SIZE - Integer.numberOfLeadingZeros(Math.abs(places));
            }
        }
        return bits;
    }
}
