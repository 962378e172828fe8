package io.github.w3cs.inspect;

import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * One command that covered a pixel. Colours are ARGB; those of a float target are clamped to 8 bits, and those of several
 * samples are their mean.
 *
 * @param command its number in the frame, from 1
 * @param before the pixel before it
 * @param after the pixel after it
 * @param fragments what a draw's primitives gave the pixel, in order; none for a clear, copy or load
 */
public record Touch(int command, int before, int after, List<Fragment> fragments) {
    /** Copies the list. */
    public Touch {
        fragments = List.copyOf(fragments);
    }

    /**
     * What one primitive gave a pixel.
     *
     * @param primitive its index in the draw, from 0; or {@link #ALL} where the draw's were not told apart
     * @param depth its depth as the vertices give it, before any bias; NaN unless it is one filled triangle
     * @param output its colour before blending, if it got as far as the alpha test
     * @param after the pixel after it
     * @param rejection what kept it from the target, or null if nothing did
     */
    public record Fragment(
            int primitive,
            float depth,
            OptionalInt output,
            int after,
            @Nullable Rejection rejection) {
        /** Stands for all primitives of a draw together. */
        public static final int ALL = -1;
    }

    /** {@return null if anything of the command reached the pixel, and else the last test that any fragment came to} */
    public @Nullable Rejection rejection() {
        Rejection furthest = null;
        for (Fragment fragment : fragments) {
            Rejection rejection = fragment.rejection();
            if (rejection == null) {
                return null;
            }
            furthest = furthest == null || rejection.compareTo(furthest) > 0 ? rejection : furthest;
        }
        return furthest;
    }
}
