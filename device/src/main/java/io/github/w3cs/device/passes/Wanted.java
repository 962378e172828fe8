package io.github.w3cs.device.passes;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Results that take a renderer. */
record Wanted(List<Version> versions, List<Tally> tallies) {
    static final Wanted NOTHING = of(List.of());

    static Wanted of(List<Version> versions) {
        return new Wanted(versions, List.of());
    }

    /** Returns the passes that have to run for them. */
    List<Pass> passes() {
        return Stream.concat(
                        versions.stream().map(Version::pending),
                        tallies.stream().map(Tally::pending))
                .filter(Objects::nonNull)
                .toList();
    }
}
