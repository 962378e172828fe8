package io.github.w3cs.device.direct3d;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.FrameSink;
import io.github.w3cs.device.core.DeviceCaps;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Image;
import io.github.w3cs.device.core.IndexBuffer;
import io.github.w3cs.device.core.MipTexture;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.PresentParameters;
import io.github.w3cs.device.core.Shader;
import io.github.w3cs.device.core.StreamSource;
import io.github.w3cs.device.core.SwapChain;
import io.github.w3cs.device.core.Usage;
import io.github.w3cs.device.core.VertexBuffer;
import io.github.w3cs.device.core.VertexDeclaration;
import io.github.w3cs.device.engine.BackBuffers;
import io.github.w3cs.device.engine.MipChain;
import io.github.w3cs.device.engine.Palette;
import io.github.w3cs.device.engine.Ranges;
import io.github.w3cs.device.engine.RenderTargets;
import io.github.w3cs.device.engine.ShadowIndices;
import io.github.w3cs.device.engine.ShadowVertices;
import io.github.w3cs.device.engine.StreamDraws;
import io.github.w3cs.device.engine.Transfers;
import io.github.w3cs.device.engine.VertexProcessor;
import io.github.w3cs.device.engine.VertexSource;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Cursor;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.frame.Viewport;
import io.github.w3cs.render.RendererProvider;
import io.github.w3cs.wire.Limit;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The calls that Direct3D 8 and 9 have in common. A device opens a renderer of its own when it first needs pixels that
 * it has drawn, and has to be closed for that.
 */
public abstract sealed class BufferDevice extends Device implements AutoCloseable permits Device8, Device9 {
    /** {@code D3DPV_DONOTCOPYDATA}: processing vertices leaves the texture coordinates that it does not change. */
    public static final int DONOTCOPYDATA = 1;

    static final int NO_SAMPLER = -1;

    final RenderTargets targets;
    final Transfers transfers;

    private final StreamDraws streams = new StreamDraws(core);
    private final Map<Integer, Palette> palettes = new HashMap<>();
    private final VertexProcessor processor = new VertexProcessor();
    private int currentPalette;
    private Cursor cursor = Cursor.NONE;

    BufferDevice(RenderTargets targets, RenderState newestState) {
        super(targets.core(), newestState);
        this.targets = targets;
        transfers = new Transfers(targets);
    }

    /** Gets the pixels that it needs from another renderer than the one named {@code software}. */
    public final void readBackWith(RendererProvider renderer) {
        targets.renderWith(renderer);
    }

    /**
     * Makes it draw as hardware with just the {@link DeviceCaps} would, for a program that has been told those. It then
     * does not blend into a format that they offer no blending for, which not every viewer could.
     */
    public final void keepToCaps() {
        core.keepToCaps();
    }

    /** {@return about how much memory the commands since the last present hold} */
    public final long unfinishedBytes() {
        return targets.unfinishedBytes();
    }

    /** Frees its renderer, if it has opened one. A later call that needs pixels opens another. */
    @Override
    public final void close() {
        targets.close();
    }

    /** Starts again in the default state with a new back buffer. Frame numbers go on, and state blocks stay. */
    public final void reset(PresentParameters parameters) {
        core.reset(() -> targets.resize(parameters));
    }

    /** Takes a new back buffer and keeps the state and all resources, as both resets of Direct3D 9Ex do. */
    public final void resize(PresentParameters parameters) {
        targets.resize(parameters);
        Viewport old = getViewport();
        core.settings()
                .setViewport(new Viewport(0, 0, parameters.width(), parameters.height(), old.minZ(), old.maxZ()));
        core.settings().setScissor(targets.bounds());
    }

    /** {@return a second back buffer, whose frames go to a sink of their own} */
    public final SwapChain createAdditionalSwapChain(PresentParameters parameters, FrameSink sink) {
        return targets.createSwapChain(parameters, sink);
    }

    /** {@return the back buffer of the device's own swap chain} */
    public final Image getBackBuffer() {
        return targets.swapChain().getBackBuffer();
    }

    /** {@return one of the back buffers of the device's own swap chain} */
    public final Image getBackBuffer(int index) {
        return targets.swapChain().getBackBuffer(index);
    }

    /** Copies the last picture that was presented to the corner of an A8R8G8B8 surface in system memory. */
    public final void getFrontBufferData(Image destination) {
        targets.swapChain().getFrontBufferData(destination);
    }

    /** {@return the first render target} */
    public final Image getRenderTarget() {
        return Objects.requireNonNull(targets.color(0));
    }

    /** {@return the depth surface, or null} */
    public final @Nullable Image getDepthStencilSurface() {
        return targets.depth();
    }

    /** {@return a surface to draw into, with 1 to 16 samples in a pixel; releasing its container releases it} */
    public final Image createRenderTarget(int width, int height, Format format, int samples, boolean lockable) {
        check(!format.isDepth(), "a render target cannot have a depth format");
        return targets.createSurface(width, height, format, samples, lockable);
    }

