package io.github.w3cs.device.legacy;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.Matrices;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.TextureAddress;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.frame.Material;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The DirectX 5 device, {@code IDirect3DDevice2} and 3: textures and materials have handles, viewports hold the lights,
 * render states do the work of texture stages, and a vertex is lit if it has a normal and a material is set.
 */
public final class Device3 {
    private static final int COLOR_RGB = 2;
    private static final int WRAP_U = 1;
    private static final int WRAP_V = 2;
    private static final int DECALMASK = 5;
    private static final int MODULATEMASK = 6;
    private static final OldRenderState[] OLD_STATES = OldRenderState.values();

    private final Device7 modern;
    private final Handles<DdSurface> textures = new Handles<>("texture");
    private final Map<DdSurface, Integer> textureHandles = new HashMap<>();
    private final Handles<Material> materials = new Handles<>("material");
    private @Nullable Viewport3 viewport;
    private boolean viewportInstalled;
    private TextureBlend blend = TextureBlend.MODULATE;
    private boolean textureHasAlpha;
    private int material;
    private float[] projection = Matrices.identity();

    /** Makes a device that draws into the primary surface, a back buffer or a render surface. */
    public Device3(DdSurface surface) {
        modern = new Device7(surface);
        modern.setRenderState(RenderState.NORMALIZENORMALS, true);
        setRenderState(OldRenderState.TEXTUREMAPBLEND, TextureBlend.MODULATE);
        setRenderState(OldRenderState.TEXTUREMAG, OldFilter.NEAREST);
        setRenderState(OldRenderState.TEXTUREMIN, OldFilter.NEAREST);
        setRenderState(OldRenderState.TEXTUREADDRESS, TextureAddress.WRAP);
    }

    /** {@return a new viewport over the whole target, which shows the unit volume} */
    public Viewport3 createViewport() {
        return new Viewport3(this, getRenderTarget().image().bounds());
    }

    /** Chooses the viewport of later draws. */
    public void setCurrentViewport(Viewport3 current) {
        viewport = current;
        viewportChanged();
    }

    /** {@return the viewport of later draws, or null} */
    public @Nullable Viewport3 getCurrentViewport() {
        return viewport;
    }

    /** {@return what is drawn into} */
    public DdSurface getRenderTarget() {
        return modern.getRenderTarget();
    }

    /** {@return the handle of a texture, which keeps it until {@link #releaseTexture}} */
    public int getTextureHandle(DdSurface texture) {
        texture.texture();
        return textureHandles.computeIfAbsent(texture, textures::add);
    }

    /** Ends the handle of a texture, if it has one. */
    public void releaseTexture(DdSurface texture) {
        Integer handle = textureHandles.remove(texture);
        if (handle != null) {
            textures.remove(handle);
            if (getRenderState(OldRenderState.TEXTUREHANDLE.id()) == handle) {
                setRenderState(OldRenderState.TEXTUREHANDLE, 0);
            }
        }
    }

    /** {@return the handle of a new material} */
    public int createMaterial(Material value) {
        return materials.add(value);
    }

    /** Changes a material, also where it is in use. */
    public void setMaterial(int handle, Material value) {
        materials.set(handle, value);
    }

    /** {@return the material of a handle} */
    public Material getMaterial(int handle) {
        return materials.get(handle);
    }

    /** Sets a state of lighting or vertex fog. */
    public void setLightState(LightState state, int value) {
        if (state == LightState.MATERIAL) {
            if (value != 0) {
                materials.get(value);
            }
            material = value;
        } else if (state.modern != null) {
            modern.setRenderState(state.modern, value);
        }
    }

    /** {@return a state of lighting or vertex fog} The colour model is always {@code D3DCOLOR_RGB}. */
    public int getLightState(LightState state) {
        if (state.modern != null) {
            return modern.getRenderState(state.modern);
        }
        return state == LightState.MATERIAL ? material : COLOR_RGB;
    }

    /** Sets a {@link RenderState} or an {@link OldRenderState}. */
    public void setRenderState(D3dValue state, int value) {
        setRenderState(state.id(), value);
    }

    /** Sets a {@link RenderState} or an {@link OldRenderState} to a named value. */
    public void setRenderState(D3dValue state, D3dValue value) {
        setRenderState(state.id(), value.id());
    }

    /** Sets a render state by its number. */
    public void setRenderState(int id, int value) {
        OldRenderState old = D3dValue.find(OLD_STATES, id);
        if (old != null) {
            lower(old, value);
        }
        modern.setRenderState(id, value);
    }

