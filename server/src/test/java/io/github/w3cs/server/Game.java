package io.github.w3cs.server;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.server.input.InputLog;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;

/** Offers red frames of about 6 kB at 40 a second, and notes the input that it gets. */
final class Game implements AutoCloseable {
    private static final VertexLayout POINTS = VertexLayout.of(Fvf.XYZ);
    private static final State TEXTURED = State.builder()
            .texture(0, new Texture(1, TextureFormat.A8R8G8B8, 128, 128, List.of(noise(0, 4 * 128 * 128))))
            .build();

    final List<String> input = new CopyOnWriteArrayList<>();
    final StreamServer server;

    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    private final Future<?> playing;
    private int number;

    Game(ServerOptions options) throws IOException {
        this(options, Game::frame);
    }

    Game(ServerOptions options, IntFunction<Frame> frames) throws IOException {
        server = StreamServer.start(options.input(new InputLog(input)), Codec.preferred());
        playing = clock.scheduleAtFixedRate(() -> server.offer(frames.apply(++number)), 0, 25, TimeUnit.MILLISECONDS);
    }

    void stall() {
        playing.cancel(false);
    }

    static Frame frame(int number) {
        return new Frame(
                number,
                320,
                240,
                List.of(
                        new Draw(TEXTURED, PrimitiveType.POINTLIST, POINTS, noise(number, 500 * POINTS.stride())),
                        new Clear(State.DEFAULT, Clear.TARGET, 0xFFFF0000, 1, 0)));
    }

    private static Blob noise(int seed, int size) {
        byte[] bytes = new byte[size];
        new Random(seed).nextBytes(bytes);
        return Blob.adopt(bytes);
    }

    @Override
    public void close() throws IOException {
        stall();
        clock.close();
        server.close();
    }
}
