package io.github.w3cs.fast.v2;

import static io.github.w3cs.fast.v2.PointMap.LANES;

import io.github.w3cs.fast.v2.format.VertexEntry;
import io.github.w3cs.fast.v2.search.Pins;
import io.github.w3cs.fidelity.Allowance;
import io.github.w3cs.frame.Blob;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one rule where positions are approximated: two that are equal and have the same place are decoded equal, within
 * a frame and from one frame to the next. So seams stay shut, passes agree, and what stands still does not tremble.
 */
final class Steadiness {
    /** The vertices that one frame draws in one place. Their positions are indexed only if someone asks. */
    private static final class Site {
        final Set<Content> members = new HashSet<>();
        final List<Content> unindexed = new ArrayList<>();

        /** Exact vertices that the frame before drew too. There are many, and they matter only once they are gone. */
        final List<Content> resting = new ArrayList<>();

        final PointMap points = new PointMap();
        boolean hasNewExact;

        PointMap points() {
            for (Content content : unindexed) {
                Blob source = content.blob();
                int[] held = content.held;
                int stride = content.stride();
                points.reserve(source.size() / stride);
                for (int row = 0, at = 0; at < source.size(); row++, at += stride) {
                    int x = source.intAt(at);
                    int y = source.intAt(at + Float.BYTES);
                    int z = source.intAt(at + 2 * Float.BYTES);
                    if (held == null) {
                        points.add(x, y, z, x, y, z);
                    } else {
                        points.add(x, y, z, held[LANES * row], held[LANES * row + 1], held[LANES * row + 2]);
                    }
                }
            }
            unindexed.clear();
            return points;
        }
    }

    /** Vertices of this frame that are yet to be coded. */
    private static final class Pending {
        final List<Site> sites = new ArrayList<>();
        final Pins pins;
        final float limit;

        Pending(Content content, float limit) {
            pins = new Pins(content.blob(), content.stride());
            this.limit = limit;
        }
    }

    /** A test that has been passed. Many instances of a mesh go from the same pose to the same pose. */
    private record Step(Content from, Content to) {}

    private Map<Long, Site> now = new HashMap<>();
    private Map<Long, Site> before = new HashMap<>();
    private final Map<Content, Pending> pending = new HashMap<>();
    private final Set<Step> steps = new HashSet<>();
    private int frame;

    void startFrame() {
        frame++;
        before = now;
        now = HashMap.newHashMap(before.size());
        pending.clear();
        steps.clear();
    }

    /** Notes a draw that must be exact. All of them come before any other of the frame. */
    void addExact(Content content, long place) {
        content.arrived = content.lastDrawn >= frame - 1 ? content.arrived : frame;
        content.lastDrawn = frame;
        if (content.stride() >= LANES * Float.BYTES) {
            Site site = now.computeIfAbsent(place, _ -> new Site());
            if (site.members.add(content)) {
                site.hasNewExact |= content.arrived == frame;
                (content.arrived == frame ? site.unindexed : site.resting).add(content);
            }
        }
    }

    /** Whether this frame or the last has drawn some vertices in a place. */
    boolean hasDrawn(Content content, long place) {
        return has(now.get(place), content) || has(before.get(place), content);
    }

    private static boolean has(@Nullable Site site, Content content) {
        return site != null && site.members.contains(content);
    }

    boolean isPending(Content content) {
        return pending.containsKey(content);
    }

    /** Notes a draw of vertices that were sent before or are pending, unless they would break the rule. */
    boolean add(Content content, Allowance allowance) {
        Site site = now.computeIfAbsent(allowance.place(), _ -> new Site());
        if (site.members.contains(content)) {
            return true;
        }
        Site last = before.get(allowance.place());
        float limit = allowance.limit().at(0);
        Pending waiting = pending.get(content);
        boolean stayed = has(last, content);
        if (!stayed && last != null && !follows(content, last, limit, waiting)) {
            return false;
        } else if (waiting != null) {
            waiting.sites.add(site);
        } else if ((stayed ? site.hasNewExact : !site.members.isEmpty())
                && !agrees(content, site.points(), Float.POSITIVE_INFINITY)) {
            return false;
        } else {
            site.unindexed.add(content);
        }
        site.members.add(content);
        return true;
    }

    /** Notes a draw of vertices that are to be coded for it. */
    void addNew(Content content, Allowance allowance) {
        pending.put(content, new Pending(content, allowance.limit().at(0)));
        add(content, allowance);
    }

