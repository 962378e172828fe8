package io.github.w3cs.device.direct3d;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.FrameSink;
import io.github.w3cs.device.core.DeviceQuery;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Image;
import io.github.w3cs.device.core.IndexBuffer;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.PresentParameters;
import io.github.w3cs.device.core.Shader;
import io.github.w3cs.device.core.StreamSource;
import io.github.w3cs.device.core.Streams;
import io.github.w3cs.device.core.VertexBuffer;
import io.github.w3cs.device.core.VertexDeclaration;
import io.github.w3cs.device.engine.Level;
import io.github.w3cs.device.engine.MipChain;
import io.github.w3cs.device.engine.Queries;
import io.github.w3cs.device.engine.RenderTargets;
import io.github.w3cs.device.engine.ShadowIndices;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.Viewport;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code IDirect3DDevice9}. */
public final class Device9 extends BufferDevice {
    /** {@code D3DVERTEXTEXTURESAMPLER0}, the first of four. Pixel samplers are 0 to 15. */
    public static final int VERTEX_SAMPLER = 257;

    private final Queries queries = new Queries(targets);
    private boolean softwareVertexProcessing;
    private float patchSegments;
    /** Makes a device that hands each frame that it presents to a sink. */
    public Device9(PresentParameters parameters, FrameSink sink) {
        super(new RenderTargets(parameters, sink), RenderState.BLENDOPALPHA);
    }

    /** Sets the viewport, which unlike in earlier versions may overhang the target. */
    @Override
    public void setViewport(Viewport viewport) {
        core.changes().setViewport(viewport);
    }

    /** Sets a state of a sampler. A sampler that does not exist is ignored. */
    public void setSamplerState(int sampler, SamplerState state, int value) {
        if (sampler(sampler) != NO_SAMPLER) {
            core.changes().set(sampler(sampler), state, value);
        }
    }

    /** Sets a state of a sampler to a named value. */
    public void setSamplerState(int sampler, SamplerState state, D3dValue value) {
        setSamplerState(sampler, state, value.id());
    }

    /** {@return a state of a sampler} */
    public int getSamplerState(int sampler, SamplerState state) {
        return sampler(sampler) == NO_SAMPLER ? 0 : core.settings().values().get(sampler(sampler), state);
    }

    /** Sets the scissor rectangle. */
    public void setScissorRect(Rect rect) {
        core.changes().setScissor(rect);
    }

    /** {@return the scissor rectangle} */
    public Rect getScissorRect() {
        return core.settings().scissor();
    }

    /** Sets the flexible vertex format in place of a declaration. 0 changes nothing. */
    public void setFvf(int fvf) {
        if (fvf != 0) {
            core.changes().setFvf(fvf);
        }
    }

    /** {@return the flexible vertex format} */
    public int getFvf() {
        return core.settings().fvf();
    }

    /** {@return a declaration of these elements} */
    public VertexDeclaration createVertexDeclaration(List<VertexDeclaration.Element> elements) {
        return new VertexDeclaration(elements);
    }

    /** Sets the declaration in place of a flexible vertex format. */
    public void setVertexDeclaration(@Nullable VertexDeclaration declaration) {
        core.changes().setDeclaration(declaration);
    }

    /** {@return the declaration that was set, or that of the flexible vertex format, or null} */
    public @Nullable VertexDeclaration getVertexDeclaration() {
        return getFvf() == 0 ? core.settings().declaration() : VertexDeclaration.of(core.layout(getFvf()));
    }

    /** {@return a vertex shader of this bytecode} */
    public Shader createVertexShader(Blob bytecode) {
        return Shader.of(bytecode, true);
    }

    /** Sets the vertex shader, or fixed function for null. */
    public void setVertexShader(@Nullable Shader shader) {
        core.changes().setShader(true, shader);
    }

    /** {@return the vertex shader, or null} */
    public @Nullable Shader getVertexShader() {
        return core.settings().shader(true);
    }

    /** Sets vertex shader registers {@code c#}, four floats each. */
    public void setVertexShaderConstantF(int first, float... values) {
        setVectors(StateKind.VERTEX_FLOAT, first, values);
    }

