package io.github.w3cs.render.pass;

import io.github.w3cs.d3d.Blend;
import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.StencilOp;
import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureAddress;
import io.github.w3cs.d3d.TextureArg;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.d3d.TextureOp;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.render.bytecode.Assembler;
import io.github.w3cs.render.pipeline.Texels;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the draws that stand for a copy or a load into a script. */
final class Blits {
    static final int ALL_STENCIL_BITS = 0xFF;

    /** Samples between the corners in c0 and c1, so that no filter reaches beyond them. */
    private static final String SAMPLE = """
            ps_2_0
            def c3, 0.5, 0, 0, 0
            dcl t0.xy
            dcl_2d s0
            max r0.xy, t0, c0
            min r0.xy, r0, c1
            texld r0, r0, s0
            """;

    private static final Blob COLOR = Assembler.assemble(SAMPLE + "mov oC0, r0");
    private static final Blob DEPTH = Assembler.assemble(SAMPLE + "mov oC0, r0\nmov oDepth, r0.x");

    /** Keeps the pixels where the fraction of green * c2.x + c2.y is at least a half, which tests one bit. */
    private static final Blob STENCIL_BIT = Assembler.assemble(SAMPLE + """
            mad r0, r0.y, c2.x, c2.y
            frc r0, r0
            sub r0, r0, c3.x
            texkill r0
            mov oC0, r0
            """);

    /** In texels. Of two that are equally near a point, every executor then takes the second. */
    private static final float TIE_BREAK = 1f / 128;

    private static final VertexLayout LAYOUT = VertexLayout.of(Fvf.XYZRHW | Fvf.TEX1);
    private static final int CORNERS = 4;
    private static final int GREEN_SHIFT = 8;

    private final Script script;
    private final Targets targets;
    private final Rect to;
    private final Blob vertices;
    private final StateBuilder state;
    private @Nullable Surface source;

    /** Prepares draws from a rectangle of an image of this size to one of some targets. */
    Blits(Script script, SurfaceImage sized, Rect from, Targets targets, Rect to, TextureFilter wanted) {
        this.script = script;
        this.targets = targets;
        this.to = to;
        boolean stretched = from.width() != to.width() || from.height() != to.height();
        TextureFilter filter = stretched ? wanted : TextureFilter.POINT;
        float width = sized.width();
        float height = sized.height();
        state = State.builder()
                .targets(targets)
                .set(RenderState.LIGHTING, false)
                .set(RenderState.ZENABLE, false)
                .set(0, SamplerState.MINFILTER, filter)
                .set(0, SamplerState.MAGFILTER, filter)
                .set(0, SamplerState.ADDRESSU, TextureAddress.CLAMP)
                .set(0, SamplerState.ADDRESSV, TextureAddress.CLAMP)
                .setVectors(StateKind.PIXEL_FLOAT, 0, (from.left() + 0.5f) / width, (from.top() + 0.5f) / height, 0, 0)
                .setVectors(
                        StateKind.PIXEL_FLOAT, 1, (from.right() - 0.5f) / width, (from.bottom() - 0.5f) / height, 0, 0);
        float nudge = filter == TextureFilter.POINT ? TIE_BREAK : 0;
        ByteBuffer out = ByteBuffer.allocate(CORNERS * LAYOUT.stride()).order(ByteOrder.LITTLE_ENDIAN);
        for (int corner = 0; corner < CORNERS; corner++) {
            int right = corner % 2;
            int below = corner / 2;
            out.putFloat(to.left() + right * to.width() - 0.5f)
                    .putFloat(to.top() + below * to.height() - 0.5f)
                    .putFloat(0)
                    .putFloat(1)
                    .putFloat((from.left() + right * from.width() + nudge) / width)
                    .putFloat((from.top() + below * from.height() + nudge) / height);
        }
        vertices = Blob.adopt(out.array());
    }

    /** Prepares draws that leave each pixel in its place. */
    Blits(Script script, SurfaceImage sized, Targets targets, Rect area) {
        this(script, sized, area, targets, area, TextureFilter.POINT);
    }

    Blits from(Texture texture) {
        state.texture(0, texture);
        return this;
    }

    /** Reads a surface of one image. The state gets a stand-in that tells how, and the pass the surface itself. */
    Blits from(Surface surface) {
        source = surface;
        int id = targets.colors().get(0).surface().id() == 1 ? 2 : 1;
        state.surface(
                0,
                new Surface(
                        id,
                        surface.format().isDepth() ? SurfaceFormat.R32F : surface.format(),
                        surface.width(),
                        surface.height()));
        return this;
    }

    void color() {
        SurfaceImage image = targets.colors().get(0);
        // A draw leaves the alpha of an opaque format alone, so that has to be set first.
        if (!Texels.isOpaque(image.surface().format().content())) {
            script.write(image, to);
        }
        draw(base().pixelShader(COLOR));
    }

    /** Sets depth from red, and stencil to 0. */
    void depth() {
        script.write(Objects.requireNonNull(targets.depth()), to);
        draw(replacingStencil(ALL_STENCIL_BITS, 0)
                .pixelShader(DEPTH)
                .set(RenderState.ZENABLE, true)
                .set(RenderState.ZFUNC, CompareFunc.ALWAYS));
    }

    /** Sets those of some bits of stencil that green times {@code scale} has. No shader can write stencil. */
    void stencilFromGreen(int bits, float scale) {
        for (int bit = 1; bit <= ALL_STENCIL_BITS; bit *= 2) {
            if ((bits & bit) != 0) {
                draw(replacingStencil(bit, ALL_STENCIL_BITS)
                        .pixelShader(STENCIL_BIT)
                        .setVectors(StateKind.PIXEL_FLOAT, 2, scale / (2 * bit), 0.5f / (2 * bit), 0, 0));
            }
        }
    }

    /** Adds stencil to the green byte bit by bit, since no shader can read it either. */
    void greenFromStencil() {
        for (int bit = 1; bit <= ALL_STENCIL_BITS; bit *= 2) {
            draw(base().set(RenderState.STENCILENABLE, true)
                    .set(RenderState.STENCILFUNC, CompareFunc.NOTEQUAL)
                    .set(RenderState.STENCILMASK, bit)
                    .set(RenderState.ALPHABLENDENABLE, true)
                    .set(RenderState.DESTBLEND, Blend.ONE)
                    .set(RenderState.TEXTUREFACTOR, bit << GREEN_SHIFT)
                    .set(0, StageState.COLOROP, TextureOp.SELECTARG1)
                    .set(0, StageState.COLORARG1, TextureArg.TFACTOR));
        }
    }

    static int green(int argb) {
        return argb >> GREEN_SHIFT & 0xFF;
    }

    private StateBuilder replacingStencil(int bits, int value) {
        return base().set(RenderState.COLORWRITEENABLE, 0)
                .set(RenderState.STENCILENABLE, true)
                .set(RenderState.STENCILPASS, StencilOp.REPLACE)
                .set(RenderState.STENCILREF, value)
                .set(RenderState.STENCILWRITEMASK, bits);
    }

    private StateBuilder base() {
        return state.build().toBuilder();
    }

    private void draw(StateBuilder complete) {
        script.blit(source, new Draw(complete.build(), PrimitiveType.TRIANGLESTRIP, LAYOUT, vertices), targets);
    }
}
