package io.github.w3cs.device.passes;

import io.github.w3cs.render.RenderException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Gets the texels of versions and the counts of tallies, an epoch at a time from the earliest that they depend on. */
final class Readback {
    private static final int EPOCHS_BETWEEN_TRIMS = 8;

    final Replay replay = new Replay();

    private final Holdings holdings;
    private final List<Version> unretired = new ArrayList<>();
    private Epoch now = Epoch.BEFORE_ALL;

    Readback(Holdings holdings) {
        this.holdings = holdings;
    }

    void begin(Epoch epoch) {
        now = epoch;
        unretired.forEach(Version::retire);
        unretired.clear();
    }

    /** Reads back versions for the present epoch to start from. */
    void carry(List<Version> versions) {
        versions.forEach(version -> version.plane.surface.carriedIn = now.number());
        get(Wanted.of(versions));
    }

    void get(Wanted wanted) {
        NavigableMap<Epoch, Set<Pass>> roots = new TreeMap<>();
        Set<Version> versions = new LinkedHashSet<>(wanted.versions());
        Deque<Plan> plans = new ArrayDeque<>();
        addTo(roots, wanted);
        while (!roots.isEmpty()) {
            Map.Entry<Epoch, Set<Pass>> latest = roots.pollLastEntry();
            Epoch epoch = latest.getKey();
            boolean justCounts =
                    versions.stream().noneMatch(version -> version.pending() != null && version.epoch.equals(epoch));
            Plan plan = justCounts && !replay.hasColorOf(epoch)
                    ? Plan.forCounts(epoch, latest.getValue())
                    : new Plan(epoch, latest.getValue());
            plans.push(plan);
            versions.addAll(plan.texels());
            addTo(roots, Wanted.of(plan.texels()));
        }
        plans.forEach(plan -> run(plan, versions));
    }

    /** Runs a plan for some versions. A surface that has just been carried will be again, so it is read in passing. */
    void run(Plan plan, Set<Version> wanted) {
        Set<Pass> passes = new HashSet<>(plan.passes);
        List<Version> read = Stream.concat(
                        wanted.stream(),
                        holdings.versions().stream()
                                .filter(version -> version.plane.surface.carriedIn >= now.number() - 1))
                .filter(version -> !plan.colorless && passes.contains(version.pending()))
                .distinct()
                .toList();
        try {
            replay.run(plan, read);
        } finally {
            read.stream().filter(version -> version.pending() == null).forEach(unretired::add);
            unretired.stream().filter(version -> !version.epoch.equals(now)).forEach(Version::retire);
        }
    }

    /** Keeps the passes of earlier epochs within bounds. What cannot be rendered is lost, and fails if it is used. */
    void trim() {
        Wanted excess = now.number() % EPOCHS_BETWEEN_TRIMS == 0 ? holdings.excess(now) : Wanted.NOTHING;
        if (excess.equals(Wanted.NOTHING)) {
            return;
        }
        try {
            get(excess);
        } catch (RenderException e) {
            excess.versions().stream()
                    .filter(version -> version.pending() != null)
                    .forEach(version -> version.lose(e));
            excess.tallies().stream().filter(tally -> tally.pending() != null).forEach(tally -> tally.lose(e));
        }
    }

    private static void addTo(Map<Epoch, Set<Pass>> roots, Wanted wanted) {
        wanted.passes()
                .forEach(pass ->
                        roots.computeIfAbsent(pass.epoch, _ -> new HashSet<>()).add(pass));
    }
}
