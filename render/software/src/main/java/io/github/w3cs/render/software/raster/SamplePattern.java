package io.github.w3cs.render.software.raster;

/** Where the samples of a pixel lie. These are the standard patterns of later versions of Direct3D. */
final class SamplePattern {
    /** Offsets from the centre are in these parts of a pixel. */
    static final int PARTS = 16;

    private static final int[][] OFFSETS = {
        {0, 0}, {4, 4, -4, -4}, {-2, -6, 6, -2, -6, 2, 2, 6}, {1, -3, -1, 3, 5, 1, -3, -5, -5, 5, -7, -1, 3, 7, 7, -7}
    };

    private SamplePattern() {}

    static int x(int samples, int sample) {
        return OFFSETS[Integer.numberOfTrailingZeros(samples)][2 * sample];
    }

    static int y(int samples, int sample) {
        return OFFSETS[Integer.numberOfTrailingZeros(samples)][2 * sample + 1];
    }

    /** Returns how much more a plane is at a sample than at the pixel's centre. */
    static long rise(int samples, int sample, long across, long down) {
        return across / PARTS * x(samples, sample) + down / PARTS * y(samples, sample);
    }
}
