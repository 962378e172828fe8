package io.github.w3cs.render.pipeline;

import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.TextureAddress;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.DepthSampling;
import io.github.w3cs.frame.State;
import java.util.List;
import java.util.Objects;

/**
 * How one sampler reads its texture.
 *
 * @param sampler the Direct3D sampler number, whose texture is bound
 * @param address what lies beyond the edges, for u, v and w
 * @param magLinear whether a magnified texture is filtered, in place of taking the nearest texel
 * @param minLinear the same for a minified one
 * @param mip {@code NONE} for level 0 alone, {@code POINT} for the nearest level, or {@code LINEAR}
 * @param lodBias what is added to the level of detail; finite
 * @param firstLevel the largest level in use, if the texture has it, else its last; 0 without mip-mapping
 * @param anisotropy the most taps along the line of anisotropy, from 1 to 16
 * @param borderColor the border as ARGB, or 0 if no axis has one
 * @param srgb whether texels are decoded from sRGB before filtering
 * @param wide whether the texture's format is {@linkplain Texels#isWide wide}
 * @param precise whether its texels have more bits than binary16 holds
 */
public record Sampling(
        int sampler,
        List<TextureAddress> address,
        boolean magLinear,
        boolean minLinear,
        TextureFilter mip,
        float lodBias,
        int firstLevel,
        int anisotropy,
        int borderColor,
        boolean srgb,
        boolean wide,
        boolean precise) {
    private static final int MAX_ANISOTROPY = 16;
    private static final int MAX_LEVEL = 16;

    static Sampling of(State state, int sampler) {
        List<TextureAddress> address = List.of(
                Settings.get(state, sampler, SamplerState.ADDRESSU, TextureAddress.values()),
                Settings.get(state, sampler, SamplerState.ADDRESSV, TextureAddress.values()),
                Settings.get(state, sampler, SamplerState.ADDRESSW, TextureAddress.values()));
        TextureFormat format =
                Objects.requireNonNull(BoundImage.of(state, sampler)).format();
        // Depth is fetched texel by texel from the largest level.
        boolean color = DepthSamples.of(state, sampler) == DepthSampling.NONE;
        TextureFilter min = color ? filter(state, sampler, SamplerState.MINFILTER) : TextureFilter.POINT;
        TextureFilter mag = color ? filter(state, sampler, SamplerState.MAGFILTER) : TextureFilter.POINT;
        TextureFilter mip = color ? filter(state, sampler, SamplerState.MIPFILTER) : TextureFilter.NONE;
        float bias = Float.intBitsToFloat(state.get(sampler, SamplerState.MIPMAPLODBIAS));
        int taps = atMost(state.get(sampler, SamplerState.MAXANISOTROPY), MAX_ANISOTROPY);
        return new Sampling(
                sampler,
                address,
                blends(mag),
                blends(min),
                blends(mip) ? TextureFilter.LINEAR : mip,
                Float.isNaN(bias) ? 0 : Math.max(-MAX_LEVEL, Math.min(bias, MAX_LEVEL)),
                mip == TextureFilter.NONE ? 0 : atMost(state.get(sampler, SamplerState.MAXMIPLEVEL), MAX_LEVEL),
                min == TextureFilter.ANISOTROPIC ? Math.max(1, taps) : 1,
                address.contains(TextureAddress.BORDER) ? state.get(sampler, SamplerState.BORDERCOLOR) : 0,
                color && (state.get(sampler, SamplerState.SRGBTEXTURE) & 1) != 0,
                Texels.isWide(format),
                isPrecise(format));
    }

    static boolean isPrecise(TextureFormat format) {
        return format.layout().bits(0) > (format.layout().isFloating() ? Short.SIZE : Short.SIZE - 1);
    }

    /** Returns whether a sampler's states ask for filtering within a level. */
    static boolean filters(State state, int sampler) {
        return blends(filter(state, sampler, SamplerState.MINFILTER))
                || blends(filter(state, sampler, SamplerState.MAGFILTER));
    }

    private static TextureFilter filter(State state, int sampler, SamplerState which) {
        return Settings.get(state, sampler, which, TextureFilter.values());
    }

    private static boolean blends(TextureFilter filter) {
        return filter != TextureFilter.NONE && filter != TextureFilter.POINT;
    }

    private static int atMost(int unsigned, int limit) {
        return unsigned < 0 ? limit : Math.min(unsigned, limit);
    }
}