    /** {@return so many vertex shader registers {@code c#}} */
    public float[] getVertexShaderConstantF(int first, int count) {
        return vectors(StateKind.VERTEX_FLOAT, first, count);
    }

    /** Sets vertex shader registers {@code i#}, four integers each. */
    public void setVertexShaderConstantI(int first, int... values) {
        core.changes().setRegisters(StateKind.VERTEX_INT, first, values);
    }

    /** {@return so many vertex shader registers {@code i#}} */
    public int[] getVertexShaderConstantI(int first, int count) {
        return core.settings().registers(StateKind.VERTEX_INT, first, count);
    }

    /** Sets vertex shader registers {@code b#}, each true unless 0. */
    public void setVertexShaderConstantB(int first, int... values) {
        core.changes().setRegisters(StateKind.VERTEX_BOOL, first, values);
    }

    /** {@return so many vertex shader registers {@code b#}} */
    public int[] getVertexShaderConstantB(int first, int count) {
        return core.settings().registers(StateKind.VERTEX_BOOL, first, count);
    }

    /** Sets pixel shader registers {@code c#}, four floats each. */
    public void setPixelShaderConstantF(int first, float... values) {
        setVectors(StateKind.PIXEL_FLOAT, first, values);
    }

    /** {@return so many pixel shader registers {@code c#}} */
    public float[] getPixelShaderConstantF(int first, int count) {
        return vectors(StateKind.PIXEL_FLOAT, first, count);
    }

    /** Sets pixel shader registers {@code i#}, four integers each. */
    public void setPixelShaderConstantI(int first, int... values) {
        core.changes().setRegisters(StateKind.PIXEL_INT, first, values);
    }

    /** {@return so many pixel shader registers {@code i#}} */
    public int[] getPixelShaderConstantI(int first, int count) {
        return core.settings().registers(StateKind.PIXEL_INT, first, count);
    }

    /** Sets pixel shader registers {@code b#}, each true unless 0. */
    public void setPixelShaderConstantB(int first, int... values) {
        core.changes().setRegisters(StateKind.PIXEL_BOOL, first, values);
    }

    /** {@return so many pixel shader registers {@code b#}} */
    public int[] getPixelShaderConstantB(int first, int count) {
        return core.settings().registers(StateKind.PIXEL_BOOL, first, count);
    }

    /** Sets how a stream advances: 1, or a count with one of the bits of {@link Streams}. */
    public void setStreamSourceFreq(int stream, int setting) {
        int both = Streams.INDEXEDDATA | Streams.INSTANCEDATA;
        check(setting != 0 && (setting & both) != both, "there is no such frequency");
        check(stream != 0 || (setting & Streams.INSTANCEDATA) == 0, "stream 0 cannot hold instance data");
        core.changes().setFrequency(stream, setting);
    }

    /** {@return how a stream advances} */
    public int getStreamSourceFreq(int stream) {
        return core.settings().frequency(stream);
    }

    /** Binds a vertex buffer, or none, to a stream. */
    public void setStreamSource(int stream, @Nullable VertexBuffer buffer, int offset, int stride) {
        StreamSource old = core.settings().stream(stream); // unbinding keeps its offset and stride
        core.changes()
                .setStream(
                        stream,
                        buffer == null
                                ? new StreamSource(null, old.offset(), old.stride())
                                : new StreamSource(buffer, offset, stride));
    }

    /** Binds an index buffer, or none. */
    public void setIndices(@Nullable IndexBuffer buffer) {
        core.changes().setIndices((ShadowIndices) buffer);
    }

    /** Draws indexed vertices of the bound streams. The range of vertices is found from the indices, so none is passed. */
    public void drawIndexedPrimitive(PrimitiveType type, int baseVertex, int startIndex, int primitives) {
        drawIndexed(type, baseVertex, startIndex, primitives);
    }

