package io.github.w3cs.cli.support;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Limits;
import picocli.CommandLine.Option;

/** The options of every verb that makes a wire stream. */
public final class WireOptions {
    @Option(names = "--protocol", paramLabel = "N", description = "The protocol version (default: ${DEFAULT-VALUE}).")
    int protocol = Envelope.NEWEST_VERSION;

    @Option(names = "--exact", description = "Keep every bit of normals and texture coordinates too.")
    boolean exact;

    /** {@return how to encode for a decoder with these limits} */
    public EncoderOptions encoderOptions(Limits limits) {
        return encoderOptions().withLimits(limits);
    }

    /** {@return how to encode} */
    public EncoderOptions encoderOptions() {
        if (protocol < 1 || protocol > Envelope.NEWEST_VERSION) {
            throw Failure.usage("--protocol must be from 1 to " + Envelope.NEWEST_VERSION + ", not " + protocol);
        }
        return EncoderOptions.defaults().withProtocol(protocol).withExact(exact);
    }
}
