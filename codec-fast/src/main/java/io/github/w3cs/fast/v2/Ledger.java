package io.github.w3cs.fast.v2;

import io.github.w3cs.fast.v2.format.Entry;
import io.github.w3cs.fast.v2.format.History;
import io.github.w3cs.fast.v2.format.Parts;
import io.github.w3cs.fast.v2.format.Unit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The encoder's account of what the receiver surely has: reliable units, acknowledged frames, and
 * for a dependent frame its anchor. It also decides what is evicted.
 */
final class Ledger {
    /** Units that wait for their acknowledgement; a later one is ignored. */
    private static final int MOST_UNACKNOWLEDGED = 256;

    /** The history that ordinary scenes get, however much more the peer allows: both sides fill it, and more buys little. */
    private static final int USUAL_BYTES = 64 << 20;

    /** Larger scenes get room for this many of their largest units, which reaches back to an acknowledged frame. */
    private static final int LEAST_UNITS = 12;

    final History history;
    private final long limit;
    private long budget;
    private final Map<Integer, Unit> unacknowledged = new LinkedHashMap<>();
    private @Nullable Unit recovery;
    private @Nullable Unit acknowledged;
    private @Nullable Unit anchor;
    private boolean anchorAllowed;
    int disposableMark;
    int reliableMark;

    Ledger(long limit, Consumer<Entry> onDrop) {
        this.limit = limit;
        history = new History(onDrop);
    }

    /** Says whether the next unit is a dependent frame, and returns the newest frame that it may rest on. */
    @Nullable
    Unit chooseBase(boolean dependent) {
        Unit sure = hasAcknowledged()
                ? acknowledged
                : recovery != null && recovery.serial >= reliableMark ? recovery : null;
        // An anchor that a later acknowledgement has passed is either acknowledged itself or lost.
        anchorAllowed = dependent
                && anchor != null
                && anchor.serial >= disposableMark
                && (sure == null || anchor.serial > sure.serial);
        return anchorAllowed ? anchor : sure;
    }

    boolean hasAcknowledged() {
        return acknowledged != null && acknowledged.serial >= disposableMark;
    }

    boolean canName(Entry entry) {
        return entry.isInOpenUnit() || placeOf(entry) >= 0;
    }

    /** An entry with a content that the next unit may name. */
    @Nullable
    Entry nameable(Content content) {
        for (int i = content.entries.size() - 1; i >= 0; i--) {
            if (canName(content.entries.get(i))) {
                return content.entries.get(i);
            }
        }
        return null;
    }

    long placeOf(Entry entry) {
        if (!(entry.note instanceof Note note)) {
            return -1;
        } else if (anchorAllowed && anchor != null && note.inAnchor >> 32 == anchor.serial) {
            return note.inAnchor;
        }
        long inAcknowledged = note.inAcknowledged >> 32 >= disposableMark ? note.inAcknowledged : -1;
        return Math.max(inAcknowledged, note.inReliable >> 32 >= reliableMark ? note.inReliable : -1);
    }

    void acknowledge(int frameNumber) {
        Unit unit = unacknowledged.remove(frameNumber);
        if (unit != null && unit.serial >= disposableMark) {
            acknowledged = acknowledged == null || unit.serial > acknowledged.serial ? unit : acknowledged;
            record(unit, (note, place) -> note.inAcknowledged = Math.max(note.inAcknowledged, place));
        }
    }

    /** Keeps a unit that was just written, and evicts until the history fits its budget. */
    void add(Unit unit, boolean isAnchor) {
        long before = history.bytes();
        history.add(unit);
        budget = Math.min(limit, Math.max(Math.max(budget, USUAL_BYTES), LEAST_UNITS * (history.bytes() - before)));
        if (unit.isReliable()) {
            recovery = unit.isFrame() ? unit : recovery;
            record(unit, (note, place) -> note.inReliable = place);
        } else {
            unacknowledged.put(unit.frameNumber, unit);
        }
        if (isAnchor) {
            anchor = unit;
            record(unit, (note, place) -> note.inAnchor = place);
        }
        for (int index = 0; index < unit.size(Parts.RIGS); index++) {
            Note.of(unit.entry(Parts.RIGS, index));
        }
        while (history.bytes() > budget) {
            evictOne();
        }
        for (var oldest = unacknowledged.values().iterator(); oldest.hasNext(); oldest.remove()) {
            if (oldest.next().serial >= disposableMark && unacknowledged.size() <= MOST_UNACKNOWLEDGED) {
                break;
            }
        }
        recovery = recovery != null && recovery.serial >= reliableMark ? recovery : null;
    }

    /** Without acknowledgements, reliable units are all that outlasts an anchor, so they go last. */
    private void evictOne() {
        Unit reliable = history.oldest(true);
        Unit disposable = history.oldest(false);
        if (disposable != null
                && (reliable == null
                        || disposable.serial < reliable.serial
                        || (!hasAcknowledged() && anchor != null && disposable.serial < anchor.serial))) {
            disposableMark = disposable.serial + 1;
            history.evict(false, disposableMark);
        } else if (reliable != null) {
            reliableMark = reliable.serial + 1;
            history.evict(true, reliableMark);
        }
    }

    private interface Placer {
        void place(Note note, long place);
    }

    private static void record(Unit unit, Placer placer) {
        for (int list = 0; list < Parts.COUNT; list++) {
            for (int index = 0; index < unit.size(list); index++) {
                placer.place(Note.of(unit.entry(list, index)), (long) unit.serial << 32 | index);
            }
        }
    }
}
