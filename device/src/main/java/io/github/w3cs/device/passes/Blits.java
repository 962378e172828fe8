package io.github.w3cs.device.passes;

import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TextureAddress;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.d3d.TextureOp;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.frame.Viewport;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Makes the commands that fill and copy pixels, whatever the state of any device. Null targets are the back buffer. */
public final class Blits {
    static final int OPAQUE_BLACK = 0xFF000000;

    private static final VertexLayout CORNER = VertexLayout.of(Fvf.XYZRHW | Fvf.TEX1);

    private final StateBuilder fills = State.builder();
    private final StateBuilder copies = State.builder()
            .set(RenderState.ZENABLE, false)
            .set(RenderState.LIGHTING, false)
            .set(RenderState.CULLMODE, Cull.NONE)
            .set(RenderState.ALPHAFUNC, CompareFunc.GREATER)
            .set(0, StageState.COLOROP, TextureOp.SELECTARG1)
            .set(0, SamplerState.ADDRESSU, TextureAddress.CLAMP)
            .set(0, SamplerState.ADDRESSV, TextureAddress.CLAMP);

    /** Makes an instance, whose commands share their states. */
    public Blits() {}

    /** {@return a clear of a rectangle that is not empty} */
    public Clear fill(@Nullable Targets targets, Rect area, int flags, int argb, float depth, int stencil) {
        // A clear stops at the viewport, so version 1 needs no rectangles of its own.
        fills.targets(targets).viewport(new Viewport(area.left(), area.top(), area.width(), area.height(), 0, 1));
        return new Clear(fills.build(), flags, argb, depth, stencil);
    }

    /**
     * {@return a draw that copies texels}
     *
     * @param targets where they go
     * @param texture the source
     * @param from its texels, mirrored where an edge is past its opposite
     * @param to the pixels that they are stretched over
     * @param filter how they are sampled
     * @param keyed whether texels of alpha 0 are left out
     */
    public Draw copy(
            @Nullable Targets targets, Texture texture, Rect from, Rect to, TextureFilter filter, boolean keyed) {
        copies.targets(targets)
                .texture(0, texture)
                .set(RenderState.ALPHATESTENABLE, keyed)
                .set(0, SamplerState.MINFILTER, filter)
                .set(0, SamplerState.MAGFILTER, filter);
        var corners = ByteBuffer.allocate(4 * CORNER.stride()).order(ByteOrder.LITTLE_ENDIAN);
        for (int corner = 0; corner < 4; corner++) {
            boolean right = corner % 2 == 1;
            boolean bottom = corner >= 2;
            // Direct3D puts pixel centres on whole numbers and texel centres on halves.
            corners.putFloat((right ? to.right() : to.left()) - 0.5f)
                    .putFloat((bottom ? to.bottom() : to.top()) - 0.5f)
                    .putFloat(0)
                    .putFloat(1)
                    .putFloat((float) (right ? from.right() : from.left()) / texture.width())
                    .putFloat((float) (bottom ? from.bottom() : from.top()) / texture.height());
        }
        return new Draw(copies.build(), PrimitiveType.TRIANGLESTRIP, CORNER, Blob.adopt(corners.array()));
    }
}
