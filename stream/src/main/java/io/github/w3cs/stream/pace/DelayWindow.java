package io.github.w3cs.stream.pace;

import io.github.w3cs.stream.parity.ShardWriter;
import io.github.w3cs.stream.support.Micros;
import java.util.Arrays;

/**
 * How many bytes may be on a path. It follows the delay: the window grows while it is in use and the queue on the path is
 * short, and shrinks to what fits once the queue is long. Loss alone is taken for noise, which parity mends. It counts as
 * congestion where it is very heavy, as behind a policer, and where another flow keeps the queue full.
 */
final class DelayWindow {
    static final int LARGEST = 2 << 20;

    private static final int FIRST = 40 << 10;
    private static final int LEAST = 6 << 10;
    private static final int MOST_GROWTH = 12 << 10; // a mark confirms more only where others were lost
    private static final int PACKET = 1200;
    private static final long ALLOWED_QUEUE = 30 * Micros.MILLISECOND;
    private static final long USUAL_ROUND_TRIP = 100 * Micros.MILLISECOND;
    private static final long CALM = Micros.SECOND;
    private static final long FOREIGN_AFTER = 2 * Micros.SECOND;
    private static final int SAMPLES = 5;
    private static final int HEADROOM = 3;
    private static final double PACING_GAIN = 2;
    private static final int DATAGRAMS_TO_JUDGE = 40;
    private static final int LOSS_MEMORY = 300; // datagrams
    private static final double HEAVY_LOSS = 0.2;
    private static final double BACK_OFF = 0.7;

    private final long[] samples = new long[SAMPLES];
    private int sampled;
    private double bytes = FIRST;
    private long shortest = Micros.NEVER;
    private long emptyRoundTrip = Micros.NEVER; // with none of our own bytes in a queue
    private long lastQueue = Micros.LONG_AGO;
    private long lastBackOff = Micros.LONG_AGO;
    private long lastRoom;
    private boolean isFull;
    private long peakLoad;
    private long peakSince;
    private int datagrams;
    private int sinceLoss = LOSS_MEMORY;
    private int lostDatagrams;

    DelayWindow() {
        Arrays.fill(samples, Micros.NEVER);
    }

    long bytes() {
        return (long) bytes;
    }

    /** Returns the bytes a microsecond at which to send, so that a window does not leave in one burst. */
    double pace() {
        return PACING_GAIN * bytes / (sampled == 0 ? USUAL_ROUND_TRIP : emptyRoundTrip + ALLOWED_QUEUE);
    }

    /** Takes the round trip of a mark that left with {@code load} bytes in flight, of which it confirms some. */
    void measured(long roundTrip, long load, long confirmed, long now) {
        samples[Math.floorMod(sampled++, SAMPLES)] = roundTrip;
        shortest = Math.min(shortest, roundTrip);
        emptyRoundTrip = Math.min(emptyRoundTrip, roundTrip);
        // The least of the last few shows the queue that stands, and not a burst, jitter or a busy viewer.
        long standing = Arrays.stream(samples).min().orElseThrow();
        long queue = standing - emptyRoundTrip;
        lastQueue = queue > ALLOWED_QUEUE / 2 ? now : lastQueue;
        isFull = now - lastQueue <= CALM;
        double fit = (double) (emptyRoundTrip + ALLOWED_QUEUE) / standing;
        if (queue > ALLOWED_QUEUE) {
            shrinkTo(load * fit, (double) confirmed / Math.max(1, load));
        } else if (roundTrip - emptyRoundTrip <= ALLOWED_QUEUE) {
            grow(load, Math.min(confirmed, MOST_GROWTH), isFull ? Math.min(1, fit - 1) : 1);
        }
        lastRoom = queue < 2 * ALLOWED_QUEUE || sampled == 1 ? now : lastRoom;
        if (now - lastRoom > FOREIGN_AFTER) {
            emptyRoundTrip = standing; // our shrinking has not drained it, so the queue is another's
        }
        forgetUnused(load, now);
    }

    private void shrinkTo(double fitting, double shareOfRoundTrip) {
        bytes = Math.min(bytes, 2 * fitting);
        bytes = Math.max(LEAST, bytes - Math.max(0, bytes - fitting) * Math.min(1, shareOfRoundTrip));
    }

    private void grow(long load, long confirmed, double gain) {
        if (HEADROOM * load > bytes) {
            bytes = Math.min(LARGEST, bytes + confirmed * (isShared() ? PACKET / bytes : gain));
        }
    }

    /** A window that is not used says nothing of what the path can take now. */
    private void forgetUnused(long load, long now) {
        peakLoad = Math.max(peakLoad, load);
        if (now - peakSince > CALM) {
            bytes = Math.min(bytes, Math.max(FIRST, (double) HEADROOM * peakLoad));
            peakLoad = load;
            peakSince = now;
        }
    }

    /** Parity starts at the first loss. On a full link it costs frames, so there it stops soon after the last. */
    double loss(double reported) {
        return sinceLoss < LOSS_MEMORY ? Math.max(reported, ShardWriter.LEAST_LOSS) : isFull ? 0 : reported;
    }

    /** Takes the fate of the datagrams between two marks. */
    void counted(int sent, int lost, long now) {
        long roundTrip = samples[Math.floorMod(sampled - 1, SAMPLES)];
        if (lost > 0 && roundTrip - emptyRoundTrip > 2 * ALLOWED_QUEUE) {
            backOff(now); // the queue has overflowed
        }
        datagrams += sent;
        lostDatagrams += lost;
        if (datagrams >= DATAGRAMS_TO_JUDGE) {
            double loss = (double) lostDatagrams / datagrams;
            if (loss > HEAVY_LOSS || (loss > 0 && isShared())) {
                backOff(now);
            }
            sinceLoss = loss > 0 ? 0 : Math.min(LOSS_MEMORY, sinceLoss + datagrams);
            datagrams = 0;
            lostDatagrams = Math.min(0, lostDatagrams); // one that was overtaken was counted as lost before
        }
    }

    private void backOff(long now) {
        if (now - lastBackOff > emptyRoundTrip) {
            bytes = Math.max(LEAST, bytes * BACK_OFF);
            lastQueue = lastBackOff = now;
        }
    }

    /** Beside a flow that fills the queue, this one behaves as TCP does. */
    private boolean isShared() {
        return emptyRoundTrip - shortest > ALLOWED_QUEUE;
    }
}
