package io.github.w3cs.fast.v2;

import static io.github.w3cs.fast.v2.Session.OPTIONS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import io.github.w3cs.codec.FrameReader;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.W3csException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Version 2 is as much smaller as it promises to be. */
class PredictionTest {
    private static final int WARM_UP = 40;

    static Stream<Arguments> games() {
        return Stream.of(
                argumentSet("keyframes", (IntFunction<Frame>) Games::keyframed, 11),
                argumentSet("skinning", (IntFunction<Frame>) Games::skinned, 5),
                argumentSet("a scrolling menu", (IntFunction<Frame>) Games::scrolling, 3),
                // Our version 1 is down to its headers here too, and well below the version 1 of the targets.
                argumentSet("a still menu", (IntFunction<Frame>) Games::menu, 2),
                argumentSet("matrices", (IntFunction<Frame>) Games::tumbling, 2));
    }

    @ParameterizedTest
    @MethodSource("games")
    void eachKindOfGameShrinks(IntFunction<Frame> game, int times) throws W3csException {
        Session one = Session.of(OPTIONS.withProtocol(1), 80, game);
        Session two = Session.of(OPTIONS, 80, game);
        assertThat(one.meanAfter(WARM_UP) / two.meanAfter(WARM_UP)).isGreaterThan(times);
        assertThat(two.bytes(1)).isLessThan(one.bytes(1));
        assertThat(Session.of(OPTIONS.withAckDelay(0), 80, game).meanAfter(WARM_UP))
                .isLessThan(one.meanAfter(WARM_UP));
    }

    @ParameterizedTest
    @CsvSource({"rts-base, 5000", "rts-battle, 15600", "skinned-army, 22000", "skinned-march, 15625"})
    void theCorpusStaysWithinItsSizes(String scene, int most) throws IOException {
        Path capture = Path.of(System.getProperty("w3cs.shared", ""), "corpus", scene + ".w3cs.zst");
        assumeTrue(Files.exists(capture), "there is no corpus");
        List<Frame> frames = new ArrayList<>();
        try (FrameReader reader = FrameReader.open(capture)) {
            for (Frame frame = reader.next(); frame != null; frame = reader.next()) {
                frames.add(frame);
            }
        }
        assertThat(Session.of(OPTIONS, frames.size(), n -> frames.get(n - 1)).meanAfter(WARM_UP))
                .isLessThan(most);
    }

    @Test
    void aRigIsLearnedOnceAndTheSameEachTime() throws W3csException {
        Session first = Session.of(OPTIONS, 30, Games::skinned);
        Session second = Session.of(OPTIONS, 30, Games::skinned);
        assertThat(first.spent).containsKeys("predictors/rigs", "positions/poses and rig");
        assertThat(second.sent.getLast().getLast().envelopes())
                .containsExactlyElementsOf(first.sent.getLast().getLast().envelopes());
    }

    @Test
    void theProfileAccountsForTheStream() throws W3csException {
        Session session = Session.of(OPTIONS, 20, Games::keyframed);
        double total = session.meanAfter(0) * 20;
        assertThat(session.spent.values().stream().mapToDouble(bytes -> bytes).sum())
                .isCloseTo(total, within(0.02 * total));
    }
}
