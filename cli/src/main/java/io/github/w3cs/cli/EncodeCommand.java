package io.github.w3cs.cli;

import io.github.w3cs.cli.support.Failure;
import io.github.w3cs.cli.support.Input;
import io.github.w3cs.cli.support.Status;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.cli.support.Transcoding;
import io.github.w3cs.cli.support.Verb;
import io.github.w3cs.cli.support.WireOptions;
import io.github.w3cs.codec.EncoderOptions;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Compress a capture into the wire stream that a relay would send.")
final class EncodeCommand extends Verb {
    @Parameters(paramLabel = "IN", description = Input.HELP)
    Path input = Path.of("-");

    @Mixin
    WireOptions wire = new WireOptions();

    @Option(
            names = "--ack-delay",
            paramLabel = "FRAMES",
            description = "Act as if each frame were acknowledged so many frames later; 0 for never"
                    + " (default: ${DEFAULT-VALUE}, a 100 ms round trip at 40 FPS).")
    int ackDelay = EncoderOptions.defaults().ackDelay();

    @Mixin
    Transcoding transcoding = new Transcoding();

    @Override
    public Status run(Terminal terminal) throws IOException {
        if (ackDelay < 0) {
            throw Failure.usage("--ack-delay cannot be negative");
        }
        return transcoding.copy(terminal, input, wire.encoderOptions().withAckDelay(ackDelay));
    }
}
