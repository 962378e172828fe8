package io.github.w3cs.cli;

import com.grack.nanojson.JsonObject;
import io.github.w3cs.cli.support.Backlog;
import io.github.w3cs.cli.support.CodecOptions;
import io.github.w3cs.cli.support.Failure;
import io.github.w3cs.cli.support.FrameSource;
import io.github.w3cs.cli.support.Input;
import io.github.w3cs.cli.support.Output;
import io.github.w3cs.cli.support.ReportOptions;
import io.github.w3cs.cli.support.Status;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.cli.support.Units;
import io.github.w3cs.cli.support.Verb;
import io.github.w3cs.cli.support.WireOptions;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.stream.packing.PackCollector;
import io.github.w3cs.stream.packing.PackWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Collect the immutable content of captures, so that a viewer can hold it in advance.",
        footer = "%nUse the --protocol and --exact that the stream will be served with.")
final class PackCommand extends Verb {
    @Parameters(paramLabel = "IN", arity = "1..*", description = Input.HELP)
    List<Path> inputs = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "PACK",
            description = "Where to write the pack.")
    Path output = Path.of("-");

    @Mixin
    WireOptions wire = new WireOptions();

    @Mixin
    CodecOptions codec = new CodecOptions();

    @Mixin
    ReportOptions report = new ReportOptions();

    @Override
    public Status run(Terminal terminal) throws IOException {
        Path[] captures = inputs.toArray(Path[]::new);
        Input.checkOneStandard("captures", captures);
        EncoderOptions options = wire.encoderOptions(codec.limits());
        try (Output out = Output.open(terminal, output, captures)) {
            long faults = 0;
            PackWriter pack = new PackWriter(out.stream());
            try (pack) {
                for (Path input : inputs) {
                    faults += collect(terminal, input, pack, options);
                }
            }
            if (pack.bundles() == 0) {
                throw Failure.of("the input has no content that is large enough to be worth a pack");
            }
            out.commit();
            JsonObject facts = JsonObject.builder()
                    .value("bundles", pack.bundles())
                    .value("contentBytes", pack.contentBytes())
                    .value("faultCount", faults)
                    .done();
            report.print(
                    terminal,
                    facts,
                    () -> terminal.print(Output.name(output) + ": " + Units.count(pack.bundles(), "bundle") + " of "
                            + Units.bytes(pack.contentBytes())));
            return Status.of(faults == 0);
        }
    }

    private long collect(Terminal terminal, Path input, PackWriter pack, EncoderOptions options) throws IOException {
        try (FrameSource source = codec.open(terminal, input);
                PackCollector collector = new PackCollector(pack, codec.codec(), options);
                Backlog backlog = Backlog.inOrder()) {
            for (Frame frame; (frame = source.next()) != null; ) {
                Frame next = frame;
                backlog.add(() -> collector.add(next));
            }
            backlog.finish();
            return source.faults().count();
        }
    }
}