    /**
     * Transforms and lights vertices of the bound streams, or runs the vertex shader on them, and writes the results to
     * a buffer. A position goes there in pixels, and is not clipped.
     *
     * @param first the first vertex that is read
     * @param firstWritten the first vertex that is written
     * @param count the number of vertices
     * @param destination the buffer
     * @param format what is written, or null for the buffer's flexible vertex format
     * @param flags 0 or {@link #DONOTCOPYDATA}
     */
    public void processVertices(
            int first,
            int firstWritten,
            int count,
            VertexBuffer destination,
            @Nullable VertexDeclaration format,
            int flags) {
        process(first, firstWritten, count, destination, format, flags);
    }

    /** Says whether the CPU processes vertices. It is kept for the getter, since the picture is the same. */
    public void setSoftwareVertexProcessing(boolean on) {
        softwareVertexProcessing = on;
    }

    /** {@return what {@link #setSoftwareVertexProcessing} has set} */
    public boolean getSoftwareVertexProcessing() {
        return softwareVertexProcessing;
    }

    /** Switches N-patches off, by at most 1 segment. Tessellation is not supported. */
    public void setNPatchMode(float segments) {
        if (segments > 1) {
            throw D3dException.unsupported("tessellation");
        }
        patchSegments = segments;
    }

    /** {@return the segments of N-patches} */
    public float getNPatchMode() {
        return patchSegments;
    }

    /** {@return the number of swap chains that it was made with, which is 1} */
    public int getNumberOfSwapChains() {
        return 1;
    }

    /** {@return the bytes of {@code D3DCAPS9}} */
    public ByteBuffer getDeviceCaps() {
        return CapsStruct.of(9);
    }

    /** Sets one of four render targets. The first cannot be null, and makes the viewport and the scissor all of it. */
    public void setRenderTarget(int index, @Nullable Image target) {
        targets.setColor(index, (Level) target);
        if (index == 0) {
            fitViewport();
            core.settings().setScissor(targets.bounds());
        }
    }

    /** {@return one of four render targets, or null} */
    public @Nullable Image getRenderTarget(int index) {
        return targets.color(index);
    }

    /** Tests against a depth surface, which may be larger than the target, or against none. */
    public void setDepthStencilSurface(@Nullable Image surface) {
        targets.setDepth((Level) surface);
    }

    /** {@return a query that has not been issued} */
    public DeviceQuery createQuery(DeviceQuery.Type type) {
        return queries.create(type);
    }

    /** {@return a surface that can be locked in any pool; releasing its container releases it} */
    public Image createOffscreenPlainSurface(int width, int height, Format format, Pool pool) {
        check(pool != Pool.MANAGED, "a plain surface cannot be MANAGED");
        return core.own(MipChain.createSurface(width, height, format, pool).container())
                .level(0);
    }

    /** Copies a rectangle, or all for null, from the SYSTEMMEM pool to a place in the DEFAULT pool. */
    public void updateSurface(Image source, @Nullable Rect rect, Image destination, int x, int y) {
        transfers.updateSurface((Level) source, rect, (Level) destination, x, y);
    }

    /** Copies a render target to a surface like it in the SYSTEMMEM pool. It is rendered when that is first used. */
    public void getRenderTargetData(Image target, Image destination) {
        transfers.getRenderTargetData((Level) target, (Level) destination);
    }

    /** Copies within the DEFAULT pool; null means all of a surface. It resolves a multisampled source. */
    public void stretchRect(
            Image source, @Nullable Rect from, Image destination, @Nullable Rect to, TextureFilter filter) {
        transfers.stretchRect((Level) source, from, (Level) destination, to, filter);
    }

    /** Fills a rectangle, or all for null, of a render target or of a plain surface in the DEFAULT pool. */
    public void colorFill(Image surface, @Nullable Rect rect, int argb) {
        transfers.colorFill((Level) surface, rect, argb);
    }

    @Override
    int sampler(int number) {
        if (number >= VERTEX_SAMPLER && number - VERTEX_SAMPLER < State.SAMPLERS - State.FIRST_VERTEX_SAMPLER) {
            return State.FIRST_VERTEX_SAMPLER + number - VERTEX_SAMPLER;
        }
        return number >= 0 && number < State.FIRST_VERTEX_SAMPLER ? number : NO_SAMPLER;
    }
}
