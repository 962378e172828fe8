package io.github.w3cs.cli;

import io.github.w3cs.cli.support.Failure;
import io.github.w3cs.cli.support.FrameSink;
import io.github.w3cs.cli.support.GameOptions;
import io.github.w3cs.cli.support.ServeOptions;
import io.github.w3cs.cli.support.Status;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.cli.support.Verb;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.host.Game;
import io.github.w3cs.server.ServerOptions;
import io.github.w3cs.server.StreamServer;
import io.github.w3cs.server.input.InputSink;
import io.github.w3cs.stream.pack.Pack;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Run a Windows game, and print the address where it plays in a browser.",
        footer = GameOptions.FOOTER)
final class RunCommand extends Verb {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            description = "Also write every frame to a plain capture (compressed if it ends in .zst).")
    @Nullable
    Path output;

    @Option(names = "--once", hidden = true, description = "As for serve. A game always plays once.")
    boolean once;

    @Mixin
    GameOptions options = new GameOptions();

    @Mixin
    ServeOptions serving = new ServeOptions();

    private volatile boolean recordingFailed;

    @Override
    public Status run(Terminal terminal) throws IOException, InterruptedException {
        GameOptions.checkOutput(output);
        ServerOptions server = serving.check(terminal);
        return options.host(terminal, serving.display(), game -> stream(terminal, game, server));
    }

    private Status stream(Terminal terminal, Game game, ServerOptions server) throws IOException, InterruptedException {
        InputSink input = game.input();
        if (!serving.hasAudio()) {
            server.audio(game.sound());
        }
        try (FrameSink sink = openSink(terminal, game);
                Pack pack = serving.openPack();
                StreamServer viewers = serving.start(server.pack(pack).input(input))) {
            serving.announce(terminal, viewers, input != null, terminal::warn);
            Status status = options.play(game, serving.fpsOr(ServeOptions.USUAL_FPS), frame -> {
                viewers.offer(frame);
                record(terminal, sink, frame);
                return true;
            });
            viewers.end();
            if (sink != null && !recordingFailed) {
                terminal.warn(sink.commitIfAny());
            }
            return status;
        }
    }

    private @Nullable FrameSink openSink(Terminal terminal, Game game) throws IOException {
        EncoderOptions capture =
                EncoderOptions.plainCapture().withLimits(serving.codec().limits());
        return output == null
                ? null
                : new FrameSink(terminal, output, serving.codec().codec(), capture, game.file());
    }

    /** A full disk is no reason to end a game that people are playing. */
    private void record(Terminal terminal, @Nullable FrameSink sink, Frame frame) {
        try {
            if (sink != null && !recordingFailed) {
                sink.write(frame);
            }
        } catch (IOException e) {
            recordingFailed = true;
            terminal.warn("the game goes on without a capture: " + Failure.describe(e));
        }
    }
}
