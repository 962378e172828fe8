package io.github.w3cs.bench;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Control;
import io.github.w3cs.stream.Channel;
import io.github.w3cs.stream.parity.Probe;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.W3csException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Viewers that acknowledge each frame without decoding it, so that many fit beside the server that they measure. */
final class BlindViewers implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 120;

    private final Codec codec = Codec.preferred();
    private final HttpClient http =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    private final Semaphore arrivals = new Semaphore(0);
    private final int count;
    private final IntConsumer listener;

    BlindViewers(URI page, int count) throws IOException, InterruptedException {
        this(page, count, _ -> {});
    }

    /**
     * Returns once the server has every HELLO, which the echo of a probe behind it shows.
     *
     * @param listener takes the number of each frame as it arrives
     */
    BlindViewers(URI page, int count, IntConsumer listener) throws IOException, InterruptedException {
        this.count = count;
        this.listener = listener;
        URI address = URI.create(page.resolve("socket").toString().replace("http:", "ws:"));
        for (int i = 0; i < count; i++) {
            WebSocket socket = http.newWebSocketBuilder()
                    .buildAsync(address, new Listener())
                    .join();
            send(socket, codec.writeControl(Control.Hello.ofReceiver("bench", Limits.DEFAULT), 0, 1));
            send(socket, new Probe(0, 0).toBytes());
        }
        awaitArrival();
    }

    /** Waits until each viewer has one more frame. */
    void awaitArrival() throws IOException, InterruptedException {
        if (!arrivals.tryAcquire(count, PATIENCE_SECONDS, TimeUnit.SECONDS)) {
            throw new IOException("the server has stopped sending");
        }
    }

    private static void send(WebSocket socket, byte[] message) {
        socket.sendBinary(
                        ByteBuffer.allocate(1 + message.length)
                                .put((byte) Channel.CONTROL.id())
                                .put(message)
                                .flip(),
                        true)
                .join();
    }

    @Override
    public void close() {
        http.shutdownNow();
    }

    private final class Listener implements WebSocket.Listener {
        private final ByteBuffer message = ByteBuffer.allocate(1 << 16);
        private int sequence = 1;

        @Override
        public @Nullable CompletionStage<?> onBinary(WebSocket socket, ByteBuffer part, boolean last) {
            message.put(part);
            if (last) {
                acknowledge(socket, Arrays.copyOfRange(message.array(), 1, message.position()));
                message.clear();
            }
            socket.request(1);
            return null;
        }

        private void acknowledge(WebSocket socket, byte[] bytes) {
            try {
                Envelope header =
                        Probe.parse(bytes) != null ? null : Envelope.parse(bytes, 0, bytes.length, Limits.DEFAULT);
                if (header == null) {
                    arrivals.release();
                } else if (header.kind() == MessageKind.FRAME && header.sequence() == header.lastSequence()) {
                    listener.accept(header.frameNumber());
                    Control ack = new Control.Ack(List.of(header.frameNumber()), List.of());
                    send(socket, codec.writeControl(ack, header.session(), ++sequence));
                    arrivals.release();
                }
            } catch (W3csException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
