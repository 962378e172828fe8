package io.github.w3cs.fast.v2.search;

import io.github.w3cs.fast.v2.format.Entry;
import io.github.w3cs.fast.v2.format.Shape;
import io.github.w3cs.fast.v2.format.VertexEntry;
import io.github.w3cs.fast.v2.format.VertexPlan;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.VertexLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the vertices of a draw among those that the receiver has. A frame holds just the slice of a buffer that a draw
 * reads, so new indices into a buffer that stays make a new blob of old rows. Some rows, chosen by their content alone,
 * serve as landmarks, and runs of equal rows are followed from there.
 */
public final class Slices {
    private static final int FEWEST_ROWS = 48;

    /** One row in 2 to this power is a landmark. */
    private static final int LANDMARK_BITS = 4;

    private static final int MOST_PLACES = 12;

    /** The source of an entry. */
    private record Slice(VertexEntry entry, Blob blob, VertexLayout layout) {}

    private record Place(Slice slice, int row) {}

    /**
     * Where a draw's rows are to be had.
     *
     * @param references the entries that have them
     * @param map for each row its place among the references' rows; for a new one, that of a row to predict it from
     * @param newRows how many are new
     */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Overlap(VertexEntry[] references, int[] map, int newRows) {}

    private final Map<Integer, List<Place>> byLandmark = new HashMap<>();
    private final Map<Entry, Slice> byEntry = new HashMap<>();

    /** Whether a draw may be a part of a larger surface. Poses and sprites have predictors of their own. */
    public static boolean suits(Draw draw, Mesh mesh) {
        return draw.indices() != null
                && draw.vertexCount() >= FEWEST_ROWS
                && VertexPlanner.period(draw) == 1
                && !mesh.isAnimated;
    }

    /** Notes the entry that a draw's vertices became. */
    public void add(VertexEntry entry, Draw draw) {
        Slice slice = new Slice(entry, draw.vertices(), draw.layout());
        byEntry.put(entry, slice);
        eachLandmark(slice.blob(), slice.layout(), row -> {
            List<Place> places =
                    byLandmark.computeIfAbsent(hash(slice.blob(), slice.layout(), row), _ -> new ArrayList<>(1));
            if (places.isEmpty() || !places.getLast().slice().entry().equals(entry)) {
                places.add(new Place(slice, row));
            }
            if (places.size() > MOST_PLACES) {
                places.removeFirst();
            }
        });
    }

    /** Forgets an entry that has left the history. */
    public void remove(Entry entry) {
        Slice slice = byEntry.remove(entry);
        if (slice != null) {
            eachLandmark(
                    slice.blob(),
                    slice.layout(),
                    row -> byLandmark.computeIfPresent(hash(slice.blob(), slice.layout(), row), (_, places) -> {
                        places.removeIf(place -> place.slice().entry().equals(entry));
                        return places.isEmpty() ? null : places;
                    }));
        }
    }

    /** Returns where a draw's rows are, or null unless the receiver has at least half of them. */
    public @Nullable Overlap find(Draw draw, Mesh mesh, Predicate<Entry> nameable) {
        if (!suits(draw, mesh)) {
            return null;
        }
        var search = new Search(draw, mesh.shape(), nameable);
        eachLandmark(draw.vertices(), draw.layout(), search::followFrom);
        // A window that slides along a grid keeps its indices, as a pose does. But its rows move up.
        mesh.isAnimated = mesh.hasPose(nameable) && 2 * search.moved < draw.vertexCount();
        return mesh.isAnimated || 2 * search.found < draw.vertexCount() ? null : search.finish();
    }

    private final class Search {
        private final Draw draw;
        private final Shape shape;
        private final Predicate<Entry> nameable;
        private final List<VertexEntry> references = new ArrayList<>();
        private final int[] map;

        /** The rows before this one have their places, or are new. */
        private int settled;

        private int found;

        /** How many of the found rows had another number. */
        private int moved;

