package io.github.w3cs.cli;

import com.grack.nanojson.JsonObject;
import io.github.w3cs.cli.support.CodecOptions;
import io.github.w3cs.cli.support.Failure;
import io.github.w3cs.cli.support.FrameComparison;
import io.github.w3cs.cli.support.FrameSource;
import io.github.w3cs.cli.support.Input;
import io.github.w3cs.cli.support.ReportOptions;
import io.github.w3cs.cli.support.Status;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.cli.support.Units;
import io.github.w3cs.cli.support.Verb;
import io.github.w3cs.codec.Fidelity;
import io.github.w3cs.frame.Tolerance;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Check a stream against every rule, and its frames against an original.")
final class VerifyCommand extends Verb {
    @Parameters(paramLabel = "IN", description = Input.HELP)
    Path input = Path.of("-");

    @Option(names = "--against", paramLabel = "ORIGINAL", description = "The stream whose frames IN should have.")
    @Nullable
    Path against;

    @Option(
            names = "--fidelity",
            paramLabel = "NAME",
            description = "What IN should have kept: exact, positions (the default) or picture.")
    @Nullable
    Fidelity fidelity;

    @Option(
            names = "--tolerance",
            paramLabel = "exact|v1|v2",
            description = "How far normals and texture coordinates may differ (default: what IN's version promises).")
    @Nullable
    Tolerance tolerance;

    @Option(names = "--subset", description = "Let IN lack frames of the original, as a trimmed or lossy stream does.")
    boolean subset;

    @Mixin
    CodecOptions codec = new CodecOptions();

    @Mixin
    ReportOptions report = new ReportOptions();

    @Override
    public Status run(Terminal terminal) throws IOException {
        if (against == null && (tolerance != null || fidelity != null || subset)) {
            throw Failure.usage("--fidelity, --tolerance and --subset need --against");
        } else if (tolerance != null && fidelity != null && fidelity != Fidelity.POSITIONS) {
            throw Failure.usage("--tolerance belongs to --fidelity positions");
        } else if (against != null) {
            Input.checkOneStandard("two streams", input, against);
        }
        try (FrameSource source = codec.open(terminal, input);
                FrameSource original = against == null ? null : codec.open(terminal, against)) {
            FrameComparison comparison = new FrameComparison(
                    terminal, Objects.requireNonNullElse(fidelity, Fidelity.POSITIONS), tolerance, subset);
            if (original == null) {
                while (source.next() != null) {
                    // Decoding is the check.
                }
            } else {
                comparison.run(original, source, _ -> {});
            }
            long faults = source.faults().count()
                    + (original == null ? 0 : original.faults().count());
            boolean valid = faults == 0 && comparison.differences() == 0;
            JsonObject facts = JsonObject.builder()
                    .value("valid", valid)
                    .value("frames", source.frames())
                    .value("bytes", source.bytes())
                    .value("faultCount", faults)
                    .array("faults", source.faults().toJson())
                    .done();
            if (original != null) {
                facts.putAll(comparison.toJson());
            }
            String verdict = (faults == 0 ? "valid" : Units.count(faults, "fault"))
                    + (original == null ? "" : "; " + comparison.verdict(original.name()));
            report.print(
                    terminal, facts, () -> terminal.print(source.name() + ": " + source.describe() + ": " + verdict));
            return Status.of(valid);
        }
    }
}
