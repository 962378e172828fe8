package io.github.w3cs.tck.harness;

import io.github.w3cs.fixtures.vectors.GoldenVector;
import io.github.w3cs.fixtures.vectors.GoldenVectors;
import io.github.w3cs.fixtures.vectors.Scenario;
import io.github.w3cs.spec.Specification;
import io.github.w3cs.wire.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The text of a failure: what went wrong, the rule, the seed, where the stream is saved, and a dump of it. */
final class Explanation {
    private Explanation() {}

    static AssertionError of(Setup setup, String name, Rule rule, Throwable failure) {
        StringBuilder text = new StringBuilder();
        text.append(
                failure instanceof AssertionError
                        ? String.valueOf(failure.getMessage()).strip()
                        : failure);
        if (failure instanceof Mismatch mismatch) {
            Parting.of(setup.testee(), mismatch.scenario(), mismatch.envelopesFed())
                    .ifPresent(parting -> text.append('\n').append(parting));
        }
        text.append("\n\nRule ").append(rule.number()).append(' ').append(rule).append(": ");
        text.append(Specification.rule(rule.number()).text().strip());
        text.append("\n\nSeed: ").append(setup.seed());
        if (failure instanceof Mismatch mismatch) {
            text.append("\nStream: ").append(save(setup.failures(), name, rule, mismatch.scenario()));
            text.append('\n').append(Dump.of(mismatch.scenario(), setup.peer().codec()));
        }
        return new AssertionError(text.toString().stripTrailing(), failure);
    }

    /** In the form of a golden vector, so that it can become one. */
    private static String save(Path folder, String name, Rule rule, Scenario scenario) {
        GoldenVector vector = new GoldenVector(name.replace(".w3cs", "-vector"), rule, List.of(), scenario);
        try {
            Files.createDirectories(folder);
            Files.writeString(folder.resolve(vector.name() + ".json"), GoldenVectors.manifestOf(List.of(vector)));
            return Files.write(folder.resolve(vector.file()), scenario.stream().backingArray())
                    + " (what it should give is in the .json beside it)";
        } catch (IOException e) {
            return "not saved, since " + e;
        }
    }
}
