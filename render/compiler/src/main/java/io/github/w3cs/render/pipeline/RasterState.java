package io.github.w3cs.render.pipeline;

import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.FillMode;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.ShadeMode;
import io.github.w3cs.frame.State;
import io.github.w3cs.render.ir.Instruction.Input;
import io.github.w3cs.render.ir.Program;
import io.github.w3cs.render.ir.Semantic;
import java.util.List;

/**
 * How primitives become pixels.
 *
 * @param cull the winding, as seen on the screen, of triangles that are dropped; {@code NONE} for lines and points
 * @param fill how triangles are drawn; {@code WIREFRAME} for lines and {@code POINT} for points
 * @param flat whether colour varyings come from a primitive's first corner, as Direct3D orders them
 * @param lastPixel whether a line includes its end point
 * @param pointSprite whether every texture coordinate varying runs from (0, 0) to (1, 1) across a point
 * @param wrapped the varyings that are interpolated the short way round between 0 and 1
 * @param depthBias what is added to the depth of a triangle's pixels
 * @param slopeScaledDepthBias what is added for each unit of the triangle's steepest depth slope
 * @param skippedSamples a bit for each sample of a pixel that is left as it is
 */
public record RasterState(
        Cull cull,
        FillMode fill,
        boolean flat,
        boolean lastPixel,
        boolean pointSprite,
        List<Input> wrapped,
        float depthBias,
        float slopeScaledDepthBias,
        int skippedSamples) {
    private static final int FIRST_WRAPS = 8;

    static RasterState of(State state, PrimitiveType primitive, Program program, int samples) {
        boolean triangles = primitive.corners() == 3;
        return new RasterState(
                triangles ? Settings.get(state, RenderState.CULLMODE, Cull.values()) : Cull.NONE,
                fill(state, primitive),
                state.get(RenderState.SHADEMODE) == ShadeMode.FLAT.id(),
                state.isOn(RenderState.LASTPIXEL),
                FixedVertex.isSprite(state, primitive),
                program.varyings().stream().filter(input -> wraps(state, input)).toList(),
                triangles ? state.getFloat(RenderState.DEPTHBIAS) : 0,
                triangles ? state.getFloat(RenderState.SLOPESCALEDEPTHBIAS) : 0,
                samples == 1 ? 0 : ~state.get(RenderState.MULTISAMPLEMASK) & ((1 << samples) - 1));
    }

    static FillMode fill(State state, PrimitiveType primitive) {
        return switch (primitive.corners()) {
            case 1 -> FillMode.POINT;
            case 2 -> FillMode.WIREFRAME;
            default -> Settings.get(state, RenderState.FILLMODE, FillMode.values());
        };
    }

    private static boolean wraps(State state, Input input) {
        int set = input.semantic().index();
        if (input.semantic().usage() != Semantic.Usage.TEXCOORD || set >= 2 * FIRST_WRAPS) {
            return false;
        }
        int id = set < FIRST_WRAPS ? RenderState.WRAP0.id() + set : RenderState.WRAP8.id() + set - FIRST_WRAPS;
        return (state.get(Settings.member(RenderState.values(), id, id)) >> input.component() & 1) != 0;
    }
}
