package io.github.w3cs.fast.v2.search;

import io.github.w3cs.fast.v2.format.IndexEntry;
import io.github.w3cs.fast.v2.format.IndexPlan;
import io.github.w3cs.frame.Indices;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the runs of a list of indices that repeat earlier ones but for a constant, where that beats coding each. */
public final class IndexPlanner {
    private static final int FEWEST_INDICES = 48;

    /** Runs are found by the steps between so many indices. */
    private static final int KEY = 6;

    private static final int MOST_TRIES = 12;

    // Rough costs in bits.
    private static final int COPY_BITS = 36;
    private static final int SAME_DISTANCE_BITS = 20;
    private static final int LIST_BITS = 96;
    private static final int NEAR_BITS = 2;
    private static final int FAR_BITS = 3;

    /** A literal is near if it is less than this below the first vertex that none has named. */
    private static final int NEAR = 7;

    private final int[] pool;
    private final int first;

    /** What the literals before each place of the list would cost. */
    private final long[] bitsBefore;

    /** For each hash and each place of the pool, one more than the last place before it with those steps. */
    private final int[] newest;

    private final int[] older;
    private int hashed;

    private IndexPlanner(Indices indices, @Nullable Indices earlier) {
        first = earlier == null ? 0 : earlier.count();
        pool = new int[first + indices.count()];
        for (int at = 0; at < pool.length; at++) {
            pool[at] = earlier != null && at < first ? earlier.get(at) : indices.get(at - first);
        }
        bitsBefore = literalBits();
        newest = new int[Integer.highestOneBit(pool.length)];
        older = new int[pool.length];
    }

    /** Plans a list, which may draw on the list that the same draw had in an earlier frame. */
    public static IndexPlan plan(Indices indices, @Nullable IndexEntry earlier) {
        if (indices.count() < FEWEST_INDICES) {
            return IndexPlan.literal(indices);
        }
        var planner = new IndexPlanner(indices, earlier == null ? null : earlier.indices);
        List<IndexPlan.Copy> copies = planner.copies();
        boolean usesEarlier = copies.stream().anyMatch(copy -> copy.distance() > copy.start());
        return new IndexPlan(indices, usesEarlier ? earlier : null, copies);
    }

    /** A near index that falls as the one a triangle or two before it did is next to free. */
    private long[] literalBits() {
        int count = pool.length - first;
        long[] bits = new long[count + 1];
        int[] symbols = new int[count];
        for (int i = 0, fresh = 0, far = 0; i < count; i++) {
            int index = pool[first + i];
            int symbol = index <= fresh && fresh - index < NEAR ? fresh - index : NEAR;
            boolean usual = i >= KEY && (symbol == symbols[i - 3] || symbol == symbols[i - KEY]);
            int distance = Integer.SIZE - Integer.numberOfLeadingZeros(Math.abs(index - far));
            bits[i + 1] = bits[i] + (usual ? 0 : NEAR_BITS) + (symbol == NEAR ? FAR_BITS + distance : 0);
            symbols[i] = symbol;
            far = symbol == NEAR ? index : far;
            fresh = Math.max(fresh, index + 1);
        }
        return bits;
    }

    private List<IndexPlan.Copy> copies() {
        List<IndexPlan.Copy> copies = new ArrayList<>();
        long all = bitsBefore[pool.length - first];
        long saved = 0;
        int lastDistance = first;
        for (int at = first; all > LIST_BITS && at + KEY <= pool.length; ) {
            int distance = lastDistance;
            int length = distance == 0 ? 0 : length(at, distance);
            long gain = bits(at, length) - SAME_DISTANCE_BITS;
            for (int from = newestBefore(at), tries = 0; from >= 0 && tries < MOST_TRIES; tries++) {
                int other = length(at, at - from);
                if (bits(at, other) - COPY_BITS > gain) {
                    gain = bits(at, other) - COPY_BITS;
                    length = other;
                    distance = at - from;
                }
                from = older[from] - 1;
            }
            if (gain > 0 && length >= KEY) {
                copies.add(new IndexPlan.Copy(at - first, length, distance));
                saved += gain;
                lastDistance = distance;
                at += length;
            } else {
                at++;
            }
        }
        // The estimate flatters copies where literals have a rhythm that their contexts would learn.
        return saved > LIST_BITS + all / 4 ? copies : List.of();
    }

    private long bits(int at, int length) {
        return bitsBefore[at - first + length] - bitsBefore[at - first];
    }

    private int length(int at, int distance) {
        int offset = pool[at] - pool[at - distance];
        int end = at;
        while (end < pool.length && pool[end] - pool[end - distance] == offset) {
            end++;
        }
        return end - at;
    }

    /** Returns the last place before this one whose steps hash alike, or -1. */
    private int newestBefore(int at) {
        for (; hashed < at; hashed++) {
            int hash = hash(hashed);
            older[hashed] = newest[hash];
            newest[hash] = hashed + 1;
        }
        return newest[hash(at)] - 1;
    }

    private int hash(int at) {
        int hash = 0;
        for (int i = at + 1; i < at + KEY; i++) {
            hash = (hash + pool[i] - pool[at]) * 0x9E3779B1;
        }
        return hash >>> Integer.numberOfLeadingZeros(newest.length - 1);
    }
}
