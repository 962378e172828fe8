package io.github.w3cs.fast.v2;

/**
 * How much raw geometry a frame can be trusted to hold once it is coded, judged by how recent frames have coded. Too low
 * a guess makes geometry reliable, which stalls a lossy link. Too high a one costs a recovery.
 */
final class FrameRoom {
    private static final double MARGIN = 2;
    private static final double MEMORY = 0.9;

    /** The most that a frame's unit may take. */
    final int codedBytes;

    /** Coded bytes for each raw one: the worst of late, fading frame by frame. */
    private double share;

    FrameRoom(int codedBytes) {
        this.codedBytes = codedBytes;
    }

    /** A recovery must not fail, so it counts on no compression. */
    double rawBytes(boolean isRecovery) {
        return isRecovery ? codedBytes : codedBytes / Math.min(1, MARGIN * share);
    }

    /** Notes the new geometry of a frame, and what all its units took. */
    void learn(long raw, long coded) {
        if (raw > 0) {
            share = Math.min(1, Math.max(MEMORY * share, (double) coded / raw));
        }
    }
}
