package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.core.DepthBuffer;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.StateBlock;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.Instancing;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.VertexLayout;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One device behind any front end: it holds the state, and turns draws into commands. */
public final class Core {
    private static final int UNPADDED = 0;

    private final Map<Long, VertexLayout> layouts = new HashMap<>();
    private final StateBuilder masked = State.builder();
    private VertexLayout layout = VertexLayout.of(Fvf.XYZ);
    private UnaryOperator<State> lowering = UnaryOperator.identity();
    private Settings settings;
    private @Nullable Set<Slot> recording;
    private @Nullable Settings recorded; // serves every recording, since only the slots that one sets are read
    private Output target;
    private DepthBuffer depthBuffer;
    private Palette palette = Palette.BLACK;
    private boolean inScene;
    private boolean keepsToCaps;
    private boolean needsReset;
    private boolean wholeDepthUnits;
    private int defaultPoolResources;
    private long defaultPoolBytes;

    /** Makes a device in the default state. */
    public Core(Output target, DepthBuffer depthBuffer) {
        this.target = target;
        this.depthBuffer = depthBuffer;
        settings = defaults(target, depthBuffer);
    }

    /** Returns to the default state, after new targets are made. Nothing of the DEFAULT pool may be left. */
    public void reset(Runnable newTargets) {
        needsReset = true;
        check(defaultPoolResources == 0, "extra swap chains and the DEFAULT pool must be released first");
        newTargets.run();
        settings = defaults(target, depthBuffer);
        recording = null;
        inScene = false;
        needsReset = false;
    }

    /** Lets shadow maps take references in whole units of their depth, as the drivers of Direct3D 8 do. */
    public void allowWholeDepthUnits() {
        wholeDepthUnits = true;
    }

    /** {@return whether the last reset failed} */
    public boolean needsReset() {
        return needsReset;
    }

    private static Settings defaults(Output target, DepthBuffer depthBuffer) {
        var defaults = new Settings(target.bounds());
        defaults.setViewport(defaults.viewport());
        if (depthBuffer == DepthBuffer.NONE) {
            defaults.set(RenderState.ZENABLE, 0);
        }
        return defaults;
    }

    /** {@return a new resource, which now counts as this device's} */
    public <R extends Owned> R own(R resource) {
        resource.ownedBy(this);
        defaultPoolResources += resource.pool() == Pool.DEFAULT ? 1 : 0;
        defaultPoolBytes += videoBytes(resource);
        return resource;
    }

    /** {@return the size of the textures and surfaces in the DEFAULT pool} */
    public long defaultPoolBytes() {
        return defaultPoolBytes;
    }

    private static long videoBytes(Owned resource) {
        return resource instanceof MipChain texture && texture.pool() == Pool.DEFAULT ? texture.bytes() : 0;
    }

    void forget(Owned resource) {
        defaultPoolBytes -= videoBytes(resource);
        defaultPoolResources -= resource.pool() == Pool.DEFAULT ? 1 : 0;
    }

    /** {@return the state that draws use and getters report} */
    public Settings settings() {
        return settings;
    }

    /** {@return the state that setters change: that of the block being recorded, or else the device's} */
    public Settings changes() {
        return recording == null || recorded == null ? settings : recorded;
    }

    /** Sends what setters change to a new state block. */
    public void beginStateBlock() {
        check(recording == null, "a state block is being recorded already");
        recording = new LinkedHashSet<>();
        recorded = recorded == null ? new Settings(target.bounds()) : recorded;
        recorded.noteIn(recording);
    }

    /** {@return the block that was being recorded} */
    public SavedState endStateBlock() {
        if (recording == null) {
            throw D3dException.invalid("no state block is being recorded");
        }
        var block = new SavedState(
                this, List.of(), List.copyOf(recording), changes().capture());
        recording = null;
        return block;
    }

    /** {@return a block of the present values of a group of states} */
    public SavedState createStateBlock(StateBlock.Type type) {
        check(recording == null, "a state block is being recorded");
        return SavedState.of(this, type);
    }

    boolean isRecording() {
        return recording != null;
    }

    /** {@return what is drawn into} */
    public Output target() {
        return target;
    }

    /** Draws into another target from now on. */
    public void setTarget(Output value) {
        target = value;
    }

    /** Tests against another kind of buffer from now on. */
    public void setDepthBuffer(DepthBuffer value) {
        depthBuffer = value;
    }

    /** {@return the colours of the textures that have no palette of their own} */
    public Palette palette() {
        return palette;
    }

    /** Sets the colours of the textures that have no palette of their own. */
    public void setPalette(Palette value) {
        palette = value;
    }

