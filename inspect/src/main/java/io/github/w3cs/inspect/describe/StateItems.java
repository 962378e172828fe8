package io.github.w3cs.inspect.describe;

import io.github.w3cs.d3d.DeviceState;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.frame.DepthSampling;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Instancing;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.StateTable;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.RecordField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToIntFunction;

/** Lists the items that some states have between them. The structured ones are read by the {@link Opcode} table. */
final class StateItems {
    private static final String NONE = "none";
    private static final int MATRIX_SIDE = 4;

    private final Frame frame;
    private final List<State> states;
    private final List<StateItem> items = new ArrayList<>();
    private final StateBuilder defaults = State.builder();

    StateItems(Frame frame, List<State> states) {
        this.frame = frame;
        this.states = states;
    }

    /** What decides the pixels of a clear. */
    List<StateItem> area() {
        targets();
        add("Render states", RenderState.SCISSORTESTENABLE, state -> state.get(RenderState.SCISSORTESTENABLE));
        slots(StateKind.VIEWPORT, 0);
        slots(StateKind.SCISSOR, 0);
        return items;
    }

    List<StateItem> all() {
        targets();
        items.add(new StateItem("Shaders", "Vertex shader", state -> Shaders.name(state.vertexShader())));
        items.add(new StateItem("Shaders", "Pixel shader", state -> Shaders.name(state.pixelShader())));
        items.add(new StateItem(
                "Shaders", "Instancing", state -> Instancing.of(state).name()));
        for (RenderState id : RenderState.values()) {
            add("Render states", id, state -> state.get(id));
        }
        for (int unit = 0; unit < State.SAMPLERS; unit++) {
            stage(unit);
            sampler(unit);
        }
        for (StateKind kind : StateKind.values()) {
            switch (kind) {
                case RENDER, STAGE, SAMPLER, SHADER_SAMPLER, TARGET, SAMPLED_SURFACE, LIGHT_ENABLE -> {}
                case TRANSFORM -> slots(kind, TransformState.VIEW, TransformState.PROJECTION);
                case WORLD, MATERIAL, VIEWPORT, SCISSOR -> slots(kind, 0);
                case LIGHT -> lights();
                default -> slots(kind);
            }
        }
        return items;
    }

    private void targets() {
        int most = states.stream()
                .mapToInt(state -> targetsOf(state).colors().size())
                .max()
                .orElse(1);
        for (int i = 0; i < most; i++) {
            int index = i;
            items.add(new StateItem("Targets", "Render target " + i, state -> {
                List<SurfaceImage> colors = targetsOf(state).colors();
                return index < colors.size() ? colors.get(index).toString() : NONE;
            }));
        }
        items.add(new StateItem(
                "Targets",
                "Depth and stencil",
                state -> Objects.toString(targetsOf(state).depth(), NONE)));
    }

    private Targets targetsOf(State state) {
        return state.targets(frame.width(), frame.height());
    }

    private void stage(int unit) {
        if (unit == 0 || (unit < State.STAGES && setsUnit(StateKind.STAGE, unit))) {
            for (StageState id : StageState.values()) {
                add("Stage " + unit, id, state -> state.get(unit, id));
            }
        }
    }

    private void sampler(int unit) {
        boolean set = unit < State.STAGES
                ? setsUnit(StateKind.SAMPLER, unit)
                : setsUnit(StateKind.SHADER_SAMPLER, unit - State.STAGES);
        if (set || states.stream().anyMatch(state -> !bound(state, unit).equals(NONE))) {
            String group = Textures.samplerName(unit);
            items.add(new StateItem(group, "Texture", state -> bound(state, unit)));
            items.add(new StateItem(
                    group,
                    "Depth sampling",
                    state -> DepthSampling.of(state, unit).name()));
            for (SamplerState id : SamplerState.values()) {
                add(group, id, state -> state.get(unit, id));
            }
        }
    }

    private static String bound(State state, int sampler) {
        Surface surface = state.surface(sampler);
        Texture texture = state.texture(sampler);
        return surface != null ? surface.toString() : texture != null ? Textures.fingerprint(texture) : NONE;
    }

