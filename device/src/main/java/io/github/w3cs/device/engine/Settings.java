package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.Matrices;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.device.core.DeviceCaps;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Shader;
import io.github.w3cs.device.core.StreamSource;
import io.github.w3cs.device.core.Streams;
import io.github.w3cs.device.core.VertexDeclaration;
import io.github.w3cs.device.engine.Slot.Part;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.DepthSampling;
import io.github.w3cs.frame.Instancing;
import io.github.w3cs.frame.Light;
import io.github.w3cs.frame.Material;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.StateTable;
import io.github.w3cs.frame.Viewport;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The state that a program sets and reads back: that of a device, or the values that a state block holds. */
public final class Settings {
    /** The number of vertex streams. */
    public static final int STREAMS = DeviceCaps.MAX_STREAMS;

    /** The id of a {@linkplain #local local word} that is no render state's. The others have those numbers. */
    public static final int SPARE_LOCAL = -1;

    // AMD's drivers take these letters for commands where they expect a point size or a bias.
    private static final int COVER_BY_ALPHA = 'A' | '2' << 8 | 'M' << 16 | '1' << 24;
    private static final int STOP_COVERING = 'A' | '2' << 8 | 'M' << 16 | '0' << 24;
    private static final int FETCH_FOUR = 'G' | 'E' << 8 | 'T' << 16 | '4' << 24;

    private final StateBuilder state = State.builder();
    private final Lights lights = new Lights(state);
    private final @Nullable MipChain[] textures = new MipChain[State.SAMPLERS];
    private final int[] frequencies = new int[STREAMS];
    private final StreamSource[] streams = new StreamSource[STREAMS];
    private final Map<Integer, Integer> locals = new HashMap<>();
    private @Nullable ShadowIndices indices;
    private int fvf;
    private @Nullable VertexDeclaration declaration;
    private @Nullable Shader vertexShader;
    private @Nullable Shader pixelShader;
    private int usedStages;
    private int drawnSamplers;
    private int depthSamplers;
    private boolean coversByAlpha;
    private Viewport viewport;
    private Rect scissor;
    private @Nullable Set<Slot> touched;

    Settings(Rect target) {
        Arrays.fill(streams, StreamSource.NONE);
        Arrays.fill(frequencies, 1);
        viewport = new Viewport(0, 0, target.width(), target.height(), 0, 1);
        scissor = target;
    }

    /** {@return the render, stage and sampler states, the matrices and the material} */
    public State values() {
        return state.build();
    }

    /** Sets a render state. */
    public void set(RenderState name, int value) {
        state.set(name, value);
        if (name == RenderState.POINTSIZE && (value == COVER_BY_ALPHA || value == STOP_COVERING)) {
            coversByAlpha = value == COVER_BY_ALPHA;
        }
        touch(Part.RENDER, 0, name.id());
    }

    /** Sets a state of a texture stage. */
    public void set(int stage, StageState name, int value) {
        state.set(checkStage(stage), name, value);
        touch(Part.STAGE, stage, name.id());
    }

    /** Sets a state of a sampler. */
    public void set(int sampler, SamplerState name, int value) {
        state.set(checkSampler(sampler), name, value);
        touch(Part.SAMPLER, sampler, name.id());
    }

    /** {@return the matrix of a {@link TransformState} number} */
    public float[] transform(int id) {
        return isTransform(id) ? values().transform(id, new float[16]) : Matrices.identity();
    }

    /** Sets the matrix of a {@link TransformState} number. */
    public void setTransform(int id, float[] matrix) {
        check(matrix.length == 16, "a matrix has 16 elements");
        if (isTransform(id)) {
            state.transform(id, matrix);
            touch(Part.TRANSFORM, 0, id);
        }
    }

    /** Sets the material. */
    public void setMaterial(Material material) {
        state.material(material);
        touch(Part.MATERIAL, 0, 0);
    }

    /** {@return the lights} */
    public Lights lights() {
        return lights;
    }

    /** Sets a light. */
    public void setLight(int index, Light light) {
        lights.set(index, light);
        touch(Part.LIGHT, 0, index);
    }

    /** Switches a light. Of more than eight that are on, the first eight shine. */
    public void enableLight(int index, boolean on) {
        lights.enable(index, on);
        touch(Part.LIGHT_ENABLE, 0, index);
    }

