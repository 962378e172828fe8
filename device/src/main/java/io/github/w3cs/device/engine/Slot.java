package io.github.w3cs.device.engine;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.frame.StateKind;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;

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

    /** Copies the value. Equal values are left alone, so that defaults stay out of the stream. */
    void copy(Settings from, Settings to) {
        switch (part) {
            case RENDER -> {
                RenderState state = Objects.requireNonNull(D3dValue.find(RENDER_STATES, id));
                copyChange(from, to, s -> s.values().get(state), value -> to.set(state, value));
            }
            case STAGE -> {
                StageState state = Objects.requireNonNull(D3dValue.find(STAGE_STATES, id));
                copyChange(from, to, s -> s.values().get(unit, state), value -> to.set(unit, state, value));
            }
            case SAMPLER -> {
                SamplerState state = Objects.requireNonNull(D3dValue.find(SAMPLER_STATES, id));
                copyChange(from, to, s -> s.values().get(unit, state), value -> to.set(unit, state, value));
            }
            case TRANSFORM -> {
                float[] matrix = from.transform(id);
                if (!Arrays.equals(matrix, to.transform(id))) {
                    to.setTransform(id, matrix);
                }
            }
            case MATERIAL -> copyChange(from, to, s -> s.values().material(), to::setMaterial);
            case LIGHT -> to.setLight(id, from.lights().getOrDefault(id));
            case LIGHT_ENABLE -> to.enableLight(id, from.lights().isOn(id));
            case VIEWPORT -> to.setViewport(from.viewport());
            case SCISSOR -> copyChange(from, to, Settings::scissor, to::setScissor);
            case TEXTURE -> to.bind(unit, from.texture(unit));
            case STREAM -> to.bind(unit, from.stream(unit));
            case INDICES -> to.bind(from.indices());
            case FVF -> to.setFormat(from.fvf(), from.declaration());
            case FREQUENCY -> to.setFrequency(unit, from.frequency(unit));
            case VERTEX_SHADER, PIXEL_SHADER ->
                to.setShader(part == Part.VERTEX_SHADER, from.shader(part == Part.VERTEX_SHADER));
            case REGISTER -> {
                int[] words = from.registers(REGISTERS.get(unit), id, 1);
                if (!Arrays.equals(words, to.registers(REGISTERS.get(unit), id, 1))) {
                    to.setRegisters(REGISTERS.get(unit), id, words);
                }
            }
            case LOCAL -> copyChange(from, to, s -> s.local(id), value -> to.setLocal(id, value));
        }
    }

    private static <T> void copyChange(Settings from, Settings to, Function<Settings, T> get, Consumer<T> set) {
        T value = get.apply(from);
        if (!value.equals(get.apply(to))) {
            set.accept(value);
        }
    }
}