        Search(Draw draw, Shape shape, Predicate<Entry> nameable) {
            this.shape = shape;
            this.draw = draw;
            this.nameable = nameable;
            map = new int[draw.vertexCount()];
            Arrays.fill(map, -1);
        }

        void followFrom(int row) {
            if (row < settled) {
                return;
            }
            Place best = null;
            int longest = 0;
            for (Place place : byLandmark
                    .getOrDefault(hash(draw.vertices(), draw.layout(), row), List.of())
                    .reversed()) {
                int length = canUse(place.slice()) ? equalRows(row, place.slice(), place.row()) : 0;
                if (length > longest) {
                    longest = length;
                    best = place;
                }
            }
            if (best != null) {
                int back = 0;
                while (back < Math.min(row - settled, best.row())
                        && isEqual(row - back - 1, best.slice(), best.row() - back - 1)) {
                    back++;
                }
                int shift = startOf(best.slice().entry()) + best.row() - row;
                settled = row + longest;
                found += back + longest;
                moved += best.row() == row ? 0 : back + longest;
                for (int same = row - back; same < settled; same++) {
                    map[same] = same + shift;
                }
            }
        }

        private boolean canUse(Slice slice) {
            int most = Math.min(VertexPlan.MAX_REFERENCES, VertexPlan.MAX_ROWS / map.length);
            return slice.layout().equals(draw.layout())
                    && slice.entry().shape.equals(shape)
                    && (references.size() < most || references.contains(slice.entry()))
                    && nameable.test(slice.entry());
        }

        private int equalRows(int row, Slice slice, int other) {
            int stride = draw.layout().stride();
            int bytes =
                    Math.min(draw.vertices().size() - row * stride, slice.blob().size() - other * stride);
            return equalBytes(row * stride, slice, other * stride, bytes) / stride;
        }

        private boolean isEqual(int row, Slice slice, int other) {
            int stride = draw.layout().stride();
            return equalBytes(row * stride, slice, other * stride, stride) == stride;
        }

        private int equalBytes(int at, Slice slice, int other, int most) {
            int same = Arrays.mismatch(
                    draw.vertices().backingArray(), at, at + most, slice.blob().backingArray(), other, other + most);
            return same < 0 ? most : same;
        }

        /** Returns the place of an entry's first row, after making it a reference if need be. */
        private int startOf(VertexEntry entry) {
            if (!references.contains(entry)) {
                references.add(entry);
            }
            return references.stream()
                    .takeWhile(other -> !other.equals(entry))
                    .mapToInt(other -> other.rows)
                    .sum();
        }

        /** New rows go on along old ones: the same rows if they were edited, and else rows that step as a grid's do. */
        Overlap finish() {
            int pool = references.stream().mapToInt(entry -> entry.rows).sum();
            for (int row = 0; row < map.length; row++) {
                int end = row;
                while (end < map.length && map[end] < 0) {
                    end++;
                }
                int from = Math.max(0, Math.min(row == 0 ? 0 : map[row - 1] + 1, pool - (end - row)));
                for (; row < end; row++) {
                    map[row] = from++ % pool;
                }
            }
            return new Overlap(references.toArray(VertexEntry[]::new), map, map.length - found);
        }
    }

    private static void eachLandmark(Blob blob, VertexLayout layout, IntConsumer landmark) {
        for (int row = 0, rows = blob.size() / layout.stride(); row < rows; row++) {
            if (hash(blob, layout, row) >>> (Integer.SIZE - LANDMARK_BITS) == 0) {
                landmark.accept(row);
            }
        }
    }

    /** Of the first three words, which are nearly always the position. */
    private static int hash(Blob blob, VertexLayout layout, int row) {
        int hash = 1;
        for (int word = 0; word < Math.min(3, layout.stride() / Integer.BYTES); word++) {
            hash = (Integer.rotateLeft(hash, 15) + blob.intAt(row * layout.stride() + word * Integer.BYTES))
                    * 0x9E3779B1;
        }
        return (hash ^ hash >>> 15) * 0x85EBCA6B;
    }
}
