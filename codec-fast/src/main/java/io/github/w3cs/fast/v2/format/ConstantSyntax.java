package io.github.w3cs.fast.v2.format;

import static io.github.w3cs.fast.v2.format.ConstantGuess.CARRIED;
import static io.github.w3cs.fast.v2.format.ConstantGuess.COPIED;
import static io.github.w3cs.fast.v2.format.ConstantGuess.LANES;
import static io.github.w3cs.fast.v2.format.ConstantGuess.OWN;
import static io.github.w3cs.fast.v2.format.ConstantGuess.WAYS;

import io.github.w3cs.frame.StateKind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Codes the new words of one float constant of a shader. A table of them is usually the previous command's with a few
 * slots edited, and each of those follows from the same object in the base or from an earlier command of the frame.
 */
final class ConstantSyntax {
    static final int MOST_DISTANCE = 1 << 20;
    private static final int SLOTS = 256;

    private static final int NOTES = 12;
    static final int TOKEN_CONTEXTS = 2 * NOTES;

    /** The symbol of a word that stays as it is. No residual has so high a token. */
    private static final int UNCHANGED = Distributions.SYMBOLS - 1;

    private static final int VERTEX = Parts.of(StateKind.VERTEX_FLOAT);
    private static final int PIXEL = Parts.of(StateKind.PIXEL_FLOAT);

    // The ways of the last constant, and of the last in each slot of either shader.
    private int lastWay;
    private final byte[] lastWays = new byte[2 * SLOTS];

    private final byte[] notes = new byte[2 * SLOTS * LANES];

    // What is kept from one constant to the next: how far back the two kinds of donor are, and the carrying matrix.
    final int[] distances = new int[2];
    int basis;

    int command;
    private int[] templates = {};
    private final ConstantGuess guess = new ConstantGuess();
    private final Distributions distributions = new Distributions();
    private @Nullable ConstantChoice choice;

    static boolean codes(int part) {
        return part == VERTEX || part == PIXEL;
    }

    /** Says which command is coded next, and which command of the base is its template, or -1. */
    void startCommand(int index, int template) {
        if (index == 0) {
            distributions.forget();
            Arrays.fill(notes, (byte) 0);
            lastWay = 0;
            Arrays.fill(lastWays, (byte) 0);
            Arrays.fill(distances, 1);
            basis = 0;
        }
        templates = index < templates.length ? templates : Arrays.copyOf(templates, 2 * index + 64);
        templates[index] = template;
        command = index;
    }

    /** A part of the command so far back. */
    TableEntry table(OpenUnit open, int part, int distance) {
        return distance <= command && open.unit.part(command - distance, part) instanceof TableEntry table
                ? table
                : TableEntry.EMPTY;
    }

    /** A part of the template of the command so far back. */
    TableEntry template(OpenUnit open, int part, int distance) {
        int index = distance <= command ? templates[command - distance] : -1;
        return index >= 0 && open.base != null && open.base.part(index, part) instanceof TableEntry table
                ? table
                : TableEntry.EMPTY;
    }

    /** Replaces the words at {@code start} of {@code cells}, and their rates. */
    void code(
            OpenUnit open, int part, int[] cells, float[] rates, int start, int @Nullable [] wanted, int wantedStart) {
        Coder coder = open.coder;
        int slot = cells[start - 1];
        int place = (part == VERTEX ? 0 : SLOTS) + slot;
        int way = 0;
        int distance = 0;
        int wantedBasis = 0;
        if (wanted != null) {
            choice = choice == null ? new ConstantChoice(this) : choice;
            way = choice.choose(open, part, cells, start, wanted, wantedStart, lastWays[place]);
            distance = choice.distance;
            wantedBasis = choice.basis;
        }
        way = coder.tree(Contexts.WAY + (lastWay * WAYS + lastWays[place]) * WAYS, 3, way);
        lastWay = way;
        lastWays[place] = (byte) way;
        distance = way < COPIED ? 0 : donor(coder, way - COPIED, distance);
        if (way == COPIED) {
            ConstantGuess.copy(table(open, part, distance), slot, cells, rates, start);
            return;
        } else if (way == CARRIED) {
            if (!coder.bit(Contexts.SAME_BASIS, wantedBasis == basis)) {
                basis = coder.upTo(Contexts.BASIS, wantedBasis, 2 * SLOTS - 1, "a basis");
            }
            guess.carry(
                    slot, basis, template(open, part, 0), table(open, part, distance), template(open, part, distance));
        } else {
            guess.prepare(way, cells, start, template(open, part, 0), open.elapsed());
        }
        int elapsed = open.elapsed();
        for (int turn = 0; turn < LANES; turn++) {
            int lane = guess.lane(turn);
            int word = guess.old[lane];
            int goal = wanted == null ? word : wanted[wantedStart + lane];
            int expected = guess.of(lane, cells, start);
            int places = Floats.ordered(goal) - Floats.ordered(expected);
            int token = goal == word ? UNCHANGED : ResidualSyntax.token(places);
            token = token(coder, guess.isDerived(lane), place * LANES + lane, token);
            if (token != UNCHANGED) {
                word = Floats.ordered(Floats.ordered(expected) + residual(coder, token, places));
            }
            cells[start + lane] = word;
            double moved = way == OWN ? 0 : Floats.value(word) - Floats.value(guess.old[lane]);
            rates[start + lane] = Float.intBitsToFloat(Floats.bits(moved / elapsed));
        }
    }

    private int donor(Coder coder, int kind, int distance) {
        if (!coder.bit(Contexts.SAME_DONOR + kind, distance == distances[kind])) {
            distances[kind] = 1 + coder.upTo(Contexts.DONOR, distance - 1, MOST_DISTANCE - 1, "a donor");
        }
        return distances[kind];
    }

    /** The context is how the same word fared at the last draw that changed its slot. */
    private int token(Coder coder, boolean derived, int word, int value) {
        int context = Forecast.CONTEXTS + 2 * notes[word] + (derived ? 1 : 0);
        distributions.refresh(context, coder.model);
        int token = coder.symbol(distributions, context, value);
        distributions.count(context, token, coder.model);
        notes[word] = (byte) (token == UNCHANGED ? 0 : Math.min(1 + token / 4, NOTES - 1));
        return token;
    }

    /** Codes the low bits and the sign that a token leaves open. */
    private static int residual(Coder coder, int token, int value) {
        if (token == 0) {
            return 0;
        }
        int low = ResidualSyntax.lowBits(token);
        int bits = (int) coder.raw(low + 1, (long) Math.abs(value) << 1 | value >>> 31);
        int magnitude = (token - 2 * low) << low | bits >>> 1;
        return (bits & 1) == 0 ? magnitude : -magnitude;
    }
}
