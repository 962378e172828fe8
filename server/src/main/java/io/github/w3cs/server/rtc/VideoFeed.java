package io.github.w3cs.server.rtc;

import dev.onvoid.webrtc.media.FourCC;
import dev.onvoid.webrtc.media.video.CustomVideoSource;
import dev.onvoid.webrtc.media.video.NativeI420Buffer;
import dev.onvoid.webrtc.media.video.VideoBufferConverter;
import dev.onvoid.webrtc.media.video.VideoFrame;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.RendererProvider;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Renders the newest frame for the peers that want video. While none does, it costs nothing. */
final class VideoFeed {
    private static final double LONGEST_SIDE = 960;
    private static final long STEP_NANOS = TimeUnit.SECONDS.toNanos(1) / 60;
    private static final long REPEAT_MILLIS = 100; // the encoder sharpens a still picture only while it is given it

    private final RendererProvider provider;
    private final Set<CustomVideoSource> watchers = new HashSet<>();
    private final Thread thread;
    private final Semaphore offers = new Semaphore(0);
    private volatile @Nullable Frame newest;

    VideoFeed(RendererProvider provider, Consumer<String> log) {
        this.provider = provider;
        thread = Thread.ofPlatform().name("w3cs-video").daemon().start(() -> {
            try {
                keepPlaying(log);
            } catch (InterruptedException closing) {
                Thread.currentThread().interrupt();
            }
        });
    }

    /** A frame that the renderer refuses, or a lost device, costs a pause and a new renderer. */
    private void keepPlaying(Consumer<String> log) throws InterruptedException {
        for (boolean told = false; ; ) {
            try {
                playWhileWatched();
            } catch (InterruptedException closing) {
                throw closing;
            } catch (Exception e) {
                if (!told) {
                    log.accept("the fallback video cannot be drawn: " + e.getMessage());
                }
                told = true;
                TimeUnit.SECONDS.sleep(1);
            }
        }
    }

    void offer(Frame frame) {
        newest = frame;
        offers.drainPermits();
        offers.release();
    }

    synchronized void setWatching(CustomVideoSource source, boolean watching) {
        if (watching ? watchers.add(source) : watchers.remove(source)) {
            notifyAll();
        }
    }

    private synchronized void awaitWatcher() throws InterruptedException {
        while (watchers.isEmpty()) {
            wait();
        }
    }

    /** A frame of another shape is letterboxed by the renderer. */
    private void playWhileWatched() throws Exception {
        awaitWatcher();
        Frame first = newest;
        if (first == null) {
            TimeUnit.NANOSECONDS.sleep(STEP_NANOS);
            return;
        }
        double scale = Math.min(1, LONGEST_SIDE / Math.max(first.width(), first.height()));
        Picture picture = new Picture(even(first.width() * scale), even(first.height() * scale));
        ByteBuffer pixels =
                ByteBuffer.allocate(picture.pixels().length * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        try (Renderer renderer = provider.open(picture.width(), picture.height())) {
            Frame drawn = null;
            for (boolean watched = true; watched; ) {
                long due = System.nanoTime() + STEP_NANOS;
                Frame frame = Objects.requireNonNull(newest);
                if (drawn == null || frame.number() != drawn.number()) {
                    renderer.execute(frame);
                    renderer.read(picture);
                    pixels.asIntBuffer().put(picture.pixels());
                    drawn = frame;
                }
                watched = push(pixels.array(), picture.width(), picture.height());
                Thread.sleep(Duration.ofNanos(Math.max(0, due - System.nanoTime())));
                var _ = offers.tryAcquire(REPEAT_MILLIS, TimeUnit.MILLISECONDS);
            }
        }
    }

    private static int even(double side) {
        return Math.max(2, (int) side & ~1);
    }

    private synchronized boolean push(byte[] pixels, int width, int height) throws Exception {
        if (watchers.isEmpty()) {
            return false;
        }
        NativeI420Buffer buffer = NativeI420Buffer.allocate(width, height);
        VideoFrame frame = new VideoFrame(buffer, System.nanoTime());
        try {
            VideoBufferConverter.convertToI420(
                    pixels, buffer, FourCC.ARGB); // libyuv's name for little-endian ARGB words
            watchers.forEach(source -> source.pushFrame(frame));
        } finally {
            frame.release();
        }
        return true;
    }

    void close() {
        thread.interrupt();
    }
}
