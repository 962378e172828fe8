package io.github.w3cs.cli.support;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Fidelity;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Limits;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every verb that makes a wire stream. */
public final class WireOptions {
    @Option(names = "--protocol", paramLabel = "N", description = "The protocol version (default: ${DEFAULT-VALUE}).")
    int protocol = Envelope.NEWEST_VERSION;

    @Option(
            names = "--fidelity",
            paramLabel = "NAME",
            description = "What is kept: exact (every bit), positions (the default) or picture (in the fewest bytes).")
    @Nullable
    Fidelity fidelity;

    @Option(names = "--exact", description = "The same as --fidelity exact.")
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
        if (exact && fidelity != null && fidelity != Fidelity.EXACT) {
            throw Failure.usage(
                    "--exact and --fidelity " + fidelity.name().toLowerCase(Locale.ROOT) + " contradict each other");
        }
        return EncoderOptions.defaults()
                .withProtocol(protocol)
                .withFidelity(exact ? Fidelity.EXACT : Objects.requireNonNullElse(fidelity, Fidelity.POSITIONS));
    }
}
