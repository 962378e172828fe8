package io.github.w3cs.fast.v2.format;

import java.util.Arrays;

/**
 * The earlier vertices that a blob is predicted from, lined up with its own rows: each reference
 * as it stands, or one table that a map draws from all of them. Table 0 is the blob itself.
 */
public final class Tables {
    private static final int CACHE_LINE_WORDS = 16;

    /** Keeps the compiler from dropping {@link #warm}. */
    int warmth;

    private final Shape shape;
    private final int[][] tables;

    /** Lines up the references of a plan, whose map and shapes have been checked. */
    public Tables(VertexPlan plan) {
        shape = plan.shape;
        int[] map = plan.map;
        tables = new int[1 + (map == null ? plan.references.length : 1)][];
        Arrays.setAll(
                tables,
                table -> table == 0 ? plan.words : map == null ? plan.references[table - 1].words : mapped(plan, map));
    }

    private static int[] mapped(VertexPlan plan, int[] map) {
        int[] words = new int[plan.words.length];
        int size = plan.period * plan.shape.stride();
        for (int element = 0; element < map.length; element++) {
            int reference = 0;
            int source = map[element];
            while (source >= plan.references[reference].rows / plan.period) {
                source -= plan.references[reference++].rows / plan.period;
            }
            System.arraycopy(plan.references[reference].words, source * size, words, element * size, size);
        }
        return words;
    }

    /** Reads through the tables once, in order. They are cold, and a rig's order would miss the cache line by line. */
    void warm() {
        int sum = 0;
        for (int[] words : tables) {
            for (int at = 0; at < words.length; at += CACHE_LINE_WORDS) {
                sum += words[at];
            }
        }
        warmth = sum;
    }

    /** The number of the last table. */
    public int count() {
        return tables.length - 1;
    }

    public int[] words(int table) {
        return tables[table];
    }

    /** Reads one column of the elements that begin at the words {@code starts}, as numbers. */
    public void gather(int table, int field, int column, int[] starts, int count, double[] into) {
        int[] words = tables[table];
        int word = shape.wordOf(field, column);
        if (shape.isBytes(field)) {
            int shift = Byte.SIZE * (column % Shape.MAX_LANES);
            for (int row = 0; row < count; row++) {
                into[row] = words[starts[row] + word] >>> shift & 0xFF;
            }
        } else {
            for (int row = 0; row < count; row++) {
                into[row] = Floats.value(words[starts[row] + word]);
            }
        }
    }

    /**
     * Gathers all the columns of a field of three floats, which is quicker than each alone. Returns false if they need
     * {@link #gather} after all, since a word is not finite.
     */
    boolean gatherVectors(int table, int field, int[] starts, int count, double[] xs, double[] ys, double[] zs) {
        int[] words = tables[table];
        int word = shape.start(field);
        double sum = 0;
        for (int row = 0; row < count; row++) {
            int at = starts[row] + word;
            double x = Float.intBitsToFloat(words[at]);
            double y = Float.intBitsToFloat(words[at + 1]);
            double z = Float.intBitsToFloat(words[at + 2]);
            xs[row] = x;
            ys[row] = y;
            zs[row] = z;
            sum += x + y + z;
        }
        return Double.isFinite(sum);
    }

    /** Copies one field of every row into the blob itself. */
    void copy(int table, int field) {
        int[] from = tables[table];
        int[] into = tables[0];
        int stride = shape.stride();
        for (int word = shape.start(field), end = word + shape.words(field); word < end; word++) {
            for (int at = word; at < into.length; at += stride) {
                into[at] = from[at];
            }
        }
    }
}
