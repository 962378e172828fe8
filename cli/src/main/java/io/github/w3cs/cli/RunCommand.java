package io.github.w3cs.cli;

import io.github.w3cs.cli.support.GameOptions;
import io.github.w3cs.cli.support.Recording;
import io.github.w3cs.cli.support.ServeOptions;
import io.github.w3cs.cli.support.Status;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.cli.support.Verb;
import io.github.w3cs.host.Game;
import io.github.w3cs.server.ServerOptions;
import io.github.w3cs.server.StreamServer;
import io.github.w3cs.server.input.InputSink;
import io.github.w3cs.stream.pack.Pack;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Run a Windows game, and print the address where it plays in a browser.",
        footer = GameOptions.FOOTER)
final class RunCommand extends Verb {
    @Option(names = "--once", hidden = true, description = "As for serve. A game always plays once.")
    boolean once;

    @Mixin
    GameOptions options = new GameOptions();

    @Mixin
    ServeOptions serving = new ServeOptions();

    @Override
    public Status run(Terminal terminal) throws IOException, InterruptedException {
        GameOptions.checkOutput(serving.output());
        ServerOptions server = serving.check(terminal);
        return options.host(terminal, serving.display(), game -> stream(terminal, game, server));
    }

    private Status stream(Terminal terminal, Game game, ServerOptions server) throws IOException, InterruptedException {
        InputSink input = game.input();
        if (!serving.hasAudio()) {
            server.audio(game.sound());
        }
        try (Recording recording = serving.openRecording(terminal, game.file());
                Pack pack = serving.openPack();
                StreamServer viewers = serving.start(server.pack(pack).input(input))) {
            serving.announce(terminal, viewers, input != null, terminal::warn);
            Status status = options.play(game, serving.fpsOr(ServeOptions.USUAL_FPS), frame -> {
                viewers.offer(frame);
                recording.write(frame);
                return true;
            });
            viewers.end();
            return status;
        }
    }
}
