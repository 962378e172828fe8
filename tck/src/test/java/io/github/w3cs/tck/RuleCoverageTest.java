package io.github.w3cs.tck;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.tck.harness.Check;
import io.github.w3cs.tck.rules.AllRules;
import io.github.w3cs.wire.Rule;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RuleCoverageTest {
    /** A rule that no property tests must be here, with the reason. */
    private static final Map<Rule, String> UNTESTED = Map.of();

    @Test
    void everyRuleHasAPropertyOrAReasonAndNotBoth() {
        Set<Rule> tested = AllRules.checks().stream().map(Check::rule).collect(Collectors.toSet());
        assertThat(Stream.of(Rule.values()).filter(rule -> !tested.contains(rule)))
                .as("rules without a property: add a method rule_N_M_... to an interface in tck.rules")
                .containsExactlyInAnyOrderElementsOf(UNTESTED.keySet());
    }
}
