package io.github.w3cs.server.rtc;

import dev.onvoid.webrtc.media.audio.CustomAudioSource;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads PCM and gives it to every peer's Opus encoder, 10 ms at a time and no faster than it plays. */
final class AudioFeed {
    private static final int RATE = 48_000;
    private static final int CHANNELS = 2;
    private static final int SAMPLES = RATE / 100;
    private static final long STEP_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final long MOST_CATCH_UP_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    final CustomAudioSource source = new CustomAudioSource();

    private final Thread thread;
    private boolean closed;

    AudioFeed(Callable<@Nullable InputStream> opener, Consumer<String> log) {
        thread = Thread.ofPlatform().name("w3cs-audio").daemon().start(() -> {
            try {
                for (InputStream next; (next = opener.call()) != null; ) {
                    try (InputStream pcm = next) {
                        play(pcm);
                    }
                }
                log.accept("the audio has ended");
            } catch (InterruptedException closing) {
                Thread.currentThread().interrupt();
            } catch (Exception e) {
                log.accept("the audio cannot be read: " + e.getMessage());
            }
        });
    }

    private void play(InputStream pcm) throws IOException, InterruptedException {
        byte[] chunk = new byte[SAMPLES * CHANNELS * Short.BYTES];
        for (long due = System.nanoTime(); pcm.readNBytes(chunk, 0, chunk.length) == chunk.length; due += STEP_NANOS) {
            long now = System.nanoTime();
            due = Math.max(due, now - MOST_CATCH_UP_NANOS);
            TimeUnit.NANOSECONDS.sleep(due - now);
            push(chunk);
        }
    }

    private synchronized void push(byte[] chunk) throws InterruptedException {
        if (closed) {
            throw new InterruptedException();
        }
        source.pushAudio(chunk, Short.SIZE, RATE, CHANNELS, SAMPLES);
    }

    synchronized void close() {
        closed = true;
        thread.interrupt();
        Natives.release(source::dispose);
    }
}