    /** {@return a surface to test against, with 1 to 16 samples in a pixel; releasing its container releases it} */
    public final Image createDepthStencilSurface(int width, int height, Format format, int samples) {
        check(format.isDepth(), "a depth surface needs a depth format");
        return targets.createSurface(width, height, format, samples, false);
    }

    @Override
    public final void clear(List<Rect> rects, int flags, int argb, float depth, int stencil) {
        targets.clear(rects, flags, argb, depth, stencil);
    }

    /** Ends the frame of the device's own swap chain. */
    public final void present() {
        present(targets.swapChain());
    }

    /** Ends the frame of a swap chain. If it needs pixels that cannot be rendered, it is refused and left out. */
    public final void present(SwapChain chain) {
        present(chain, null, null);
    }

    /**
     * Shows a part of a back buffer in a part of the window, whose other pixels stay; null means all. The window counts
     * as being of the back buffer's size. A part that fills it or leaves it makes a frame of the part's own size.
     */
    public final void present(SwapChain chain, @Nullable Rect from, @Nullable Rect to) {
        targets.present((BackBuffers) chain, from, to, cursor);
    }

    /** Shows the device's frames through a ramp: 256 levels of red, then of green and of blue, each from 0 to 65535. */
    public final void setGammaRamp(int[] ramp) {
        targets.swapChain().gamma().set(ramp);
    }

    /** {@return the gamma ramp, in the form that {@link #setGammaRamp} takes} */
    public final int[] getGammaRamp() {
        return targets.swapChain().gamma().get();
    }

    /** {@return the swap chain that the device was made with} */
    public final SwapChain getSwapChain() {
        return targets.swapChain();
    }

    /** {@return the bytes of textures that a viewer holds by default, less those of the DEFAULT pool} */
    public final long getAvailableTextureMem() {
        return Math.max(0, Limit.STORAGE_BYTES.defaultValue() - core.defaultPoolBytes());
    }

    /** Throws {@code DEVICENOTRESET} if the last reset failed. This device is never lost in another way. */
    public final void testCooperativeLevel() {
        if (core.needsReset()) {
            throw D3dException.notReset();
        }
    }

    /** Takes MANAGED textures off the device, so that draws see all that was written to them, dirty or not. */
    public final void evictManagedResources() {
        targets.evictManaged();
    }

    /** {@return a new vertex buffer; the usage is {@link Usage} bits} */
    public final VertexBuffer createVertexBuffer(int size, int usage, int fvf, Pool pool) {
        return core.own(new ShadowVertices(size, usage, fvf, pool));
    }

    /** {@return a new index buffer; the usage is {@link Usage} bits} */
    public final IndexBuffer createIndexBuffer(int size, int usage, IndexFormat format, Pool pool) {
        return core.own(new ShadowIndices(size, usage, format, pool));
    }

    /** {@return a new texture; 0 levels means the whole chain} */
    public final MipTexture createTexture(int width, int height, int levels, int usage, Format format, Pool pool) {
        return targets.createTexture(width, height, Layers.FLAT, levels, usage, format, pool);
    }

    /** {@return a new cube texture, whose faces are its {@linkplain MipTexture#layer layers}} */
    public final MipTexture createCubeTexture(int edge, int levels, int usage, Format format, Pool pool) {
        return targets.createTexture(edge, edge, Layers.CUBE, levels, usage, format, pool);
    }

    /** {@return a new volume texture, whose slices are its {@linkplain MipTexture#layer layers}} */
    public final MipTexture createVolumeTexture(
            int width, int height, int depth, int levels, int usage, Format format, Pool pool) {
        check(depth > 0 && depth <= Texture.MAX_SIZE, "a volume cannot be so deep");
        return targets.createTexture(width, height, Layers.volume(depth), levels, usage, format, pool);
    }

    /**
     * {@return a stand-in for a texture that could not be made} Programs leave textures bound that they do not use, so
     * it can be bound, and only a draw that samples it is refused, for the reason given.
     */
    public final MipTexture createPlaceholderTexture(String reason) {
        return MipChain.placeholder(reason);
    }

    /** Copies the dirty texels of a SYSTEMMEM texture to a DEFAULT one, from the first level that fits. */
    public final void updateTexture(MipTexture source, MipTexture destination) {
        transfers.updateTexture((MipChain) source, (MipChain) destination);
    }

    /** Binds a texture, or none, to a stage. A stage that does not exist is ignored. */
    public final void setTexture(int stage, @Nullable MipTexture texture) {

        check(texture == null || texture.isTexture(), "a surface that stands alone is no texture");
        if (sampler(stage) != NO_SAMPLER) {
            core.changes().setTexture(sampler(stage), (MipChain) texture);
        }
    }

    /** {@return the texture of a stage, or null} */
    public final @Nullable MipTexture getTexture(int stage) {
        return sampler(stage) == NO_SAMPLER ? null : core.settings().texture(sampler(stage));
    }

    /** {@return a pixel shader of this bytecode} */
    public final Shader createPixelShader(Blob bytecode) {
        return Shader.of(bytecode, false);
    }

    /** Sets the pixel shader, or fixed function for null. */
    public final void setPixelShader(@Nullable Shader shader) {
        core.changes().setShader(false, shader);
    }

