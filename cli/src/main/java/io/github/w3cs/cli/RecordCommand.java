package io.github.w3cs.cli;

import com.grack.nanojson.JsonObject;
import io.github.w3cs.cli.support.FrameSink;
import io.github.w3cs.cli.support.GameOptions;
import io.github.w3cs.cli.support.Status;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.cli.support.Transcoding;
import io.github.w3cs.cli.support.Verb;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.host.Game;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Run a Windows game, and write every frame to a plain capture.", footer = GameOptions.FOOTER)
final class RecordCommand extends Verb {
    @Mixin
    Transcoding transcoding = new Transcoding();

    @Option(
            names = "--display",
            paramLabel = "NAME",
            description = "The game's X display (default: DISPLAY, or else an Xvfb of its own).")
    @Nullable
    String display = System.getenv("DISPLAY");

    @Mixin
    GameOptions options = new GameOptions();

    @Override
    public Status run(Terminal terminal) throws IOException, InterruptedException {
        GameOptions.checkOutput(transcoding.output());
        return options.host(
                terminal, display == null || display.isEmpty() ? null : display, game -> record(terminal, game));
    }

    private Status record(Terminal terminal, Game game) throws IOException, InterruptedException {
        try (FrameSink sink = transcoding.open(terminal, EncoderOptions.plainCapture(), game.file())) {
            Status status = play(terminal, game, sink);
            String outcome = sink.commitIfAny();
            JsonObject facts = JsonObject.builder()
                    .value("frames", sink.frames())
                    .value("outputBytes", sink.bytes())
                    .value("exitStatus", status.code())
                    .array("faults", sink.faults().toJson())
                    .done();
            transcoding.report().print(terminal, facts, () -> terminal.warn(outcome));
            terminal.flush();
            return status;
        }
    }

    /** A run that fails late cannot be had again, so its frames are kept. */
    private Status play(Terminal terminal, Game game, FrameSink sink) throws IOException, InterruptedException {
        try {
            return options.play(game, 0, frame -> {
                sink.write(frame);
                return true;
            });
        } catch (IOException failure) {
            try {
                String outcome = sink.commitIfAny();
                if (sink.frames() > 0) {
                    terminal.warn(outcome);
                }
            } catch (IOException _) {
                // The output itself has failed, which the first failure says.
            }
            throw failure;
        }
    }
}
