package io.github.w3cs.server;

import io.github.jaredmdobson.concentus.OpusApplication;
import io.github.jaredmdobson.concentus.OpusEncoder;
import io.github.jaredmdobson.concentus.OpusException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads PCM no faster than it plays, and encodes it as Opus once for all who listen. */
final class SoundFeed implements AutoCloseable {
    private static final int MAGIC = 0x41433357; // "W3CA"
    private static final int RATE = 48_000;
    private static final int CHANNELS = 2;
    private static final int STEP_MILLIS = 20;
    private static final int SAMPLES = RATE * STEP_MILLIS / 1000;
    private static final int BITS_A_SECOND = 96_000;
    private static final int COMPLEXITY = 4;
    private static final int MOST_PACKET_BYTES = 500; // two fit a datagram
    private static final long MOST_CATCH_UP_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    /** One step of sound as a message: alone, and with the step before it, for links that lose. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Step(byte[] alone, byte[] doubled) {}

    private final BooleanSupplier wanted;
    private final Consumer<Step> listeners;
    private final Thread thread;
    private byte[] previous = {};
    private int serial;

    SoundFeed(
            Callable<@Nullable InputStream> opener,
            BooleanSupplier wanted,
            Consumer<Step> listeners,
            Consumer<String> log) {
        this.wanted = wanted;
        this.listeners = listeners;
        thread = Thread.ofPlatform().name("w3cs-sound").daemon().start(() -> {
            try {
                OpusEncoder encoder =
                        new OpusEncoder(RATE, CHANNELS, OpusApplication.OPUS_APPLICATION_RESTRICTED_LOWDELAY);
                encoder.setBitrate(BITS_A_SECOND);
                encoder.setComplexity(COMPLEXITY);
                for (InputStream next; (next = opener.call()) != null; ) {
                    try (InputStream pcm = next) {
                        play(pcm, encoder);
                    }
                }
                log.accept("the audio has ended");
            } catch (InterruptedException closing) {
                Thread.currentThread().interrupt();
            } catch (Exception e) {
                if (!Thread.currentThread().isInterrupted()) {
                    log.accept("the audio cannot be read: " + e.getMessage());
                }
            }
        });
    }

    private void play(InputStream pcm, OpusEncoder encoder) throws IOException, InterruptedException, OpusException {
        byte[] chunk = new byte[SAMPLES * CHANNELS * Short.BYTES];
        byte[] silence = new byte[chunk.length];
        boolean silent = false;
        byte[] packet = new byte[MOST_PACKET_BYTES];
        for (long due = System.nanoTime(); pcm.readNBytes(chunk, 0, chunk.length) == chunk.length; serial++) {
            long now = System.nanoTime();
            due = Math.max(due, now - MOST_CATCH_UP_NANOS);
            Thread.sleep(Duration.ofNanos(Math.max(0, due - now)));
            due += TimeUnit.MILLISECONDS.toNanos(STEP_MILLIS);
            byte[] present = {};
            // Many games are silent for long. The first silent step still carries the end of the sound before it.
            boolean wasSilent = silent;
            silent = Arrays.equals(chunk, silence);
            if (wanted.getAsBoolean() && !(silent && wasSilent)) {
                present = Arrays.copyOf(packet, encoder.encode(chunk, 0, SAMPLES, packet, 0, packet.length));
                listeners.accept(new Step(message(present, new byte[0]), message(present, previous)));
            }
            previous = present;
        }
    }

    private byte[] message(byte[] present, byte[] before) {
        return ByteBuffer.allocate(2 * Integer.BYTES + Short.BYTES + present.length + before.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(MAGIC)
                .putInt(serial)
                .putShort((short) present.length)
                .put(present)
                .put(before)
                .array();
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
