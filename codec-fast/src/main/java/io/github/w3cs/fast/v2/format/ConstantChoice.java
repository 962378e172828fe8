package io.github.w3cs.fast.v2.format;

import static io.github.w3cs.fast.v2.format.ConstantGuess.CARRIED;
import static io.github.w3cs.fast.v2.format.ConstantGuess.COPIED;
import static io.github.w3cs.fast.v2.format.ConstantGuess.CROSS;
import static io.github.w3cs.fast.v2.format.ConstantGuess.LANES;
import static io.github.w3cs.fast.v2.format.ConstantGuess.OWN;

import java.util.Arrays;

/** The encoder's choice of a way for each shader constant. Nothing here is part of the format. */
final class ConstantChoice {
    // Rough costs in bits.
    private static final int OTHER_WAY = 4;
    private static final int OTHER_DONOR = 8;
    private static final int OTHER_BASIS = 4;
    private static final int GOOD_CARRY = 28;
    private static final int WORTH_A_SEARCH = 36;

    private static final int NEAR_DONORS = 3;
    private static final int REMEMBERED_BITS = 16;

    int distance;
    int basis;

    private final ConstantSyntax syntax;
    private final ConstantGuess guess = new ConstantGuess();

    /** By a hash of slot and words, the last command that had them; checked before use, so never cleared. */
    private final int[] lastSeen = new int[1 << REMEMBERED_BITS];

    /** The last command whose constants were carried, and so is likely an object that stands still. */
    private int lastCarried;

    private int[] wanted = {};
    private int wantedStart;
    private int usualWay;
    private int best;
    private int least;

    ConstantChoice(ConstantSyntax syntax) {
        this.syntax = syntax;
    }

    int choose(OpenUnit open, int part, int[] cells, int start, int[] goal, int goalStart, int lastWayOfSlot) {
        wanted = goal;
        wantedStart = goalStart;
        usualWay = lastWayOfSlot;
        least = Integer.MAX_VALUE;
        int slot = cells[start - 1];
        int hash = slot;
        for (int lane = 0; lane < LANES; lane++) {
            hash = (Integer.rotateLeft(hash, 5) ^ goal[goalStart + lane]) * 0x9E3779B1;
        }
        hash >>>= Integer.SIZE - REMEMBERED_BITS;
        tryCopy(open, part, slot, syntax.distances[0]);
        tryCopy(open, part, slot, syntax.command - lastSeen[hash]);
        lastSeen[hash] = syntax.command;

        TableEntry template = syntax.template(open, part, 0);
        boolean inTemplate = ConstantGuess.find(template.cells, slot) >= 0;
        if (inTemplate && least > 0) {
            tryCarry(open, part, slot, syntax.distances[1], syntax.basis);
        }
        int enough = usualWay == CARRIED ? GOOD_CARRY : 0;
        for (int way = inTemplate ? CROSS : OWN; way >= OWN && least > enough; way--) {
            guess.prepare(way, cells, start, template, open.elapsed());
            offer(way, guess.cost(goal, goalStart), 0, 0);
        }
        if (inTemplate) {
            search(open, part, slot, syntax.command - lastCarried);
            for (int back = 1; back <= NEAR_DONORS; back++) {
                search(open, part, slot, back);
            }
        }
        lastCarried = best == CARRIED && least < WORTH_A_SEARCH ? syntax.command : lastCarried;
        return best;
    }

    private void tryCopy(OpenUnit open, int part, int slot, int back) {
        int[] cells = isDistance(back) ? syntax.table(open, part, back).cells : TableEntry.EMPTY.cells;
        int at = ConstantGuess.find(cells, slot);
        if (at >= 0 && Arrays.equals(cells, at, at + LANES, wanted, wantedStart, wantedStart + LANES)) {
            offer(COPIED, back == syntax.distances[0] ? 0 : OTHER_DONOR, back, 0);
        }
    }

    /** Tries the matrix that served last, and those that would start at this slot. */
    private void search(OpenUnit open, int part, int slot, int back) {
        for (int turn = 0; turn < 3 && least > WORTH_A_SEARCH; turn++) {
            tryCarry(open, part, slot, back, turn == 0 ? syntax.basis : 2 * slot + turn - 1);
        }
    }

    private void tryCarry(OpenUnit open, int part, int slot, int back, int matrix) {
        TableEntry donor = isDistance(back) ? syntax.template(open, part, back) : TableEntry.EMPTY;
        if (donor.cells.length > 0) {
            guess.carry(slot, matrix, syntax.template(open, part, 0), syntax.table(open, part, back), donor);
            int extra = (back == syntax.distances[1] ? 0 : OTHER_DONOR) + (matrix == syntax.basis ? 0 : OTHER_BASIS);
            offer(CARRIED, guess.cost(wanted, wantedStart) + extra, back, matrix);
        }
    }

    private static boolean isDistance(int back) {
        return back >= 1 && back <= ConstantSyntax.MOST_DISTANCE;
    }

    private void offer(int way, int bits, int back, int matrix) {
        int cost = bits + (way == usualWay ? 0 : OTHER_WAY);
        if (cost < least || (cost == least && way < COPIED)) {
            least = cost;
            best = way;
            distance = back;
            basis = matrix;
        }
    }
}
