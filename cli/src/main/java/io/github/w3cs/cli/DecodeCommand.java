package io.github.w3cs.cli;

import io.github.w3cs.cli.support.Input;
import io.github.w3cs.cli.support.Status;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.cli.support.Transcoding;
import io.github.w3cs.cli.support.Verb;
import io.github.w3cs.codec.EncoderOptions;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "Expand a stream into a plain capture.",
        footer =
                "%nFrom a damaged stream it writes every frame that can be decoded, says what was lost, and exits with 1.")
final class DecodeCommand extends Verb {
    @Parameters(paramLabel = "IN", description = Input.HELP)
    Path input = Path.of("-");

    @Mixin
    Transcoding transcoding = new Transcoding();

    @Override
    public Status run(Terminal terminal) throws IOException {
        return transcoding.copy(terminal, input, EncoderOptions.plainCapture());
    }
}
