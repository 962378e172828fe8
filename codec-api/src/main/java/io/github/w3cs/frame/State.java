package io.github.w3cs.frame;

import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The device state at one command. The typed getters answer with Direct3D 9's default for what was never set; {@link
 * #table} tells exactly what was. Values are the source's own, so they may be ones that Direct3D does not define.
 */
public final class State {
    /** The number of texture stages, each of which has the sampler of its number. */
    public static final int STAGES = 8;
    /** The sampler that is {@code s0} to a vertex shader. Those below it are the pixel shader's. */
    public static final int FIRST_VERTEX_SAMPLER = 16;
    /** The number of samplers. */
    public static final int SAMPLERS = FIRST_VERTEX_SAMPLER + 4;

    /** The number of lights. */
    public static final int LIGHTS = 8;

    /** The state in which nothing is set. */
    public static final State DEFAULT = new State(new Shared(new StateTable[0], 0, null, null), new Texture[0]);

    // The world matrices have their own field so that draws which differ in nothing else share the rest.
    final Shared shared;
    final StateTable world;
    final @Nullable Texture[] textures; // up to the last one bound

    private State(Shared shared, @Nullable Texture[] textures) {
        this(shared, Shared.EMPTY[StateKind.WORLD.index()], textures);
    }

    State(Shared shared, StateTable world, @Nullable Texture[] textures) {
        this.shared = shared;
        this.world = world;
        this.textures = textures;
    }

    /** {@return a builder in which nothing is set} */
    public static StateBuilder builder() {
        return new StateBuilder();
    }

    /** {@return a builder that starts from this state} */
    public StateBuilder toBuilder() {
        return new StateBuilder().load(this);
    }

    /** {@return the slots of one kind that are set} */
    public StateTable table(StateKind kind) {
        return kind == StateKind.WORLD ? world : shared.table(kind.index());
    }

    /** {@return true only if the other state differs in nothing but world matrices and textures; a quick test} */
    @SuppressWarnings("ReferenceEquality")
    public boolean sharesSettingsWith(State other) {
        return shared == other.shared;
    }

    /** {@return a render state} */
    public int get(RenderState state) {
        return word(StateKind.RENDER, 0, state.id(), state.defaultValue(0));
    }

    /** {@return a state of a texture stage} */
    public int get(int stage, StageState state) {
        return word(StateKind.STAGE, stage, state.id(), state.defaultValue(stage));
    }

    /** {@return a state of a sampler} */
    public int get(int sampler, SamplerState state) {
        return sampler < STAGES
                ? word(StateKind.SAMPLER, sampler, state.id(), state.defaultValue(sampler))
                : word(StateKind.SHADER_SAMPLER, sampler - STAGES, state.id(), state.defaultValue(sampler));
    }

    /** {@return a render state that holds a float} */
    public float getFloat(RenderState state) {
        return Float.intBitsToFloat(get(state));
    }

    /** {@return a render state that holds a Boolean} */
    public boolean isOn(RenderState state) {
        return get(state) != 0;
    }

    /** {@return the bytecode of the vertex shader, which need not be valid, or null for fixed function} */
    public @Nullable Blob vertexShader() {
        return shared.vertexShader;
    }

    /** {@return the bytecode of the pixel shader, which need not be valid, or null for fixed function} */
    public @Nullable Blob pixelShader() {
        return shared.pixelShader;
    }

    /** {@return the texture of a stage or sampler, or null} */
    public @Nullable Texture texture(int stage) {
        return stage < textures.length ? textures[stage] : null;
    }

    /** {@return the surface that a sampler reads in place of its texture, or null} */
    public @Nullable Surface surface(int sampler) {
        return shared.surfaces().sampled[sampler];
    }

    /** {@return what commands write to, or null where that is the default: the back buffer and its depth} */
    public @Nullable Targets targets() {
        return shared.surfaces().targets;
    }

    /** {@return what commands write to in a frame of this size} */
    public Targets targets(int width, int height) {
        Targets targets = targets();
        return targets != null ? targets : Targets.back(width, height);
    }

    /** {@return one more than the last stage or sampler that has a texture} */
    public int boundStages() {
        return textures.length;
    }

    /**
     * Writes a matrix in Direct3D's memory order: row vectors, with the translation in elements 12 to 14.
     *
     * @param id a {@link io.github.w3cs.d3d.TransformState} number
     * @param matrix where the 16 elements go
     * @return {@code matrix}
     */
    public float[] transform(int id, float[] matrix) {
        StateTable table = table(StateKind.ofTransform(id));
        int entry = table.find(table.kind().slot(0, id));
        for (int i = 0; i < 16; i++) {
            matrix[i] = entry >= 0 ? table.floatWord(entry, i) : i % 5 == 0 ? 1 : 0;
        }
        return matrix;
    }

    /** {@return the material} */
    public Material material() {
        StateTable table = table(StateKind.MATERIAL);
        return table.size() == 0 ? Material.DEFAULT : StateWords.material(table);
    }

    /** {@return a light, whether it is on or not} */
    public Light light(int index) {
        StateTable table = table(StateKind.LIGHT);
        int entry = table.find(index);
        return entry < 0 ? Light.DEFAULT : StateWords.light(table, entry);
    }

    /** {@return whether a light is on} */
    public boolean isLightOn(int index) {
        return word(StateKind.LIGHT_ENABLE, 0, index, 0) != 0;
    }

    /** {@return the viewport, which by default is all of a target of this size} */
    public Viewport viewport(int width, int height) {
        StateTable table = table(StateKind.VIEWPORT);
        return table.size() == 0 ? new Viewport(0, 0, width, height, 0, 1) : StateWords.viewport(table);
    }

    /** {@return the scissor rectangle, enabled or not, which by default is all of a target of this size} */
    public Rect scissor(int width, int height) {
        StateTable table = table(StateKind.SCISSOR);
        return table.size() == 0 ? new Rect(0, 0, width, height) : StateWords.rect(table);
    }

    int word(StateKind kind, int unit, int id, int otherwise) {
        StateTable table = table(kind);
        int entry = table.find(kind.slot(unit, id));
        return entry < 0 ? otherwise : table.word(entry, 0);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof State that
                && world.equals(that.world)
                && shared.sameAs(that.shared)
                && Arrays.equals(textures, that.textures);
    }

    @Override
    public int hashCode() {
        return (Shared.hash(shared.tablesHash, vertexShader(), pixelShader()) * 31 + world.hashCode()) * 31
                + Arrays.hashCode(textures);
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder("State[");
        for (StateKind kind : StateKind.values()) {
            if (table(kind).size() > 0) {
                text.append(table(kind)).append(", ");
            }
        }
        if (vertexShader() != null || pixelShader() != null) {
            text.append("shaders")
                    .append(Arrays.asList(vertexShader(), pixelShader()))
                    .append(", ");
        }
        return text.append("textures")
                .append(Arrays.toString(textures))
                .append(']')
                .toString();
    }
}
