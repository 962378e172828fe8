package io.github.w3cs.tck;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.fixtures.vectors.GoldenVector;
import io.github.w3cs.fixtures.vectors.GoldenVectors;
import io.github.w3cs.fixtures.vectors.Scenario;
import io.github.w3cs.tck.harness.Check;
import io.github.w3cs.tck.harness.Referee;
import io.github.w3cs.tck.harness.Setup;
import io.github.w3cs.tck.rules.AllRules;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.testee.Feature;
import io.github.w3cs.tck.testee.JavaTestee;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Freezes one stream of each decoder property that has no golden vector yet. Vectors that exist are never touched.
 * The command is in docs/golden-vectors.md.
 */
@EnabledIfSystemProperty(named = "w3cs.vectors", matches = "add")
class VectorMakerTest {
    private static final int MOST_ENTRY_CHARS = 20_000;
    private static final int MOST_STREAM_BYTES = 9000;
    private static final int MOST_A_PROPERTY = 16;

    @Test
    void addMissingVectors() throws Exception {
        Path folder =
                Path.of(System.getProperty("w3cs.root"), "fixtures/src/main/resources/io/github/w3cs/fixtures/vectors");
        List<GoldenVector> vectors = new ArrayList<>(GoldenVectors.all());
        Set<String> names = vectors.stream().map(GoldenVector::name).collect(Collectors.toSet());
        List<GoldenVector> candidates = new ArrayList<>(LongVectors.all());
        for (Check check : AllRules.checks()) {
            candidates.addAll(vectorsOf(check));
        }
        for (GoldenVector vector : candidates) {
            if (names.add(vector.name())) {
                Referee.play(new JavaTestee(Codec.named("reference")), vector.scenario());
                Files.write(
                        folder.resolve(vector.file()),
                        vector.scenario().stream().backingArray());
                vectors.add(vector);
            }
        }
        Files.writeString(folder.resolve(GoldenVectors.MANIFEST), GoldenVectors.manifestOf(vectors));
    }

    /** An invalid stream is as plain as it can be, so that its fault stands out. A valid one is as odd as chance makes it. */
    private static List<GoldenVector> vectorsOf(Check check) throws ReflectiveOperationException {
        if (check.needs().contains(Feature.JAVA) || check.needs().contains(Feature.ENCODE)) {
            return List.of();
        }
        List<GoldenVector> plain = record(check, Dice.of(0, Integer.MAX_VALUE));
        boolean invalid = GoldenVectors.manifestOf(plain).contains("\"refused\"");
        List<GoldenVector> odd = invalid || plain.isEmpty()
                ? List.of()
                : record(check, Dice.of(check.name().hashCode(), 1));
        return odd.isEmpty() ? plain : odd;
    }

    /** Gives nothing unless the streams are few and small. */
    private static List<GoldenVector> record(Check check, Dice dice) throws ReflectiveOperationException {
        List<Scenario> scenarios = new ArrayList<>();
        JavaTestee codec = new JavaTestee(Codec.named("fast"));
        check.method().setAccessible(true);
        check.method()
                .invoke(
                        new AllRules() {
                            @Override
                            public Setup setup() {
                                return new Setup(codec, codec, 0, 1, false, Duration.ZERO, Path.of(""));
                            }

                            @Override
                            public void verify(Scenario scenario) {
                                scenarios.add(scenario);
                            }
                        },
                        dice);
        List<GoldenVector> vectors = IntStream.range(0, scenarios.size())
                .mapToObj(i -> new GoldenVector(
                        check.name() + (scenarios.size() > 1 ? "-" + (i + 1) : ""),
                        check.rule(),
                        check.needs(),
                        scenarios.get(i)))
                .toList();
        boolean small = vectors.stream()
                .allMatch(vector -> vector.scenario().stream().size() <= MOST_STREAM_BYTES
                        && GoldenVectors.manifestOf(List.of(vector)).length() <= MOST_ENTRY_CHARS);
        return small && vectors.size() <= MOST_A_PROPERTY ? vectors : List.of();
    }
}