    /** {@return the pixel shader, or null} */
    public final @Nullable Shader getPixelShader() {
        return core.settings().shader(false);
    }

    /** Sets the 256 ARGB colours of a numbered palette. */
    public final void setPaletteEntries(int number, int[] argb) {
        check(argb.length == Palette.SIZE, "a palette has 256 entries");
        palettes.put(number, palettes.getOrDefault(number, Palette.BLACK).with(0, argb));
        if (number == currentPalette) {
            setCurrentTexturePalette(number);
        }
    }

    /** Chooses the palette of all P8 textures. */
    public final void setCurrentTexturePalette(int number) {
        core.setPalette(palette(number));
        currentPalette = number;
    }

    /** {@return the 256 ARGB colours of a numbered palette} */
    public final int[] getPaletteEntries(int number) {
        return IntStream.range(0, Palette.SIZE).map(palette(number)::argb).toArray();
    }

    /** {@return the number of the palette of all P8 textures} */
    public final int getCurrentTexturePalette() {
        return currentPalette;
    }

    private Palette palette(int number) {
        Palette palette = palettes.get(number);
        if (palette == null) {
            throw D3dException.invalid("the palette has no entries");
        }
        return palette;
    }

    /** {@return the binding of a stream} */
    public final StreamSource getStreamSource(int stream) {
        return core.settings().stream(stream);
    }

    /** {@return the index buffer, or null} */
    public final @Nullable IndexBuffer getIndices() {
        return core.settings().indices();
    }

    /** Draws vertices of the bound streams in order. */
    public final void drawPrimitive(PrimitiveType type, int startVertex, int primitives) {
        streams.draw(type, Integer.toUnsignedLong(startVertex), primitives);
    }

    /** Draws vertices from the caller's memory, and unbinds stream 0. */
    public final void drawPrimitiveUp(PrimitiveType type, int primitives, ByteBuffer vertices, int stride) {
        streams.draw(type, primitives, null, vertices, stride);
        core.settings().setStream(0, StreamSource.NONE);
    }

    /** Draws indexed vertices from the caller's memory, and unbinds stream 0 and the index buffer. */
    public final void drawIndexedPrimitiveUp(
            PrimitiveType type,
            int primitives,
            ByteBuffer indices,
            IndexFormat format,
            ByteBuffer vertices,
            int stride) {
        long count = Ranges.elements(type, primitives, indices.remaining() / format.bytes());
        var drawn = new Indices(format, VertexSource.of(indices).slice(0, count * format.bytes()));
        streams.draw(type, primitives, drawn, vertices, stride);
        core.settings().setStream(0, StreamSource.NONE);
        core.settings().setIndices(null);
    }

    /** Takes the cursor's picture from an A8R8G8B8 surface whose sides are powers of two. */
    public final void setCursorProperties(int hotX, int hotY, Image image) {
        int width = image.width();
        int height = image.height();
        check(image.format() == Format.A8R8G8B8, "a cursor must be A8R8G8B8");
        check(Integer.bitCount(width) == 1 && Integer.bitCount(height) == 1, "a cursor's sides must be powers of two");
        if (Math.max(width, height) > Cursor.MAX_SIZE) {
            throw D3dException.unsupported("a cursor of " + width + "x" + height + " pixels");
        }
        var pixels = ByteBuffer.allocate(Integer.BYTES * width * height).order(ByteOrder.LITTLE_ENDIAN);
        pixels.asIntBuffer().put(image.read(image.bounds()));
        cursor = new Cursor(hotX, hotY, width, height, Blob.adopt(pixels.array()), cursor.visible());
    }

    /** {@return whether the cursor was shown before this call} */
    public final boolean showCursor(boolean shown) {
        boolean before = cursor.visible();
        cursor = cursor.withVisible(shown);
        return before;
    }

    final void drawIndexed(PrimitiveType type, long baseVertex, int startIndex, int primitives) {
        ShadowIndices buffer = core.settings().indices();
        if (buffer != null) { // Windows succeeds without one too
            streams.draw(type, baseVertex, buffer.slice(Integer.toUnsignedLong(startIndex), type, primitives));
        }
    }

    final void process(
            int first,
            int firstWritten,
            int count,
            VertexBuffer destination,
            @Nullable VertexDeclaration format,
            int flags) {
        List<VertexElement> parts = format == null
                ? core.layout(destination.fvf()).elements()
                : format.elements().stream()
                        .map(VertexDeclaration.Element::part)
                        .toList();
        Draw points = streams.points(Integer.toUnsignedLong(first), count);
        if (points != null) {
            processor.process(points, targets.bounds(), parts, (flags & DONOTCOPYDATA) == 0, destination, firstWritten);
        }
    }

    final void fitViewport() {
        Rect all = targets.bounds();
        core.settings().setViewport(new Viewport(0, 0, all.width(), all.height(), 0, 1));
    }

    /** Returns the number that frames give to a stage or sampler of this version, or {@link #NO_SAMPLER}. */
    abstract int sampler(int number);
}
