package io.github.w3cs.fidelity;

import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.d3d.TextureTransform;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Texture;
import java.util.EnumSet;
import java.util.List;

/** How much the texel that a stage samples changes with its coordinates. Neighbouring texels may be black and white. */
final class Sampler {
    /** The floats that a coordinate can have. */
    static final int LANES = 4;

    private static final List<RenderState> WRAPS = List.copyOf(EnumSet.range(RenderState.WRAP0, RenderState.WRAP7));

    private Sampler() {}

    /**
     * The gain for a change of one in each of so many floats, which is the texels that they move by.
     *
     * @param animated whether the vertices move, so that pixels change their mip level and taps in any case
     */
    static double gain(State state, int stage, Texture texture, int lanes, boolean animated) {
        int flags = state.get(stage, StageState.TEXTURETRANSFORMFLAGS);
        // A projection may divide by next to nothing, and a cylindrical wrap turns round at half a texture.
        if (!(animated ? isFiltered(state, stage) : isSmooth(state, stage, texture))
                || (flags & TextureTransform.PROJECTED.id()) != 0
                || wraps(state)) {
            return Double.POSITIVE_INFINITY;
        }
        double texels = (double) texture.width() + texture.height();
        if (flags != TextureTransform.DISABLE.id()) {
            if (flags < TextureTransform.COUNT1.id() || flags > TextureTransform.COUNT4.id()) {
                return Double.POSITIVE_INFINITY;
            }
            float[] matrix = state.transform(TransformState.TEXTURE0 + stage, new float[LANES * LANES]);
            texels = 0;
            for (int lane = 0; lane < lanes; lane++) {
                texels += Math.abs((double) matrix[LANES * lane]) * texture.width()
                        + Math.abs((double) matrix[LANES * lane + 1]) * texture.height();
            }
        }
        // A bias towards small levels lets the slope of magnified coordinates choose the level.
        float bias = Float.intBitsToFloat(state.get(stage, SamplerState.MIPMAPLODBIAS));
        return bias <= 0 ? texels : texels * StrictMath.pow(2, bias);
    }

    /** Whether the texel changes gradually. The nearest texel, the nearest level and the number of taps do not. */
    private static boolean isSmooth(State state, int stage, Texture texture) {
        int mip = state.get(stage, SamplerState.MIPFILTER);
        return isLinear(state, stage, SamplerState.MAGFILTER)
                && isLinear(state, stage, SamplerState.MINFILTER)
                && (texture.levels().size() == 1 || mip == TextureFilter.NONE.id() || mip == TextureFilter.LINEAR.id());
    }

    private static boolean isFiltered(State state, int stage) {
        return state.get(stage, SamplerState.MAGFILTER) > TextureFilter.POINT.id()
                && state.get(stage, SamplerState.MINFILTER) > TextureFilter.POINT.id();
    }

    private static boolean isLinear(State state, int stage, SamplerState setting) {
        int filter = state.get(stage, setting);
        return filter == TextureFilter.LINEAR.id()
                || (filter == TextureFilter.ANISOTROPIC.id() && state.get(stage, SamplerState.MAXANISOTROPY) == 1);
    }

    private static boolean wraps(State state) {
        for (RenderState wrap : WRAPS) {
            if (state.isOn(wrap)) {
                return true;
            }
        }
        return false;
    }
}
