package io.github.w3cs.tck.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.tck.harness.Link;
import io.github.w3cs.tck.harness.Needs;
import io.github.w3cs.tck.harness.Suite;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.streams.Motion;
import io.github.w3cs.tck.streams.Movie;
import io.github.w3cs.tck.testee.Feature;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Rule 17.1. The properties of section 12 run in version 2 as well; these are what it adds. */
@Needs({Feature.ENCODE, Feature.PROTOCOL_2})
interface HistoryEncoderRules extends Suite {
    @Property(tries = 6)
    default void rule_17_1_sessionSurvivesALongOutage(@ForAll Dice dice) {
        try (Link link = link(dice, Limits.BASELINE)) {
            int start = dice.between(1, 10);
            List<Frame> frames = Movie.of(dice, Motion.SKINNED, Motion.KEYFRAMES, Motion.PARTICLES)
                    .frames(start + 50);
            for (int i = 0; i < frames.size(); i++) {
                link.send(frames.get(i), i >= start && i < start + 40);
            }
        }
    }

    @Property(tries = 6)
    default void rule_17_1_atMostOneFrameInFourIsAnAnchor(@ForAll Dice dice) {
        try (Link link = link(dice, Limits.BASELINE)) {
            new Movie(dice).frames(24).forEach(frame -> link.send(frame));
            assertThat(link.roles()).filteredOn(FrameRole.ANCHOR::equals).hasSizeLessThanOrEqualTo(24 / 4);
        }
    }

    @Property(tries = 10)
    default void rule_13_5_encoderEvictsToFitASmallHistory(@ForAll Dice dice) {
        try (Link link = link(dice, Limits.BASELINE.with(Limit.HISTORY_BYTES, dice.among(1 << 20, 500_000, 2 << 20)))) {
            for (Frame frame : new Movie(dice).frames(40)) {
                link.send(frame, dice.oneIn(5));
            }
        }
    }

    private Link link(Dice dice, Limits limits) {
        return Link.from(
                setup(), EncoderOptions.defaults().withProtocol(2).withLimits(limits), dice.among(5, 0, 1, 12));
    }
}