    /** {@return the viewport} */
    public Viewport viewport() {
        return viewport;
    }

    /** Sets the viewport. */
    public void setViewport(Viewport value) {
        viewport = value;
        state.viewport(value);
        touch(Part.VIEWPORT, 0, 0);
    }

    /** {@return the scissor rectangle} */
    public Rect scissor() {
        return scissor;
    }

    /** Sets the scissor rectangle. */
    public void setScissor(Rect value) {
        scissor = value;
        state.scissor(value);
        touch(Part.SCISSOR, 0, 0);
    }

    /** {@return the texture of a stage, or null} */
    public @Nullable MipChain texture(int stage) {
        return textures[checkSampler(stage)];
    }

    /** Binds a texture, or none, to a stage. */
    public void setTexture(int stage, @Nullable MipChain texture) {

        textures[checkSampler(stage)] = texture;
        usedStages = texture == null ? usedStages : Math.max(usedStages, stage + 1);
        touch(Part.TEXTURE, stage, 0);
    }

    /** {@return the binding of a stream} */
    public StreamSource stream(int stream) {
        return streams[checkStream(stream)];
    }

    /** Binds a vertex buffer, or none, to a stream. */
    public void setStream(int stream, StreamSource source) {

        streams[checkStream(stream)] = source;
        touch(Part.STREAM, stream, 0);
    }

    /** {@return the index buffer, or null} */
    public @Nullable ShadowIndices indices() {
        return indices;
    }

    /** Binds an index buffer, or none. */
    public void setIndices(@Nullable ShadowIndices buffer) {

        indices = buffer;
        touch(Part.INDICES, 0, 0);
    }

    /** {@return the flexible vertex format} */
    public int fvf() {
        return fvf;
    }

    /** Sets the flexible vertex format, which a draw checks. */
    public void setFvf(int value) {
        setFormat(value, null);
    }

    /** {@return the declaration, or null if a flexible vertex format is in use} */
    public @Nullable VertexDeclaration declaration() {
        return declaration;
    }

    /** Sets the declaration, or no format at all. */
    public void setDeclaration(@Nullable VertexDeclaration value) {
        setFormat(0, value);
    }

    /** {@return how a stream advances, as the bits of {@link Streams}} */
    public int frequency(int stream) {
        return frequencies[checkStream(stream)];
    }

    /** Sets how a stream advances. */
    public void setFrequency(int stream, int value) {
        frequencies[checkStream(stream)] = value;
        touch(Part.FREQUENCY, stream, 0);
    }

    /** {@return the vertex or the pixel shader, or null for fixed function} */
    public @Nullable Shader shader(boolean vertex) {
        return vertex ? vertexShader : pixelShader;
    }

    /** Sets the vertex or the pixel shader, or fixed function. */
    public void setShader(boolean vertex, @Nullable Shader shader) {
        Blob bytecode = shader == null ? null : shader.bytecode();
        check(shader == null || shader.isVertex() == vertex, "the shader is for the other stage");
        if (vertex) {
            vertexShader = shader;
            state.vertexShader(bytecode);
        } else {
            pixelShader = shader;
            state.pixelShader(bytecode);
        }
        touch(vertex ? Part.VERTEX_SHADER : Part.PIXEL_SHADER, 0, 0);
    }

    /** {@return the words of so many shader constants or clip planes; those never set are 0} */
    public int[] registers(StateKind kind, int first, int count) {
        check(first >= 0 && count >= 0 && count <= kind.slots() - first, "there are not so many registers");
        return registers(values(), kind, first, count);
    }

    static int[] registers(State state, StateKind kind, int first, int count) {
        StateTable table = state.table(kind);
        int[] words = new int[count * kind.words()];
        for (int i = 0; i < words.length; i++) {
            int entry = table.find(first + i / kind.words());
            words[i] = entry < 0 ? 0 : table.word(entry, i % kind.words());
        }
        return words;
    }

    /** Sets shader constants or clip planes from the one numbered {@code first}. */
    public void setRegisters(StateKind kind, int first, int[] words) {
        int count = words.length / kind.words();
        int bank = Slot.REGISTERS.indexOf(kind);
        check(bank >= 0 && count * kind.words() == words.length, "the values do not fill whole registers");
        check(first >= 0 && count <= kind.slots() - first, "there are not so many registers");
        for (int i = 0; i < count; i++) {
            state.set(kind, first + i, words, i * kind.words());
            touch(Part.REGISTER, bank, first + i);
        }
    }

