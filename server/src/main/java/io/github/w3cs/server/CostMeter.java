package io.github.w3cs.server;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.W3csException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * What a frame of the source costs now, as commands. It encodes ten frames a second for nobody, and only while someone
 * asks. A viewer's own frames cannot tell: on video it gets none. Thread-safe.
 */
final class CostMeter {
    private static final Duration STEP = Duration.ofMillis(100);
    private static final Duration INTEREST = Duration.ofSeconds(2);
    private static final int SAMPLES = 5;

    private final Codec codec;
    private final EncoderOptions options;
    private final Executor threads;
    private final AtomicBoolean measuring = new AtomicBoolean();
    private volatile @Nullable Frame newest;
    private volatile long wantedUntil;
    private volatile long cost;

    CostMeter(Codec codec, EncoderOptions options, Executor threads) {
        this.codec = codec;
        this.options = options;
        this.threads = threads;
    }

    void offer(Frame frame) {
        newest = frame;
    }

    /** Returns the bytes of a usual frame, or 0 until that is known. One large frame, as of a new level, does not count. */
    long bytesAFrame() {
        wantedUntil = System.nanoTime() + INTEREST.toNanos();
        if (!measuring.getAndSet(true)) {
            threads.execute(this::measure);
        }
        return cost;
    }

    void stop() {
        wantedUntil = System.nanoTime();
    }

    private void measure() {
        Deque<Long> sizes = new ArrayDeque<>();
        try (Encoder encoder = codec.newEncoder(options)) {
            for (Integer last = null; System.nanoTime() - wantedUntil < 0; Thread.sleep(STEP)) {
                Frame frame = newest;
                if (frame != null && (last == null || last != frame.number())) {
                    last = frame.number();
                    sizes.add(encoder.encode(frame).stream()
                            .mapToLong(Message::bytes)
                            .sum());
                    encoder.acknowledge(frame.number());
                }
                if (sizes.size() > SAMPLES) {
                    sizes.remove();
                    cost = sizes.stream().sorted().toList().get(SAMPLES / 2);
                }
            }
        } catch (W3csException _) {
            // Viewers are told of a frame that cannot be encoded by their own encoders.
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        } finally {
            cost = 0;
            measuring.set(false);
        }
    }
}
