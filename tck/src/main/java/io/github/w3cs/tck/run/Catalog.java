package io.github.w3cs.tck.run;

import io.github.w3cs.fixtures.vectors.GoldenVector;
import io.github.w3cs.fixtures.vectors.GoldenVectors;
import io.github.w3cs.tck.harness.Setup;
import io.github.w3cs.tck.harness.VectorRun;
import io.github.w3cs.tck.rules.AllRules;
import io.github.w3cs.tck.testee.Feature;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.platform.engine.TestExecutionResult;
import org.opentest4j.TestAbortedException;

/** Every test of the kit, by name: the golden vectors, and then the properties. */
final class Catalog {
    private record Test(List<String> needs, Function<Setup, TestExecutionResult> body) {}

    private static final Map<String, Test> TESTS = allTests();
    private static final List<String> FEATURES = allFeatures();

    private Catalog() {}

    static List<String> names() {
        return List.copyOf(TESTS.keySet());
    }

    /** Returns the features without which a test is skipped; none for a name that is no test. */
    static List<String> needs(String name) {
        Test test = TESTS.get(name);
        return test == null ? List.of() : test.needs();
    }

    /** Returns every feature that a test needs, the basic ones first. */
    static List<String> features() {
        return FEATURES;
    }

    private static List<String> allFeatures() {
        Stream<String> basic =
                Stream.of(Feature.DECODE, Feature.FILES, Feature.protocol(2), Feature.CONTROL, Feature.ENCODE);
        return Stream.concat(
                        basic,
                        TESTS.values().stream()
                                .flatMap(test -> test.needs().stream())
                                .sorted())
                .distinct()
                .toList();
    }

    /** Returns the newest protocol version that a test needs. */
    static int protocol(String name) {
        return needs(name).contains(Feature.protocol(2)) ? 2 : 1;
    }

    static TestExecutionResult run(String name, Setup setup) {
        return Objects.requireNonNull(TESTS.get(name)).body().apply(setup);
    }

    private static Map<String, Test> allTests() {
        Map<String, Test> tests = new LinkedHashMap<>();
        for (GoldenVector vector : GoldenVectors.all()) {
            tests.put(vector.file(), new Test(vector.needs(), setup -> play(setup, vector)));
        }
        AllRules.checks()
                .forEach(check ->
                        tests.put(check.name(), new Test(check.needs(), setup -> LaunchedSuite.run(setup, check))));
        return tests;
    }

    private static TestExecutionResult play(Setup setup, GoldenVector vector) {
        try {
            VectorRun.verify(setup, vector);
            return TestExecutionResult.successful();
        } catch (TestAbortedException skipped) {
            return TestExecutionResult.aborted(skipped);
        } catch (AssertionError failure) {
            return TestExecutionResult.failed(failure);
        }
    }
}
