package io.github.w3cs.cli;

import io.github.w3cs.cli.support.Failure;
import io.github.w3cs.cli.support.Fifo;
import io.github.w3cs.cli.support.FrameRange;
import io.github.w3cs.cli.support.FrameSource;
import io.github.w3cs.cli.support.Input;
import io.github.w3cs.cli.support.Recording;
import io.github.w3cs.cli.support.ServeOptions;
import io.github.w3cs.cli.support.Status;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.cli.support.Verb;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.fixtures.demo.DemoScene;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.server.ServerOptions;
import io.github.w3cs.server.StreamServer;
import io.github.w3cs.server.input.XTestSink;
import io.github.w3cs.stream.pack.Pack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Stream a file, a live FIFO or the demo scene to browsers, and print the address.",
        footer = "%nA file and the demo play in a loop while someone watches, and a FIFO plays each writer in turn."
                + " It serves until it is interrupted.")
final class ServeCommand extends Verb {
    private static final int DEMO_FRAMES = 60 * DemoScene.FRAMES_PER_SECOND;

    @Parameters(paramLabel = "IN", arity = "0..1", description = Input.HELP + " Without it, the demo scene.")
    @Nullable
    Path input;

    @Option(names = "--frames", paramLabel = "RANGE", description = FrameRange.HELP)
    FrameRange frames = FrameRange.ALL;

    @Option(names = "--once", description = "Play once, and leave the last frame on show.")
    boolean once;

    @Mixin
    ServeOptions serving = new ServeOptions();

    @Override
    public Status run(Terminal terminal) throws IOException, InterruptedException {
        ServerOptions options = serving.check(terminal);
        boolean live = input != null
                && (Input.isStandard(input)
                        || (Files.exists(input) && !Files.isRegularFile(input) && !Files.isDirectory(input)));
        if (input != null && !live) {
            try (FrameSource trial = serving.codec().open(terminal, input).only(frames)) {
                trial.next(); // a file without frames fails now, not when a viewer comes
            }
        }
        String display = serving.display();
        try (Recording recording = serving.openRecording(terminal, input);
                Pack pack = serving.openPack();
                XTestSink sink = display == null ? null : new XTestSink(display);
                StreamServer server = serving.start(options.pack(pack).input(sink))) {
            Runtime.getRuntime().addShutdownHook(new Thread(recording::finish)); // Ctrl-C is the usual end
            serving.announce(terminal, server, sink != null, terminal::print);
            Player player = new Player(
                    server, recording, serving.fpsOr(live ? Double.POSITIVE_INFINITY : ServeOptions.USUAL_FPS), !live);
            if (input != null && Fifo.isNamed(input) && !once) {
                playEachWriter(terminal, input, server, player);
            }
            do {
                play(terminal, player);
            } while (!live && !once);
            server.end();
            recording.finish();
            terminal.warn("the source has ended; its last frame stays on show");
            new CountDownLatch(1).await();
            return Status.OK;
        }
    }

    /** A game that has gone, or wrote nothing of use, may be started again. */
    private void playEachWriter(Terminal terminal, Path path, StreamServer server, Player player)
            throws IOException, InterruptedException {
        Codec codec = serving.codec().codec();
        DecoderOptions decoding = serving.codec().decoderOptions();
        try (Fifo fifo = new Fifo(path)) {
            while (!Thread.interrupted()) {
                try {
                    play(new FrameSource(terminal, path.toString(), fifo.awaitStream(codec), codec, decoding), player);
                    server.end();
                } catch (Failure useless) {
                    terminal.warn(String.valueOf(useless.getMessage()));
                }
                terminal.warn("waiting for the FIFO's next writer");
            }
        }
        throw new InterruptedException();
    }

    private void play(FrameSource source, Player player) throws IOException, InterruptedException {
        try (source) {
            source.only(frames);
            for (Frame frame; (frame = source.next()) != null; ) {
                player.play(frame);
            }
        }
    }

    private void play(Terminal terminal, Player player) throws IOException, InterruptedException {
        if (input != null) {
            play(serving.codec().open(terminal, input), player);
            return;
        }
        boolean any = false;
        for (Frame frame : new DemoScene(1, DEMO_FRAMES)) {
            if (frames.contains(frame.number())) {
                player.play(frame);
                any = true;
            }
            if (frames.endsBy(frame.number())) {
                break;
            }
        }
        if (!any) {
            throw Failure.usage("the demo scene has no frame in the range " + frames);
        }
    }

    /** Offers frames at a steady rate, under numbers that keep rising when a loop starts over. */
    private static final class Player {
        private static final long MOST_CATCH_UP_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

        private final StreamServer server;
        private final Recording recording;
        private final long stepNanos;
        private final boolean canPause;
        private long due = System.nanoTime();
        private @Nullable Integer last;

        Player(StreamServer server, Recording recording, double fps, boolean canPause) {
            this.server = server;
            this.recording = recording;
            this.canPause = canPause;
            stepNanos = (long) (TimeUnit.SECONDS.toNanos(1) / fps);
        }

        void play(Frame frame) throws InterruptedException {
            if (canPause) {
                server.awaitViewer();
            }
            long now = System.nanoTime();
            due = Math.max(due + stepNanos, now - MOST_CATCH_UP_NANOS);
            TimeUnit.NANOSECONDS.sleep(due - now);
            int number = last == null || frame.number() - last > 0 ? frame.number() : last + 1;
            last = number;
            Frame numbered = frame.withNumber(number);
            server.offer(numbered);
            recording.write(numbered);
        }
    }
}
