package io.github.w3cs.tck.harness;

import io.github.w3cs.fixtures.vectors.Scenario;
import org.jspecify.annotations.Nullable;

/** A wrong result, with the stream that shows it. */
final class Mismatch extends AssertionError {
    private static final long serialVersionUID = 1;

    private final transient Scenario scenario;

    Mismatch(String what, Scenario scenario, @Nullable Throwable cause) {
        super(what, cause);
        this.scenario = scenario;
    }

    Scenario scenario() {
        return scenario;
    }
}
