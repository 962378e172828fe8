package io.github.w3cs.cli;

import io.github.w3cs.cli.support.CodecOptions;
import io.github.w3cs.cli.support.Failure;
import io.github.w3cs.cli.support.Fifo;
import io.github.w3cs.cli.support.FrameRange;
import io.github.w3cs.cli.support.FrameSource;
import io.github.w3cs.cli.support.Input;
import io.github.w3cs.cli.support.ReportOptions;
import io.github.w3cs.cli.support.Status;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.cli.support.Verb;
import io.github.w3cs.cli.support.WireOptions;
import io.github.w3cs.fixtures.demo.DemoScene;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.Renderers;
import io.github.w3cs.server.ServerOptions;
import io.github.w3cs.server.StreamServer;
import io.github.w3cs.server.input.XTestSink;
import io.github.w3cs.stream.pack.Pack;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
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
    private static final int MAX_FPS = 1000;

    @Parameters(paramLabel = "IN", arity = "0..1", description = Input.HELP + " Without it, the demo scene.")
    @Nullable
    Path input;

    @Option(names = "--host", paramLabel = "ADDRESS", description = "Where to listen (default: ${DEFAULT-VALUE}).")
    String host = "127.0.0.1";

    @Option(names = "--port", paramLabel = "N", description = "The port (default: any that is free).")
    int port;

    @Option(
            names = "--fps",
            paramLabel = "N",
            description = "The frame rate (default: 40; a FIFO or pipe sets its own).")
    @Nullable
    Double fps;

    @Option(names = "--frames", paramLabel = "RANGE", description = FrameRange.HELP)
    FrameRange frames = FrameRange.ALL;

    @Option(names = "--once", description = "Play once, and leave the last frame on show.")
    boolean once;

    @Option(names = "--pack", paramLabel = "PACK", description = "A content pack for viewers to fetch in advance.")
    @Nullable
    Path packFile;

    @Option(
            names = "--display",
            paramLabel = "NAME",
            description = "The X display, such as :99, that gets the controlling viewer's input.")
    @Nullable
    String display;

    @Option(
            names = "--audio",
            paramLabel = "FIFO",
            description = "48 kHz 16-bit little-endian stereo PCM, sent as Opus over WebRTC.")
    @Nullable
    Path audio;

    @Option(
            names = "--video",
            paramLabel = "RENDERER",
            description = "What draws the fallback video, or none (default: ${DEFAULT-VALUE}).")
    String video = "software";

    @Option(names = "--no-webrtc", description = "Serve WebSocket only, and open no UDP port.")
    boolean noWebRtc;

    @Option(
            names = "--ice-server",
            paramLabel = "URL",
            description = "stun:HOST[:PORT] or turn:USER:PASSWORD@HOST[:PORT]. None by default.")
    List<URI> iceServers = new ArrayList<>();

    @Option(
            names = "--origin",
            paramLabel = "ORIGIN",
            description = "Let in pages of another origin, such as a proxy's.")
    List<String> origins = new ArrayList<>();

    @Option(
            names = "--max-viewers",
            paramLabel = "N",
            description = "How many may watch at once (default: ${DEFAULT-VALUE}).")
    int maxViewers = 16;

    @Mixin
    WireOptions wire = new WireOptions();

    @Mixin
    CodecOptions codec = new CodecOptions();

    @Mixin
    ReportOptions report = new ReportOptions();

    @Override
    public Status run(Terminal terminal) throws IOException, InterruptedException {
        ServerOptions options = options(terminal);
        boolean live = input != null
                && (Input.isStandard(input)
                        || (Files.exists(input) && !Files.isRegularFile(input) && !Files.isDirectory(input)));
        if (input != null && !live) {
            try (FrameSource trial = codec.open(terminal, input).only(frames)) {
                trial.next(); // a file without frames fails now, not when a viewer comes
            }
        }
        Logger.getLogger("").setLevel(Level.WARNING); // Jetty's own chatter
        try (Pack pack = packFile == null ? null : Pack.open(packFile);
                XTestSink sink = display == null ? null : new XTestSink(display);
                StreamServer server = StreamServer.start(options.pack(pack).input(sink), codec.codec())) {
            announce(terminal, server);
            Player player = new Player(
                    server,
                    live && fps == null ? Double.POSITIVE_INFINITY : Objects.requireNonNullElse(fps, 40.0),
                    !live);
            if (input != null && Fifo.isNamed(input) && !once) {
                playEachWriter(terminal, server, player);
            }
            do {
                play(terminal, player);
            } while (!live && !once);
            server.end();
            terminal.warn("the source has ended; its last frame stays on show");
            new CountDownLatch(1).await();
            return Status.OK;
        }
    }

    private ServerOptions options(Terminal terminal) throws IOException {
        Path pcm = audio;
        if (fps != null && !(fps >= 1 && fps <= MAX_FPS)) {
            throw Failure.usage("--fps must be from 1 to " + MAX_FPS);
        } else if (pcm != null && noWebRtc) {
            throw Failure.usage("--audio needs WebRTC");
        } else if (pcm != null && !Input.isStandard(pcm) && !Files.exists(pcm)) {
            throw new NoSuchFileException(pcm.toString());
        }
        try {
            return ServerOptions.defaults()
                    .address(host, port)
                    .maxViewers(maxViewers)
                    .origins(origins)
                    .encoding(wire.encoderOptions(codec.limits()))
                    .webRtc(!noWebRtc)
                    .iceServers(iceServers)
                    .video(video.equals("none") ? null : Renderers.provider(video))
                    .audio(pcm == null ? null : Fifo.eachWriter(terminal, pcm))
                    .log(terminal::warn);
        } catch (IllegalArgumentException | RenderException e) {
            throw Failure.usage(String.valueOf(e.getMessage()));
        }
    }

    private void announce(Terminal terminal, StreamServer server) throws IOException {
        Map<String, String> urls = Map.of(
                "viewUrl",
                server.viewUrl().toString(),
                "controlUrl",
                server.controlUrl().toString());
        report.print(terminal, urls, () -> {
            terminal.print("Watch at " + server.viewUrl());
            if (display != null) {
                terminal.print("Play at  " + server.controlUrl());
            }
        });
        terminal.flush();
        if (!noWebRtc) {
            server.whyNoWebRtc().ifPresent(why -> terminal.warn("serving WebSocket only; WebRTC is off, since " + why));
        }
    }

    /** A game that has gone, or wrote nothing of use, may be started again. */
    private void playEachWriter(Terminal terminal, StreamServer server, Player player)
            throws IOException, InterruptedException {
        while (!Thread.interrupted()) {
            try {
                play(terminal, player);
                server.end();
            } catch (Failure useless) {
                terminal.warn(String.valueOf(useless.getMessage()));
                TimeUnit.SECONDS.sleep(1); // it may still be writing
            }
            terminal.warn("waiting for the FIFO's next writer");
        }
        throw new InterruptedException();
    }

    private void play(Terminal terminal, Player player) throws IOException, InterruptedException {
        if (input != null) {
            try (FrameSource source = codec.open(terminal, input).only(frames)) {
                for (Frame frame; (frame = source.next()) != null; ) {
                    player.play(frame);
                }
            }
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
        private final long stepNanos;
        private final boolean canPause;
        private long due = System.nanoTime();
        private @Nullable Integer last;

        Player(StreamServer server, double fps, boolean canPause) {
            this.server = server;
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
            server.offer(frame.withNumber(number));
        }
    }
}
