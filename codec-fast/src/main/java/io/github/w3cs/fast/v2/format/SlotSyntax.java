package io.github.w3cs.fast.v2.format;

import org.jspecify.annotations.Nullable;

/**
 * Codes the new words of one slot. Words that are floats can keep moving as they did, and five of
 * the nine numbers of a rotation follow from the other four.
 */
final class SlotSyntax {
    private static final int MATRIX_WORDS = 16;
    private static final int MAX_WORDS = 32;
    private static final int ROW = 4;
    private static final int TRANSLATION = 12;
    private static final int ROTATION_WORDS = 0b0111_0111_0111;

    // Which contexts code a word's difference.
    private static final int CALL = 0;
    private static final int BINDING = 1;
    private static final int SETTING = 2;
    private static final int BLOCK = 3;
    private static final int FREE = 4;
    private static final int DERIVED = 6;
    private static final int PLACE = 7;

    private final int[] old = new int[MAX_WORDS];
    private final int[] goal = new int[MAX_WORDS];
    private final int[] guesses = new int[MAX_WORDS];
    private int[] cells = {};
    private int start;

    /** Replaces the words at {@code start} of {@code cells}, and their rates. */
    void code(
            OpenUnit open, int part, int[] cells, float[] rates, int start, int @Nullable [] wanted, int wantedStart) {
        Coder coder = open.coder;
        int words = Parts.words(part);
        if (words == 1) {
            int kind = part == Parts.CALL ? CALL : part == Parts.BINDINGS ? BINDING : SETTING;
            int change = wanted == null ? 0 : wanted[wantedStart] - cells[start];
            cells[start] += (int) coder.signed(Contexts.nth(Contexts.WORD, kind), change);
            return;
        }
        this.cells = cells;
        this.start = start;
        System.arraycopy(cells, start, old, 0, words);
        System.arraycopy(wanted == null ? cells : wanted, wanted == null ? start : wantedStart, goal, 0, words);
        int elapsed = open.elapsed();
        int gain = 0;
        for (int word = 0; word < words; word++) {
            guesses[word] = Floats.bits(Floats.value(old[word]) + (double) rates[start + word] * elapsed);
            gain += wanted == null ? 0 : cost(word, old[word]) - cost(word, guesses[word]);
        }
        int moving = coder.bit(Contexts.MOVES_ON + part, gain > 0) ? 1 : 0;
        if (moving == 0) {
            System.arraycopy(old, 0, guesses, 0, words);
        }
        boolean matrix = words == MATRIX_WORDS;
        boolean rigid = matrix && coder.bit(Contexts.RIGID + part, wanted != null && looksRigid());
        if (rigid) {
            rotation(coder, part, FREE + moving);
        }
        for (int word = 0; word < words; word++) {
            if (!rigid || (ROTATION_WORDS >> word & 1) == 0) {
                word(coder, part, word, guesses[word], !matrix ? BLOCK : moving + (word < TRANSLATION ? FREE : PLACE));
            }
            double moved = Floats.value(cells[start + word]) - Floats.value(old[word]);
            rates[start + word] = Float.intBitsToFloat(Floats.bits(moved / elapsed));
        }
    }

    private void word(Coder coder, int part, int word, int guess, int kind) {
        if (coder.bit(Contexts.WORD_CHANGES + part * MAX_WORDS + word, goal[word] != old[word])) {
            int expected = Floats.ordered(guess);
            int change = (int) coder.signed(Contexts.nth(Contexts.WORD, kind), Floats.ordered(goal[word]) - expected);
            cells[start + word] = Floats.ordered(expected + change);
        }
    }

    /** The first row keeps its length, the second is square to it, and the third is along their product. */
    private void rotation(Coder coder, int part, int free) {
        int pivot = 0;
        for (int lane = 1; lane < 3; lane++) {
            pivot = Math.abs(Floats.value(guesses[lane])) > Math.abs(Floats.value(guesses[pivot])) ? lane : pivot;
        }
        int a = (pivot + 1) % 3;
        int b = (pivot + 2) % 3;
        word(coder, part, a, guesses[a], free);
        word(coder, part, b, guesses[b], free);
        double length = Math.sqrt(Math.max(0, dot(old, 0, 0) - now(a) * now(a) - now(b) * now(b)));
        word(coder, part, pivot, Floats.bits(guesses[pivot] < 0 ? Floats.negated(length) : length), DERIVED);
        word(coder, part, ROW + a, guesses[ROW + a], free);
        word(coder, part, ROW + b, guesses[ROW + b], free);
        double square = Floats.negated(now(a) * now(ROW + a) + now(b) * now(ROW + b)) / now(pivot);
        word(coder, part, ROW + pivot, Floats.bits(square), DERIVED);
        double scale = thirdRowScale();
        for (int lane = 0; lane < 3; lane++) {
            word(coder, part, 2 * ROW + lane, Floats.bits(scale * cross(cells, start, lane)), DERIVED);
        }
    }

    private double thirdRowScale() {
        double along = 0;
        double norm = 0;
        for (int lane = 0; lane < 3; lane++) {
            double product = cross(old, 0, lane);
            along += product * Floats.value(old[2 * ROW + lane]);
            norm += product * product;
        }
        return along / norm;
    }

    /** The encoder's test: the derived words come out nearer than the guesses for them. */
    private boolean looksRigid() {
        double scale = thirdRowScale();
        double derived = Math.abs(dot(goal, 0, 0) - dot(old, 0, 0)) + Math.abs(dot(goal, 0, ROW));
        derived /= Math.sqrt(dot(old, 0, 0));
        double guessed = 0;
        for (int lane = 0; lane < 3; lane++) {
            double wanted = Floats.value(goal[2 * ROW + lane]);
            derived += Math.abs(wanted - scale * cross(goal, 0, lane));
            guessed += Math.abs(wanted - Floats.value(guesses[2 * ROW + lane]));
        }
        return derived <= guessed;
    }

    private int cost(int word, int guess) {
        int change = Floats.ordered(goal[word]) - Floats.ordered(guess);
        return goal[word] == old[word] ? 0 : 32 - Integer.numberOfLeadingZeros(Math.abs(change));
    }

    private double now(int word) {
        return Floats.value(cells[start + word]);
    }

    private static double dot(int[] matrix, int row, int other) {
        double sum = 0;
        for (int lane = 0; lane < 3; lane++) {
            sum += Floats.value(matrix[row + lane]) * Floats.value(matrix[other + lane]);
        }
        return sum;
    }

    /** One lane of the cross product of a matrix's first two rows. */
    private static double cross(int[] matrix, int start, int lane) {
        int a = start + (lane + 1) % 3;
        int b = start + (lane + 2) % 3;
        return Floats.value(matrix[a]) * Floats.value(matrix[ROW + b])
                - Floats.value(matrix[b]) * Floats.value(matrix[ROW + a]);
    }
}
