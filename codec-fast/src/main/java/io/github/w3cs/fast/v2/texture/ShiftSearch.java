package io.github.w3cs.fast.v2.texture;

import io.github.w3cs.fast.bytes.Bytes;
import io.github.w3cs.fast.bytes.IntMap;
import io.github.w3cs.fast.v2.format.LevelPatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds how far an image has scrolled: short runs of it are looked for all over the base, and vote. */
final class ShiftSearch {
    private static final int PROBES = 32;
    private static final int PROBE_BYTES = 32;

    /** A run that the base has more often than this is a pattern, and says nothing of where it came from. */
    private static final int MOST_HITS = 16;

    /** A sieve of this many bits spares nearly every place in the base its look-up. */
    private static final int SIEVE_BITS = 12;

    private static final int FEWEST_VOTES = 2;

    private record Probe(int block, List<Integer> hits) {}

    private ShiftSearch() {}

    /** Sets the shift of a patch whose coded tiles are those that changed, and returns whether one was found. */
    static boolean find(LevelPatch patch, byte[] base, byte[] image) {
        int step = patch.blockBytes;
        boolean[] sieve = new boolean[1 << SIEVE_BITS];
        IntMap<Probe> byHash = new IntMap<>();
        List<Probe> probes = new ArrayList<>();
        for (int block : places(patch)) {
            int at = block * step;
            if (at + PROBE_BYTES <= image.length
                    && isDetailed(image, at, step)
                    && byHash.get(hash(image, at)) == null) {
                probes.add(new Probe(block, new ArrayList<>()));
                byHash.put(hash(image, at), probes.getLast());
                sieve[hash(image, at) >>> (Integer.SIZE - SIEVE_BITS)] = true;
            }
        }
        for (int at = 0; !probes.isEmpty() && at + PROBE_BYTES <= base.length; at += step) {
            int hash = hash(base, at);
            Probe probe = sieve[hash >>> (Integer.SIZE - SIEVE_BITS)] ? byHash.get(hash) : null;
            if (probe != null && probe.hits().size() <= MOST_HITS) {
                int from = probe.block() * step;
                if (Arrays.equals(base, at, at + PROBE_BYTES, image, from, from + PROBE_BYTES)) {
                    probe.hits().add(at / step);
                }
            }
        }
        return vote(patch, probes);
    }

    /** Spreads the probes over the changed tiles, and within each tile. */
    private static List<Integer> places(LevelPatch patch) {
        List<Integer> changed = new ArrayList<>();
        for (int tile = 0; tile < patch.tiles.length; tile++) {
            if (patch.tiles[tile] != 0) {
                changed.add(tile);
            }
        }
        List<Integer> places = new ArrayList<>();
        for (int probe = 0; probe < PROBES; probe++) {
            int tile = changed.get((int) ((2L * probe + 1) * changed.size() / (2 * PROBES)));
            int x = Math.min(patch.columns - 1, tile % patch.across * LevelPatch.TILE + probe * 3 % LevelPatch.TILE);
            int y = Math.min(patch.rows - 1, tile / patch.across * LevelPatch.TILE + probe * 7 % LevelPatch.TILE);
            places.add(y * patch.columns + x);
        }
        return places;
    }

    private static boolean isDetailed(byte[] image, int at, int step) {
        return !Arrays.equals(image, at, at + PROBE_BYTES - step, image, at + step, at + PROBE_BYTES);
    }

    /** Never 0, which the map has no key for. */
    private static int hash(byte[] bytes, int at) {
        int ends = Bytes.getInt(bytes, at) * 0x9E3779B1 + Bytes.getInt(bytes, at + PROBE_BYTES - Integer.BYTES);
        return ends * 0x85EBCA6B | 1;
    }

    private static boolean vote(LevelPatch patch, List<Probe> probes) {
        Map<Integer, Integer> votes = new TreeMap<>();
        for (Probe probe : probes) {
            for (int hit : probe.hits().size() > MOST_HITS ? List.<Integer>of() : probe.hits()) {
                int x = Math.floorMod(hit - probe.block(), patch.columns);
                int y = Math.floorMod(hit / patch.columns - probe.block() / patch.columns, patch.rows);
                votes.merge(y * patch.columns + x, 1, Integer::sum);
            }
        }
        votes.remove(0);
        int best = votes.entrySet().stream()
                .filter(shift -> shift.getValue() >= FEWEST_VOTES)
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(0);
        patch.shiftX = best % patch.columns;
        patch.shiftY = best / patch.columns;
        return best != 0;
    }
}
