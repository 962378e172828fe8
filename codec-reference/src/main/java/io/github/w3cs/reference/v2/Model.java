package io.github.w3cs.reference.v2;

import static io.github.w3cs.reference.v2.Reals.bitlen;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** What the contexts of one unit have learnt: the "Contexts" of section 14. */
public final class Model {
    static final int SLOTS = 1 << 16;

    private static final int SYMBOLS = 64;

    /** The counts of a symbol context, and the intervals that are built from them. */
    static final class Symbols {
        private final int[] counts;
        private final int[] ends = new int[SYMBOLS];
        private int uses;

        private Symbols(int[] counts) {
            this.counts = counts;
        }

        /** Starts one use, before its interval is looked up. */
        void use() {
            if (uses == 0) {
                int sum = Arrays.stream(counts).sum();
                uses = Math.min(1 + sum / 8, 1024);
                long share = ((long) (SLOTS - SYMBOLS) << 16) / (sum + SYMBOLS);
                long total = 0;
                for (int s = 0; s < SYMBOLS; s++) {
                    total += counts[s];
                    ends[s] = s == SYMBOLS - 1 ? SLOTS : (int) (s + 1 + (((s + 1 + total) * share) >> 16));
                }
                if (sum >= 16384) {
                    Arrays.setAll(counts, s -> counts[s] / 2);
                }
            }
            uses--;
        }

        int start(int symbol) {
            return symbol == 0 ? 0 : ends[symbol - 1];
        }

        int end(int symbol) {
            return ends[symbol];
        }

        void learn(int symbol) {
            counts[symbol] += 4;
        }
    }

    private final Map<Context, Symbols> symbols = new HashMap<>();
    // By the id of a context. A count of 0 means fresh.
    private char[] chances = {};
    private byte[] counts = {};

    Model() {}

    /** {@return what a unit that has this one's as its base starts with} */
    Model copy() {
        Model copy = new Model();
        copy.chances = chances.clone();
        copy.counts = counts.clone();
        symbols.forEach((context, learnt) -> copy.symbols.put(context, new Symbols(learnt.counts.clone())));
        return copy;
    }

    Symbols symbols(Context context) {
        return symbols.computeIfAbsent(context, _ -> new Symbols(new int[SYMBOLS]));
    }

    /** {@return the width of the interval of a flag that is clear} */
    int chance(Context flag) {
        return flag.id() < counts.length && counts[flag.id()] > 0 ? chances[flag.id()] : SLOTS / 2;
    }

    void learn(Context flag, boolean bit) {
        int id = flag.id();
        if (id >= counts.length) {
            counts = Arrays.copyOf(counts, id + id / 8 + 1);
            chances = Arrays.copyOf(chances, counts.length);
        }
        int chance = chance(flag);
        int rate = bitlen(counts[id] + 1L);
        chances[id] = (char) (bit ? chance - (chance >> rate) : chance + ((SLOTS - 1 - chance) >> rate));
        counts[id] = (byte) Math.min(counts[id] + 1, 31);
    }
}
