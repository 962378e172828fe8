package io.github.w3cs.render.pipeline;

import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.TextureAddress;
import io.github.w3cs.d3d.TextureFilter;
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
        boolean wide) {
    private static final int MAX_ANISOTROPY = 16;
    private static final int MAX_LEVEL = 16;

    static Sampling of(State state, int sampler) {
        List<TextureAddress> address = List.of(
                Settings.get(state, sampler, SamplerState.ADDRESSU, TextureAddress.values()),
                Settings.get(state, sampler, SamplerState.ADDRESSV, TextureAddress.values()),
                Settings.get(state, sampler, SamplerState.ADDRESSW, TextureAddress.values()));
        TextureFilter min = Settings.get(state, sampler, SamplerState.MINFILTER, TextureFilter.values());
        TextureFilter mag = Settings.get(state, sampler, SamplerState.MAGFILTER, TextureFilter.values());
        TextureFilter mip = Settings.get(state, sampler, SamplerState.MIPFILTER, TextureFilter.values());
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
                (state.get(sampler, SamplerState.SRGBTEXTURE) & 1) != 0,
                Texels.isWide(
                        Objects.requireNonNull(BoundImage.of(state, sampler)).format()));
    }

    private static boolean blends(TextureFilter filter) {
        return filter != TextureFilter.NONE && filter != TextureFilter.POINT;
    }

    private static int atMost(int unsigned, int limit) {
        return unsigned < 0 ? limit : Math.min(unsigned, limit);
    }
}
