package io.github.w3cs.device.sprite;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.FillMode;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.TextureAddress;
import io.github.w3cs.device.legacy.DdSurface;
import io.github.w3cs.device.legacy.Device3;
import io.github.w3cs.device.legacy.OldFilter;
import io.github.w3cs.device.legacy.OldRenderState;
import io.github.w3cs.device.legacy.OldVertex;
import io.github.w3cs.device.legacy.TextureBlend;
import io.github.w3cs.frame.Rect;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Draws sprites in order, in one draw for each run that shares a texture. Use it inside a scene; it leaves the
 * device's state as it found it.
 */
public final class SpriteBatch {
    private static final int MOST_SPRITES = 2048;
    private static final short[] CORNERS = {0, 1, 2, 2, 1, 3};

    private final Device3 device;
    private final ByteBuffer vertices =
            ByteBuffer.allocate(4 * MOST_SPRITES * OldVertex.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final Map<Integer, Integer> saved = new LinkedHashMap<>();
    private @Nullable DdSurface texture;

    /** Makes a batch for a device. */
    public SpriteBatch(Device3 device) {
        this.device = device;
    }

    /** Begins sprites whose textures are clamped. */
    public void begin(SpriteBlend blend, OldFilter filter) {
        begin(blend, filter, TextureAddress.CLAMP);
    }

    /** Begins sprites. The address mode decides what a source that leaves its texture shows. */
    public void begin(SpriteBlend blend, OldFilter filter, TextureAddress address) {
        check(saved.isEmpty(), "the batch has begun already");
        set(RenderState.ALPHABLENDENABLE, blend == SpriteBlend.OPAQUE ? 0 : 1);
        set(RenderState.SRCBLEND, blend.source.id());
        set(RenderState.DESTBLEND, blend.destination.id());
        set(RenderState.CULLMODE, Cull.NONE.id());
        set(RenderState.FILLMODE, FillMode.SOLID.id());
        set(OldRenderState.TEXTUREMAPBLEND, TextureBlend.MODULATEALPHA.id());
        set(OldRenderState.TEXTUREMAG, filter.id());
        set(OldRenderState.TEXTUREMIN, filter.id());
        set(OldRenderState.TEXTUREADDRESSU, address.id());
        set(OldRenderState.TEXTUREADDRESSV, address.id());
        set(OldRenderState.COLORKEYENABLE, 1);
        for (D3dValue off : List.of(
                RenderState.ZENABLE,
                RenderState.ALPHATESTENABLE,
                RenderState.STENCILENABLE,
                RenderState.FOGENABLE,
                RenderState.SPECULARENABLE,
                RenderState.WRAP0)) {
            set(off, 0);
        }
    }

    /** Adds a sprite. */
    public void draw(Sprite sprite) {
        check(!saved.isEmpty(), "the batch has not begun");
        if (!sprite.texture().equals(texture) || !vertices.hasRemaining()) {
            flush();
            texture = sprite.texture();
        }
        float sin = (float) StrictMath.sin(sprite.rotation());
        float cos = (float) StrictMath.cos(sprite.rotation());
        Rect source = sprite.source();
        for (int corner = 0; corner < 4; corner++) {
            boolean right = corner % 2 == 1;
            boolean bottom = corner >= 2;
            float dx = ((right ? source.width() : 0) - sprite.originX()) * sprite.scaleX();
            float dy = ((bottom ? source.height() : 0) - sprite.originY()) * sprite.scaleY();
            // Direct3D puts pixel centres on whole numbers.
            vertices.putFloat(sprite.x() + dx * cos - dy * sin - 0.5f)
                    .putFloat(sprite.y() + dx * sin + dy * cos - 0.5f)
                    .putFloat(0)
                    .putFloat(1)
                    .putInt(sprite.tint())
                    .putInt(0)
                    .putFloat((float) (right != sprite.flipX() ? source.right() : source.left())
                            / sprite.texture().width())
                    .putFloat((float) (bottom != sprite.flipY() ? source.bottom() : source.top())
                            / sprite.texture().height());
        }
    }

    /** Adds text from its top left corner, at a scale and in an ARGB colour. */
    public void drawString(BitmapFont font, String text, float x, float y, float scale, int argb) {
        font.layOut(
                text,
                glyph -> draw(glyph.at(x + scale * glyph.x(), y + scale * glyph.y())
                        .scaled(scale, scale)
                        .tinted(argb)));
    }

    /** Draws what is left, and restores the device's state. */
    public void end() {
        check(!saved.isEmpty(), "the batch has not begun");
        try {
            flush();
        } finally {
            saved.forEach(device::setRenderState);
            saved.clear();
            texture = null;
        }
    }

    private void flush() {
        if (texture != null && vertices.position() > 0) {
            short[] indices = new short[vertices.position() / (4 * OldVertex.BYTES) * CORNERS.length];
            for (int i = 0; i < indices.length; i++) {
                indices[i] = (short) (i / CORNERS.length * 4 + CORNERS[i % CORNERS.length]);
            }
            vertices.clear();
            set(OldRenderState.TEXTUREHANDLE, device.getTextureHandle(texture));
            device.drawIndexedPrimitive(PrimitiveType.TRIANGLELIST, OldVertex.TLVERTEX, vertices, indices);
        }
    }

    private void set(D3dValue state, int value) {
        saved.putIfAbsent(state.id(), device.getRenderState(state.id()));
        device.setRenderState(state, value);
    }
}
