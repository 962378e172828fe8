package io.github.w3cs.device.engine;

import io.github.w3cs.device.core.DeviceQuery;
import io.github.w3cs.device.passes.Drawing;
import io.github.w3cs.device.passes.Journal;
import io.github.w3cs.device.passes.Tally;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** The queries of a device. Frames hold one count at a time, so a query that overlaps another is a sum of several. */
public final class Queries {
    final Journal journal;

    private final Drawing drawing;
    private final List<IssuedQuery> open = new ArrayList<>();
    private final Map<Tally, Integer> users = new WeakHashMap<>();
    private final BitSet ids = new BitSet();

    /** Counts for the device that has these targets. */
    public Queries(RenderTargets targets) {
        journal = targets.memory.journal;
        drawing = targets.drawing;
    }

    /** {@return a query, whose id is the least that no other has} */
    public IssuedQuery create(DeviceQuery.Type type) {
        int id = ids.nextClearBit(0);
        ids.set(id);
        return new IssuedQuery(this, type, id);
    }

    boolean isOpen(IssuedQuery query) {
        return open.contains(query);
    }

    void setOpen(IssuedQuery query, boolean isOpen) {
        open.remove(query);
        if (isOpen) {
            open.add(query);
        }
        drawing.count(
                open.isEmpty() ? null : this::add,
                open.isEmpty() ? 0 : open.getLast().id());
    }

    /** Takes its tallies from a query. */
    void empty(IssuedQuery query) {
        for (Tally tally : query.tallies) {
            if (users.computeIfPresent(tally, (_, count) -> count == 1 ? null : count - 1) == null) {
                journal.forget(tally);
            }
        }
        query.tallies.clear();
    }

    void release(IssuedQuery query) {
        if (isOpen(query)) {
            setOpen(query, false);
        }
        empty(query);
        ids.clear(query.id());
    }

    private void add(Tally tally) {
        users.put(tally, open.size());
        open.forEach(query -> query.tallies.add(tally));
    }
}
