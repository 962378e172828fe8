package io.github.w3cs.render.pipeline;

import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.StencilOp;
import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.frame.State;
import org.jspecify.annotations.Nullable;

/**
 * The depth and stencil tests.
 *
 * @param depthTest how a pixel's depth must compare with the stored one; {@code ALWAYS} when depth is off
 * @param depthWrite whether a pixel that passes stores its depth; false when depth is off
 * @param stencil the stencil test, or null when it is off
 */
public record DepthStencilState(
        CompareFunc depthTest, boolean depthWrite, @Nullable Stencil stencil) {
    /**
     * The stencil test, with all numbers cut to 8 bits.
     *
     * @param reference the left side of the comparison, and what {@code REPLACE} stores
     * @param readMask the bits that are compared
     * @param writeMask the bits that can change
     * @param clockwise the rule for lines, points and clockwise triangles
     * @param counterClockwise the rule for other triangles
     */
    public record Stencil(int reference, int readMask, int writeMask, Face clockwise, Face counterClockwise) {}

    /**
     * The stencil rule for one winding.
     *
     * @param test how the reference must compare with the stored value
     * @param fail what happens when it does not
     * @param depthFail what happens when it does, but the depth test fails
     * @param pass what happens when both pass
     */
    public record Face(CompareFunc test, StencilOp fail, StencilOp depthFail, StencilOp pass) {}

    static DepthStencilState of(State state, @Nullable SurfaceFormat format) {
        boolean depth = format != null && state.isOn(RenderState.ZENABLE);
        return new DepthStencilState(
                depth ? Settings.get(state, RenderState.ZFUNC, CompareFunc.values()) : CompareFunc.ALWAYS,
                depth && state.isOn(RenderState.ZWRITEENABLE),
                format != null && format.hasStencil() && state.isOn(RenderState.STENCILENABLE) ? stencil(state) : null);
    }

    private static Stencil stencil(State state) {
        StencilOp[] ops = StencilOp.values();
        var clockwise = new Face(
                Settings.get(state, RenderState.STENCILFUNC, CompareFunc.values()),
                Settings.get(state, RenderState.STENCILFAIL, ops),
                Settings.get(state, RenderState.STENCILZFAIL, ops),
                Settings.get(state, RenderState.STENCILPASS, ops));
        var counterClockwise = new Face(
                Settings.get(state, RenderState.CCW_STENCILFUNC, CompareFunc.values()),
                Settings.get(state, RenderState.CCW_STENCILFAIL, ops),
                Settings.get(state, RenderState.CCW_STENCILZFAIL, ops),
                Settings.get(state, RenderState.CCW_STENCILPASS, ops));
        return new Stencil(
                state.get(RenderState.STENCILREF) & 0xFF,
                state.get(RenderState.STENCILMASK) & 0xFF,
                state.get(RenderState.STENCILWRITEMASK) & 0xFF,
                clockwise,
                state.isOn(RenderState.TWOSIDEDSTENCILMODE) ? counterClockwise : clockwise);
    }
}
