package io.github.w3cs.tck.units;

import static io.github.w3cs.tck.units.Reals.value;
import static io.github.w3cs.tck.units.Reals.word;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** The edits of shader constants in one unit: {@code constant()} and {@code carry()}. A slot is its words, then their rates. */
final class Constants {
    private static final int LANES = 4;
    private static final int[] UNSET = new int[2 * LANES];

    private final Unit unit;
    private final List<CommandParts> templates = new ArrayList<>();
    private final Map<String, Integer> lastWays = new HashMap<>();
    private final Map<String, Integer> notes = new HashMap<>();
    private final int[] distance = {1, 1};
    private int lastWay;
    private int basis;

    Constants(Unit unit) {
        this.unit = unit;
    }

    static boolean areIn(int part) {
        return part == 15 || part == 18;
    }

    /** Says what the next command's template in the base is; an empty one if it has none. */
    void next(CommandParts template) {
        templates.add(template);
    }

    int[] write(int part, int s, Map<Integer, int[]> table) {
        Coder out = unit.out;
        Random noise = unit.noise;
        String key = Coder.at(part, s);
        int way = out.tree("WAY" + Coder.at(lastWay, lastWays.getOrDefault(key, 0)), 3, Math.min(noise.nextInt(10), 7));
        lastWays.put(key, way);
        lastWay = way;
        if (way >= 6 && !out.flag("SAME_DONOR" + way, noise.nextBoolean())) {
            distance[way - 6] =
                    1 + out.number(Bound.DONOR, "", unit.dice.among(0, 0, 0, 1, (1 << 20) - 1), (1 << 20) - 1);
        }
        if (way == 6) {
            return slot(unit.commands, part, distance[0], s);
        } else if (way == 7 && !out.flag("SAME_BASIS", noise.nextBoolean())) {
            basis = out.number(Bound.BASIS, "", unit.dice.among(0, 1, 0, 3, 511), 511);
        }
        int[] o = way == 0 ? table.getOrDefault(s, UNSET) : slot(templates, part, 0, s);
        int[] v = table.getOrDefault(s - 1, UNSET);
        int[] guess = o.clone();
        for (int i = 0; i < LANES && way >= 2; i++) {
            guess[i] = word(value(o[i]) + value(o[LANES + i]) * unit.elapsed);
        }
        if (way == 5) {
            cross(table.getOrDefault(s - 2, UNSET), v, squares(o), guess);
        } else if (way == 7) {
            carry(part, s, o, guess);
        }
        int c = way == 3 ? largest(guess) : way == 4 ? largest(v) : 2;
        int a = (c + 1) % 3;
        int b = (c + 2) % 3;
        int[] w = o.clone();
        for (int i : new int[] {a, b, c, 3}) {
            boolean isPivot = i == c && (way == 3 || way == 4);
            if (isPivot && way == 3) {
                double length =
                        Math.sqrt(Math.max(0, squares(o) - value(w[a]) * value(w[a]) - value(w[b]) * value(w[b])));
                guess[c] = word(guess[c] < 0 ? -length : length);
            } else if (isPivot) {
                guess[c] = word(-(value(v[a]) * value(w[a]) + value(v[b]) * value(w[b])) / value(v[c]));
            }
            w[i] = changed(Coder.at(part, s, i), isPivot || way == 7 || (way == 5 && i < 3), o[i], guess[i]);
            w[LANES + i] = way == 0 ? 0 : word((value(w[i]) - value(o[i])) / unit.elapsed);
        }
        return w;
    }

    private int changed(String word, boolean derived, int old, int predicted) {
        boolean stays = unit.noise.nextInt(5) == 0;
        int places = stays ? 0 : Block.anyPlaces(unit, old, predicted);
        long magnitude = Math.abs((long) places);
        int low = Math.max(Coder.bitLength(magnitude) - 2, 0);
        int token = stays ? 63 : 2 * low + (int) (magnitude >> low);
        unit.out.symbol("CONSTANT" + Coder.at(notes.getOrDefault(word, 0), derived), token);
        notes.put(word, stays ? 0 : Math.min(1 + token / 4, 11));
        unit.out.raw(places == 0 ? 0 : low + 1, 2 * magnitude + (places < 0 ? 1 : 0));
        return stays ? old : Reals.step(predicted, places);
    }

    private static void cross(int[] u, int[] v, double squares, int[] guess) {
        double[] product = new double[3];
        double area = 0;
        double along = 0;
        for (int j = 0; j < 3; j++) {
            product[j] = value(u[(j + 1) % 3]) * value(v[(j + 2) % 3]) - value(u[(j + 2) % 3]) * value(v[(j + 1) % 3]);
            area += product[j] * product[j];
            along += product[j] * value(guess[j]);
        }
        for (int j = 0; j < 3; j++) {
            guess[j] = word((along < 0 ? -1 : 1) * Math.sqrt(squares / area) * product[j]);
        }
    }

    private void carry(int part, int s, int[] o, int[] guess) {
        int[] now = slot(unit.commands, part, distance[1], s);
        int[] then = slot(templates, part, distance[1], s);
        for (int i = 0; i < LANES; i++) {
            double sum = value(o[i]);
            for (int j = 0; j < LANES; j++) {
                double[][] replaced = rows(part, distance[1]);
                Arrays.setAll(replaced[j], lane -> value(now[lane]) - value(then[lane]));
                sum += det(replaced) / det(rows(part, distance[1])) * rows(part, 0)[j][i];
            }
            guess[i] = word(sum);
        }
    }

    private double[][] rows(int part, int back) {
        double[][] rows = {new double[LANES], new double[LANES], new double[LANES], {0, 0, 0, 1}};
        for (int j = 0; j < LANES - basis % 2; j++) {
            int[] words = slot(templates, part, back, basis / 2 + j);
            Arrays.setAll(rows[j], lane -> value(words[lane]));
        }
        return rows;
    }

    private static double det(double[][] r) {
        int[][] terms = {{0, 1, 2, 3}, {2, 0, 1, 3}, {0, 3, 1, 2}, {1, 2, 0, 3}, {3, 1, 0, 2}, {2, 3, 0, 1}};
        return Stream.of(terms)
                .mapToDouble(t -> (r[0][t[0]] * r[1][t[1]] - r[0][t[1]] * r[1][t[0]])
                        * (r[2][t[2]] * r[3][t[3]] - r[2][t[3]] * r[3][t[2]]))
                .reduce(Double::sum)
                .orElseThrow();
    }

    private int[] slot(List<CommandParts> commands, int part, int back, int s) {
        int index = templates.size() - 1 - back;
        return index >= 0 && commands.get(index).entries.get(part) instanceof Table table
                ? table.slots.getOrDefault(s, UNSET)
                : UNSET;
    }

    private static double squares(int[] o) {
        return value(o[0]) * value(o[0]) + value(o[1]) * value(o[1]) + value(o[2]) * value(o[2]);
    }

    private static int largest(int[] words) {
        int c = Math.abs(value(words[1])) > Math.abs(value(words[0])) ? 1 : 0;
        return Math.abs(value(words[2])) > Math.abs(value(words[c])) ? 2 : c;
    }
}