    private void lights() {
        for (int slot : setSlots(StateKind.LIGHT, setSlots(StateKind.LIGHT_ENABLE))) {
            items.add(new StateItem("Light " + slot, "enabled", state -> state.isLightOn(slot) ? "TRUE" : "FALSE"));
            fields(StateKind.LIGHT, slot);
        }
    }

    private void add(String group, DeviceState id, ToIntFunction<State> word) {
        items.add(new StateItem(group, id.d3dName(), state -> id.type().format(word.applyAsInt(state))));
    }

    private boolean setsUnit(StateKind kind, int unit) {
        return Arrays.stream(setSlots(kind)).anyMatch(slot -> kind.unit(slot) == unit);
    }

    private int[] setSlots(StateKind kind, int... always) {
        Set<Integer> slots = new TreeSet<>();
        Arrays.stream(always).forEach(slots::add);
        for (State state : states) {
            StateTable table = state.table(kind);
            for (int entry = 0; entry < table.size(); entry++) {
                slots.add(table.slot(entry));
            }
        }
        return slots.stream().mapToInt(Integer::intValue).toArray();
    }

    private void slots(StateKind kind, int... always) {
        for (int slot : setSlots(kind, always)) {
            fields(kind, slot);
        }
    }

    private void fields(StateKind kind, int slot) {
        List<RecordField> all = Opcode.setterOf(kind).fields();
        int first = 0;
        for (RecordField field : all.subList(kind.keyWords(), all.size())) {
            int from = first;
            items.add(new StateItem(
                    groupOf(kind, slot),
                    nameOf(kind, slot, field),
                    state -> format(field, table(kind, slot, state), slot, from)));
            first += field.count();
        }
    }

    private static String groupOf(StateKind kind, int slot) {
        return switch (kind) {
            case TRANSFORM, WORLD -> "Transforms";
            case LIGHT -> "Light " + slot;
            case VERTEX_FLOAT, VERTEX_INT, VERTEX_BOOL -> "Vertex shader constants";
            case PIXEL_FLOAT, PIXEL_INT, PIXEL_BOOL -> "Pixel shader constants";
            case CLIP_PLANE -> "Clip planes";
            default ->
                kind.name().charAt(0)
                        + kind.name().substring(1).toLowerCase(Locale.ROOT).replace('_', ' ');
        };
    }

    private static String nameOf(StateKind kind, int slot, RecordField field) {
        return switch (kind) {
            case TRANSFORM, WORLD -> TransformState.d3dName(kind.id(slot));
            case VERTEX_FLOAT, PIXEL_FLOAT -> "c" + slot;
            case VERTEX_INT, PIXEL_INT -> "i" + slot;
            case VERTEX_BOOL, PIXEL_BOOL -> "b" + slot;
            case CLIP_PLANE -> "Clip plane " + slot;
            default -> field.name();
        };
    }

    /** Returns a table that has the slot, with its default if need be, or else one in which its words are all 0. */
    private StateTable table(StateKind kind, int slot, State state) {
        if (state.table(kind).find(slot) >= 0) {
            return state.table(kind);
        }
        Targets targets = targetsOf(state);
        StateBuilder explicit = defaults.load(State.DEFAULT);
        switch (kind) {
            case TRANSFORM, WORLD ->
                explicit.transform(kind.id(slot), state.transform(kind.id(slot), new float[kind.words()]));
            case LIGHT -> explicit.light(slot, state.light(slot));
            case VIEWPORT -> explicit.viewport(state.viewport(targets.width(), targets.height()));
            case SCISSOR -> explicit.scissor(state.scissor(targets.width(), targets.height()));
            default -> {}
        }
        return explicit.build().table(kind);
    }

    private static String format(RecordField field, StateTable table, int slot, int first) {
        int entry = table.find(slot);
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < field.count(); i++) {
            text.append(i == 0 ? "" : i % MATRIX_SIDE == 0 ? "; " : ", ");
            text.append(field.type().format(entry < 0 ? 0 : table.word(entry, first + i)));
        }
        return text.toString();
    }
}
