package io.github.w3cs.device.passes;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;

/** Everything that keeps passes alive: planes that have been written, and tallies that a query may still ask for. */
final class Holdings {
    static final long MOST_BYTES = 256 << 20;
    static final int MOST_EPOCHS_CHAINED = 64;

    private final Set<Plane> planes = Collections.newSetFromMap(new WeakHashMap<>());
    private final Set<Tally> tallies = Collections.newSetFromMap(new WeakHashMap<>());

    void add(Plane plane) {
        planes.add(plane);
    }

    void remove(Plane plane) {
        planes.remove(plane);
    }

    void add(Tally tally) {
        tallies.add(tally);
    }

    void remove(Tally tally) {
        tallies.remove(tally);
    }

    /** Returns the versions that planes show and that have not been read back. */
    List<Version> versions() {
        List<Version> pending = new ArrayList<>();
        planes.removeIf(plane -> !pending.addAll(plane.versions().stream()
                .filter(version -> version.pending() != null)
                .toList()));
        return pending;
    }

    /** Returns the tallies that have not been counted. */
    List<Tally> tallies() {
        tallies.removeIf(tally -> tally.pending() == null);
        return List.copyOf(tallies);
    }

    /** Returns what to read back so that no passes from before an epoch are kept, if those are too many. */
    Wanted excess(Epoch latest) {
        var all = new Wanted(new ArrayList<>(versions()), new ArrayList<>(tallies()));
        all.versions().removeIf(version -> version.recipe != null);
        Set<Version> inputs = new LinkedHashSet<>();
        Set<Pass> seen = new HashSet<>();
        Deque<Pass> open = new ArrayDeque<>(all.passes());
        long bytes = 0;
        while (!open.isEmpty()) {
            Pass pass = open.pop();
            if (seen.add(pass)) {
                bytes += pass.epoch.equals(latest) ? 0 : weigh(pass);
                open.addAll(pass.sources);
                for (Version input : pass.inputs) {
                    Pass earlier = input.pending();
                    if (earlier != null && input.recipe == null && inputs.add(input)) {
                        open.add(earlier);
                    }
                }
            }
        }
        if (bytes <= MOST_BYTES
                && inputs.stream().map(input -> input.epoch).distinct().count() <= MOST_EPOCHS_CHAINED) {
            return Wanted.NOTHING;
        }
        all.versions().addAll(inputs);
        all.versions().removeIf(version -> version.epoch.equals(latest));
        all.tallies()
                .removeIf(tally -> Objects.requireNonNull(tally.pending()).epoch.equals(latest));
        return all;
    }

    private static long weigh(Pass pass) {
        if (pass.bytes < 0) {
            pass.bytes = new Weigher().weighShared(pass.commands);
        }
        return pass.bytes;
    }
}
