package io.github.w3cs.render.software.texture;

import io.github.w3cs.render.software.lanes.Registers;

/** The registers that sampling works in. Their numbers are fixed, so that all programs share the sampler's kernels. */
final class SamplerRegisters {
    /** The coordinates; v is the next. */
    static final int U = Registers.FIRST_OF_SAMPLER;

    /** The face or slice of each lane, as a float. */
    static final int LAYER = U + 2;

    /** The level records of the image, as a float and an int table. */
    static final int LEVELS = U + 3;

    /** A table of {@link #PITCH} and the fields after it. */
    static final int IMAGE = U + 4;

    /** For each quad, its level of detail in fixed point. */
    static final int DETAIL = U + 5;

    /** For each quad, the offset of its level's record. */
    static final int LEVEL = U + 6;

    /** For each quad, the share of the result that its level has. */
    static final int LEVEL_SHARE = U + 7;

    /** For each quad, the number of anisotropic taps; in floats, the step between them in u, and in the next in v. */
    static final int STRETCH = U + 8;

    /** For each lane, the share of the result that the present pass has. */
    static final int WEIGHT = U + 10;

    /** The share of a pass that is texture and not border. */
    static final int INSIDE = U + 11;

    static final int INDEX = U + 12;

    /** The way from the top left texel to the next one across; the way down is the next. */
    static final int FRACTIONS = U + 13;

    /** The first of four registers of texels. */
    static final int TAPS = U + 15;

    /**
     * The first of four float channels, or of two ints with red and blue and with alpha and green. Those are sums of
     * bytes whose weights add up to 256, so each fits its 16 bits.
     */
    static final int RESULT = U + 19;

    static final int PITCH = 0;
    static final int LAYER_LENGTH = 1;
    static final int LAST_INDEX = 2;
    static final int BORDER_COLOR = 3;

    /** Where a copy of a level's record starts, if every quad has that one. */
    static final int RECORD = 4;

    private SamplerRegisters() {}
}
