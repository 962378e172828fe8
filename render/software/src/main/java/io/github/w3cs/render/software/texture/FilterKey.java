package io.github.w3cs.render.software.texture;

import io.github.w3cs.d3d.TextureAddress;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.render.ir.Instruction.Shape;
import io.github.w3cs.render.pipeline.Sampling;

/** A sampler's state as it applies to one shape of texture, and a bit for each channel that the shader reads. */
record FilterKey(Sampling sampling, Shape shape, int channels) {
    TextureAddress address(int axis) {
        return shape == Shape.CUBE ? TextureAddress.CLAMP : sampling.address().get(axis);
    }

    boolean hasBorder() {
        return shape != Shape.CUBE
                && sampling.address().subList(0, shape.coordinates()).contains(TextureAddress.BORDER);
    }

    /** Returns whether texels need more than 8 bits on their way through the filter. */
    boolean needsFloats() {
        return sampling.srgb() || sampling.wide();
    }

    /** Returns whether every sample is just one texel, as it is stored. */
    boolean takesOneTexel() {
        return !sampling.minLinear()
                && !sampling.magLinear()
                && sampling.mip() != TextureFilter.LINEAR
                && shape != Shape.VOLUME
                && !hasBorder()
                && (sampling.wide() || !sampling.srgb());
    }
}
