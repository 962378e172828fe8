package io.github.w3cs.device.passes;

import io.github.w3cs.render.memory.Footprint;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Predicate;

/** Everything that keeps passes alive: planes that have been written, and tallies that a query may still ask for. */
final class Holdings {
    private static final long MOST_BYTES = 256 << 20;
    private static final int MOST_EPOCHS_CHAINED = 64;

    /** A flipping chain always holds so many frames. They are not weighed, which would cost as much as recording them. */
    private static final int RECENT_EPOCHS = 5;

    private final Set<Plane> planes = Collections.newSetFromMap(new WeakHashMap<>());
    private final List<List<Pass>> ofThisEpoch = new ArrayList<>();
    private final Set<Tally> tallies = Collections.newSetFromMap(new WeakHashMap<>());

    void clearAtNextEpoch(List<Pass> passes) {
        ofThisEpoch.add(passes);
    }

    void nextEpoch() {
        ofThisEpoch.forEach(
                passes -> passes.forEach(pass -> pass.depths.clear())); // they would keep older passes alive
        ofThisEpoch.forEach(List::clear);
        ofThisEpoch.clear();
    }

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
        for (Iterator<Plane> each = planes.iterator(); each.hasNext(); ) {
            int before = pending.size();
            for (Version version : each.next().versions()) {
                if (version.pending() != null) {
                    pending.add(version);
                }
            }
            if (pending.size() == before) {
                each.remove();
            }
        }
        return pending;
    }

    /** Returns the tallies that have not been counted. */
    List<Tally> tallies() {
        tallies.removeIf(tally -> tally.pending() == null);
        return List.copyOf(tallies);
    }

    /** Returns what to read back so that only the passes of recent epochs are kept, if the others are too many. */
    Wanted excess(Epoch latest) {
        Predicate<Epoch> isRecent = epoch -> latest.number() - epoch.number() < RECENT_EPOCHS;
        var all = new Wanted(new ArrayList<>(versions()), new ArrayList<>(tallies()));
        all.versions().removeIf(version -> version.recipe != null);
        Set<Version> inputs = new LinkedHashSet<>();
        Set<Pass> seen = new HashSet<>();
        Deque<Pass> open = new ArrayDeque<>(all.passes());
        long bytes = 0;
        while (!open.isEmpty()) {
            Pass pass = open.pop();
            if (seen.add(pass)) {
                bytes += isRecent.test(pass.epoch) ? 0 : weigh(pass);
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
        all.versions().removeIf(version -> isRecent.test(version.epoch));
        all.tallies().removeIf(tally -> isRecent.test(Objects.requireNonNull(tally.pending()).epoch));
        return all;
    }

    private static long weigh(Pass pass) {
        if (pass.bytes < 0) {
            pass.bytes = new Footprint().weighShared(pass.commands);
        }
        return pass.bytes;
    }
}
