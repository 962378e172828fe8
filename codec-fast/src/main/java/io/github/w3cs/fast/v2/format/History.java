package io.github.w3cs.fast.v2.format;

import io.github.w3cs.fast.bytes.IntMap;
import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The units kept since the last recovery. A decoder's are always among the encoder's, because only
 * the encoder's marks evict.
 */
public final class History {
    /** By serial plus one, since the map has no key 0. */
    private final IntMap<Unit> bySerial = new IntMap<>();

    private final ArrayDeque<Unit> reliable = new ArrayDeque<>();
    private final ArrayDeque<Unit> disposable = new ArrayDeque<>();
    private final Consumer<Entry> onDrop;
    private long bytes;

    /** Makes an empty history, which tells {@code onDrop} of each entry that no unit lists any more. */
    public History(Consumer<Entry> onDrop) {
        this.onDrop = onDrop;
    }

    /** A unit that another rests on. */
    public Unit require(int serial) {
        Unit unit = bySerial.get(serial + 1);
        if (unit == null) {
            throw new MissingUnit();
        }
        return unit;
    }

    /** The oldest unit that came reliably, or the oldest that did not. */
    public @Nullable Unit oldest(boolean isReliable) {
        return (isReliable ? reliable : disposable).peekFirst();
    }

    /** What counts against the budget. */
    public long bytes() {
        return bytes;
    }

    /** Keeps a unit that is newer than all the others. */
    public void add(Unit unit) {
        bySerial.put(unit.serial + 1, unit);
        (unit.isReliable() ? reliable : disposable).addLast(unit);
        bytes += unit.charge();
        for (int list = 0; list < Parts.COUNT; list++) {
            for (int index = 0; index < unit.size(list); index++) {
                Entry entry = unit.entry(list, index);
                bytes += entry.holders++ == 0 ? entry.charge() : 0;
            }
        }
    }

    /** Drops the reliable units, or the others, whose serials are below a mark. */
    public void evict(boolean isReliable, int mark) {
        ArrayDeque<Unit> units = isReliable ? reliable : disposable;
        while (!units.isEmpty() && units.getFirst().serial < mark) {
            Unit unit = units.removeFirst();
            bySerial.remove(unit.serial + 1);
            bytes -= unit.charge();
            for (int list = 0; list < Parts.COUNT; list++) {
                for (int index = 0; index < unit.size(list); index++) {
                    Entry entry = unit.entry(list, index);
                    if (--entry.holders == 0) {
                        bytes -= entry.charge();
                        onDrop.accept(entry);
                    }
                }
            }
        }
    }
}
