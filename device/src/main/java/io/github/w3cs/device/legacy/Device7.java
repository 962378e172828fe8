package io.github.w3cs.device.legacy;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.d3d.LightType;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.OlderStates;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.Usage;
import io.github.w3cs.device.core.VertexBuffer;
import io.github.w3cs.device.direct3d.Device;
import io.github.w3cs.device.engine.Core;
import io.github.w3cs.device.engine.MipChain;
import io.github.w3cs.device.engine.Settings;
import io.github.w3cs.device.engine.ShadowVertices;
import io.github.w3cs.device.engine.VertexSource;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.Light;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Vector3;
import io.github.w3cs.frame.VertexLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code IDirect3DDevice7}. Unlike later versions it counts vertices where they count primitives, numbers its filters
 * and world matrices in its own way, and has colour keys.
 */
public final class Device7 extends Device {
    /** {@code D3DTRANSFORMSTATE_WORLD}. {@link TransformState#WORLD} names the same matrix. */
    public static final int WORLD = 1;

    /** {@code D3DTSS_ADDRESS}, which sets both directions. */
    public static final int ADDRESS = 12;

    private static final int WORLD1 = 4;
    private static final int WORLD3 = 6;
    private static final int MAG_ANISOTROPIC = 5;

    private DdSurface surface;

    /** Makes a device that draws into the primary surface, a back buffer or a render surface. */
    public Device7(DdSurface surface) {
        super(new Core(drawable(surface), surface.depthBuffer()), RenderState.CLIPPLANEENABLE);
        this.surface = surface;
        // The reserved word of a D3DLVERTEX lies where later versions read a point size.
        core.settings().set(RenderState.POINTSIZE_MAX, Float.floatToIntBits(1));
        core.setLowering(new ColorKeying(core));
    }

    /** Draws into another surface from now on. The viewport stays. */
    public void setRenderTarget(DdSurface target) {
        core.setTarget(drawable(target));
        surface = target;
    }

    /** {@return what is drawn into} */
    public DdSurface getRenderTarget() {
        return surface;
    }

    @Override
    public void clear(List<Rect> rects, int flags, int argb, float depth, int stencil) {
        Rect viewport = getViewport().bounds();
        surface.clear(rects.isEmpty() ? List.of(viewport) : rects, viewport, flags, argb, depth, stencil);
    }

    /** Sets a render state that later versions lack. Only COLORKEYENABLE and ZBIAS have an effect here. */
    public void setRenderState(OldRenderState state, int value) {
        setRenderState(state.id(), value);
    }

    @Override
    public void setTextureStageState(int stage, int id, int value) {
        if (id == ADDRESS) {
            super.setTextureStageState(stage, OlderStates.ADDRESSU, value);
            super.setTextureStageState(stage, OlderStates.ADDRESSV, value);
        } else if (id == OlderStates.MAGFILTER && value > TextureFilter.LINEAR.id()) {
            // The cubic filters come before the anisotropic one, and no driver of note had them.
            TextureFilter filter = value == MAG_ANISOTROPIC ? TextureFilter.ANISOTROPIC : TextureFilter.LINEAR;
            super.setTextureStageState(stage, id, filter.id());
        } else {
            super.setTextureStageState(stage, id, id == OlderStates.MIPFILTER ? value - 1 : value);
        }
    }

    @Override
    public int getTextureStageState(int stage, int id) {
        int value = super.getTextureStageState(stage, id == ADDRESS ? OlderStates.ADDRESSU : id);
        if (id == OlderStates.MAGFILTER && value == TextureFilter.ANISOTROPIC.id()) {
            return MAG_ANISOTROPIC;
        }
        return id == OlderStates.MIPFILTER ? value + 1 : value;
    }

    /** Sets the light of any index. Unlike later versions, this one checks it. */
    @Override
    public void setLight(int index, Light light) {
        check(D3dValue.find(LightType.values(), light.type()) != null, "there is no such type of light");
        Vector3 terms = light.attenuation();
        boolean negative = terms.x() < 0 || terms.y() < 0 || terms.z() < 0;
        check(light.type() == LightType.DIRECTIONAL.id() || !negative, "attenuation cannot be negative");
        super.setLight(index, light);
    }

    /** Binds a texture, or none, to a stage. */
    public void setTexture(int stage, @Nullable DdSurface texture) {
        core.changes().setTexture(Settings.checkStage(stage), texture == null ? null : texture.texture());
    }

    /** {@return the texture of a stage, or null} */
    public @Nullable DdSurface getTexture(int stage) {
        MipChain bound = core.settings().texture(Settings.checkStage(stage));
        return bound == null ? null : surface.draw().surfaceOf(bound);
    }

    /** {@return a new vertex buffer} */
    public VertexBuffer createVertexBuffer(int fvf, int vertices) {
        long size = Integer.toUnsignedLong(vertices) * core.layout(fvf).stride();
        return new ShadowVertices((int) Math.min(size, Integer.MAX_VALUE), Usage.DYNAMIC, fvf, Pool.DEFAULT);
    }

    /** Draws vertices without padding, from the position of the caller's memory. */
    public void drawPrimitive(PrimitiveType type, int fvf, ByteBuffer vertices, int vertexCount) {
        core.draw(type, prepare(fvf), VertexSource.of(vertices), 0, type.primitiveCount(vertexCount));
    }

    /** Draws the vertices that 16-bit indices name. */
    public void drawIndexedPrimitive(PrimitiveType type, int fvf, ByteBuffer vertices, short[] indices) {
        core.draw(type, prepare(fvf), VertexSource.of(vertices), 0, whole(type, indices));
    }

    /** Draws vertices of a buffer in order. */
    public void drawPrimitiveVb(PrimitiveType type, VertexBuffer buffer, int startVertex, int vertexCount) {
        core.draw(
                type,
                prepare(buffer.fvf()),
                ((ShadowVertices) buffer).from(0),
                startVertex,
                type.primitiveCount(vertexCount));
    }

    /** Draws the vertices of a buffer that indices name, counting from a start. */
    public void drawIndexedPrimitiveVb(PrimitiveType type, VertexBuffer buffer, int startVertex, short[] indices) {
        core.draw(type, prepare(buffer.fvf()), ((ShadowVertices) buffer).from(0), startVertex, whole(type, indices));
    }

    void setSampler(int stage, SamplerState state, int value) {
        core.changes().set(Settings.checkStage(stage), state, value);
    }

    private VertexLayout prepare(int fvf) {
        core.setDepthBuffer(surface.depthBuffer());
        surface.drawnInto();
        return core.layout(fvf);
    }

    /** Returns the indices that make whole primitives. */
    private static Indices whole(PrimitiveType type, short[] indices) {
        int primitives = type.primitiveCount(indices.length);
        int count = primitives == 0 ? 0 : (int) type.elementCount(primitives);
        var bytes = ByteBuffer.allocate(Short.BYTES * count).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asShortBuffer().put(indices, 0, count);
        return new Indices(IndexFormat.INDEX16, Blob.adopt(bytes.array()));
    }

    @Override
    protected int transform(int id) {
        if (id >= WORLD1 && id <= WORLD3) {
            return TransformState.WORLD + 1 + id - WORLD1;
        }
        return id == WORLD ? TransformState.WORLD : id;
    }

    private static Canvas drawable(DdSurface surface) {
        if (surface.format() == Format.P8) {
            throw D3dException.unsupported("drawing into a paletted surface");
        }
        return surface.canvas();
    }
}
