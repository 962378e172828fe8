package io.github.w3cs.cli.support;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every verb that reads a stream. */
public final class CodecOptions {
    @Option(names = "--codec", paramLabel = "NAME", description = "The implementation: fast (default) or reference.")
    @Nullable
    String codec;

    @Option(
            names = "--limit",
            paramLabel = "NAME=VALUE",
            description = "Change a limit, such as draws=500000 or texture-size=16384. May repeat.")
    Map<String, Integer> limits = new LinkedHashMap<>();

    @Option(
            names = "--recompute-identities",
            description = "Import a capture whose producer uses another blob hash. CRCs are still checked.")
    boolean recomputeIdentities;

    /** {@return the codec that was chosen} */
    public Codec codec() {
        try {
            return codec == null ? Codec.preferred() : Codec.named(codec);
        } catch (IllegalArgumentException e) {
            throw Failure.usage("--codec: " + e.getMessage());
        }
    }

    /** {@return the limits, for what is read and for what is written} */
    public Limits limits() {
        Limits result = Limits.DEFAULT;
        for (Map.Entry<String, Integer> entry : limits.entrySet()) {
            try {
                result = result.with(limitNamed(entry.getKey()), entry.getValue());
            } catch (IllegalArgumentException e) {
                throw Failure.usage("--limit: " + e.getMessage());
            }
        }
        return result;
    }

    private static Limit limitNamed(String name) {
        for (Limit limit : Limit.values()) {
            if (limit.key().equals(name.strip())) {
                return limit;
            }
        }
        throw new IllegalArgumentException("there is no limit '" + name + "'; choose from "
                + Arrays.stream(Limit.values()).map(Limit::key).collect(Collectors.joining(", ")));
    }

    /** {@return how to decode} */
    public DecoderOptions decoderOptions() {
        return DecoderOptions.defaults().withLimits(limits()).withRecomputedIdentities(recomputeIdentities);
    }

    /** {@return the frames of an input, read with these options} */
    public FrameSource open(Terminal terminal, Path input) throws IOException {
        return new FrameSource(terminal, input, codec(), decoderOptions());
    }
}
