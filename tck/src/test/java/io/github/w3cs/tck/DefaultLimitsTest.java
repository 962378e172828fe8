package io.github.w3cs.tck;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Control;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.fixtures.vectors.GoldenVector;
import io.github.w3cs.fixtures.vectors.GoldenVectors;
import io.github.w3cs.fixtures.vectors.Scenario;
import io.github.w3cs.tck.harness.Referee;
import io.github.w3cs.tck.testee.JavaTestee;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.W3csException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The defaults are above the baselines, and streams and peers that know only the baselines keep their meaning. */
class DefaultLimitsTest {
    /** The frozen vectors that show a baseline being enforced. */
    private static final List<String> PAST_A_BASELINE = List.of(
            "11.2-frame-may-fill-four-mebibytes-and-no-more",
            "11.8-largest-texture-with-mips-is-refused-before-allocation");

    @ParameterizedTest
    @ValueSource(strings = {"fast", "reference"})
    void storedStreamsGiveTheSameOutcomesUnderTheDefaults(String codec) {
        for (GoldenVector vector : GoldenVectors.all()) {
            Scenario old = vector.scenario();
            if (old.limits().equals(Limits.BASELINE) && !PAST_A_BASELINE.contains(vector.name())) {
                Referee.play(
                        new JavaTestee(Codec.named(codec)),
                        new Scenario(
                                old.stream(),
                                old.wholeFile(),
                                Limits.DEFAULT,
                                old.bundles(),
                                old.steps(),
                                old.atEnd()));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"fast", "reference"})
    void aPeerThatStatesNoLimitIsHeldToTheBaselines(String name) throws W3csException {
        Codec codec = Codec.named(name);
        byte[] json = "{\"protocol\":2}".getBytes(StandardCharsets.UTF_8);
        byte[] silent = new Envelope(1, MessageKind.HELLO, Envelope.LAST, 0, 1, 0, 0, 1).seal(json, 0, json.length);
        var peer = (Control.Hello) codec.readControl(silent);
        assertThat(EncoderOptions.defaults().negotiatedWith(peer).limits()).isEqualTo(Limits.BASELINE);

        Control.Hello current = Control.Hello.ofReceiver("", Limits.DEFAULT);
        assertThat(codec.readControl(codec.writeControl(current, 0, 1))).isEqualTo(current);
    }
}
