package io.github.w3cs.tck;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.FrameReader;
import io.github.w3cs.fixtures.vectors.Json;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.spec.Specification;
import io.github.w3cs.tck.run.Kit;
import io.github.w3cs.tck.run.KnownFailures;
import io.github.w3cs.tck.run.Report;
import io.github.w3cs.tck.run.Result;
import io.github.w3cs.tck.run.RunOptions;
import io.github.w3cs.tck.run.Selection;
import io.github.w3cs.tck.run.Verdict;
import io.github.w3cs.tck.streams.Parcel;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

/** What a user learns from a run. */
class ReportingTest {
    private static final String CLEARS = "8.8-clear-keeps-its-flags-and-ignores-the-rectangle-count";
    private static final String CRC = "2.6-any-flipped-bit-of-payload-or-crc-is-refused";
    private static final Duration PATIENT = Duration.ofMinutes(2);

    @TempDir
    Path folder;

    @Test
    void failureShrinksAndGivesRuleSeedDumpAndStream() throws IOException {
        Tampered codec =
                new Tampered().frames(frame -> new Frame(frame.number(), frame.width(), frame.height(), List.of()));
        Path saved = folder.resolve(CLEARS + ".w3cs");
        Result unshrunk = Kit.run(codec, Runs.options(folder, 40, CLEARS), each -> {})
                .results()
                .getLast();
        RunOptions shrinking = Runs.changed(Runs.options(folder, 40, CLEARS), KnownFailures.NONE, true, PATIENT);
        Result result = Kit.run(codec, shrinking, each -> {}).results().getLast();

        assertThat(result.message())
                .startsWith("at envelope 1: in frame 1, the number of commands should be 2 but is 0")
                .contains(Specification.rule("8.8").text(), "Seed: 1", saved.toString())
                .contains("envelope 1: FRAME, sequence 1, frame 1, fragment 0 of 1", "SET_VIEWPORT, 24 bytes");
        assertThat(unshrunk.message()).doesNotContain("envelope 1: FRAME, sequence 1,");
        try (FrameReader reader = FrameReader.open(saved)) {
            assertThat(reader.next().commands()).hasSize(2);
        }
    }

    @Test
    void javaCodecThatHangsFailsItsCase() {
        Semaphore never = new Semaphore(0);
        Tampered codec = new Tampered().frames(frame -> {
            never.acquireUninterruptibly();
            return frame;
        });
        RunOptions options =
                Runs.changed(Runs.options(folder, 40, CLEARS), KnownFailures.NONE, true, Duration.ofMillis(300));
        Report report = Kit.run(codec, options, result -> {});
        never.release(100);

        assertThat(report.results())
                .hasSize(2)
                .allMatch(result -> result.message().contains("did not finish one try"));
    }

    @Test
    void knownFailureIsForgivenUntilItIsStale() {
        Tampered checksNoCrc = new Tampered().envelopes(e -> Parcel.withPayload(e, Parcel.payloadOf(e)));
        String list = "\ufeff# no CRC yet\r\n  " + CRC + " # the property\r\n\r\n" + CRC + ".w3cs\r\n";

        assertThat(run(checksNoCrc, list).summary()).isEqualTo("0 passed, 2 known-failure");
        assertThat(run(checksNoCrc, list).passed()).isTrue();
        assertThat(run(new Tampered(), list).summary()).isEqualTo("0 passed, 2 stale");
        assertThat(run(new Tampered(), list).passed()).isFalse();
        assertThat(Runs.failures(run(checksNoCrc, list + "2.6-gone")))
                .map(Result::name)
                .containsExactly("2.6-gone");
    }

    @Test
    void numberSelectsItsSectionOrRuleAndNoOther() {
        Selection selection = new Selection(List.of("1", "6.4", "deflate"), List.of(".w3cs"));

        assertThat(Stream.of("1.1-a", "11.1-a", "6.4-a", "6.4-a.w3cs", "16.4-a", "4.2-deflate-decodes")
                        .filter(selection::includes))
                .containsExactly("1.1-a", "6.4-a", "4.2-deflate-decodes");
        assertThat(new Selection(List.of("2", "99"), List.of("tpyo")).idleFilters(Kit.tests()))
                .containsExactly("99", "tpyo");
    }