    /** Sets what turns the program's state into that of each draw, for what only an older Direct3D has. */
    public void setLowering(UnaryOperator<State> value) {
        lowering = value;
    }

    /** Switches blending off from now on, for targets whose caps do not offer it. */
    public void keepToCaps() {
        keepsToCaps = true;
    }

    /** Begins or ends a scene. Scenes do not nest. */
    public void setInScene(boolean value) {
        check(inScene != value, value ? "a scene has begun already" : "no scene has begun");
        inScene = value;
    }

    /** Draws vertices in order, from the one numbered {@code first}, as far as the source has their positions. */
    public void draw(PrimitiveType type, VertexLayout format, VertexSource source, long first, int primitives) {
        long count = first < 0 ? 0 : Ranges.elements(type, primitives, available(format, source) - first);
        if (count != 0) {
            target.add(new Draw(state(), type, format, source.slice(first * format.stride(), count * format.stride())));
        }
    }

    /**
     * Draws the vertices that indices name, after {@code base} is added to each. Hardware ignores the range that a
     * program declares, and programs get it wrong, so the slice is found from the indices.
     */
    public void draw(PrimitiveType type, VertexLayout format, VertexSource source, long base, Indices indices) {
        if (type.primitiveCount(indices.count()) == 0) {
            return;
        }
        long available = available(format, source);
        if (base + indices.lowest() < 0 || base + indices.highest() >= available) {
            draw(Ranges.list(type), format, source, base, Ranges.within(type, indices, -base, available - base));
        } else {
            long count = indices.highest() - indices.lowest() + 1;
            Blob vertices = source.slice((base + indices.lowest()) * format.stride(), count * format.stride());
            target.add(new Draw(state(), type, format, vertices, indices, (int) indices.lowest()));
        }
    }

    /** Runs a draw of a mesh so that it is drawn once for each of some instances. */
    void drawInstances(VertexLayout format, Blob instances, Runnable mesh) {
        target.add(new Draw(Instancing.DATA.set(State.builder()).build(), PrimitiveType.POINTLIST, format, instances));
        settings.setInstancing(Instancing.MESH);
        try {
            mesh.run();
        } finally {
            settings.setInstancing(Instancing.NONE);
        }
    }

    /** {@return the layout of a flexible vertex format without padding} */
    public VertexLayout layout(int fvf) {
        return findLayout(fvf, UNPADDED);
    }

    /** {@return the layout of a flexible vertex format at a stride, or null if it does not fit that} */
    public @Nullable VertexLayout layout(int fvf, int stride) {
        if (layout.fvf() != fvf || layout.stride() != stride) {
            if (!Layouts.fits(layout(fvf).elements(), stride)) {
                return null;
            }
            layout = findLayout(fvf, stride);
        }
        return layout;
    }

    static long available(VertexLayout format, VertexSource source) {
        return source.count(format.elements().getFirst(), format.stride());
    }

    private VertexLayout findLayout(int fvf, int stride) {
        try {
            return layouts.computeIfAbsent(
                    (long) fvf << Integer.SIZE | Integer.toUnsignedLong(stride),
                    _ -> stride == UNPADDED ? VertexLayout.of(fvf) : VertexLayout.of(fvf, stride));
        } catch (IllegalArgumentException e) {
            throw D3dException.invalid(String.valueOf(e.getMessage()));
        }
    }

    State state() {
        State state = lowering.apply(settings.snapshot(palette, wholeDepthUnits));
        if (settings.coversByAlpha()) { // frames say it in Nvidia's way, which needs an alpha test
            masked.load(state).set(RenderState.ADAPTIVETESS_Y, Format.ATOC.id()).set(RenderState.ALPHATESTENABLE, true);
            state = (state.isOn(RenderState.ALPHATESTENABLE)
                            ? masked
                            : masked.set(RenderState.ALPHAFUNC, CompareFunc.ALWAYS))
                    .build();
        }
        if (keepsToCaps && state.isOn(RenderState.ALPHABLENDENABLE) && !target.isBlendable()) {
            state = masked.load(state).set(RenderState.ALPHABLENDENABLE, false).build();
        }
        boolean lacksDepth = depthBuffer == DepthBuffer.NONE && state.isOn(RenderState.ZENABLE);
        boolean lacksStencil = depthBuffer != DepthBuffer.DEPTH_STENCIL && state.isOn(RenderState.STENCILENABLE);
        if (!lacksDepth && !lacksStencil) {
            return state;
        }
        masked.load(state).set(RenderState.STENCILENABLE, false);
        return (lacksDepth ? masked.set(RenderState.ZENABLE, false) : masked).build();
    }
}
