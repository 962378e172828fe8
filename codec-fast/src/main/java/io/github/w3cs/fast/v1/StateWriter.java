package io.github.w3cs.fast.v1;

import io.github.w3cs.d3d.Binary16;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.fast.records.FrameRecords;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.StateTable;
import io.github.w3cs.wire.Opcode;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** Writes the setters that take one state to the next. */
final class StateWriter {
    private static final StateKind[] KINDS = StateKind.values();
    private static final Map<StateKind, Opcode> SETTERS = new EnumMap<>(StateKind.class);
    private static final int LAST_ELEMENT = 15;

    static {
        for (StateKind kind : KINDS) {
            SETTERS.put(kind, Opcode.setterOf(kind));
        }
    }

    private final RecordList out;
    private final boolean compacts;

    StateWriter(RecordList out, boolean compacts) {
        this.out = out;
        this.compacts = compacts;
    }

    /** Returns whether setters alone can do it: only those of surfaces can unset a slot. */
    static boolean canReach(State from, State to) {
        if (to.sharesSettingsWith(from)) {
            return to.table(StateKind.WORLD).covers(from.table(StateKind.WORLD));
        }
        for (StateKind kind : KINDS) {
            if (!kind.holdsSurfaces()
                    && !to.table(kind).equals(from.table(kind))
                    && !to.table(kind).covers(from.table(kind))) {
                return false;
            }
        }
        return true;
    }

    void write(State from, State to) {
        if (to.sharesSettingsWith(from)) {
            write(from.table(StateKind.WORLD), to.table(StateKind.WORLD));
        } else {
            for (StateKind kind : KINDS) {
                if (kind.holdsSurfaces()) {
                    writeSurfaces(from.table(kind), to.table(kind));
                } else {
                    write(from.table(kind), to.table(kind));
                }
            }
        }
    }

    private void write(StateTable from, StateTable to) {
        if (to.equals(from)) {
            return;
        }
        int known = from.size();
        int run = 0; // the changed slots in a row, up to the entry before, that one record can still take
        boolean hasRuns = to.kind() == StateKind.VERTEX_FLOAT || to.kind() == StateKind.PIXEL_FLOAT;
        for (int entry = 0, old = 0, entries = to.size(); entry < entries; entry++) {
            boolean wasSet = old < known && from.slot(old) == to.slot(entry);
            boolean changed = !wasSet || !to.sameEntry(entry, from, old);
            if (run > 0 && !(changed && to.slot(entry) == to.slot(entry - 1) + 1)) {
                set(to, entry - run, run);
                run = 0;
            }
            if (changed && hasRuns) {
                run++;
            } else if (changed) {
                set(to, entry, 1);
            }
            old += wasSet ? 1 : 0;
        }
        if (run > 0) {
            set(to, to.size() - run, run);
        }
    }

    private void writeSurfaces(StateTable from, StateTable to) {
        StateKind kind = to.kind();
        for (int slot = 0; slot < kind.slots() && !to.equals(from); slot++) {
            int old = from.find(slot);
            int entry = to.find(slot);
            if (entry >= 0 && (old < 0 || !to.sameEntry(entry, from, old))) {
                set(to, entry, 1);
            } else if (entry < 0 && old >= 0) {
                Output record =
                        out.add(Objects.requireNonNull(SETTERS.get(kind))).putInt(slot);
                for (int word = 0; word < kind.words(); word++) {
                    record.putInt(0);
                }
            }
        }
    }

    private void set(StateTable table, int entry, int count) {
        StateKind kind = table.kind();
        int slot = table.slot(entry);
        if (compacts && kind == StateKind.WORLD && slot == 0 && fitsCompactForm(table)) {
            setCompact(table);
            return;
        }
        Output record = out.add(Objects.requireNonNull(SETTERS.get(kind)), Integer.BYTES * kind.words() * (count - 1));
        if (kind.keyWords() == 2) {
            record.putInt(kind.unit(slot));
        }
        if (kind.keyWords() > 0) {
            record.putInt(kind.id(slot));
        }
        for (int next = entry; next < entry + count; next++) {
            for (int word = 0; word < kind.words(); word++) {
                record.putInt(table.word(next, word));
            }
        }
    }

    private static boolean fitsCompactForm(StateTable world) {
        for (int i = 0; i <= FrameRecords.TRANSLATION; i++) {
            int bits = halfElement(world, i);
            if (Binary16.widen(Binary16.narrow(bits)) != bits) {
                return false;
            }
        }
        return true;
    }

    private void setCompact(StateTable world) {
        Output record = out.add(Opcode.SET_WORLD_TRANSFORM_COMPACT);
        for (int i = 0; i <= FrameRecords.TRANSLATION; i++) {
            record.putShort(Binary16.narrow(halfElement(world, i)));
        }
        for (int i = FrameRecords.TRANSLATION; i < LAST_ELEMENT; i++) {
            record.putInt(world.word(0, i));
        }
    }

    private static int halfElement(StateTable world, int index) {
        return world.word(0, index < FrameRecords.TRANSLATION ? index : LAST_ELEMENT);
    }
}
