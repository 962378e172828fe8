package io.github.w3cs.tck.harness;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.fixtures.vectors.Scenario;
import io.github.w3cs.spec.Specification;
import io.github.w3cs.tck.testee.Element;
import io.github.w3cs.tck.testee.JavaTestee;
import io.github.w3cs.tck.testee.Testee;
import io.github.w3cs.tck.testee.TesteeLost;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds the first syntax element of a failed unit at which a testee's trace parts from the reference's. */
final class Parting {
    private static final int ELEMENTS_BEFORE = 3;

    private Parting() {}

    /** Returns the place in words, for the units that the last of a scenario's first so many envelopes completes. */
    static Optional<String> of(Testee testee, Scenario scenario, int envelopes) {
        List<byte[]> fed = scenario.envelopes().subList(0, envelopes);
        List<Element> right =
                new JavaTestee(Codec.named("reference")).trace(scenario.limits(), scenario.bundles(), fed);
        if (right.isEmpty()) {
            return Optional.empty();
        }
        try {
            List<Element> given = testee.trace(scenario.limits(), scenario.bundles(), fed);
            return given.isEmpty() ? Optional.empty() : Optional.of(describe(right, given));
        } catch (TesteeLost lost) {
            return Optional.of("The testee gave no trace: " + lost.getMessage());
        }
    }

    private static String describe(List<Element> right, List<Element> given) {
        int at = 0;
        while (at < Math.min(right.size(), given.size()) && right.get(at).agreesWith(given.get(at))) {
            at++;
        }
        if (at == right.size() && at == given.size()) {
            return "All " + at + " syntax elements are read as the reference reads them, so the fault is in their use.";
        }
        String before = right.subList(Math.max(0, at - ELEMENTS_BEFORE), at).stream()
                .map(Element::toString)
                .collect(Collectors.joining(", "));
        String part = right.subList(0, Math.min(at + 1, right.size())).reversed().stream()
                .flatMap(element -> Specification.partThatReads(element.context()).stream())
                .findFirst()
                .map(heading -> " See \"" + heading + "\".")
                .orElse("");
        return "The traces part at syntax element %d%s: the reference reads %s, and the testee %s.%s"
                .formatted(at + 1, before.isEmpty() ? "" : ", after " + before, word(right, at), word(given, at), part);
    }

    private static String word(List<Element> trace, int at) {
        return at < trace.size() ? trace.get(at).toString() : "no more";
    }
}