    private boolean follows(Content content, Site last, float limit, @Nullable Pending waiting) {
        Step step = last.members.size() == 1 ? new Step(last.members.iterator().next(), content) : null;
        if (steps.contains(step)) {
            return true;
        }
        for (Content resting : last.resting) {
            if (resting.lastDrawn != frame) {
                last.unindexed.add(resting);
            }
        }
        last.resting.clear();
        boolean follows = waiting == null
                ? agrees(content, last.points(), limit)
                : (waiting.sites.isEmpty() || agrees(waiting.pins, last.points(), limit));
        if (follows && waiting != null) {
            pin(waiting.pins, last.points(), limit);
        }
        if (follows && step != null) {
            steps.add(step);
        }
        return follows;
    }

    /** Whether decoded vertices have the positions that some points hold, where those are within a limit. */
    private static boolean agrees(Content content, PointMap points, float limit) {
        Blob source = content.blob();
        int[] held = content.held;
        for (int row = 0, at = 0; at < source.size(); row++, at += content.stride()) {
            int entry = find(points, source, at, limit);
            for (int lane = 0; entry >= 0 && lane < LANES; lane++) {
                int word = held == null ? source.intAt(at + Float.BYTES * lane) : held[LANES * row + lane];
                if (word != points.held(entry, lane)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean agrees(Pins pins, PointMap points, float limit) {
        for (int row = 0; row < pins.rows; row++) {
            int entry = pins.isPinned(row) ? find(points, pins.source, row * pins.stride, limit) : -1;
            for (int lane = 0; entry >= 0 && lane < LANES; lane++) {
                if (pins.word(row, lane) != points.held(entry, lane)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static void pin(Pins pins, PointMap points, float limit) {
        for (int row = 0; row < pins.rows; row++) {
            int entry = find(points, pins.source, row * pins.stride, limit);
            if (entry >= 0) {
                pins.pin(row, points.held(entry, 0), points.held(entry, 1), points.held(entry, 2));
            }
        }
    }

    /** The entry of the position at a byte, unless what it holds is now too far off, as after a zoom. */
    private static int find(PointMap points, Blob source, int at, float limit) {
        int entry = points.find(source.intAt(at), source.intAt(at + Float.BYTES), source.intAt(at + 2 * Float.BYTES));
        for (int lane = 0; entry >= 0 && lane < LANES; lane++) {
            if (error(points.held(entry, lane), source.floatAt(at + Float.BYTES * lane)) > limit) {
                return -1;
            }
        }
        return entry;
    }

    private static double error(int held, float source) {
        return Math.abs((double) Float.intBitsToFloat(held) - source);
    }

    /** The positions that some vertices must be decoded to, now that they are about to be coded. */
    Pins pins(Content content) {
        Pending waiting = pending.get(content);
        Pins pins = waiting != null ? waiting.pins : new Pins(content.blob(), content.stride());
        int[] held = content.held;
        for (int row = 0; held != null && row < pins.rows; row++) {
            pins.pin(row, held[LANES * row], held[LANES * row + 1], held[LANES * row + 2]);
        }
        for (Site site : waiting == null ? List.<Site>of() : waiting.sites) {
            if (site.members.size() > 1) {
                pin(pins, site.points(), Float.POSITIVE_INFINITY);
            }
        }
        return pins;
    }

    /** Takes note of what pending vertices were decoded to. */
    void coded(Content content, VertexEntry entry) {
        Pending waiting = pending.remove(content);
        if (waiting != null) {
            Blob decoded = entry.blob();
            int stride = decoded.size() / entry.rows;
            int[] held = new int[LANES * entry.rows];
            for (int row = 0; row < entry.rows; row++) {
                for (int lane = 0; lane < LANES; lane++) {
                    held[LANES * row + lane] = decoded.intAt(row * stride + Float.BYTES * lane);
                }
            }
            content.held = held;
            waiting.sites.forEach(site -> site.unindexed.add(content));
            double most = content.budget.at(0);
            for (int row = 0; waiting.pins.any() && row < entry.rows; row++) {
                for (int lane = 0; waiting.pins.isPinned(row) && lane < LANES; lane++) {
                    double error = error(
                            held[LANES * row + lane],
                            content.blob().floatAt(row * content.stride() + Float.BYTES * lane));
                    most = error > most ? error : most;
                }
            }
            content.budget = content.budget.withPosition(Math.min((float) most, waiting.limit));
        }
    }
}
