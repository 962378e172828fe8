package io.github.w3cs.device.direct3d;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.Matrices;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.device.core.DeviceCaps;
import io.github.w3cs.device.core.OlderStates;
import io.github.w3cs.device.core.StateBlock;
import io.github.w3cs.device.engine.Core;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Light;
import io.github.w3cs.frame.Material;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.Viewport;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls that Direct3D 7, 8 and 9 have in common. */
public abstract class Device {
    private static final @Nullable RenderState[] RENDER_STATES = new RenderState[StateKind.RENDER.slots()];
    private static final StageState[] STAGE_STATES = StageState.values();

    static {
        for (RenderState state : RenderState.values()) {
            RENDER_STATES[state.id()] = state;
        }
    }

    /** The state and the target. */
    @SuppressWarnings("exports") // for the front end of Direct3D 7, in another package
    protected final Core core;

    private final RenderState newestState;

    /** Makes a front end of a core, for a version that has the render states up to one. */
    @SuppressWarnings("exports")
    protected Device(Core core, RenderState newestState) {
        this.core = core;
        this.newestState = newestState;
    }

    /** Begins a scene. As on Windows, a draw outside one is shown too. */
    public void beginScene() {
        core.setInScene(true);
    }

    /** Ends what {@link #beginScene} began. */
    public void endScene() {
        core.setInScene(false);
    }

    /** Clears the viewport; the flags are those of {@link Clear}. */
    public final void clear(int flags, int argb, float depth, int stencil) {
        clear(List.of(), flags, argb, depth, stencil);
    }

    /** Clears the parts of rectangles that are in the viewport, or all of it if there is no rectangle. */
    public abstract void clear(List<Rect> rects, int flags, int argb, float depth, int stencil);

    /** Sets a render state. */
    public final void setRenderState(RenderState state, int value) {
        setRenderState(state.id(), value);
    }

    /** Sets a render state by its number. One that this version lacks has no effect, and is kept if below 256. */
    public void setRenderState(int id, int value) {
        RenderState state = renderState(id);
        if (state != null) {
            core.changes().set(state, value);
        } else if (isRenderState(id)) {
            core.changes().setLocal(id, value);
            if (id == OlderStates.ZBIAS && isOlder()) {
                core.changes().set(RenderState.DEPTHBIAS, OlderStates.depthBias(value));
            }
        }
    }

    /** {@return a render state by its number} */
    public final int getRenderState(int id) {
        RenderState state = renderState(id);
        return state != null
                ? getRenderState(state)
                : isRenderState(id) ? core.settings().local(id) : 0;
    }

    private @Nullable RenderState renderState(int id) {
        return id >= 0 && id <= newestState.id() ? RENDER_STATES[id] : null;
    }

    private static boolean isRenderState(int id) {
        return id >= 0 && id < RENDER_STATES.length;
    }

    /**
     * Sets a state of a texture stage by its number. One that this version lacks is ignored, and reads as 0. As on
     * Windows, a stage or a state past the last one means the last.
     */
    public void setTextureStageState(int stage, int id, int value) {
        StageState state = stageState(id);
        SamplerState sampler = isOlder() ? OlderStates.sampler(id) : null;
        if (sampler != null) {
            core.changes().set(atMost(stage, State.STAGES - 1), sampler, value);
        } else if (state != null && (stage < State.STAGES || getTextureStageState(stage, state) != value)) {
            // Engines reset a stage for each of 16 samplers, which would put defaults into the stream.
            setTextureStageState(stage, state, value);
        }
    }

    /** {@return a state of a texture stage by its number} */
    public int getTextureStageState(int stage, int id) {
        StageState state = stageState(id);
        SamplerState sampler = isOlder() ? OlderStates.sampler(id) : null;
        if (sampler != null) {
            return core.settings().values().get(atMost(stage, State.STAGES - 1), sampler);
        }
        return state == null ? 0 : getTextureStageState(stage, state);
    }

    /** Returns whether it has the {@link OlderStates}, as the versions without a depth bias do. */
    private boolean isOlder() {
        return newestState.id() < RenderState.DEPTHBIAS.id();
    }

    private static @Nullable StageState stageState(int id) {
        return D3dValue.find(STAGE_STATES, atMost(id, StageState.CONSTANT.id()));
    }

    private static int atMost(int unsigned, int last) {
        return Integer.compareUnsigned(unsigned, last) < 0 ? unsigned : last;
    }

    /** Sets a render state to a named value. */
    public final void setRenderState(RenderState state, D3dValue value) {
        setRenderState(state, value.id());
    }

    /** Switches a render state. */
    public final void setRenderState(RenderState state, boolean on) {
        setRenderState(state, on ? 1 : 0);
    }

