package io.github.w3cs.render.pipeline;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.StateTable;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexElement;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All that a pipeline may depend on. States that only reach uniforms are left out, since games animate them. */
final class PipelineKey {
    private static final BitSet UNIFORM_RENDER_STATES = ids(
            RenderState.ALPHAREF,
            RenderState.FOGCOLOR,
            RenderState.FOGSTART,
            RenderState.FOGEND,
            RenderState.FOGDENSITY,
            RenderState.TEXTUREFACTOR,
            RenderState.AMBIENT,
            RenderState.POINTSIZE,
            RenderState.POINTSCALE_A,
            RenderState.POINTSCALE_B,
            RenderState.POINTSCALE_C,
            RenderState.TWEENFACTOR,
            RenderState.SCISSORTESTENABLE);
    private static final BitSet UNIFORM_STAGE_STATES = ids(
            StageState.BUMPENVMAT00,
            StageState.BUMPENVMAT01,
            StageState.BUMPENVMAT10,
            StageState.BUMPENVMAT11,
            StageState.BUMPENVLSCALE,
            StageState.BUMPENVLOFFSET,
            StageState.CONSTANT);
    private static final BitSet NONE = new BitSet();
    private static final int END_OF_LIST = -1;

    private int[] words = new int[64];
    private int length;
    private int hash;
    private @Nullable Blob vertexShader;
    private @Nullable Blob pixelShader;

    /** Makes this the key of a draw. */
    PipelineKey describe(Draw draw, @Nullable Draw instances) {
        State state = draw.state();
        length = 0;
        hash = 0;
        vertexShader = state.vertexShader();
        pixelShader = state.pixelShader();
        add(Objects.hashCode(vertexShader));
        add(Objects.hashCode(pixelShader));
        add(vertexShader != null && ProgrammedStages.isWild(state.table(StateKind.VERTEX_FLOAT)) ? 1 : 0);
        add(pixelShader != null && ProgrammedStages.isWild(state.table(StateKind.PIXEL_FLOAT)) ? 1 : 0);
        add(draw.layout().fvf());
        List<VertexElement> elements = draw.layout().elements();
        for (int i = 0; draw.layout().isDeclared() && i < elements.size(); i++) {
            add(elements.get(i).word());
        }
        add(END_OF_LIST);
        for (int i = 0; instances != null && i < instances.layout().elements().size(); i++) {
            add(instances.layout().elements().get(i).word());
        }
        add(END_OF_LIST);
        add(draw.primitive().corners());
        add(FixedFog.usesEyeDepth(state) ? 1 : 0);
        add(FixedVertex.hasUnitPoints(state) ? 1 : 0);
        for (int light = 0; light < State.LIGHTS; light++) {
            add(state.isLightOn(light) ? LightWords.type(state, light) : 0);
        }
        for (int stage = 0; stage < state.boundStages(); stage++) {
            Texture texture = state.texture(stage);
            add(texture == null ? 0 : describe(texture));
        }
        add(END_OF_LIST);
        addSurfaces(state);
        add(state.table(StateKind.RENDER), UNIFORM_RENDER_STATES);
        add(state.table(StateKind.STAGE), UNIFORM_STAGE_STATES);
        add(state.table(StateKind.SAMPLER), NONE);
        add(state.table(StateKind.SHADER_SAMPLER), NONE);
        return this;
    }

    private void addSurfaces(State state) {
        StateTable sampled = state.table(StateKind.SAMPLED_SURFACE);
        for (int entry = 0; entry < sampled.size(); entry++) {
            Surface surface = Objects.requireNonNull(state.surface(sampled.slot(entry)));
            add(sampled.slot(entry));
            add(surface.format().id());
            add(surface.layers().shape().id());
        }
        add(END_OF_LIST);
        Targets targets = state.targets();
        if (targets != null) {
            add(targets.samples());
            targets.images().forEach(image -> add(image.surface().format().id()));
        }
        add(END_OF_LIST);
    }

    private static int describe(Texture texture) {
        TextureFormat format = texture.format();
        return texture.layers().shape().id() << 4
                | (Sampling.isPrecise(format) ? 8 : 0)
                | (format.layout().isFloating() ? 4 : 0)
                | (Texels.isWide(format) ? 2 : 0)
                | (Texels.isOpaque(format) ? 1 : 0);
    }

    PipelineKey copy() {
        var copy = new PipelineKey();
        copy.words = Arrays.copyOf(words, length);
        copy.length = length;
        copy.hash = hash;
        copy.vertexShader = vertexShader;
        copy.pixelShader = pixelShader;
        return copy;
    }

    private void add(StateTable table, BitSet leftOut) {
        for (int entry = 0, size = table.size(); entry < size; entry++) {
            if (!leftOut.get(table.kind().id(table.slot(entry)))) {
                add(table.slot(entry));
                add(table.word(entry, 0));
            }
        }
        add(END_OF_LIST);
    }

    private void add(int word) {
        if (length == words.length) {
            words = Arrays.copyOf(words, 2 * length);
        }
        words[length++] = word;
        hash = 31 * hash + word;
    }

    private static BitSet ids(D3dValue... states) {
        var ids = new BitSet();
        for (D3dValue state : states) {
            ids.set(state.id());
        }
        return ids;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof PipelineKey that) || length != that.length) {
            return false;
        }
        int difference = 0;
        for (int i = 0; i < length; i++) {
            difference |= words[i] ^ that.words[i];
        }
        return difference == 0
                && Objects.equals(vertexShader, that.vertexShader)
                && Objects.equals(pixelShader, that.pixelShader);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
