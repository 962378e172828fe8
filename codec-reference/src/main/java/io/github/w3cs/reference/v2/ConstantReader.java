package io.github.w3cs.reference.v2;

import static io.github.w3cs.reference.v2.Reals.step;
import static io.github.w3cs.reference.v2.Reals.value;
import static io.github.w3cs.reference.v2.Reals.word;
import static io.github.w3cs.reference.v2.StreamReader.in;

import io.github.w3cs.frame.StateKind;
import io.github.w3cs.reference.v2.Entry.Table.Slot;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the float constants of one unit: the "Shader constants" of section 15. */
final class ConstantReader {
    static final int LANES = 4;
    static final int UNCHANGED = 63;

    private static final int LENGTH = 3;
    private static final int SQUARE = 4;
    private static final int CROSS = 5;
    private static final int COPIED = 6;
    private static final int CARRIED = 7;
    private static final Slot ZEROS = new Slot(LANES);

    private final OpenUnit open;
    private final Values stream;
    private final List<Unit.CommandParts> templates = new ArrayList<>();
    private final Map<List<Integer>, Integer> lastWays = new HashMap<>();
    private final Map<Integer, Integer> distances = new HashMap<>();
    private final Map<List<Integer>, int[]> notes = new HashMap<>();
    private int lastWay;
    private int basis;

    ConstantReader(OpenUnit open) {
        this.open = open;
        this.stream = open.stream();
    }

    static boolean reads(int part) {
        return part >= Parts.FIRST_STATE
                && List.of(StateKind.VERTEX_FLOAT, StateKind.PIXEL_FLOAT).contains(Parts.kind(part));
    }

    static int noteOf(int token) {
        return token == UNCHANGED ? 0 : Math.min(1 + (token >> 2), 11);
    }

    void startCommand(Unit.@Nullable CommandParts ofBase) {
        templates.add(ofBase == null ? new Unit.CommandParts() : ofBase);
    }

    Slot constant(int part, int s, Map<Integer, Slot> edited) throws W3csException {
        int way = stream.tree(3, "WAY", lastWay, lastWays.getOrDefault(List.of(part, s), 0));
        lastWay = way;
        lastWays.put(List.of(part, s), way);
        if (way >= COPIED && !stream.flag("SAME_DONOR", way)) {
            distances.put(way, 1 + in(stream.number("DONOR"), 0, (1 << 20) - 1));
        }
        int distance = distances.getOrDefault(way, 1);
        if (way == COPIED) {
            return slot(open.unit().commands, part, distance, s);
        } else if (way == CARRIED && !stream.flag("SAME_BASIS")) {
            basis = in(stream.number("BASIS"), 0, 511);
        }
        Slot old = way == 0 ? edited.getOrDefault(s, ZEROS) : slot(templates, part, 0, s);
        double[] o = values(old);
        int[] guess = old.words.clone();
        if (way >= 2) {
            Arrays.setAll(guess, i -> word(o[i] + value(old.rates[i]) * open.elapsed()));
        }
        double[] v = values(edited.getOrDefault(s - 1, ZEROS));
        if (way == CROSS) {
            cross(values(edited.getOrDefault(s - 2, ZEROS)), v, o, guess);
        } else if (way == CARRIED) {
            carry(part, s, distance, o, guess);
        }
        Slot slot = new Slot(LANES);
        System.arraycopy(old.words, 0, slot.words, 0, LANES);
        change(way, slot.words, guess, v, dot(o, o), notes.computeIfAbsent(List.of(part, s), key -> new int[LANES]));
        Arrays.setAll(slot.rates, i -> way == 0 ? 0 : word((value(slot.words[i]) - o[i]) / open.elapsed()));
        return slot;
    }

