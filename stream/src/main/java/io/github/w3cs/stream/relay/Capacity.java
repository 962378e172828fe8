package io.github.w3cs.stream.relay;

import io.github.w3cs.wire.Message;
import java.util.List;

/**
 * Estimates how many bytes for each offered frame a group's links carry. While frames are passed over, that is what went
 * out. While none are, it cannot be seen, so the estimate creeps up until it is no limit.
 */
final class Capacity {
    static final int UNLIMITED = Integer.MAX_VALUE;

    private static final int WINDOW_OFFERS = 8;

    /** A lost packet can cost one frame of a window on a link that has room. */
    private static final int TELLING_MISSES = 2;

    /** The share of what went out that the encoder is given, so that queues drain. */
    private static final double HEADROOM = 0.9;

    private static final double CREEP = 1.01;

    /** An estimate of this many times what is sent limits nothing. */
    private static final int AMPLE = 4;

    private int bytesPerFrame = UNLIMITED;
    private int offers;
    private int misses;
    private long frameBytes;
    private long reliableBytes;

    int bytesPerFrame() {
        return bytesPerFrame;
    }

    void sent(List<Message> messages) {
        for (Message message : messages) {
            frameBytes += message.isDisposable() ? message.bytes() : 0;
            reliableBytes += message.isDisposable() ? 0 : message.bytes();
        }
    }

    /** Counts an offer, and whether the one before was passed over for want of room. */
    void offered(boolean missed) {
        misses += missed ? 1 : 0;
        if (++offers < WINDOW_OFFERS) {
            return;
        }
        double each = (double) frameBytes / offers;
        // A link that is busy with textures says nothing of its room for frames.
        if (misses >= TELLING_MISSES && frameBytes > reliableBytes && offers - misses >= TELLING_MISSES) {
            bytesPerFrame = (int) (HEADROOM * each);
        } else if (misses == 0) {
            bytesPerFrame = bytesPerFrame > AMPLE * each ? UNLIMITED : (int) Math.ceil(CREEP * bytesPerFrame);
        }
        offers = 0;
        misses = 0;
        frameBytes = 0;
        reliableBytes = 0;
    }
}
