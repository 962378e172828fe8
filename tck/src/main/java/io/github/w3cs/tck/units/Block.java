package io.github.w3cs.tck.units;

import static io.github.w3cs.tck.units.Reals.value;
import static io.github.w3cs.tck.units.Reals.word;

import java.util.Random;

/** One edit of a slot of several words: {@code block()} and {@code rotation()}. */
final class Block {
    private static final int MATRIX = 16;

    private final Unit unit;
    private final int part;
    private final int count;
    private final int[] old;
    private final int[] words;
    private final int[] guess;

    /** The old words are followed by their rates, and so are the new. */
    Block(Unit unit, int part, int[] old) {
        this.unit = unit;
        this.part = part;
        this.count = old.length / 2;
        this.old = old;
        this.words = old.clone();
        this.guess = old.clone();
    }

    int[] write() {
        int moving = unit.out.flag("MOVES_ON" + part, unit.dice.flip()) ? 1 : 0;
        for (int i = 0; i < count * moving; i++) {
            guess[i] = word(value(old[i]) + (double) Float.intBitsToFloat(old[count + i]) * unit.elapsed);
        }
        boolean rigid = count == MATRIX && unit.out.flag("RIGID" + part, unit.dice.flip());
        if (rigid) {
            rotation(moving);
        }
        for (int i = 0; i < count; i++) {
            if (!rigid || i % 4 == 3 || i > 10) {
                change(i, guess[i], count != MATRIX ? 3 : (i < 12 ? 4 : 7) + moving);
            }
        }
        for (int i = 0; i < count; i++) {
            words[count + i] = word((value(words[i]) - value(old[i])) / unit.elapsed);
        }
        return words;
    }

    private void rotation(int moving) {
        int c = 0;
        double squares = 0;
        for (int j = 0; j < 3; j++) {
            c = Math.abs(value(guess[j])) > Math.abs(value(guess[c])) ? j : c;
            squares += value(old[j]) * value(old[j]);
        }
        int a = (c + 1) % 3;
        int b = (c + 2) % 3;
        change(a, guess[a], 4 + moving);
        change(b, guess[b], 4 + moving);
        double length = Math.sqrt(Math.max(0, squares - now(a) * now(a) - now(b) * now(b)));
        change(c, word(guess[c] < 0 ? -length : length), 6);
        change(4 + a, guess[4 + a], 4 + moving);
        change(4 + b, guess[4 + b], 4 + moving);
        change(4 + c, word(-(now(a) * now(4 + a) + now(b) * now(4 + b)) / now(c)), 6);
        double along = 0;
        double area = 0;
        for (int j = 0; j < 3; j++) {
            along += cross(old, j) * value(old[8 + j]);
            area += cross(old, j) * cross(old, j);
        }
        for (int j = 0; j < 3; j++) {
            change(8 + j, word(along / area * cross(words, j)), 6);
        }
    }

    private double now(int index) {
        return value(words[index]);
    }

    private static double cross(int[] matrix, int j) {
        int a = (j + 1) % 3;
        int b = (j + 2) % 3;
        return value(matrix[a]) * value(matrix[4 + b]) - value(matrix[b]) * value(matrix[4 + a]);
    }

    private void change(int index, int predicted, int context) {
        if (unit.out.flag("WORD_CHANGES" + Coder.at(part, index), unit.noise.nextInt(5) > 0)) {
            words[index] = Reals.step(
                    predicted, (int) unit.out.signed("WORD" + context, anyPlaces(unit, old[index], predicted)));
        }
    }

    /** The way from a prediction to some new word, which is often near it. */
    static int anyPlaces(Unit unit, int old, int predicted) {
        Random noise = unit.noise;
        int target = noise.nextInt(30) == 0 ? unit.dice.floatBits() : word(noise.nextDouble(-1, 1));
        return old != 0 && noise.nextBoolean() ? noise.nextInt(-3, 4) : Reals.placesBetween(predicted, target);
    }
}
