package io.github.w3cs.device.engine;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.frame.Light;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Names one piece of state that a {@link SavedState} can hold. */
record Slot(Part part, int unit, int id) {
    enum Part {
        RENDER,
        STAGE,
        SAMPLER,
        TRANSFORM,
        MATERIAL,
        LIGHT,
        LIGHT_ENABLE,
        VIEWPORT,
        SCISSOR,
        TEXTURE,
        STREAM,
        INDICES,
        FVF,
        FREQUENCY,
        VERTEX_SHADER,
        PIXEL_SHADER,
        REGISTER,
        LOCAL
    }

    /** The kinds of state that a REGISTER slot's unit numbers. */
    static final List<StateKind> REGISTERS = List.of(
            StateKind.VERTEX_FLOAT,
            StateKind.VERTEX_INT,
            StateKind.VERTEX_BOOL,
            StateKind.PIXEL_FLOAT,
            StateKind.PIXEL_INT,
            StateKind.PIXEL_BOOL,
            StateKind.CLIP_PLANE);

    private static final RenderState[] RENDER_STATES = RenderState.values();
    private static final StageState[] STAGE_STATES = StageState.values();
    private static final SamplerState[] SAMPLER_STATES = SamplerState.values();

    /** Sets the value that a snapshot has. Equal values are left alone, so that defaults stay out of the stream. */
    void copy(Snapshot from, State now, Settings to) {
        State saved = from.values();
        switch (part) {
            case RENDER -> {
                if (differs(saved, now, StateKind.RENDER)) {
                    RenderState state = Objects.requireNonNull(D3dValue.find(RENDER_STATES, id));
                    ifChanged(saved.get(state), now.get(state), value -> to.set(state, value));
                }
            }
            case STAGE -> {
                StageState state = Objects.requireNonNull(D3dValue.find(STAGE_STATES, id));
                ifChanged(saved.get(unit, state), now.get(unit, state), value -> to.set(unit, state, value));
            }
            case SAMPLER -> {
                SamplerState state = Objects.requireNonNull(D3dValue.find(SAMPLER_STATES, id));
                ifChanged(saved.get(unit, state), now.get(unit, state), value -> to.set(unit, state, value));
            }
            case TRANSFORM -> {
                if (differs(saved, now, StateKind.TRANSFORM) || differs(saved, now, StateKind.WORLD)) {
                    ifChanged(
                            saved.transform(id, new float[16]),
                            now.transform(id, new float[16]),
                            matrix -> to.setTransform(id, matrix));
                }
            }
            case MATERIAL -> ifChanged(saved.material(), now.material(), to::setMaterial);
            case LIGHT -> to.setLight(id, from.lights().getOrDefault(id, Light.DEFAULT));
            case LIGHT_ENABLE -> to.enableLight(id, from.lightsOn().contains(id));
            case VIEWPORT -> to.setViewport(from.viewport());
            case SCISSOR -> ifChanged(from.scissor(), to.scissor(), to::setScissor);
            case TEXTURE -> to.setTexture(unit, from.textures().get(unit));
            case STREAM -> to.setStream(unit, from.streams().get(unit));
            case INDICES -> to.setIndices(from.indices());
            case FVF -> {
                if (from.fvf() != 0 || from.declaration() != null) { // Windows does not restore the lack of one
                    to.setFormat(from.fvf(), from.declaration());
                }
            }
            case FREQUENCY -> to.setFrequency(unit, from.frequencies().get(unit));
            case VERTEX_SHADER -> to.setShader(true, from.vertexShader());
            case PIXEL_SHADER -> to.setShader(false, from.pixelShader());
            case REGISTER -> {
                StateKind kind = REGISTERS.get(unit);
                if (differs(saved, now, kind)) {
                    ifChanged(
                            Settings.registers(saved, kind, id, 1),
                            Settings.registers(now, kind, id, 1),
                            words -> to.setRegisters(kind, id, words));
                }
            }
            case LOCAL -> ifChanged(from.locals().getOrDefault(id, 0), to.local(id), value -> to.setLocal(id, value));
        }
    }

    private static boolean differs(State one, State other, StateKind kind) {
        return !one.table(kind).equals(other.table(kind));
    }

    private static <T> void ifChanged(T wanted, T present, Consumer<T> set) {
        if (!Objects.deepEquals(wanted, present)) {
            set.accept(wanted);
        }
    }
}