    /** {@return a render state by its number} */
    public int getRenderState(int id) {
        return modern.getRenderState(id);
    }

    /** Sets the matrix {@link Device7#WORLD}, {@link TransformState#VIEW} or {@link TransformState#PROJECTION}. */
    public void setTransform(int id, float[] matrix) {
        modern.setTransform(id, matrix);
        if (id == TransformState.PROJECTION) {
            projection = matrix.clone();
            viewportChanged();
        }
    }

    /** {@return one of those matrices} */
    public float[] getTransform(int id) {
        return id == TransformState.PROJECTION ? projection.clone() : modern.getTransform(id);
    }

    /** Begins a scene. */
    public void beginScene() {
        modern.beginScene();
    }

    /** Ends what {@link #beginScene} began. */
    public void endScene() {
        modern.endScene();
    }

    /** Draws vertices of a flexible vertex format, such as those of {@link OldVertex}. */
    public void drawPrimitive(PrimitiveType type, int fvf, ByteBuffer vertices, int vertexCount) {
        prepare(fvf);
        modern.drawPrimitive(type, fvf, vertices, vertexCount);
    }

    /** Draws the vertices that 16-bit indices name. */
    public void drawIndexedPrimitive(PrimitiveType type, int fvf, ByteBuffer vertices, short[] indices) {
        prepare(fvf);
        modern.drawIndexedPrimitive(type, fvf, vertices, indices);
    }

    DdSurface texture(int handle) {
        return textures.get(handle);
    }

    void viewportChanged() {
        viewportInstalled = false;
    }

    private void prepare(int fvf) {
        if (viewport == null) {
            throw D3dException.invalid("no viewport is current");
        }
        if (!viewportInstalled) {
            viewport.install(modern);
            modern.setTransform(
                    TransformState.PROJECTION,
                    Matrices.multiply(projection, viewport.getVolume().matrix()));
            viewportInstalled = true;
        }
        boolean lit = material != 0 && (fvf & Fvf.NORMAL) != 0;
        modern.setRenderState(RenderState.LIGHTING, lit);
        if (lit) {
            modern.setMaterial(materials.get(material));
        }
        blend.install(modern, textureHasAlpha);
    }

    private void lower(OldRenderState state, int value) {
        switch (state) {
            case TEXTUREHANDLE -> {
                DdSurface texture = value == 0 ? null : textures.get(value);
                modern.setTexture(0, texture);
                textureHasAlpha = texture != null
                        && (texture.format().hasAlpha() || texture.format().blockEdge() > 1);
            }
            case TEXTUREADDRESS -> {
                setRenderState(OldRenderState.TEXTUREADDRESSU, value);
                setRenderState(OldRenderState.TEXTUREADDRESSV, value);
            }
            case TEXTUREADDRESSU -> modern.setSampler(0, SamplerState.ADDRESSU, value);
            case TEXTUREADDRESSV -> modern.setSampler(0, SamplerState.ADDRESSV, value);
            case BORDERCOLOR -> modern.setSampler(0, SamplerState.BORDERCOLOR, value);
            case MIPMAPLODBIAS -> modern.setSampler(0, SamplerState.MIPMAPLODBIAS, value);
            case WRAPU, WRAPV -> {
                int bit = state == OldRenderState.WRAPU ? WRAP_U : WRAP_V;
                int others = modern.getRenderState(RenderState.WRAP0) & ~bit;
                modern.setRenderState(RenderState.WRAP0, value == 0 ? others : others | bit);
            }
            case TEXTUREMAG ->
                modern.setSampler(
                        0,
                        SamplerState.MAGFILTER,
                        named(OldFilter.values(), value).texels.id());
            case TEXTUREMIN -> {
                OldFilter filter = named(OldFilter.values(), value);
                modern.setSampler(0, SamplerState.MINFILTER, filter.texels.id());
                modern.setSampler(0, SamplerState.MIPFILTER, filter.levels.id());
            }
            case TEXTUREMAPBLEND -> {
                if (value == DECALMASK || value == MODULATEMASK) {
                    throw D3dException.unsupported("a masked texture blend");
                }
                blend = named(TextureBlend.values(), value);
            }
            case COLORKEYENABLE, ZBIAS -> {} // Direct3D 7 still has these
        }
    }

    static <V extends D3dValue> V named(V[] values, int id) {
        V value = D3dValue.find(values, id);
        if (value == null) {
            throw D3dException.invalid(Integer.toUnsignedString(id) + " is not a value like " + values[0].d3dName());
        }
        return value;
    }
}
