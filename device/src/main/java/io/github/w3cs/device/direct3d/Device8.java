package io.github.w3cs.device.direct3d;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.FrameSink;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Image;
import io.github.w3cs.device.core.IndexBuffer;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.PresentParameters;
import io.github.w3cs.device.core.Shader;
import io.github.w3cs.device.core.StreamSource;
import io.github.w3cs.device.core.VertexBuffer;
import io.github.w3cs.device.engine.Level;
import io.github.w3cs.device.engine.MipChain;
import io.github.w3cs.device.engine.RenderTargets;
import io.github.w3cs.device.engine.Settings;
import io.github.w3cs.device.engine.ShadowIndices;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * {@code IDirect3DDevice8}. Unlike Direct3D 9, it keeps sampler states among the stage states, the base vertex with
 * the index buffer, and the vertex format in the vertex shader's handle.
 */
public final class Device8 extends BufferDevice {
    private static final int BASE_VERTEX = Settings.SPARE_LOCAL;

    private final Set<VertexShader8> shaders = Collections.newSetFromMap(new WeakHashMap<>());

    /** Makes a device that hands each frame that it presents to a sink. */
    public Device8(PresentParameters parameters, FrameSink sink) {
        super(new RenderTargets(parameters, sink), RenderState.NORMALDEGREE);
        core.allowWholeDepthUnits();
    }

    /** Sets the flexible vertex format, which is what a handle with bit 0 clear means. */
    public void setVertexShader(int handle) {
        check((handle & 1) == 0, "there is no such vertex shader");
        core.changes().setFvf(handle);
        core.changes().setShader(true, null);
    }

    /** {@return a vertex shader of {@code D3DVSD} tokens and bytecode, or of fixed function for null} */
    public VertexShader8 createVertexShader(int[] declaration, @Nullable Blob function) {
        var shader = new VertexShader8(declaration, function == null ? null : Shader.of(function, true));
        shaders.add(shader);
        return shader;
    }

    /** Sets a vertex shader with its declaration, and loads the declaration's constants. */
    public void setVertexShader(VertexShader8 shader) {
        core.changes().setDeclaration(shader.declaration);
        core.changes().setShader(true, shader.function);
        shader.constants.forEach((first, words) -> core.changes().setRegisters(StateKind.VERTEX_FLOAT, first, words));
    }

    /** Sets vertex shader registers, four floats each. */
    public void setVertexShaderConstant(int first, float... values) {
        setVectors(StateKind.VERTEX_FLOAT, first, values);
    }

    /** {@return so many vertex shader registers} */
    public float[] getVertexShaderConstant(int first, int count) {
        return vectors(StateKind.VERTEX_FLOAT, first, count);
    }

    /** Sets pixel shader registers, four floats each. */
    public void setPixelShaderConstant(int first, float... values) {
        setVectors(StateKind.PIXEL_FLOAT, first, values);
    }

    /** {@return so many pixel shader registers} */
    public float[] getPixelShaderConstant(int first, int count) {
        return vectors(StateKind.PIXEL_FLOAT, first, count);
    }

    /** {@return the flexible vertex format that was set, or 0 after a shader} */
    public int getVertexShader() {
        return core.settings().fvf();
    }

    /** {@return the vertex shader that was set, or null after a flexible vertex format} */
    public @Nullable VertexShader8 getVertexShaderObject() {
        return shaders.stream()
                .filter(shader -> shader.declaration.equals(core.settings().declaration()))
                .findAny()
                .orElse(null);
    }

    /** Binds a vertex buffer, or none, to a stream. */
    public void setStreamSource(int stream, @Nullable VertexBuffer buffer, int stride) {
        core.changes().setStream(stream, new StreamSource(buffer, 0, stride));
    }

    /** Binds an index buffer, or none, and sets what is added to each index. */
    public void setIndices(@Nullable IndexBuffer buffer, int baseVertex) {
        core.changes().setIndices((ShadowIndices) buffer);
        core.changes().setLocal(BASE_VERTEX, baseVertex);
    }

    /** Draws indexed vertices of the bound streams. The range of vertices is found from the indices, so none is passed. */
    public void drawIndexedPrimitive(PrimitiveType type, int startIndex, int primitives) {
        drawIndexed(type, Integer.toUnsignedLong(core.settings().local(BASE_VERTEX)), startIndex, primitives);
    }

    /** {@return what is added to each index} */
    public int getBaseVertexIndex() {
        return core.settings().local(BASE_VERTEX);
    }

    /** As {@link Device9#processVertices}, into the buffer's flexible vertex format. */
    public void processVertices(int first, int firstWritten, int count, VertexBuffer destination, int flags) {
        process(first, firstWritten, count, destination, null, flags);
    }

    /** {@return the bytes of {@code D3DCAPS8}} */
    public ByteBuffer getDeviceCaps() {
        return CapsStruct.of(8);
    }

    /** Sets the depth surface, or none, and unless it is null the target. A new target makes the viewport all of it. */
    public void setRenderTarget(@Nullable Image target, @Nullable Image depth) {
        Image color = target == null ? getRenderTarget() : target;
        check(
                depth == null
                        || (depth.width() >= color.width()
                                && depth.height() >= color.height()
                                && depth.samples() == color.samples()),
                "the depth surface is smaller than the target, or differs in samples");
        Level before = targets.depth();
        targets.setDepth((Level) depth);
        if (target != null) {
            try {
                targets.setColor(0, (Level) target);
            } catch (D3dException e) {
                targets.setDepth(before);
                throw e;
            }
            fitViewport();
        }
    }

    /** {@return a surface in the SYSTEMMEM pool} */
    public Image createImageSurface(int width, int height, Format format) {
        return MipChain.createSurface(width, height, format, Pool.SYSTEMMEM);
    }

    /** Copies a rectangle, or all for null, to a place in a surface of any pool. */
    public void copyRects(Image source, @Nullable Rect rect, Image destination, int x, int y) {
        transfers.copy((Level) source, rect, (Level) destination, x, y);
    }

    @Override
    int sampler(int number) {
        return number >= 0 && number < State.STAGES ? number : NO_SAMPLER;
    }
}
