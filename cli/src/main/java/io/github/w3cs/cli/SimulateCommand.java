package io.github.w3cs.cli;

import com.grack.nanojson.JsonObject;
import io.github.w3cs.cli.support.CodecOptions;
import io.github.w3cs.cli.support.Failure;
import io.github.w3cs.cli.support.FrameSink;
import io.github.w3cs.cli.support.FrameSource;
import io.github.w3cs.cli.support.Input;
import io.github.w3cs.cli.support.ReportOptions;
import io.github.w3cs.cli.support.Status;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.cli.support.Units;
import io.github.w3cs.cli.support.Verb;
import io.github.w3cs.cli.support.WireOptions;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.stream.pack.Pack;
import io.github.w3cs.stream.sim.Conditions;
import io.github.w3cs.stream.sim.Outcome;
import io.github.w3cs.stream.sim.Simulation;
import io.github.w3cs.stream.sim.Transport;
import io.github.w3cs.stream.support.Distribution;
import io.github.w3cs.stream.support.Micros;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Stream through a relay, a virtual network and a receiver, and report what is shown.",
        footer = "%nThe status is 1 if a frame that is shown differs from its original.")
final class SimulateCommand extends Verb {
    private static final int MAX_FPS = 1000;

    @Parameters(paramLabel = "IN", description = Input.HELP)
    Path input = Path.of("-");

    @Option(
            names = "--transport",
            paramLabel = "NAME",
            description = "webtransport (the default), websocket, webrtc, or ideal, which has no congestion control.")
    String transport = "webtransport";

    @Option(names = "--rtt", paramLabel = "MS", description = "The round trip (default: 100).")
    double roundTrip = 100;

    @Option(
            names = "--jitter",
            paramLabel = "MS",
            description = "How far the round trip strays either way (default: 0).")
    double jitter;

    @Option(names = "--loss", paramLabel = "PERCENT", description = "The loss of 1,200-byte packets (default: 0).")
    double loss;

    @Option(names = "--mbit", paramLabel = "N", description = "The bandwidth in Mbit/s (default: no limit).")
    double megabits = Double.POSITIVE_INFINITY;

    @Option(names = "--seed", paramLabel = "N", description = "Decides the fate of each packet (default: 1).")
    long seed = 1;

    @Option(names = "--fps", paramLabel = "N", description = "The frame rate of the source (default: 40).")
    double fps = 40;

    @Option(names = "--pack", paramLabel = "PACK", description = "A content pack that the receiver holds.")
    @Nullable
    Path packFile;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "SHOWN",
            description = "Write the shown frames as a plain capture.")
    @Nullable
    Path output;

    @Mixin
    WireOptions wire = new WireOptions();

    @Mixin
    CodecOptions codec = new CodecOptions();

    @Mixin
    ReportOptions report = new ReportOptions();

    @Override
    public Status run(Terminal terminal) throws IOException {
        Conditions link = conditions();
        EncoderOptions options = wire.encoderOptions(codec.limits());
        EncoderOptions plain = EncoderOptions.plainCapture().withLimits(codec.limits());
        try (FrameSource source = codec.open(terminal, input);
                Pack pack = packFile == null ? null : Pack.open(packFile);
                FrameSink sink = output == null
                        ? null
                        : new FrameSink(
                                terminal,
                                output,
                                codec.codec(),
                                plain,
                                input,
                                Objects.requireNonNullElse(packFile, input));
                Simulation simulation = new Simulation(codec.codec(), options, pack, link, fps)) {
            for (Frame frame; (frame = source.next()) != null; ) {
                write(simulation.play(frame), sink);
            }
            write(simulation.finish(), sink);
            if (sink != null) {
                sink.commit();
            }
            Outcome outcome = simulation.outcome();
            report.print(terminal, facts(outcome), () -> print(terminal, outcome));
            return outcome.wrong() == 0 && outcome.shown() > 0 ? source.status() : Status.FAILED;
        }
    }

    private Conditions conditions() {
        if (!(fps >= 1 && fps <= MAX_FPS)) {
            throw Failure.usage("--fps must be from 1 to " + MAX_FPS);
        }
        Transport chosen = Stream.of(Transport.values())
                .filter(known -> known.name().equalsIgnoreCase(transport))
                .findAny()
                .orElseThrow(() ->
                        Failure.usage("--transport is webtransport, websocket, webrtc or ideal, not " + transport));
        try {
            return new Conditions(roundTrip, jitter, loss / 100, megabits, seed, chosen);
        } catch (IllegalArgumentException e) {
            throw Failure.usage(String.valueOf(e.getMessage()));
        }
    }

    private static void write(List<Frame> shown, @Nullable FrameSink sink) throws IOException {
        for (int i = 0; sink != null && i < shown.size(); i++) {
            sink.write(shown.get(i));
        }
    }

    private static JsonObject facts(Outcome outcome) {
        JsonObject drops = new JsonObject();
        outcome.drops().forEach((reason, count) -> drops.put(reason.key(), count));
        return JsonObject.builder()
                .value("frames", outcome.offered())
                .value("shown", outcome.shown())
                .value("shownPercent", 100 * outcome.shownShare())
                .value("wrong", outcome.wrong())
                .object("drops", drops)
                .object("delayOverPathMs", percentiles(outcome.delays()))
                .object("gapMs", percentiles(outcome.gaps()))
                .value("mbit", outcome.megabits(outcome.sentBytes()))
                .value("retransmittedMbit", outcome.megabits(outcome.repeatedBytes()))
                .value("startBytes", outcome.startBytes())
                .value("startMs", millis(outcome.startTime()))
                .done();
    }

    private static JsonObject percentiles(Distribution micros) {
        JsonObject ranks = new JsonObject();
        for (int rank : new int[] {50, 95, 99, 100}) {
            ranks.put(rank == 100 ? "max" : "p" + rank, millis(micros.percentile(rank)));
        }
        return ranks;
    }

    private static void print(Terminal terminal, Outcome outcome) {
        terminal.printf(
                "Shown    %,d of %s (%.1f%%), %,d wrong",
                outcome.shown(), Units.count(outcome.offered(), "frame"), 100 * outcome.shownShare(), outcome.wrong());
        StringJoiner drops = new StringJoiner(", ").setEmptyValue("none");
        outcome.drops().forEach((reason, count) -> drops.add(count + " " + reason.key()));
        terminal.print("Dropped  " + drops);
        terminal.print("Delay    " + words(outcome.delays()) + " over the path's own");
        terminal.print("Gaps     " + words(outcome.gaps()) + " between shown frames");
        terminal.printf(
                "Bitrate  %.2f Mbit/s, and %.2f retransmitted",
                outcome.megabits(outcome.sentBytes()), outcome.megabits(outcome.repeatedBytes()));
        terminal.printf("Start    %s in %.0f ms", Units.bytes(outcome.startBytes()), millis(outcome.startTime()));
    }

    private static String words(Distribution micros) {
        StringJoiner ranks = new StringJoiner(", ", "", " ms");
        percentiles(micros)
                .forEach((rank, millis) -> ranks.add(String.format(Locale.ROOT, "%s %.0f", rank, (Double) millis)));
        return ranks.toString();
    }

    private static double millis(long micros) {
        return (double) micros / Micros.MILLISECOND;
    }
}
