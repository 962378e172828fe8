package io.github.w3cs.cli;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import io.github.w3cs.cli.support.Failure;
import io.github.w3cs.cli.support.FrameSink;
import io.github.w3cs.cli.support.Input;
import io.github.w3cs.cli.support.Progress;
import io.github.w3cs.cli.support.Status;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.cli.support.Transcoding;
import io.github.w3cs.cli.support.Units;
import io.github.w3cs.cli.support.Verb;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.device.trace.TraceException;
import io.github.w3cs.device.trace.TraceReader;
import io.github.w3cs.frame.Frame;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Turn an apitrace recording of Direct3D 8 or 9 into a plain capture.")
final class ImportCommand extends Verb {
    @Parameters(paramLabel = "GAME.trace", description = "The trace, or - for standard input.")
    Path input = Path.of("-");

    @Option(names = "--keep-going", description = "Leave out the calls that cannot be replayed, and list them.")
    boolean keepGoing;

    @Mixin
    Transcoding transcoding = new Transcoding();

    @Override
    public Status run(Terminal terminal) throws IOException {
        try (TraceReader trace = new TraceReader(Input.open(terminal, input), keepGoing);
                FrameSink sink = transcoding.open(terminal, EncoderOptions.plainCapture(), input)) {
            copy(terminal, trace, sink);
            sink.commit();
            if (trace.isTruncated()) {
                terminal.warn(Input.name(input) + ": truncated after " + Units.count(trace.calls(), "call")
                        + "; its whole frames are kept");
            }
            transcoding.report().print(terminal, facts(trace, sink), () -> describe(terminal, trace, sink));
            return Status.of(!trace.isTruncated() && sink.faults().count() == 0);
        }
    }

    private void copy(Terminal terminal, TraceReader trace, FrameSink sink) throws IOException {
        try (Progress progress = new Progress(terminal)) {
            Frame frame = trace.next();
            if (frame == null) {
                throw Failure.of(Input.name(input) + ": the trace " + (trace.isTruncated() ? "is truncated and " : "")
                        + "has no whole frame in its " + Units.count(trace.calls(), "call")
                        + trace.skipped().stream()
                                .limit(1)
                                .map(first -> "; " + line(first))
                                .findAny()
                                .orElse(""));
            }
            for (; frame != null; frame = trace.next()) {
                sink.write(frame);
                progress.update(() -> "Imported " + Units.count(sink.frames(), "frame"));
            }
        } catch (TraceException e) {
            throw Failure.of(Input.name(input) + ": " + e.getMessage()
                    + (e.isSkippable() ? " (--keep-going leaves such calls out)" : ""));
        }
    }

    private static JsonObject facts(TraceReader trace, FrameSink sink) {
        JsonArray skipped = new JsonArray();
        for (TraceReader.Skipped calls : trace.skipped()) {
            skipped.add(JsonObject.builder()
                    .value("name", calls.name())
                    .value("count", calls.count())
                    .value("firstCall", calls.firstCall())
                    .value("reason", calls.reason())
                    .done());
        }
        return JsonObject.builder()
                .value("frames", sink.frames())
                .value("calls", trace.calls())
                .value("outputBytes", sink.bytes())
                .value("truncated", trace.isTruncated())
                .array("skipped", skipped)
                .array("faults", sink.faults().toJson())
                .done();
    }

    private static void describe(Terminal terminal, TraceReader trace, FrameSink sink) {
        terminal.print(sink.describe() + ", from " + Units.count(trace.calls(), "call"));
        trace.skipped().forEach(calls -> terminal.print(line(calls)));
    }

    private static String line(TraceReader.Skipped calls) {
        return "left out " + Units.count(calls.count(), "call") + " of " + calls.name() + ", from call "
                + calls.firstCall() + ": " + calls.reason();
    }
}
