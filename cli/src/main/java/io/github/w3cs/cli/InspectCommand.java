package io.github.w3cs.cli;

import com.grack.nanojson.JsonObject;
import io.github.w3cs.cli.inspect.InspectorSite;
import io.github.w3cs.cli.inspect.Pixel;
import io.github.w3cs.cli.inspect.Wording;
import io.github.w3cs.cli.render.Canvas;
import io.github.w3cs.cli.render.RenderOptions;
import io.github.w3cs.cli.support.CodecOptions;
import io.github.w3cs.cli.support.Failure;
import io.github.w3cs.cli.support.FrameRange;
import io.github.w3cs.cli.support.FrameSource;
import io.github.w3cs.cli.support.Input;
import io.github.w3cs.cli.support.Output;
import io.github.w3cs.cli.support.ReportOptions;
import io.github.w3cs.cli.support.Status;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.cli.support.Verb;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.inspect.Cost;
import io.github.w3cs.inspect.CostMeter;
import io.github.w3cs.inspect.Inspection;
import io.github.w3cs.inspect.export.Export;
import io.github.w3cs.inspect.replay.Replay;
import io.github.w3cs.inspect.report.Report;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.Renderer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Find which draw made a pixel, and with what state.",
        footer =
                "%nWith none of --pixel, --command and --export, it lists the frame's commands. They count from 1, and pixels"
                        + " from 0 at the top left.")
final class InspectCommand extends Verb {
    @Parameters(paramLabel = "IN", description = Input.HELP)
    Path input = Path.of("-");

    @Option(names = "--frame", paramLabel = "N", description = "The frame's number (default: the first frame).")
    @Nullable
    Long frame;

    @Option(
            names = "--pixel",
            paramLabel = "X,Y",
            converter = Pixel.Converter.class,
            description = "Show each command that covered a pixel.")
    @Nullable
    Pixel pixel;

    @Option(
            names = "--target",
            paramLabel = "N",
            description = "The target of --pixel, as the list numbers them (default: 0, the back buffer).")
    int target;

    @Option(
            names = "--command",
            paramLabel = "K",
            description = "Show a command's state, textures, vertices and shaders.")
    @Nullable
    Integer command;

    @Option(names = "--all", description = "With --command, also show the states that have their defaults.")
    boolean all;

    @Option(
            names = "--export",
            paramLabel = "DIR",
            description = "Write the frame, or just --command, as PNG, glTF and shader text.")
    @Nullable
    Path folder;

    @Option(
            names = "--open",
            description = "Open the inspector in a browser, and serve it on this machine until Ctrl-C.")
    boolean open;

    @Option(names = "--renderer", paramLabel = "NAME", description = "software (the default) or gl.")
    String renderer = "software";

    @Mixin
    CodecOptions codec = new CodecOptions();

    @Mixin
    ReportOptions report = new ReportOptions();

    @Override
    public Status run(Terminal terminal) throws IOException, InterruptedException {
        if (frame != null && (frame < 0 || frame > 0xFFFFFFFFL)) {
            throw Failure.usage("--frame must be from 0 to " + 0xFFFFFFFFL);
        }
        if (open) {
            return serve(terminal);
        }
        var meter = new CostMeter();
        try (Canvas canvas = RenderOptions.open(renderer);
                FrameSource source = new FrameSource(
                        terminal, input, codec.codec(), codec.decoderOptions().withInspector(meter))) {
            source.only(frame == null ? FrameRange.ALL : FrameRange.parse(frame.toString()), earlier -> {
                meter.take(earlier);
                canvas.pass(earlier);
            });
            Frame chosen = Objects.requireNonNull(source.next());
            try {
                inspect(terminal, chosen, canvas.before(chosen), meter.take(chosen));
            } catch (RenderException refused) {
                throw Canvas.failure(chosen, refused);
            } catch (IllegalArgumentException outside) {
                throw Failure.usage(String.valueOf(outside.getMessage()));
            }
            return source.status();
        }
    }

    private void inspect(Terminal terminal, Frame chosen, Renderer drawing, Cost cost) throws IOException {
        Replay replay = folder == null ? null : new Replay(chosen, drawing);
        Inspection inspection = Inspection.open(chosen, drawing);
        var answers = new Report(inspection, cost);
        var words = new Wording(terminal);
        JsonObject facts = new JsonObject();
        List<Runnable> parts = new ArrayList<>();
        if (command != null) {
            JsonObject details = answers.command(command);
            if (inspection.command(command) instanceof Draw draw) {
                details.put(
                        "vertices",
                        Report.vertices(draw, null, 0, report.isJson() ? draw.vertexCount() : Wording.VERTICES));
            }
            facts.putAll(details);
            if (folder == null) {
                parts.add(() -> words.command(details, all));
            }
        }
        if (pixel != null) {
            JsonObject history = answers.pixel(target, pixel.x(), pixel.y());
            facts.putAll(history);
            parts.add(() -> words.pixel(history));
        }
        if (replay != null && folder != null) {
            List<String> files = export(terminal, replay, Output.folder(folder));
            facts.put("files", files);
            parts.add(() -> files.forEach(terminal::print));
        }
        if (parts.isEmpty()) {
            facts.putAll(answers.frame());
            parts.add(() -> words.frame(facts));
        }
        report.print(terminal, facts, () -> parts.forEach(Runnable::run));
    }

    private List<String> export(Terminal terminal, Replay replay, Path place) throws IOException {
        List<String> files = new ArrayList<>();
        var export = new Export(replay, (name, content) -> {
            Output.write(terminal, place.resolve(name), content, input);
            files.add(place.resolve(name).toString());
        });
        if (command == null) {
            export.frame();
        } else {
            export.command(command);
        }
        return files;
    }

    private Status serve(Terminal terminal) throws IOException, InterruptedException {
        if (folder != null || report.isJson()) {
            throw Failure.usage("--open cannot go with --export or --json");
        }
        if (Input.isStandard(input)
                || (Files.exists(input) && !Files.isDirectory(input) && !Files.isRegularFile(input))) {
            throw Failure.usage("--open needs a file, since the page may ask for it again");
        }
        try (FrameSource source = codec.open(terminal, input)) {
            source.next();
        }
        String place = (frame == null ? "" : "&frame=" + frame)
                + (command == null ? "" : "&command=" + command)
                + (target == 0 ? "" : "&target=" + target)
                + (pixel == null ? "" : "&pixel=" + pixel.x() + "," + pixel.y());
        try (var site = new InspectorSite(input)) {
            URI address = URI.create(site.address() + place);
            terminal.print("The inspector is at " + address);
            terminal.print("Only this machine can reach it. Ctrl-C ends it.");
            terminal.flush();
            InspectorSite.browse(terminal, address);
            new CountDownLatch(1).await();
        }
        return Status.OK;
    }
}
