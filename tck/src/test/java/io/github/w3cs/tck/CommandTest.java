package io.github.w3cs.tck;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.tck.run.Kit;
import io.github.w3cs.tck.run.KnownFailures;
import io.github.w3cs.tck.run.Report;
import io.github.w3cs.tck.run.Result;
import io.github.w3cs.tck.run.RunOptions;
import io.github.w3cs.tck.run.Verdict;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The kit on external programs, sound and unsound. */
class CommandTest {
    private static final String GREETS = "read line; echo '{\"name\":\"shell\",\"features\":[\"decode\"]}'; ";
    private static final String EMPTY_FILE_TEST = "1.1-empty-file-is-refused";

    @TempDir
    Path folder;

    @Test
    void soundCodecPassesOverThePipeAndSkipsOnlyJavaContracts() {
        Report report = Kit.run(TesteeServer.command(), Runs.quick(folder, "fast"), result -> {});

        assertThat(Runs.failures(report)).isEmpty();
        assertThat(report.testee()).isEqualTo("piped reference");
        assertThat(report.results())
                .filteredOn(result -> result.verdict() == Verdict.SKIPPED)
                .allMatch(result -> result.message().contains("java"));
    }

    @Test
    void exampleOnKaitaiParsersPassesTheEnvelopeRules() {
        Path example = Path.of(System.getProperty("w3cs.root"), "tck", "example");
        Runs.require(Files.isDirectory(example.resolve("node_modules")), "Node.js, and npm install in tck/example");
        List<String> command = List.of("node", example.resolve("testee.js").toString());
        Report report = Kit.run(command, Runs.options(folder, 10, "2"), result -> {});

        assertThat(Runs.failures(report)).isEmpty();
        assertThat(report.count(Verdict.PASSED)).isGreaterThan(20);
        assertThat(report.results())
                .filteredOn(result -> result.verdict() != Verdict.PASSED)
                .allMatch(result -> result.message().contains("lacks protocol-2"));
    }

    @Test
    void failedUnitNamesTheFirstElementAtWhichTheTracesPart() {
        // The reference codec, with its replies spoilt: each frame has another number, and each call another opcode.
        String spoil = "\"$@\" | sed -uE 's/\"number\":/&1/; s/\"context\":\"WORD\\[0\\]\",\"value\":/&7/'";
        List<String> command = Stream.concat(Stream.of("sh", "-c", spoil, "sh"), TesteeServer.command().stream())
                .toList();
        Report report = Kit.run(command, Runs.options(folder, 1, "15.1"), _ -> {});

        assertThat(Runs.failures(report))
                .anySatisfy(result -> assertThat(result.message())
                        .containsPattern("part at syntax element \\d+, after .*SLOT_GAP\\[1] = 0: the reference reads"
                                + " WORD\\[0] = (\\d+), and the testee WORD\\[0] = 7\\1\\. See \".*Tables\""));
    }

    @Test
    void crashFailsItsCaseAndTheRunGoesOn() {
        Report report = runUnsoundOnce("echo 'out of cheese' >&2; exit 7", Duration.ofMinutes(1));

        assertThat(report.results().getFirst().message()).contains("exited with status 7", "out of cheese", "Rule 1.1");
    }

    @Test
    void hangFailsItsCaseAndTheRunGoesOn() {
        Report report = runUnsoundOnce("sleep 600", Duration.ofSeconds(2));

        assertThat(report.results().getFirst().message()).contains("gave no answer in 2.0 s");
        assertThat(ProcessHandle.current().descendants())
                .noneMatch(child -> child.info().commandLine().orElse("").endsWith("sleep 600"));
    }

    @Test
    void nonsenseFailsItsCaseAndTheRunGoesOn() {
        Report report = runUnsoundOnce("echo '{\"events\":[{\"type\":\"frame\"}]}'", Duration.ofMinutes(1));

        assertThat(report.results().getFirst().message()).contains("reply to \"read\" is not understood", "\"frame\"");
    }

    @Test
    void programThatNeverGreetsCostsOneWait() {
        Report report = run("sleep 600", Duration.ofMillis(200));

        assertThat(report.passed()).isFalse();
        assertThat(report.results()).singleElement().extracting(Result::name).isEqualTo("greeting");
    }

    @Test
    void programThatOnlyGreetsIsGivenUpOn() {
        Report report = run(GREETS + "exit 1", Duration.ofMinutes(1), "2.4", "2.5");

        assertThat(report.count(Verdict.FAILED)).isEqualTo(report.results().size());
        assertThat(report.results())
                .filteredOn(result -> !result.message().contains("not run"))
                .hasSize(3);
    }

    @Test
    void runInWhichAllIsSkippedDoesNotPass() {
        assertThat(run(GREETS + "cat", Duration.ofMinutes(1), "12.2").passed()).isFalse();
    }

    /** A reader that misbehaves on its first file, and after a restart refuses each as empty. */
    private Report runUnsoundOnce(String misbehaviour, Duration timeout) {
        String once = "'" + folder.resolve("once") + "'";
        String refusal = "echo '{\"events\":[{\"type\":\"refused\",\"rule\":\"1.1\",\"fatal\":false}]}'";
        String script = GREETS.replace("decode", "files") + "while read line; do if mkdir " + once
                + " 2>/dev/null; then " + misbehaviour + "; else " + refusal + "; fi; done";
        Report report = run(script, timeout, EMPTY_FILE_TEST);
        assertThat(report.results()).map(Result::verdict).containsExactly(Verdict.FAILED, Verdict.PASSED);
        assertThat(report.passed()).isFalse();
        return report;
    }

    private Report run(String script, Duration timeout, String... only) {
        RunOptions options = Runs.changed(Runs.options(folder, 4, only), KnownFailures.NONE, true, timeout);
        return Kit.run(List.of("sh", "-c", script), options, result -> {});
    }
}
