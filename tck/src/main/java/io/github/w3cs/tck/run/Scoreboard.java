package io.github.w3cs.tck.run;

import static java.util.Comparator.comparingInt;

import io.github.w3cs.spec.Specification;
import io.github.w3cs.tck.testee.Feature;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/** A run at a glance: counts by section and by feature, the failures to look at first, and what to do next. */
final class Scoreboard {
    private static final int FAILURES_SHOWN = 3;
    private static final int LINES_A_FAILURE = 14;

    /** The results that belong to a section or a feature. */
    record Row(String label, Report part) {
        int failed() {
            return part.count(Verdict.FAILED) + part.count(Verdict.STALE) + part.count(Verdict.KNOWN_FAILURE);
        }
    }

    private final Report report;

    Scoreboard(Report report) {
        this.report = report;
    }

    List<Row> sections() {
        List<Row> rows = new ArrayList<>();
        Specification.sections()
                .forEach((number, title) ->
                        add(rows, number + ". " + title, result -> result.rule().startsWith(number + ".")));
        return rows;
    }

    List<Row> features() {
        List<Row> rows = new ArrayList<>();
        Catalog.features()
                .forEach(feature -> add(
                        rows, feature, result -> Catalog.needs(result.name()).contains(feature)));
        return rows;
    }

    private void add(List<Row> rows, String label, Predicate<Result> belongs) {
        Report part = report.part(belongs);
        if (!part.results().isEmpty()) {
            rows.add(new Row(label, part));
        }
    }

    /**
     * Returns the failures in the order in which to mend them. Tests that need little come first, and then those of
     * early rules, because a fault there fails the later ones too.
     */
    List<Result> failures() {
        List<String> rules = Specification.rules().stream()
                .map(Specification.RuleText::number)
                .toList();
        Comparator<Result> order = comparingInt((Result result) -> demands(result))
                .thenComparingInt(result -> rules.indexOf(result.rule()));
        return report.results().stream()
                .filter(result -> result.verdict().failsTheRun())
                .sorted(order)
                .toList();
    }

    private static int demands(Result result) {
        List<String> features = Catalog.features();
        return Catalog.needs(result.name()).stream()
                .mapToInt(features::indexOf)
                .max()
                .orElse(0);
    }

    /** Returns what to work on next, unless nothing failed and no feature is lacking. */
    Optional<String> advice() {
        List<Result> failures = failures();
        if (failures.isEmpty()) {
            return features().stream()
                    .filter(row -> !row.label().equals(Feature.JAVA))
                    .filter(row -> row.part().count(Verdict.SKIPPED)
                            == row.part().results().size())
                    .findFirst()
                    .map(row -> "implement the feature " + row.label() + " and list it in the reply to hello. "
                            + row.part().results().size() + " tests need it; --feature " + row.label() + " runs them.");
        }
        Result first = failures.getFirst();
        if (first.verdict() == Verdict.STALE) {
            return Optional.of("take " + first.name() + " off the known failures.");
        }
        return Optional.of(Specification.rules().stream()
                .filter(rule -> rule.number().equals(first.rule()))
                .findFirst()
                .map(rule -> "meet rule " + rule.number() + " " + rule.name() + ". --only " + rule.number()
                        + " runs its tests.")
                .orElse("answer the kit's first request, hello, as the testee protocol says."));
    }

    String text() {
        StringBuilder text = new StringBuilder();
        List<Result> failures = failures();
        for (Result failure : failures.stream().limit(FAILURES_SHOWN).toList()) {
            text.append(failure.verdict()).append(' ').append(failure.name()).append('\n');
            List<String> lines = failure.message().lines().toList();
            lines.stream()
                    .limit(LINES_A_FAILURE)
                    .forEach(
                            line -> text.append(("    " + line).stripTrailing()).append('\n'));
            text.append(lines.size() > LINES_A_FAILURE ? "    (the report has the rest)\n\n" : "\n");
        }
        if (failures.size() > FAILURES_SHOWN) {
            text.append("The report has ")
                    .append(failures.size() - FAILURES_SHOWN)
                    .append(" more failures.\n\n");
        }
        table(text, "Section", sections());
        table(text, "Feature", features());
        advice().ifPresent(advice -> text.append("Next, ").append(advice).append('\n'));
        report.filterNote().ifPresent(note -> text.append(note).append('\n'));
        return text.toString();
    }

    private static void table(StringBuilder text, String title, List<Row> rows) {
        if (rows.isEmpty()) {
            return;
        }
        text.append(line(title, "Passed", "Failed", "Skipped"));
        for (Row row : rows) {
            text.append(line(
                    row.label(),
                    row.part().count(Verdict.PASSED),
                    row.failed(),
                    row.part().count(Verdict.SKIPPED)));
        }
        text.append('\n');
    }

    private static String line(String label, Object passed, Object failed, Object skipped) {
        return String.format(Locale.ROOT, "%-32s %7s %7s %7s\n", label, passed, failed, skipped);
    }
}
