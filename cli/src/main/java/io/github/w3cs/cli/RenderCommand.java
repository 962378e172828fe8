package io.github.w3cs.cli;

import io.github.w3cs.cli.render.Canvas;
import io.github.w3cs.cli.render.Png;
import io.github.w3cs.cli.render.RenderOptions;
import io.github.w3cs.cli.render.Timing;
import io.github.w3cs.cli.support.Backlog;
import io.github.w3cs.cli.support.CodecOptions;
import io.github.w3cs.cli.support.Failure;
import io.github.w3cs.cli.support.FrameRange;
import io.github.w3cs.cli.support.FrameSource;
import io.github.w3cs.cli.support.Input;
import io.github.w3cs.cli.support.Output;
import io.github.w3cs.cli.support.Status;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.cli.support.Verb;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.inspect.replay.Frames;
import io.github.w3cs.render.Picture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Draw the frames of a stream as PNG pictures, or time that.")
final class RenderCommand extends Verb {
    private static final int MAX_PASSES = 1000;
    private static final int MOST_PICTURES_AT_ONCE = 8;

    @Parameters(paramLabel = "IN", description = Input.HELP)
    Path input = Path.of("-");

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            description = "The folder for NAME.frame-N.png, made if need be (default: the current one).")
    Path folder = Path.of("");

    @Option(names = "--frames", paramLabel = "RANGE", description = FrameRange.HELP)
    FrameRange frames = FrameRange.ALL;

    @Option(
            names = "--until",
            paramLabel = "K",
            description = "Stop each frame after command K. Commands count from 1.")
    int until = Integer.MAX_VALUE;

    @Mixin
    RenderOptions rendering = new RenderOptions();

    @Option(names = "--bench", description = "Write no pictures, and print the time of a frame with its readback.")
    boolean bench;

    @Option(names = "--passes", paramLabel = "N", description = "Timed passes of --bench (default: ${DEFAULT-VALUE}).")
    int passes = 5;

    @Mixin
    CodecOptions codec = new CodecOptions();

    @Override
    public Status run(Terminal terminal) throws IOException {
        if (passes < 1 || passes > MAX_PASSES) {
            throw Failure.usage("--passes must be from 1 to " + MAX_PASSES);
        } else if (until < 0) {
            throw Failure.usage("--until cannot be negative");
        }
        try (Canvas canvas = rendering.open();
                FrameSource source = codec.open(terminal, input)) {
            if (bench) {
                time(terminal, source.only(frames), canvas);
            } else {
                write(terminal, source.only(frames, canvas::pass), canvas);
            }
            return source.status();
        }
    }

    private void write(Terminal terminal, FrameSource source, Canvas canvas) throws IOException {
        try (Backlog pictures = Backlog.sideBySide(MOST_PICTURES_AT_ONCE)) {
            for (Frame frame; (frame = source.next()) != null; ) {
                Picture picture = canvas.draw(frame, until);
                String name = Png.stem(input) + ".frame-" + Integer.toUnsignedString(frame.number()) + ".png";
                Path file = Output.folder(folder).resolve(name);
                pictures.add(Png.writing(terminal, picture, file, input), () -> terminal.print(file.toString()));
            }
            pictures.finish();
        }
    }

    private void time(Terminal terminal, FrameSource source, Canvas canvas) throws IOException {
        List<Frame> all = new ArrayList<>();
        for (Frame frame; (frame = source.next()) != null; ) {
            all.add(until < frame.commands().size() ? Frames.until(frame, until) : frame);
        }
        Timing timing = Timing.measure(canvas, all, passes);
        terminal.printf(
                "ms_per_frame=%.2f cpu_ms_per_frame=%.2f frames=%d passes=%d",
                timing.millis(), timing.cpuMillis(), all.size(), passes);
    }
}
