package io.github.w3cs.cli;

import io.github.w3cs.cli.support.FrameRange;
import io.github.w3cs.cli.support.FrameSink;
import io.github.w3cs.cli.support.FrameSource;
import io.github.w3cs.cli.support.Input;
import io.github.w3cs.cli.support.Status;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.cli.support.Transcoding;
import io.github.w3cs.cli.support.Verb;
import io.github.w3cs.codec.Control;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Form;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Cut out a range of frames as a stream that stands alone.",
        footer = "%nThe output has the input's form, version and frame numbers, and loses no further bit.")
final class TrimCommand extends Verb {
    @Parameters(paramLabel = "IN", description = Input.HELP)
    Path input = Path.of("-");

    @Option(names = "--frames", required = true, paramLabel = "RANGE", description = FrameRange.HELP)
    FrameRange frames = FrameRange.ALL;

    @Mixin
    Transcoding transcoding = new Transcoding();

    @Override
    public Status run(Terminal terminal) throws IOException {
        try (FrameSource source = transcoding.read(terminal, input).only(frames)) {
            Frame first = Objects.requireNonNull(source.next());
            Control.Hello hello = source.hello();
            EncoderOptions options = hello.form() == Form.CAPTURE
                    ? EncoderOptions.plainCapture()
                    : EncoderOptions.defaults().withProtocol(hello.protocol()).withExact(true);
            try (FrameSink sink = transcoding.open(terminal, options, input)) {
                sink.write(first);
                return transcoding.copyRest(terminal, source, sink);
            }
        }
    }
}