    @Test
    void reportsKeepATesteesWordsAsText() throws Exception {
        String hostile = "<script>&\"]]>";
        Report report = new Report(
                hostile,
                1,
                Selection.ALL,
                List.of(
                        new Result("2.1-a", Verdict.PASSED, "", Duration.ZERO),
                        new Result("2.1-b", Verdict.FAILED, hostile + "\0\ud800", Duration.ofMillis(1500)),
                        new Result("3.1-c", Verdict.KNOWN_FAILURE, "known", Duration.ZERO)));
        Element suite = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(report.toJUnitXml().getBytes(UTF_8)))
                .getDocumentElement();

        assertThat(Stream.of("tests", "failures", "skipped").map(suite::getAttribute))
                .containsExactly("3", "1", "1");
        assertThat(suite.getElementsByTagName("failure").item(0).getTextContent())
                .startsWith(hostile);
        assertThat(report.toHtml())
                .doesNotContain("<script")
                .contains("&lt;script&gt;", "2.1 ENVELOPE_MAGIC: 1 passed, 1 failed");
        assertThat(Json.parse(report.toJson()).getString("testee")).isEqualTo(hostile);
    }

    @Test
    void featureAndVersionSelectTheTestsThatNeedThem() {
        Selection shadedUnits = new Selection(List.of(), List.of(), List.of("shaders"), List.of(2));
        Selection version1 = new Selection(List.of(), List.of(), List.of(), List.of(1));

        assertThat(Kit.tests().stream().filter(shadedUnits::includes))
                .isNotEmpty()
                .noneMatch(version1::includes);
        assertThat(Kit.tests().stream().filter(version1::includes))
                .contains("2.1-wrong-magic-is-refused")
                .noneMatch(name -> name.startsWith("14."));
    }

    @Test
    void aBeginnerGetsAShortScoreboardAndTheFirstRuleToMeet() {
        Report report = everyTest(name -> name.matches("(1|2\\.[12])[.-].*") ? Verdict.PASSED : Verdict.FAILED);

        assertThat(report.toText().lines()).hasSizeLessThan(120);
        assertThat(report.toText())
                .startsWith("FAILED 2.3-")
                .containsPattern("1\\. Files +[1-9]\\d* +0 +0\\n")
                .contains("Next, meet rule 2.3 ENVELOPE_KIND.")
                .doesNotContain("filtered");
        assertThat(report.toHtml()).containsSubsequence("Next, meet", "Failures", ">2.3-", "By section", "By rule");
    }

    @Test
    void aRightDecoderIsToldTheNextFeature() {
        Selection files = new Selection(List.of(), List.of(), List.of("files"), List.of());

        assertThat(everyTest(name -> files.includes(name) ? Verdict.SKIPPED : Verdict.PASSED)
                        .toText())
                .contains("Next, implement the feature files");
    }

    @Test
    void everyReportSaysThatItWasFiltered() {
        Report report = run(Codec.named("fast"), "");

        assertThat(List.of(report.toText(), report.toHtml(), report.toJson()))
                .allMatch(text -> text.contains("--only 2.6"));
    }

    private static Report everyTest(Function<String, Verdict> verdict) {
        List<Result> results = Kit.tests().stream()
                .map(name -> new Result(name, verdict.apply(name), "a line\n".repeat(40), Duration.ZERO))
                .toList();
        return new Report("beginner", 1, Selection.ALL, results);
    }

    private Report run(Codec codec, String knownFailures) {
        return Kit.run(
                codec,
                Runs.changed(Runs.options(folder, 4, CRC), KnownFailures.parse(knownFailures), false, PATIENT),
                result -> {});
    }
}
