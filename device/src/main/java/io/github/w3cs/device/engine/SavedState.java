package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.StateBlock;
import io.github.w3cs.frame.State;
import java.util.List;
import java.util.stream.Stream;

/** The slots that a state block holds, and the state that it takes their values from. */
public final class SavedState extends Owned implements StateBlock {
    private final Core core;
    private final List<Slot> group; // shared by all blocks of a type
    private final List<Slot> own;
    private Snapshot values;

    SavedState(Core core, List<Slot> group, List<Slot> own, Snapshot values) {
        super(Pool.MANAGED, 0); // it outlives a reset
        this.core = core;
        this.group = group;
        this.own = own;
        this.values = values;
    }

    /** Returns a block of the present values of a group of states. */
    static SavedState of(Core core, Type type) {
        Snapshot now = core.settings().capture();
        List<Slot> lights = now.lights().keySet().stream()
                .filter(_ -> type != Type.PIXELSTATE)
                .sorted()
                .flatMap(light ->
                        Stream.of(new Slot(Slot.Part.LIGHT, 0, light), new Slot(Slot.Part.LIGHT_ENABLE, 0, light)))
                .toList();
        return new SavedState(core, StateGroups.slots(type), lights, now);
    }

    @Override
    public void capture() {
        checkUsable();
        values = core.settings().capture();
    }

    @Override
    public void apply() {
        checkUsable();
        State now = core.settings().values();
        group.forEach(slot -> slot.copy(values, now, core.settings()));
        own.forEach(slot -> slot.copy(values, now, core.settings()));
    }

    private void checkUsable() {
        checkLive();
        check(!core.isRecording(), "a state block is being recorded");
    }
}
