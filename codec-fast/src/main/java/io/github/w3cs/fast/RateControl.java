package io.github.w3cs.fast;

import io.github.w3cs.codec.Encoder;

/**
 * Chooses how many times the promised error the picture may have, so that frames keep to a size. It doubles that as soon
 * as frames are too large, and halves it only when they have long had room for the bytes that this will add.
 */
final class RateControl {
    /** Frames over which sizes are averaged. Their roles repeat in fours. */
    private static final int WINDOW = 4;

    /** Windows that must all have had room. */
    private static final int CALM_WINDOWS = 8;

    /** Halving the error adds a bit to each coordinate that moves, which makes frames up to this much larger. */
    private static final double GROWTH = 1.5;

    private int bytesPerFrame = Integer.MAX_VALUE;
    private int looseness = 1;
    private long bytes;
    private int frames;
    private int calmWindows;

    void limit(int bytesEach) {
        bytesPerFrame = bytesEach;
    }

    int looseness() {
        return looseness;
    }

    /** Takes the size of a frame's own message. Textures are not counted, as no looseness makes them smaller. */
    void sent(long frameBytes) {
        bytes += frameBytes;
        if (++frames < WINDOW) {
            return;
        }
        double mean = (double) bytes / frames;
        bytes = 0;
        frames = 0;
        calmWindows = GROWTH * mean <= bytesPerFrame ? calmWindows + 1 : 0;
        if (mean > bytesPerFrame) {
            looseness = Math.min(2 * looseness, Encoder.MOST_LOOSENESS);
        } else if (calmWindows >= CALM_WINDOWS) {
            looseness = Math.max(looseness / 2, 1);
            calmWindows = 0;
        }
    }
}
