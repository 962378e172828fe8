package io.github.w3cs.tck.harness;

import io.github.w3cs.fixtures.vectors.Outcome;
import io.github.w3cs.fixtures.vectors.Scenario;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Tolerance;
import io.github.w3cs.tck.testee.Testee;
import io.github.w3cs.tck.testee.TesteeLost;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Plays a scenario to a testee's decoder, and throws {@link Mismatch} at the first wrong answer. */
public final class Referee {
    private final Testee testee;
    private final Scenario scenario;
    private String moment = "at the start";
    private int fed;

    private Referee(Testee testee, Scenario scenario) {
        this.testee = testee;
        this.scenario = scenario;
    }

    public static void play(Testee testee, Scenario scenario) {
        Referee referee = new Referee(testee, scenario);
        try {
            referee.play();
        } catch (TesteeLost lost) {
            throw new Mismatch(referee.moment + ": " + lost.getMessage(), scenario, lost);
        } catch (RuntimeException | VirtualMachineError crash) {
            throw new Mismatch(referee.moment + ": the decoder threw " + crash, scenario, crash);
        }
    }

    private void play() {
        if (scenario.wholeFile()) {
            moment = "reading the file";
            compare(scenario.atEnd(), testee.read(scenario.stream(), scenario.limits()));
            return;
        }
        Iterator<byte[]> envelopes = scenario.envelopes().iterator();
        List<Outcome> expected = new ArrayList<>();
        List<Outcome> given = new ArrayList<>();
        try (Testee.Decoding decoder = testee.newDecoder(scenario.limits(), scenario.bundles())) {
            for (Scenario.Step step : scenario.steps()) {
                List<Outcome> actual = new ArrayList<>();
                for (int i = 0; i < step.envelopes(); i++) {
                    moment = "at envelope " + fed++;
                    actual.addAll(decoder.accept(envelopes.next()));
                }
                if (step.outcomes().stream().anyMatch(Outcome.Digested.class::isInstance)) {
                    actual.replaceAll(outcome ->
                            outcome instanceof Outcome.Shown(Frame frame) ? Outcome.Digested.of(frame) : outcome);
                }
                compare(step.outcomes(), actual);
                expected.addAll(withoutReports(step.outcomes()));
                given.addAll(withoutReports(actual));
            }
            moment = "at the end of the stream";
            compare(scenario.atEnd(), decoder.finish());
        }
        moment = "on a second look, after the decoder has gone on and been closed";
        compare(expected, given);
    }

    /** Reports of control messages have no order, and count only where the scenario is about them. */
    private void compare(List<Outcome> expected, List<Outcome> actual) {
        List<Outcome> reports = reports(expected);
        if (!withoutReports(expected).equals(withoutReports(actual))) {
            throw mismatch(withoutReports(expected), withoutReports(actual));
        } else if (!reports.isEmpty()
                && !(actual.containsAll(reports) && reports(actual).size() == reports.size())) {
            throw mismatch(reports, reports(actual));
        }
    }

    private Mismatch mismatch(List<Outcome> expected, List<Outcome> actual) {
        for (int i = 0; i < Math.min(expected.size(), actual.size()); i++) {
            if (expected.get(i) instanceof Outcome.Shown right && actual.get(i) instanceof Outcome.Shown shown) {
                String difference =
                        Tolerance.EXACT.difference(right.frame(), shown.frame()).orElse("");
                if (!difference.isEmpty()) {
                    return new Mismatch(moment + ": in " + right + ", " + difference, scenario, fed, null);
                }
            }
        }
        boolean refused = actual.stream().anyMatch(Outcome.Refused.class::isInstance);
        String remark = refused && !testee.lastRemark().isEmpty() ? ", saying: " + testee.lastRemark() : "";
        return new Mismatch(
                moment + ": expected " + words(expected) + " but got " + words(actual) + remark, scenario, fed, null);
    }

    private static String words(List<Outcome> outcomes) {
        return outcomes.isEmpty() ? "nothing" : outcomes.toString();
    }

    private static List<Outcome> reports(List<Outcome> outcomes) {
        return outcomes.stream().filter(Outcome.Received.class::isInstance).toList();
    }

    public static List<Outcome> withoutReports(List<Outcome> outcomes) {
        return outcomes.stream()
                .filter(outcome -> !(outcome instanceof Outcome.Received))
                .toList();
    }
}
