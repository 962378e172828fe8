package io.github.w3cs.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.w3cs.cli.support.Failure;
import io.github.w3cs.cli.support.Output;
import io.github.w3cs.cli.support.ReportOptions;
import io.github.w3cs.cli.support.Status;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.cli.support.Verb;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.tck.run.Kit;
import io.github.w3cs.tck.run.KnownFailures;
import io.github.w3cs.tck.run.Report;
import io.github.w3cs.tck.run.RunOptions;
import io.github.w3cs.tck.run.Selection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Test a codec, in Java or any other language, against the rules of the specification.")
final class TckCommand extends Verb {
    /** What is tested. */
    static final class Subject {
        @Option(names = "--codec", paramLabel = "NAME", description = "Test an installed codec: fast or reference.")
        @Nullable
        String codec;

        @Option(
                names = "--command",
                paramLabel = "PROGRAM",
                description = "Test a shell command that speaks the protocol of docs/testee-protocol.md.")
        @Nullable
        String command;

        @Option(names = "--list", description = "Print the names of the tests, and run none.")
        boolean list;
    }

    @ArgGroup(multiplicity = "1")
    Subject subject = new Subject();

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "FILTER",
            description = "Run just these: a section (6), a rule (6.4) or part of a name (deflate, .w3cs).")
    List<String> only = new ArrayList<>();

    @Option(names = "--skip", split = ",", paramLabel = "FILTER", description = "Leave these out.")
    List<String> skip = new ArrayList<>();

    @Option(
            names = "--feature",
            split = ",",
            paramLabel = "NAME",
            description = "Run just the tests that need one of these features, such as encode or shaders.")
    List<String> features = new ArrayList<>();

    @Option(
            names = "--protocol",
            split = ",",
            paramLabel = "VERSION",
            description = "Run just the tests of this protocol version, 1 or 2.")
    List<Integer> protocols = new ArrayList<>();

    @Option(
            names = "--known-failures",
            paramLabel = "FILE",
            description = "Tests that may fail, one name a line. One that passes or does not exist fails the run.")
    @Nullable
    Path knownFailures;

    @Option(names = "--seed", description = "Choose other streams (default: ${DEFAULT-VALUE}).")
    long seed = RunOptions.USUAL_SEED;

    @Option(names = "--tries", paramLabel = "N", description = "Streams a property (default: ${DEFAULT-VALUE}).")
    int tries = RunOptions.USUAL_TRIES;

    @Option(names = "--no-shrink", description = "Report the first failing stream, without looking for a simpler one.")
    boolean noShrink;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "The longest wait for a program's answer (default: 10), or for one try of a codec (120).")
    @Nullable
    Integer timeout;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            description =
                    "Where junit.xml, report.json, report.html and failing streams go (default: ${DEFAULT-VALUE}).")
    Path output = Path.of("tck-report");

    @Mixin
    ReportOptions report = new ReportOptions();

    @Override
    public Status run(Terminal terminal) throws IOException {
        Selection selection = selection();
        if (subject.list) {
            Kit.tests().stream().filter(selection::includes).forEach(terminal::print);
            return Status.OK;
        }
        RunOptions options = options(selection);
        Output.folder(output);
        Report results = subject.codec != null
                ? Kit.run(named(subject.codec), options, _ -> {})
                : Kit.run(List.of("sh", "-c", Objects.requireNonNull(subject.command)), options, _ -> {});
        Output.write(terminal, output.resolve("junit.xml"), results.toJUnitXml().getBytes(UTF_8));
        Output.write(terminal, output.resolve("report.json"), (results.toJson() + "\n").getBytes(UTF_8));
        Output.write(terminal, output.resolve("report.html"), results.toHtml().getBytes(UTF_8));
        if (report.isJson()) {
            terminal.print(results.toJson());
        } else {
            results.toText().lines().forEach(terminal::print);
            terminal.print(results.testee() + ": " + results.summary() + ". See " + output.resolve("report.html"));
        }
        return Status.of(results.passed());
    }

    private Selection selection() {
        Selection selection = new Selection(only, skip, features, protocols);
        if (!Kit.features().containsAll(features)) {
            throw Failure.usage("--feature takes any of " + String.join(", ", Kit.features()));
        }
        List<String> idle = selection.idleFilters(Kit.tests());
        if (!idle.isEmpty() || Kit.tests().stream().noneMatch(selection::includes)) {
            throw Failure.usage("no test matches " + (idle.isEmpty() ? "the filters" : idle) + "; --list names them");
        }
        return selection;
    }

    private RunOptions options(Selection selection) throws IOException {
        int seconds = timeout != null ? timeout : subject.codec != null ? 120 : 10;
        if (tries < 1 || seconds < 1) {
            throw Failure.usage("--tries and --timeout must be at least 1");
        }
        KnownFailures known = knownFailures == null
                ? KnownFailures.NONE
                : KnownFailures.parse(new String(Files.readAllBytes(knownFailures), UTF_8));
        Codec peer = named("reference".equals(subject.codec) ? "fast" : "reference");
        return new RunOptions(
                peer,
                selection,
                known,
                seed,
                tries,
                !noShrink,
                Duration.ofSeconds(seconds),
                output.resolve("failures"));
    }

    private static Codec named(String name) {
        try {
            return Codec.named(name);
        } catch (IllegalArgumentException e) {
            throw Failure.usage(String.valueOf(e.getMessage()));
        }
    }
}
