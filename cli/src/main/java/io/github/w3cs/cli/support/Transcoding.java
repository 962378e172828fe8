package io.github.w3cs.cli.support;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.frame.Frame;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options and the work of every verb that writes a stream from its input. */
public final class Transcoding {
    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT",
            description = "Where to write: a file (compressed if it ends in .zst), a FIFO, or - for standard output.")
    Path output = Path.of("-");

    @Mixin
    CodecOptions codec = new CodecOptions();

    @Mixin
    ReportOptions report = new ReportOptions();

    /** {@return the output, which may not replace the input} */
    public FrameSink open(Terminal terminal, EncoderOptions options, Path input) throws IOException {
        return new FrameSink(terminal, output, codec.codec(), options.withLimits(codec.limits()), input);
    }

    /** {@return where the stream goes} */
    public Path output() {
        return output;
    }

    /** {@return how to report} */
    public ReportOptions report() {
        return report;
    }

    /** {@return the frames of the input} */
    public FrameSource read(Terminal terminal, Path input) throws IOException {
        return codec.open(terminal, input);
    }

    /** Copies every frame of the input, and reports. */
    public Status copy(Terminal terminal, Path input, EncoderOptions options) throws IOException {
        try (FrameSource source = read(terminal, input);
                FrameSink sink = open(terminal, options, input)) {
            return copyRest(terminal, source, sink);
        }
    }

    /** Writes every frame that is left, commits the output, and reports. */
    public Status copyRest(Terminal terminal, FrameSource source, FrameSink sink) throws IOException {
        for (Frame frame; (frame = source.next()) != null; ) {
            sink.write(frame);
        }
        sink.commit();
        long faultCount = source.faults().count() + sink.faults().count();
        JsonArray faults = source.faults().toJson();
        faults.addAll(sink.faults().toJson());
        JsonObject facts = JsonObject.builder()
                .value("frames", sink.frames())
                .value("inputBytes", source.bytes())
                .value("outputBytes", sink.bytes())
                .value("faultCount", faultCount)
                .array("faults", faults)
                .done();
        report.print(
                terminal,
                facts,
                () -> terminal.print(sink.describe() + ", from " + Units.bytes(source.bytes())
                        + (faultCount == 0 ? "" : "; incomplete, after " + Units.count(faultCount, "fault"))));
        return Status.of(faultCount == 0);
    }
}
