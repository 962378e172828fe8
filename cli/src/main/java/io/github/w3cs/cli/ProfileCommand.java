package io.github.w3cs.cli;

import com.grack.nanojson.JsonObject;
import io.github.w3cs.cli.profile.Bitrate;
import io.github.w3cs.cli.profile.ChartPage;
import io.github.w3cs.cli.profile.EncoderCost;
import io.github.w3cs.cli.profile.Profile;
import io.github.w3cs.cli.profile.Table;
import io.github.w3cs.cli.profile.Timeline;
import io.github.w3cs.cli.support.CodecOptions;
import io.github.w3cs.cli.support.Failure;
import io.github.w3cs.cli.support.FrameSource;
import io.github.w3cs.cli.support.Input;
import io.github.w3cs.cli.support.Output;
import io.github.w3cs.cli.support.ReportOptions;
import io.github.w3cs.cli.support.Status;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.cli.support.Verb;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Form;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Show where a stream's bytes go, and hold its bit rate against the release gate.")
final class ProfileCommand extends Verb {
    @Parameters(paramLabel = "IN", description = Input.HELP)
    Path input = Path.of("-");

    @Option(names = "--fps", paramLabel = "N", description = "The frame rate (default: 40).")
    double fps = 40;

    @Option(
            names = "--warm-up",
            paramLabel = "FRAMES",
            description =
                    "Leave so many frames out of the bit rate, or just the first if there are no more (default: ${DEFAULT-VALUE}).")
    int warmUp = 40;

    @Option(
            names = "--top",
            paramLabel = "N",
            description = "The most rows in a table (default: ${DEFAULT-VALUE}). JSON has them all.")
    int top = 12;

    @Option(names = "--gate", description = "Exit with 1 if the bit rate misses the gate.")
    boolean gate;

    @Option(names = "--no-timing", description = "Do not encode the frames again to time the encoder.")
    boolean noTiming;

    @Option(
            names = "--html",
            paramLabel = "FILE",
            description = "Also draw the bytes over time, against the gate, as a page.")
    @Nullable
    Path html;

    @Mixin
    CodecOptions codec = new CodecOptions();

    @Mixin
    ReportOptions report = new ReportOptions();

    @Override
    public Status run(Terminal terminal) throws IOException {
        if (!(fps > 0 && fps < Double.POSITIVE_INFINITY) || warmUp < 0 || top < 1) {
            throw Failure.usage("--fps and --top must be above 0, and --warm-up cannot be negative");
        }
        Bitrate bitrate = new Bitrate(fps, warmUp);
        Timeline timeline = new Timeline(warmUp);
        Profile profile = new Profile(bitrate, timeline);
        DecoderOptions options = codec.decoderOptions().withInspector(profile);
        try (FrameSource source = new FrameSource(terminal, input, codec.codec(), options)) {
            Frame frame = source.next();
            EncoderOptions wire = EncoderOptions.defaults()
                    .withProtocol(source.hello().protocol())
                    .withLimits(codec.limits());
            List<Table> tables;
            try (EncoderCost cost = noTiming ? null : new EncoderCost(codec.codec(), wire)) {
                for (; frame != null; frame = source.next()) {
                    if (cost != null) {
                        cost.encode(frame);
                    }
                }
                tables = new ArrayList<>(profile.tables());
                if (cost != null) {
                    tables.add(cost.table());
                }
            }
            if (html != null) {
                Output.write(
                        terminal,
                        html,
                        ChartPage.of(source.name(), timeline, bitrate).getBytes(StandardCharsets.UTF_8),
                        input);
            }
            if (html == null || !html.toString().equals("-")) {
                print(terminal, source, bitrate, tables);
            }
            return gate && !bitrate.passesGate() ? Status.FAILED : source.status();
        }
    }

    private void print(Terminal terminal, FrameSource source, Bitrate bitrate, List<Table> tables) {
        JsonObject facts = JsonObject.builder()
                .value("frames", source.frames())
                .value("form", source.hello().form().name().toLowerCase(Locale.ROOT))
                .value("protocol", source.hello().protocol())
                .value("faultCount", source.faults().count())
                .object("bitrate", bitrate.toJson())
                .done();
        tables.forEach(table -> facts.put(table.key(), table.toJson()));
        report.print(terminal, facts, () -> {
            terminal.print(source.name() + ": " + source.describe());
            tables.forEach(table -> table.print(terminal, top));
            terminal.print("");
            bitrate.print(terminal);
            if (source.hello().form() == Form.CAPTURE) {
                terminal.print(
                        "This is a capture. To see what a relay would send: w3cs encode IN -o - | w3cs profile -");
            }
        });
    }
}