    /** Sets a render state to the bits of a float. */
    public final void setRenderStateFloat(RenderState state, float value) {
        setRenderState(state, Float.floatToRawIntBits(value));
    }

    /** {@return a render state} */
    public final int getRenderState(RenderState state) {
        return core.settings().values().get(state);
    }

    /** Sets a state of a texture stage. */
    public final void setTextureStageState(int stage, StageState state, int value) {
        core.changes().set(atMost(stage, State.STAGES - 1), state, value);
    }

    /** Sets a state of a texture stage to a named value. */
    public final void setTextureStageState(int stage, StageState state, D3dValue value) {
        setTextureStageState(stage, state, value.id());
    }

    /** {@return a state of a texture stage} */
    public final int getTextureStageState(int stage, StageState state) {
        return core.settings().values().get(atMost(stage, State.STAGES - 1), state);
    }

    /** Sets the matrix of a {@link TransformState} number. */
    public final void setTransform(int id, float[] matrix) {
        core.changes().setTransform(transform(id), matrix);
    }

    /** {@return the matrix of a {@link TransformState} number} */
    public final float[] getTransform(int id) {
        return core.settings().transform(transform(id));
    }

    /** {@return the {@link TransformState} number of a transform of this version} */
    protected int transform(int id) {
        return id;
    }

    /** Makes a transform apply a matrix first. As on Windows, a state block that is being recorded is passed by. */
    public final void multiplyTransform(int id, float[] matrix) {
        check(matrix.length == 16, "a matrix has 16 elements");
        core.settings().setTransform(transform(id), Matrices.multiply(matrix, getTransform(id)));
    }

    /** Sets the material. */
    public final void setMaterial(Material material) {
        core.changes().setMaterial(material);
    }

    /** {@return the material} */
    public final Material getMaterial() {
        return core.settings().values().material();
    }

    /** Sets the light of any index. One of an unknown type is kept, and does not shine. */
    public void setLight(int index, Light light) {
        core.changes().setLight(index, light);
    }

    /** {@return a light that has been set or switched} */
    public final Light getLight(int index) {
        return core.settings().lights().get(index);
    }

    /** Switches a light. One that was never set is white and shines along z. */
    public final void lightEnable(int index, boolean on) {
        core.changes().enableLight(index, on);
    }

    /** {@return whether a light that has been set or switched is on} */
    public final boolean getLightEnable(int index) {
        getLight(index);
        return core.settings().lights().isOn(index);
    }

    /** Sets the viewport, which must be inside the target. */
    public void setViewport(Viewport viewport) {
        Rect area = viewport.bounds();
        Rect target = core.target().bounds();
        check(area.right() <= target.right() && area.bottom() <= target.bottom(), "the viewport leaves the target");
        core.changes().setViewport(viewport);
    }

    /** {@return the viewport} */
    public final Viewport getViewport() {
        return core.settings().viewport();
    }

    /** Sets the four coefficients of one of six user clip planes. A higher index means the last. */
    public final void setClipPlane(int index, float... plane) {
        check(plane.length == 4, "a plane has 4 coefficients");
        setVectors(StateKind.CLIP_PLANE, atMost(index, DeviceCaps.MAX_CLIP_PLANES - 1), plane);
    }

    /** {@return the coefficients of a user clip plane} */
    public final float[] getClipPlane(int index) {
        return vectors(StateKind.CLIP_PLANE, atMost(index, DeviceCaps.MAX_CLIP_PLANES - 1), 1);
    }

    final void setVectors(StateKind kind, int first, float[] values) {
        int[] words = new int[values.length];
        Arrays.setAll(words, i -> Float.floatToRawIntBits(values[i]));
        core.changes().setRegisters(kind, first, words);
    }

    final float[] vectors(StateKind kind, int first, int count) {
        int[] words = core.settings().registers(kind, first, count);
        float[] values = new float[words.length];
        for (int i = 0; i < words.length; i++) {
            values[i] = Float.intBitsToFloat(words[i]);
        }
        return values;
    }

    /** {@return the number of passes that the present state takes, which is always 1} */
    public final int validateDevice() {
        return 1;
    }

    /** Makes setters record into a block, and leave the device as it is. */
    public final void beginStateBlock() {
        core.beginStateBlock();
    }

    /** {@return the block of what was set since {@link #beginStateBlock}} */
    public final StateBlock endStateBlock() {
        return core.endStateBlock();
    }

    /** {@return a block of the present values of a group of states} */
    public final StateBlock createStateBlock(StateBlock.Type type) {
        return core.createStateBlock(type);
    }
}
