package io.github.w3cs.render.gpu.plan;

import io.github.w3cs.d3d.TextureAddress;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.render.pipeline.Sampling;
import java.util.List;

/**
 * The part of a {@link Sampling} that a GPU does itself. The shader does the rest.
 *
 * @param address {@code WRAP}, {@code MIRROR} or {@code CLAMP} for u, v and w
 * @param magLinear whether a magnified texture is filtered
 * @param minLinear whether a minified texture is filtered
 * @param mip {@code NONE}, {@code POINT} or {@code LINEAR}
 * @param minLod the least level of detail
 * @param anisotropy the most taps, from 1 to 16
 */
public record GpuSampler(
        List<TextureAddress> address,
        boolean magLinear,
        boolean minLinear,
        TextureFilter mip,
        int minLod,
        int anisotropy) {
    /** {@return whether it ever mixes texels} */
    public boolean filters() {
        return magLinear || minLinear || mip == TextureFilter.LINEAR || anisotropy > 1;
    }

    GpuSampler unfiltered() {
        return new GpuSampler(address, false, false, mip == TextureFilter.NONE ? mip : TextureFilter.POINT, minLod, 1);
    }

    static GpuSampler of(Sampling sampling) {
        return new GpuSampler(
                sampling.address().stream()
                        .map(mode -> mode == TextureAddress.WRAP || mode == TextureAddress.MIRROR
                                ? mode
                                : TextureAddress.CLAMP)
                        .toList(),
                sampling.magLinear(),
                sampling.minLinear(),
                sampling.mip(),
                sampling.firstLevel(),
                sampling.anisotropy());
    }
}
