package io.github.w3cs.cli;

import com.grack.nanojson.JsonObject;
import io.github.w3cs.cli.profile.Bitrate;
import io.github.w3cs.cli.profile.Chart;
import io.github.w3cs.cli.profile.DrawCosts;
import io.github.w3cs.cli.profile.EncoderCost;
import io.github.w3cs.cli.profile.Profile;
import io.github.w3cs.cli.profile.ReportPage;
import io.github.w3cs.cli.profile.Table;
import io.github.w3cs.cli.profile.Timeline;
import io.github.w3cs.cli.profile.Verdict;
import io.github.w3cs.cli.support.BothInspectors;
import io.github.w3cs.cli.support.CodecOptions;
import io.github.w3cs.cli.support.Failure;
import io.github.w3cs.cli.support.FrameRange;
import io.github.w3cs.cli.support.FrameSource;
import io.github.w3cs.cli.support.Input;
import io.github.w3cs.cli.support.Output;
import io.github.w3cs.cli.support.RangeFilter;
import io.github.w3cs.cli.support.ReportOptions;
import io.github.w3cs.cli.support.Status;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.cli.support.Verb;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.inspect.CostMeter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Show where a stream's bytes go, and hold its bit rate against the release gate.")
final class ProfileCommand extends Verb {
    private static final int WARM_UP = 40;

    @Parameters(paramLabel = "IN", description = Input.HELP)
    Path input = Path.of("-");

    @Option(names = "--fps", paramLabel = "N", description = "The frame rate (default: 40).")
    double fps = 40;

    @Option(
            names = "--warm-up",
            paramLabel = "FRAMES",
            description = "Leave so many frames out of the bit rate, or just the first if there are no more"
                    + " (default: " + WARM_UP + ", or 0 with --frames).")
    @Nullable
    Integer warmUp;

    @Option(names = "--frames", paramLabel = "RANGE", description = FrameRange.HELP)
    FrameRange frames = FrameRange.ALL;

    @Option(
            names = "--top",
            paramLabel = "N",
            description = "The most rows in a table (default: ${DEFAULT-VALUE}). JSON has them all.")
    int top = 12;

    @Option(names = "--gate", description = "Exit with 1 unless the stream passes the gate.")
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
        int leftOut = Objects.requireNonNullElse(warmUp, frames.equals(FrameRange.ALL) ? WARM_UP : 0);
        if (!(fps > 0 && fps < Double.POSITIVE_INFINITY) || leftOut < 0 || top < 1) {
            throw Failure.usage("--fps and --top must be above 0, and --warm-up cannot be negative");
        }
        Bitrate bitrate = new Bitrate(fps, leftOut);
        Timeline timeline = new Timeline(leftOut);
        Profile profile = new Profile(bitrate, timeline);
        var filter = new RangeFilter(frames, profile, profile.background());
        var meter = new CostMeter();
        DecoderOptions options = codec.decoderOptions().withInspector(new BothInspectors(filter, meter));
        try (FrameSource source = new FrameSource(terminal, input, codec.codec(), options).only(frames, meter::take)) {
            List<Table> ofFrames = read(source, meter);
            filter.finish();
            List<Table> tables =
                    Stream.concat(profile.tables().stream(), ofFrames.stream()).toList();
            Verdict verdict = Verdict.of(source, bitrate);
            if (html != null) {
                String page = ReportPage.of(source, verdict, new Chart(timeline, bitrate), tables, top);
                Output.write(terminal, html, page.getBytes(StandardCharsets.UTF_8), input);
            }
            if (html == null || !html.toString().equals("-")) {
                print(terminal, source, bitrate, verdict, tables);
            }
            return gate && !verdict.passes() ? Status.FAILED : source.status();
        }
    }

    /** Reads every frame, and returns the tables that come from the frames themselves. */
    private List<Table> read(FrameSource source, CostMeter meter) throws IOException {
        var draws = new DrawCosts();
        Frame frame = source.next();
        EncoderOptions wire = EncoderOptions.defaults()
                .withProtocol(source.hello().protocol())
                .withLimits(codec.limits());
        try (EncoderCost cost = noTiming ? null : new EncoderCost(codec.codec(), wire)) {
            for (; frame != null; frame = source.next()) {
                draws.add(frame, meter.take(frame));
                if (cost != null) {
                    cost.encode(frame);
                }
            }
            return cost == null
                    ? draws.tables()
                    : Stream.concat(draws.tables().stream(), Stream.of(cost.table()))
                            .toList();
        }
    }

    private void print(Terminal terminal, FrameSource source, Bitrate bitrate, Verdict verdict, List<Table> tables) {
        JsonObject rates = bitrate.toJson();
        rates.put("passesGate", verdict.passes());
        JsonObject facts = JsonObject.builder()
                .value("frames", source.frames())
                .value("form", source.hello().form().name().toLowerCase(Locale.ROOT))
                .value("protocol", source.hello().protocol())
                .value("faultCount", source.faults().count())
                .object("bitrate", rates)
                .value("verdict", verdict.words())
                .done();
        tables.forEach(table -> facts.put(table.key(), table.toJson()));
        report.print(terminal, facts, () -> {
            terminal.print(source.name() + ": " + source.describe());
            tables.forEach(table -> table.print(terminal, top));
            terminal.print("");
            bitrate.print(terminal, verdict.words());
        });
    }
}
