package io.github.w3cs.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.github.luben.zstd.Zstd;
import com.grack.nanojson.JsonParser;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.stream.Channel;
import io.github.w3cs.stream.receiver.Receiver;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ServeTest {
    @Test
    void loopsAFileUnderRisingNumbers(@TempDir Path folder) throws Exception {
        try (Watch watch = new Watch(Samples.capture(folder.resolve("game.w3cs"), 3))) {
            watch.awaitFrame(8);
        }
    }

    @Test
    void playsEachWriterOfAFifoInTurn(@TempDir Path folder) throws Exception {
        Path fifo = folder.resolve("game.fifo");
        assumeTrue(Files.exists(Path.of("/usr/bin/mkfifo")), "needs mkfifo");
        assumeTrue(
                new ProcessBuilder("/usr/bin/mkfifo", fifo.toString()).start().waitFor() == 0);
        byte[] game = Files.readAllBytes(Samples.capture(folder.resolve("game.w3cs"), 3));
        try (Watch watch = new Watch(fifo)) {
            Files.write(fifo, Arrays.copyOf(game, game.length - 1)); // a game that is killed in its third frame
            watch.awaitFrame(2);
            watch.awaitNextWriter();
            Files.writeString(fifo, "not a game at all");
            watch.awaitNextWriter();
            Files.write(fifo, game);
            watch.awaitFrame(5);
            watch.awaitNextWriter();

            // While one writer holds the pipe open, the reader sees no end between the others.
            try (OutputStream _ = Files.newOutputStream(fifo)) {
                Files.write(fifo, Arrays.copyOf(game, game.length - 1));
                Files.write(fifo, game);
                Files.write(fifo, game);
                watch.awaitFrame(5 + 2 + 3 + 3);
            }
            IntStream.range(0, 3).forEach(_ -> watch.awaitNextWriter());
            byte[] compressed = Zstd.compress(game);
            for (int writer = 0; writer < 10; writer++) {
                Files.write(fifo, compressed);
            }
            watch.awaitFrame(13 + 10 * 3);
        }
    }

    @Test
    void recordsWhatItServesUntilItIsToldToEnd(@TempDir Path folder) throws Exception {
        byte[] game = Files.readAllBytes(Samples.capture(folder.resolve("game.w3cs"), 3));
        assumeTrue(new ProcessBuilder("mkfifo", folder + "/game.fifo").start().waitFor() == 0);
        try (GameRun run = new GameRun(folder, "serve", "game.fifo", "-o", "served.w3cs", "--no-webrtc")) {
            Files.write(folder.resolve("game.fifo"), game);
            while (!run.errors().contains("next writer")) {
                assertThat(run.process.waitFor(20, TimeUnit.MILLISECONDS)).isFalse();
            }
        }
        assertThat(folder.resolve("served.w3cs")).hasBinaryContent(game);
    }

    @Test
    void aFileWithoutFramesFailsBeforeAnAddressIsPrinted(@TempDir Path folder) throws IOException {
        Run run = Run.w3cs("serve", Files.writeString(folder.resolve("notes.txt"), "just some text"), "--no-webrtc");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("not a W3CS stream").hasLineCount(1);
        assertThat(run.out()).isEmpty();
    }

    /** A running {@code serve}, and one viewer of it. */
    private static final class Watch implements AutoCloseable {
        final Thread serving;

        private final HttpClient http =
                HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
        private final BlockingQueue<Integer> shown = new LinkedBlockingQueue<>();
        private final BufferedReader log;

        Watch(Path input) throws Exception {
            Pipe printed = Pipe.open();
            Pipe warned = Pipe.open();
            var terminal = new Terminal(
                    InputStream.nullInputStream(),
                    Channels.newOutputStream(printed.sink()),
                    Channels.newOutputStream(warned.sink()),
                    () -> null);
            log = new BufferedReader(Channels.newReader(warned.source(), UTF_8));
            serving = Thread.ofPlatform()
                    .daemon()
                    .start(() -> Main.run(terminal, "serve", input.toString(), "--no-webrtc", "--json"));
            String page = JsonParser.object()
                    .from(new BufferedReader(Channels.newReader(printed.source(), UTF_8)).readLine())
                    .getString("viewUrl");
            Receiver receiver = new Receiver(
                    Codec.preferred(), DecoderOptions.defaults(), List.of(), frame -> shown.add(frame.number()));
            http.newWebSocketBuilder()
                    .buildAsync(URI.create(page.replace("http:", "ws:") + "socket"), new Page(receiver))
                    .join();
        }

        void awaitFrame(int least) throws InterruptedException {
            while (shown.take() < least) {
                assertThat(serving.isAlive()).isTrue();
            }
        }

        void awaitNextWriter() {
            assertThat(log.lines().anyMatch(line -> line.contains("next writer")))
                    .isTrue();
        }

        @Override
        public void close() {
            http.shutdownNow();
            serving.interrupt();
        }
    }

    private static final class Page implements WebSocket.Listener {
        private final ByteBuffer message = ByteBuffer.allocate(1 << 16);
        private final Receiver receiver;

        Page(Receiver receiver) {
            this.receiver = receiver;
        }

        @Override
        public void onOpen(WebSocket socket) {
            receiver.start(
                    (channel, bytes) -> socket.sendBinary(
                                    ByteBuffer.allocate(1 + bytes.length)
                                            .put((byte) channel.id())
                                            .put(bytes)
                                            .flip(),
                                    true)
                            .join(),
                    0);
            socket.request(Long.MAX_VALUE);
        }

        @Override
        public CompletionStage<?> onBinary(WebSocket socket, ByteBuffer part, boolean last) {
            message.put(part);
            if (last) {
                receiver.accept(
                        Channel.find(message.get(0)), Arrays.copyOfRange(message.array(), 1, message.position()), 0);
                message.clear();
            }
            return null;
        }
    }
}
