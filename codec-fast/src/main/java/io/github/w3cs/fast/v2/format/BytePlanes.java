package io.github.w3cs.fast.v2.format;

import io.github.w3cs.fast.bytes.Bytes;

/** The coded blocks of a patch as one plane of differences for each byte of a block, which Zstandard then shrinks. */
final class BytePlanes {
    private static final int COLOUR_BYTES = 4;

    private final LevelPatch patch;
    private final boolean smooth;
    private final byte[] image;
    private final byte[] predicted;
    private final byte[] planes;
    private final int step;
    private final int length;
    private int next;

    /** With {@code smooth}, a byte differs from what its neighbours suggest, and otherwise from its prediction. */
    BytePlanes(LevelPatch patch, boolean smooth, byte[] image, byte[] predicted, byte[] planes, int start) {
        this.patch = patch;
        this.smooth = smooth;
        this.image = image;
        this.predicted = predicted;
        this.planes = planes;
        step = patch.blockBytes;
        length = patch.codedBlocks();
        next = start;
    }

    void split() {
        patch.eachRun(LevelPatch.CODED, (first, count) -> {
            for (int k = 0; k < step; k++) {
                for (int i = 0, at = first * step + k, to = next + k * length; i < count; i++, at += step) {
                    planes[to + i] = (byte) (image[at] - guess(at, first, i));
                }
            }
            for (int i = next; step == COLOUR_BYTES && i < next + count; i++) {
                planes[i] -= planes[i + length];
                planes[i + 2 * length] -= planes[i + length];
            }
            next += count;
        });
    }

    void join() {
        patch.eachRun(LevelPatch.CODED, (first, count) -> {
            for (int k = 0; k < step; k++) {
                int green = step == COLOUR_BYTES && k % 2 == 0 ? next + length : -1;
                for (int i = 0, at = first * step + k, from = next + k * length; i < count; i++, at += step) {
                    image[at] = (byte) (planes[from + i] + (green < 0 ? 0 : planes[green + i]) + guess(at, first, i));
                }
            }
            next += count;
        });
    }

    private int guess(int at, int first, int place) {
        if (!smooth) {
            return predicted[at];
        }
        boolean hasLeft = place > 0 || first % patch.columns > 0;
        return Bytes.gradient(image, at, hasLeft ? step : 0, first < patch.columns ? 0 : patch.columns * step);
    }
}
