package io.github.w3cs.server.page;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.render.Picture;
import io.github.w3cs.server.ServerOptions;
import io.github.w3cs.server.StreamServer;
import io.github.w3cs.server.input.InputLog;
import io.github.w3cs.server.rig.Scene;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A server on loopback that sends frames in a loop, and notes the input that it gets. */
final class Broadcast implements AutoCloseable {
    final BlockingQueue<String> input = new LinkedBlockingQueue<>();
    final StreamServer server;

    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    private Future<?> playing = CompletableFuture.completedFuture(null);
    private int number;

    /** Starts with no frame. */
    Broadcast(ServerOptions options) throws IOException {
        server = StreamServer.start(options.input(new InputLog(input)), Codec.preferred());
    }

    /** Sends one frame again and again, slowly, and returns how it should look. */
    Picture show(Frame frame) {
        loop(List.of(frame), 500);
        return Scene.picture(frame);
    }

    void play(List<Frame> frames) {
        loop(frames, 50);
    }

    void stall() {
        playing.cancel(false);
    }

    private void loop(List<Frame> frames, int millis) {
        stall();
        playing = clock.scheduleWithFixedDelay(
                () -> server.offer(frames.get(number++ % frames.size()).withNumber(number)),
                0,
                millis,
                TimeUnit.MILLISECONDS);
    }

    /** Returns the next input that is not a move of the pointer. */
    String nextPress() throws InterruptedException {
        String event;
        do {
            event = input.poll(20, TimeUnit.SECONDS);
        } while (event != null && event.startsWith("pointer"));
        return event;
    }

    @Override
    public void close() throws IOException {
        clock.close();
        server.close();
    }
}
