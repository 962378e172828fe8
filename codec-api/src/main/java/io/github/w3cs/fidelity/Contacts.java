package io.github.w3cs.fidelity;

import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.frame.State;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Holds animated draws in place where they touch others: a decal and what it lies on would fight for depth, and a seam
 * would open. Vertices that are simply equal need none of this, as the encoder keeps them equal.
 *
 * <p>Draws touch because of what they are, so verdicts are kept by pair of kinds. Small draws that were found apart are
 * tried again only now and then. Whatever there is no time to try counts as touching.
 */
final class Contacts {
    private static final int RETRY_INTERVAL = 16;

    /** How many frames a verdict of touching stands for. */
    private static final int VERDICT_FRAMES = 16;

    /** Two draws that both have this share of the viewport are tried in every frame in which either moves. */
    private static final double LARGE = 0.02;

    /** Footprints count as overlapping across a gap of this much of the viewport, or of their distance. */
    private static final double SLACK = 0.002;

    // The work of a frame, in pairs of footprints and in triangles.
    private static final int PAIRS_PER_DRAW = 256;
    private static final int WORK_PER_DRAW = 512;
    private static final int LEAST_WORK = 1 << 21;

    private static final class Verdict {
        int lastMet = Integer.MIN_VALUE;
        int dueAt;
        int touchingUntil = Integer.MIN_VALUE;
    }

    private final Touch touch = new Touch();
    private final Map<Long, Verdict> verdicts = new HashMap<>();
    private long mostWork;
    private int frame;
    private double pixels;

    /** Fixes the positions of whatever touches, among draws whose vertices may move by so many pixels. */
    void fix(List<Sighting> sightings, int number, double mostPixels) {
        frame = number;
        pixels = mostPixels;
        mostWork = touch.work + LEAST_WORK + (long) WORK_PER_DRAW * sightings.size();
        List<Sighting> sorted = new ArrayList<>(sightings);
        sorted.removeIf(sighting -> sighting.draw.primitive().corners() < Primitives.TRIANGLE);
        sorted.sort(Comparator.comparingDouble(sighting -> sighting.footprint.left));
        long pairs = (long) PAIRS_PER_DRAW * sorted.size();
        for (int index = 0; index < sorted.size(); index++) {
            Sighting one = sorted.get(index);
            one.geometry.fixed |= pairs < 0;
            for (int next = index;
                    pairs >= 0
                            && next < sorted.size()
                            && sorted.get(next).footprint.left <= one.footprint.right + SLACK;
                    next++) {
                Sighting other = sorted.get(next);
                if ((one.geometry.mayMove() || other.geometry.mayMove())
                        && overlap(one.footprint, other.footprint)
                        && touches(one, other)) {
                    one.geometry.fixed = true;
                    other.geometry.fixed = true;
                }
                one.geometry.fixed |= --pairs < 0;
            }
        }
        verdicts.values().removeIf(verdict -> frame - verdict.lastMet > RETRY_INTERVAL);
    }

    private static boolean overlap(Footprint a, Footprint b) {
        return a.bottom <= b.top + SLACK
                && b.bottom <= a.top + SLACK
                && a.near <= b.far * (1 + SLACK)
                && b.near <= a.far * (1 + SLACK);
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean touches(Sighting one, Sighting other) {
        long pair = Hashes.mix(one.geometry.kind + other.geometry.kind, one == other ? 1 : 0);
        Verdict verdict = verdicts.computeIfAbsent(pair, _ -> new Verdict());
        if (verdict.lastMet == Integer.MIN_VALUE) {
            verdict.dueAt = frame;
        } else if (verdict.dueAt < frame) {
            // Each pair has its own turn, so that no frame has all the work.
            verdict.dueAt = frame + Math.floorMod(pair - frame, RETRY_INTERVAL);
        }
        verdict.lastMet = frame;
        if (frame < verdict.touchingUntil) {
            return true;
        }
        boolean large = Math.min(one.footprint.share(), other.footprint.share()) >= LARGE
                && !(one.geometry.isUnmoved() && other.geometry.isUnmoved());
        boolean due = verdict.dueAt == frame || verdict.touchingUntil == frame;
        if (!due && !large) {
            return false;
        } else if (touch.work > mostWork) {
            verdict.touchingUntil = frame + 1;
            return true;
        } else if (probe(one, other, due) || (one != other && probe(other, one, due))) {
            verdict.touchingUntil = frame + VERDICT_FRAMES;
            return true;
        }
        return false;
    }

    /** Seams come with what is drawn, so even between large draws they are looked for only when a verdict is due. */
    private boolean probe(Sighting one, Sighting other, boolean due) {
        boolean keptEqual =
                one.place == other.place && one.geometry.isWatched(frame) && other.geometry.isWatched(frame);
        return (due && !keptEqual && touch.meets(one, other))
                || ((canFight(one.draw.state(), other.draw.state()) || canFight(other.draw.state(), one.draw.state()))
                        && touch.liesOn(one, other, pixels));
    }

    private static boolean canFight(State under, State over) {
        return writesDepth(under) && testsDepth(over);
    }

    static boolean writesDepth(State state) {
        return state.isOn(RenderState.ZENABLE) && state.isOn(RenderState.ZWRITEENABLE);
    }

    static boolean testsDepth(State state) {
        return state.isOn(RenderState.ZENABLE) && state.get(RenderState.ZFUNC) != CompareFunc.ALWAYS.id();
    }
}
