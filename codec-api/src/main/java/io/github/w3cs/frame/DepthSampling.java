package io.github.w3cs.frame;

/**
 * How a sampler reads depth, from a depth surface or from the red of a flat texture. Direct3D has no state for this, since
 * drivers go by the texture's format, so it is four letters in a sampler state that Direct3D leaves free.
 *
 * <p>Only the largest level is read. If either the magnifying or the minifying filter is linear, the results for the four
 * nearest texels are mixed.
 */
public enum DepthSampling {
    /** The sampler reads colour. */
    NONE("\0\0\0\0"),
    /** A shadow map: every channel is 1 if the third coordinate, clamped to 0..1, is not beyond the depth, and else 0. */
    COMPARE("CMPR"),
    /** As {@link #COMPARE}, but a third coordinate above 2 is in units of a 16-bit depth, as in Direct3D 8. */
    COMPARE_16("CM16"),
    /** As {@link #COMPARE_16}, for a depth of 24 bits. */
    COMPARE_24("CM24"),
    /** Every channel is the depth, as for the format {@code INTZ}. */
    DEPTH("DPTH"),
    /** Red is the depth, green and blue are 0 and alpha is 1, as for {@code DF16} and {@code DF24}. */
    RED("DRED"),
    /** Alpha is the nearest texel's depth, red the one to its right, green the one below, and blue the one across. */
    GATHER("GET4");

    private static final int STATE = 14;
    private static final DepthSampling[] ALL = values();

    private final int letters;

    DepthSampling(String letters) {
        this.letters = StateWords.fourCc(letters);
    }

    /** {@return how a sampler reads; any other word than the letters of a member is {@link #NONE}} */
    public static DepthSampling of(State state, int sampler) {
        int word = state.word(kind(sampler), unit(sampler), STATE, 0);
        for (DepthSampling each : ALL) {
            if (each.letters == word) {
                return each;
            }
        }
        return NONE;
    }

    /** {@return whether any sampler reads depth} */
    public static boolean isUsedBy(State state) {
        int end = state.table(StateKind.SAMPLED_SURFACE).size() > 0 ? State.SAMPLERS : state.boundStages();
        for (int sampler = 0; sampler < end; sampler++) {
            if ((state.surface(sampler) != null || state.texture(sampler) != null) && of(state, sampler) != NONE) {
                return true;
            }
        }
        return false;
    }

    /** {@return the builder, with a sampler reading in this way} */
    public StateBuilder set(StateBuilder state, int sampler) {
        return state.set(kind(sampler), kind(sampler).slot(unit(sampler), STATE), new int[] {letters}, 0);
    }

    private static StateKind kind(int sampler) {
        return sampler < State.STAGES ? StateKind.SAMPLER : StateKind.SHADER_SAMPLER;
    }

    private static int unit(int sampler) {
        return sampler < State.STAGES ? sampler : sampler - State.STAGES;
    }
}