    private void change(int way, int[] w, int[] guess, double[] v, double squares, int[] note) throws W3csException {
        int c = way == LENGTH ? largest(values(guess)) : way == SQUARE ? largest(v) : 2;
        int a = (c + 1) % 3;
        int b = (c + 2) % 3;
        for (int i : new int[] {a, b, c, 3}) {
            if (i == c && way == LENGTH) {
                double length = Math.sqrt(Math.max(0, squares - value(w[a]) * value(w[a]) - value(w[b]) * value(w[b])));
                guess[c] = word(guess[c] < 0 ? -length : length);
            } else if (i == c && way == SQUARE) {
                guess[c] = word(-(v[a] * value(w[a]) + v[b] * value(w[b])) / v[c]);
            }
            boolean derived = way == CARRIED || (way == CROSS && i < 3) || ((way == LENGTH || way == SQUARE) && i == c);
            int token = stream.symbol("CONSTANT", note[i], derived);
            note[i] = noteOf(token);
            if (token != UNCHANGED) {
                w[i] = step(guess[i], Residuals.readLowBits(stream, token));
            }
        }
    }

    private static void cross(double[] u, double[] v, double[] o, int[] guess) {
        double[] product = IntStream.range(0, 3)
                .mapToDouble(j -> u[(j + 1) % 3] * v[(j + 2) % 3] - u[(j + 2) % 3] * v[(j + 1) % 3])
                .toArray();
        double size = Math.sqrt(dot(o, o) / dot(product, product));
        double scale = dot(product, values(guess)) < 0 ? -size : size;
        for (int j = 0; j < 3; j++) {
            guess[j] = word(scale * product[j]);
        }
    }

    private void carry(int part, int s, int distance, double[] o, int[] guess) {
        double[] now = values(slot(open.unit().commands, part, distance, s));
        double[] then = values(slot(templates, part, distance, s));
        double[] sum = o.clone();
        for (int j = 0; j < LANES; j++) {
            double[][] replaced = rows(part, distance);
            Arrays.setAll(replaced[j], i -> now[i] - then[i]);
            double x = det(replaced) / det(rows(part, distance));
            double[] row = rows(part, 0)[j];
            Arrays.setAll(sum, i -> sum[i] + x * row[i]);
        }
        Arrays.setAll(guess, i -> word(sum[i]));
    }

    private double[][] rows(int part, int distance) {
        return IntStream.range(0, LANES)
                .mapToObj(j -> j == 3 && basis % 2 == 1
                        ? new double[] {0, 0, 0, 1}
                        : values(slot(templates, part, distance, basis / 2 + j)))
                .toArray(double[][]::new);
    }

    private static double det(double[][] r) {
        ToDoubleBiFunction<Integer, Integer> m = (i, j) -> r[0][i] * r[1][j] - r[0][j] * r[1][i];
        ToDoubleBiFunction<Integer, Integer> n = (i, j) -> r[2][i] * r[3][j] - r[2][j] * r[3][i];
        return m.applyAsDouble(0, 1) * n.applyAsDouble(2, 3)
                + m.applyAsDouble(2, 0) * n.applyAsDouble(1, 3)
                + m.applyAsDouble(0, 3) * n.applyAsDouble(1, 2)
                + m.applyAsDouble(1, 2) * n.applyAsDouble(0, 3)
                + m.applyAsDouble(3, 1) * n.applyAsDouble(0, 2)
                + m.applyAsDouble(2, 3) * n.applyAsDouble(0, 1);
    }

    /** {@return {@code now} of this unit's commands, or {@code then} of their templates} */
    private Slot slot(List<Unit.CommandParts> commands, int part, int distance, int s) {
        int index = templates.size() - 1 - distance;
        return index >= 0 && commands.get(index).parts[part] instanceof Entry.Table table
                ? table.slots.getOrDefault(s, ZEROS)
                : ZEROS;
    }

    private static double[] values(Slot slot) {
        return values(slot.words);
    }

    private static double[] values(int[] words) {
        return IntStream.of(words).mapToDouble(Reals::value).toArray();
    }

    private static double dot(double[] x, double[] y) {
        return 0 + x[0] * y[0] + x[1] * y[1] + x[2] * y[2];
    }

    private static int largest(double[] x) {
        int c = Math.abs(x[1]) > Math.abs(x[0]) ? 1 : 0;
        return Math.abs(x[2]) > Math.abs(x[c]) ? 2 : c;
    }
}
