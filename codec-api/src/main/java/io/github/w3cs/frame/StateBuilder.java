package io.github.w3cs.frame;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Changing device state, from which {@link #build} takes immutable snapshots. Keep one builder for a whole stream: its
 * snapshots share what they have in common, also across frames, so most cost one small object. Not thread-safe.
 */
public final class StateBuilder {
    private static final StateKind[] KINDS = StateKind.values();
    private static final int WORLD = StateKind.WORLD.index();
    private static final int REMEMBERED_WORLDS = 16384;
    private static final int REMEMBERED = 1024;
    private static final int MOST_WORDS = 32;

    private final TableDraft[] drafts = new TableDraft[KINDS.length];
    private final StateTable[] tables = Shared.EMPTY.clone();
    private final @Nullable Shared[] madeShared = new Shared[REMEMBERED];
    private final TextureDraft textures = new TextureDraft();
    private final int[] words = new int[MOST_WORDS];
    private int tablesHash;
    private int usedKinds; // it never falls, so no Shared that this builder made has more
    private State built = State.DEFAULT;
    private @Nullable Blob vertexShader;
    private @Nullable Blob pixelShader;
    private boolean shadersChanged;
    private int changedKinds;
    private boolean texturesChanged;

    StateBuilder() {
        for (StateKind kind : KINDS) {
            drafts[kind.index()] = new TableDraft(kind, kind == StateKind.WORLD ? REMEMBERED_WORLDS : REMEMBERED);
        }
    }

    /** {@return this builder, set to just what a snapshot holds} */
    public StateBuilder load(State state) {
        for (StateKind kind : KINDS) {
            drafts[kind.index()].load(state.table(kind));
            tables[kind.index()] = state.shared.table(kind.index());
        }
        usedKinds = Math.max(usedKinds, state.shared.kinds());
        tablesHash = state.shared.tablesHash;
        vertexShader = state.vertexShader();
        pixelShader = state.pixelShader();
        shadersChanged = false;
        textures.load(state);
        built = state;
        changedKinds = 0;
        texturesChanged = false;
        return this;
    }

    /** {@return this builder, with one kind of state set to just what a table holds} */
    public StateBuilder load(StateTable table) {
        drafts[table.kind().index()].load(table);
        return changed(table.kind(), true);
    }

    /** {@return this builder, with a slot set to the {@code kind.words()} words from {@code offset}} */
    public StateBuilder set(StateKind kind, int slot, int[] values, int offset) {
        return changed(kind, drafts[kind.index()].set(slot, values, offset));
    }

    /** {@return this builder, with a slot back at its default} */
    public StateBuilder unset(StateKind kind, int slot) {
        return changed(kind, drafts[kind.index()].unset(slot));
    }

    /** {@return this builder, with a render state set} */
    public StateBuilder set(RenderState state, int value) {
        return setWord(StateKind.RENDER, 0, state.id(), value);
    }

    /** {@return this builder, with a render state set} */
    public StateBuilder set(RenderState state, D3dValue value) {
        return set(state, value.id());
    }

    /** {@return this builder, with a render state set} */
    public StateBuilder set(RenderState state, boolean value) {
        return set(state, value ? 1 : 0);
    }

    /** {@return this builder, with a state of a texture stage set} */
    public StateBuilder set(int stage, StageState state, int value) {
        return setWord(StateKind.STAGE, stage, state.id(), value);
    }

    /** {@return this builder, with a state of a texture stage set} */
    public StateBuilder set(int stage, StageState state, D3dValue value) {
        return set(stage, state, value.id());
    }

    /** {@return this builder, with a state of a sampler set} */
    public StateBuilder set(int sampler, SamplerState state, int value) {
        return sampler < State.STAGES
                ? setWord(StateKind.SAMPLER, sampler, state.id(), value)
                : setWord(StateKind.SHADER_SAMPLER, sampler - State.STAGES, state.id(), value);
    }

    /** {@return this builder, with a state of a sampler set} */
    public StateBuilder set(int sampler, SamplerState state, D3dValue value) {
        return set(sampler, state, value.id());
    }

    /** {@return this builder, with a render state set to the bits of a float} */
    public StateBuilder setFloat(RenderState state, float value) {
        return set(state, StateWords.bits(value));
    }

    /** {@return this builder, with the 16 elements of the matrix of a {@code TransformState} number set} */
    public StateBuilder transform(int id, float... matrix) {
        if (matrix.length != 16) {
            throw new IllegalArgumentException("a matrix has 16 elements, not " + matrix.length);
        }
        for (int i = 0; i < matrix.length; i++) {
            words[i] = StateWords.bits(matrix[i]);
        }
        return setWords(StateKind.ofTransform(id), 0, id);
    }

    /** {@return this builder, with the material set} */
    public StateBuilder material(Material material) {
        StateWords.write(material, words);
        return setWords(StateKind.MATERIAL, 0, 0);
    }

    /** {@return this builder, with a light set} */
    public StateBuilder light(int index, Light light) {
        StateWords.write(light, words);
        return setWords(StateKind.LIGHT, 0, index);
    }

    /** {@return this builder, with a light on or off} */
    public StateBuilder enableLight(int index, boolean on) {
        return setWord(StateKind.LIGHT_ENABLE, 0, index, on ? 1 : 0);
    }

    /** {@return this builder, with the viewport set} */
    public StateBuilder viewport(Viewport viewport) {
        StateWords.write(viewport, words);
        return setWords(StateKind.VIEWPORT, 0, 0);
    }

    /** {@return this builder, with the scissor rectangle set} */
    public StateBuilder scissor(Rect scissor) {
        StateWords.write(scissor, words);
        return setWords(StateKind.SCISSOR, 0, 0);
    }

    /** {@return this builder, with a texture or none bound to a stage} */
    public StateBuilder texture(int stage, @Nullable Texture texture) {
        texturesChanged |= textures.set(stage, texture);
        return this;
    }

    /** {@return this builder, with a sampler reading a surface and no texture, or for null its texture again} */
    public StateBuilder surface(int sampler, @Nullable Surface surface) {
        if (surface == null) {
            return unset(StateKind.SAMPLED_SURFACE, sampler);
        }
        BoundSurfaces.write(surface, words);
        return setWords(StateKind.SAMPLED_SURFACE, 0, sampler).texture(sampler, null);
    }

    /** {@return this builder, with the targets set, or the back buffer and its depth for null} */
    public StateBuilder targets(@Nullable Targets targets) {
        load(State.DEFAULT.table(StateKind.TARGET));
        if (targets != null && !targets.isBack()) {
            int color = 0;
            for (SurfaceImage image : targets.images()) {
                BoundSurfaces.write(image, words);
                setWords(StateKind.TARGET, 0, image.surface().format().isDepth() ? Targets.MAX_COLORS : color++);
            }
        }
        return this;
    }

    /** {@return this builder, with the bytecode of a vertex shader set, or fixed function for null} */
    public StateBuilder vertexShader(@Nullable Blob bytecode) {
        shadersChanged |= !Objects.equals(vertexShader, bytecode);
        vertexShader = bytecode;
        return this;
    }

    /** {@return this builder, with the bytecode of a pixel shader set, or fixed function for null} */
    public StateBuilder pixelShader(@Nullable Blob bytecode) {
        shadersChanged |= !Objects.equals(pixelShader, bytecode);
        pixelShader = bytecode;
        return this;
    }

    /** {@return this builder, with slots of float constants or clip planes set from {@code first}, four floats each} */
    public StateBuilder setVectors(StateKind kind, int first, float... values) {
        if (kind.words() != 4 || values.length % 4 != 0) {
            throw new IllegalArgumentException(values.length + " floats are not whole vectors of " + kind);
        }
        for (int at = 0; at < values.length; at += 4) {
            for (int i = 0; i < 4; i++) {
                words[i] = StateWords.bits(values[at + i]);
            }
            setWords(kind, 0, first + at / 4);
        }
        return this;
    }

    /** {@return the state as it is now} */
    public State build() {
        if (changedKinds != 0 || texturesChanged || shadersChanged) {
            int others = changedKinds & ~(1 << WORLD);
            built = new State(
                    others == 0 && !shadersChanged ? built.shared : freezeShared(others),
                    others == changedKinds ? built.world : drafts[WORLD].freeze(),
                    texturesChanged ? textures.freeze() : built.textures);
            shadersChanged = false;
            changedKinds = 0;
            texturesChanged = false;
        }
        return built;
    }

    private Shared freezeShared(int kinds) {
        for (int rest = kinds; rest != 0; rest &= rest - 1) {
            int index = Integer.numberOfTrailingZeros(rest);
            StateTable table = drafts[index].freeze();
            tablesHash += Shared.weightedHash(table) - Shared.weightedHash(tables[index]);
            tables[index] = table;
            usedKinds = Math.max(usedKinds, table.cells.length == 0 ? 0 : index + 1);
        }
        int place = Shared.hash(tablesHash, vertexShader, pixelShader) & (madeShared.length - 1);
        Shared made = madeShared[place];
        if (made == null
                || made.tablesHash != tablesHash
                || !made.holds(tables, usedKinds, vertexShader, pixelShader)) {
            made = new Shared(Arrays.copyOf(tables, usedKinds), tablesHash, vertexShader, pixelShader);
            madeShared[place] = made;
        }
        return made;
    }

    private StateBuilder setWord(StateKind kind, int unit, int id, int value) {
        words[0] = value;
        return setWords(kind, unit, id);
    }

    private StateBuilder setWords(StateKind kind, int unit, int id) {
        return set(kind, kind.slot(unit, id), words, 0);
    }

    private StateBuilder changed(StateKind kind, boolean changed) {
        changedKinds |= changed ? 1 << kind.index() : 0;
        return this;
    }
}
