package io.github.w3cs.tck.run;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonWriter;
import io.github.w3cs.fixtures.vectors.Json;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The results of a run.
 *
 * @param testee its name
 * @param seed the seed that repeats the run
 * @param selection the tests that were chosen
 * @param results one for each test, in the order in which they ran
 */
public record Report(String testee, long seed, Selection selection, List<Result> results) {
    /** Copies the list. */
    public Report {
        results = List.copyOf(results);
    }

    /** {@return whether nothing failed the run, and at least one test was not skipped} */
    public boolean passed() {
        return results.stream().noneMatch(result -> result.verdict().failsTheRun())
                && count(Verdict.SKIPPED) < results.size();
    }

    /** {@return how many tests ended this way} */
    public int count(Verdict verdict) {
        return (int)
                results.stream().filter(result -> result.verdict() == verdict).count();
    }

    /** {@return the counts in words, such as {@code 40 passed, 1 failed}} */
    public String summary() {
        return Stream.of(Verdict.values())
                .filter(verdict -> verdict == Verdict.PASSED || count(verdict) > 0)
                .map(verdict -> count(verdict) + " " + verdict.key())
                .collect(Collectors.joining(", "));
    }

    /** {@return the first few failures, the counts by section and by feature, and what to work on next} */
    public String toText() {
        return new Scoreboard(this).text();
    }

    Report part(Predicate<Result> belongs) {
        return new Report(
                testee, seed, selection, results.stream().filter(belongs).toList());
    }

    /** Returns the warning that a run with filters does not show conformance. */
    Optional<String> filterNote() {
        return selection.equals(Selection.ALL)
                ? Optional.empty()
                : Optional.of(
                        "This run was filtered by " + selection + ", so it does not show that the codec conforms.");
    }

    /** {@return the report as one JSON object} */
    public String toJson() {
        JsonObject counts = new JsonObject();
        Stream.of(Verdict.values()).forEach(verdict -> counts.put(verdict.key(), count(verdict)));
        Object tests = Json.array(
                results,
                result -> Json.object(
                        "name", result.name(),
                        "rule", result.rule(),
                        "verdict", result.verdict().key(),
                        "milliseconds", result.time().toMillis(),
                        "message", result.message()));
        JsonObject object =
                Json.object("testee", testee, "seed", seed, "passed", passed(), "counts", counts, "tests", tests);
        object.put("filters", selection.toString());
        return JsonWriter.string(object);
    }

    /** {@return the report in the XML of JUnit, in which a known failure counts as skipped} */
    public String toJUnitXml() {
        return Markup.junit(this);
    }

    /** {@return the report as one web page with no script and no outside resource} */
    public String toHtml() {
        return Markup.page(this);
    }
}