    /** {@return a word that only the front end understands, or 0 if it was never set} */
    public int local(int id) {
        return locals.getOrDefault(id, 0);
    }

    /** Sets a word that stays out of frames, and that state blocks hold like any other. */
    public void setLocal(int id, int value) {
        locals.put(id, value);
        touch(Part.LOCAL, 0, id);
    }

    /** {@return a stage or sampler that is checked to exist} */
    public static int checkStage(int stage) {
        check(stage >= 0 && stage < State.STAGES, "there are 8 texture stages");
        return stage;
    }

    void setFormat(int newFvf, @Nullable VertexDeclaration newDeclaration) {
        fvf = newFvf;
        declaration = newDeclaration;
        touch(Part.FVF, 0, 0);
    }

    Snapshot capture() {
        return new Snapshot(
                values(),
                lights.all(),
                lights.allOn(),
                viewport,
                scissor,
                Arrays.asList(textures.clone()),
                List.of(streams),
                Arrays.stream(frequencies).boxed().toList(),
                indices,
                fvf,
                declaration,
                vertexShader,
                pixelShader,
                Map.copyOf(locals));
    }

    /** Returns the state with each texture as it is now, but for those that are drawn into. */
    State snapshot(Palette palette, boolean wholeDepthUnits) {
        drawnSamplers = 0;
        for (int stage = 0; stage < usedStages; stage++) {
            MipChain texture = textures[stage];
            boolean isDrawn = texture != null && (texture.isDrawn() || texture.obstacle() != null);
            drawnSamplers |= isDrawn ? 1 << stage : 0;
            state.texture(stage, texture == null || isDrawn ? null : texture.version(palette));
            boolean isDepth =
                    isDrawn && texture != null && texture.level(0).format().isDepth();
            // A mark is set to nothing and never unset, which version 1 could say only by starting afresh.
            if (isDepth || (depthSamplers >> stage & 1) != 0) {
                (isDepth ? depthSampling(stage, wholeDepthUnits) : DepthSampling.NONE).set(state, stage);
                depthSamplers = (depthSamplers & ~(1 << stage)) | (isDepth ? 1 << stage : 0);
            }
        }
        return state.build();
    }

    private DepthSampling depthSampling(int sampler, boolean wholeUnits) {
        Format format = Objects.requireNonNull(textures[sampler]).level(0).format();
        if (format != Format.INTZ && format != Format.DF16 && format != Format.DF24) {
            return !wholeUnits
                    ? DepthSampling.COMPARE
                    : format == Format.D16 ? DepthSampling.COMPARE_16 : DepthSampling.COMPARE_24;
        }
        boolean gathers = values().get(sampler, SamplerState.MIPMAPLODBIAS) == FETCH_FOUR
                && values().get(sampler, SamplerState.MAGFILTER) == TextureFilter.POINT.id();
        return gathers ? DepthSampling.GATHER : format == Format.INTZ ? DepthSampling.DEPTH : DepthSampling.RED;
    }

    /** Gives the draws that follow a part in instancing. */
    void setInstancing(Instancing part) {
        part.set(state);
    }

    /** Returns whether alpha to coverage has been switched on in AMD's way. */
    boolean coversByAlpha() {
        return coversByAlpha;
    }

    /** Returns a bit for each sampler that the last snapshot left empty because its texture is drawn into or missing. */
    int drawnSamplers() {
        return drawnSamplers;
    }

    /** Adds each slot that is set from now on to a set. */
    void noteIn(Set<Slot> slots) {
        touched = slots;
    }

    private void touch(Part part, int unit, int id) {
        if (touched != null) {
            touched.add(new Slot(part, unit, id));
        }
    }

    private static int checkSampler(int sampler) {
        check(sampler >= 0 && sampler < State.SAMPLERS, "there is no such sampler");
        return sampler;
    }

    private static int checkStream(int stream) {
        check(stream >= 0 && stream < STREAMS, "there are 16 vertex streams");
        return stream;
    }

    private static boolean isTransform(int id) {
        return id >= 0 && id < TransformState.COUNT;
    }
}
