package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.StateBlock;
import io.github.w3cs.device.engine.Slot.Part;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The slots that a state block holds, and their values. */
public final class SavedState extends Owned implements StateBlock {
    private final Core core;
    private final Settings values;
    private final Set<Slot> slots = new LinkedHashSet<>();

    SavedState(Core core) {
        super(Pool.DEFAULT, 0);
        this.core = core;
        values = new Settings(core.target().bounds());
    }

    @Override
    public void capture() {
        copy(core.settings(), values);
    }

    @Override
    public void apply() {
        copy(values, core.settings());
    }

    private void copy(Settings from, Settings to) {
        checkLive();
        check(!core.isRecording(), "a state block is being recorded");
        for (Slot slot : slots) {
            slot.copy(from, to);
        }
    }

    Settings values() {
        return values;
    }

    void setRecording(boolean on) {
        values.noteIn(on ? slots : null);
    }

    void select(Type type) {
        for (RenderState state : RenderState.values()) {
            add(StateGroups.holds(type, state), Part.RENDER, 0, state.id());
        }
        boolean all = type == Type.ALL;
        for (int stage = 0; stage < State.SAMPLERS; stage++) {
            for (StageState state : StageState.values()) {
                add(stage < State.STAGES && StateGroups.holds(type, state), Part.STAGE, stage, state.id());
            }
            for (SamplerState state : SamplerState.values()) {
                add(StateGroups.holds(type, state), Part.SAMPLER, stage, state.id());
            }
            add(all, Part.TEXTURE, stage, 0);
        }
        boolean vertices = type != Type.PIXELSTATE;
        for (int light : core.settings().lights().indices()) {
            add(vertices, Part.LIGHT, 0, light);
            add(vertices, Part.LIGHT_ENABLE, 0, light);
        }
        add(vertices, Part.FVF, 0, 0);
        add(vertices, Part.VERTEX_SHADER, 0, 0);
        add(type != Type.VERTEXSTATE, Part.PIXEL_SHADER, 0, 0);
        IntStream.range(0, Settings.STREAMS).forEach(stream -> add(vertices, Part.FREQUENCY, stream, 0));
        for (StateKind kind : Slot.REGISTERS) {
            for (int register = 0; register < kind.slots(); register++) {
                add(StateGroups.holds(type, kind), Part.REGISTER, Slot.REGISTERS.indexOf(kind), register);
            }
        }
        if (all) {
            IntStream.range(0, TransformState.COUNT).forEach(id -> slots.add(new Slot(Part.TRANSFORM, 0, id)));
            IntStream.range(0, Settings.STREAMS).forEach(stream -> slots.add(new Slot(Part.STREAM, stream, 0)));
            IntStream.range(Settings.SPARE_LOCAL, StateKind.RENDER.slots())
                    .forEach(id -> slots.add(new Slot(Part.LOCAL, 0, id)));
            for (Part part : List.of(Part.MATERIAL, Part.VIEWPORT, Part.SCISSOR, Part.INDICES)) {
                slots.add(new Slot(part, 0, 0));
            }
        }
    }

    private void add(boolean wanted, Part part, int unit, int id) {
        if (wanted) {
            slots.add(new Slot(part, unit, id));
        }
    }
}
