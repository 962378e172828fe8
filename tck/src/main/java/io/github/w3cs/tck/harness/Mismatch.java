package io.github.w3cs.tck.harness;

import io.github.w3cs.fixtures.vectors.Scenario;
import org.jspecify.annotations.Nullable;

/** A wrong result, with the stream that shows it. */
final class Mismatch extends AssertionError {
    private static final long serialVersionUID = 1;

    private final transient Scenario scenario;
    private final int envelopesFed;

    Mismatch(String what, Scenario scenario, @Nullable Throwable cause) {
        this(what, scenario, 0, cause);
    }

    Mismatch(String what, Scenario scenario, int envelopesFed, @Nullable Throwable cause) {
        super(what, cause);
        this.envelopesFed = envelopesFed;
        this.scenario = scenario;
    }

    /** Returns how many envelopes a decoder had been given when it went wrong, or 0 if that is not known. */
    int envelopesFed() {
        return envelopesFed;
    }

    Scenario scenario() {
        return scenario;
    }
}
