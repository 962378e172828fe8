package io.github.w3cs.tck.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.fixtures.demo.DemoScene;
import io.github.w3cs.fixtures.vectors.Outcome;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.tck.harness.Link;
import io.github.w3cs.tck.harness.Needs;
import io.github.w3cs.tck.harness.Suite;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.streams.Meshes;
import io.github.w3cs.tck.streams.Motion;
import io.github.w3cs.tck.streams.Movie;
import io.github.w3cs.tck.streams.Script;
import io.github.w3cs.tck.streams.Sketch;
import io.github.w3cs.tck.streams.Specimens;
import io.github.w3cs.tck.streams.Texels;
import io.github.w3cs.tck.testee.Feature;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.RecordPlace;
import io.github.w3cs.wire.Rule;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * Section 12, in each protocol version that the testee has. What it writes is read by its own decoder and by the peer's,
 * and it reads what the peer writes.
 */
@Needs(Feature.ENCODE)
interface EncoderRules extends Suite {
    @Property(tries = 12)
    default void rule_12_1_framesComeBackWithinTolerance(@ForAll Dice dice) {
        eachProtocol(options ->
                play(options.withSession(dice.word()), new Movie(dice).frames(dice.between(1, 16)), dice.below(4)));
    }

    @Property(tries = 12)
    default void rule_12_1_exactKeepsEveryBit(@ForAll Dice dice) {
        eachProtocol(
                options -> play(options.withExact(true), new Movie(dice).frames(dice.between(1, 16)), dice.below(4)));
    }

    @Property(tries = 2)
    default void rule_12_1_errorsDoNotAddUp(@ForAll Dice dice) {
        eachProtocol(options -> play(
                options,
                Movie.of(dice, Motion.DRIFT, Motion.SKINNED, Motion.KEYFRAMES).frames(120),
                dice.below(4)));
    }

    @Property(tries = 1)
    default void rule_12_1_demoSceneComesBack(@ForAll Dice dice) {
        List<Frame> frames = new DemoScene(dice.below(100), 14, 3, 320, 180).toList();
        eachProtocol(options -> play(options, frames, 2));
    }

    @Property(tries = 10)
    default void rule_12_1_plainCaptureIsExactAndPlain(@ForAll Dice dice) {
        Set<Opcode> used = play(EncoderOptions.plainCapture(), new Movie(dice).frames(dice.between(1, 8)), 0)
                .opcodesUsed();
        assertThat(used)
                .doesNotContain(
                        Opcode.DEFINE_BLOB_XOR,
                        Opcode.DEFINE_BLOB_XOR_MASK,
                        Opcode.DEFINE_BLOB_FLOAT16_DELTA,
                        Opcode.SET_WORLD_TRANSFORM_COMPACT);
    }

    @Needs(Feature.DECODE)
    @Property(tries = 10)
    default void rule_12_1_decoderReadsWhatThePeerWrites(@ForAll Dice dice) {
        eachProtocol(options -> {
            if (Link.speaks(setup().peer(), options)) {
                try (Link link =
                        new Link(setup().peer(), List.of(testee()), options.withExact(dice.flip()), dice.below(4))) {
                    new Movie(dice).frames(dice.between(1, 16)).forEach(link::send);
                }
            }
        });
    }

    @Property(tries = 25)
    default void rule_12_2_everyFrameWhoseAnchorArrivesDecodes(@ForAll Dice dice) {
        eachProtocol(options -> {
            int oneIn = dice.among(3, 2, 8);
            try (Link link = link(options.withExact(dice.oneIn(4)), dice.among(1, 0, 2, 5))) {
                for (Frame frame : new Movie(dice).frames(dice.between(4, 30))) {
                    if (dice.oneIn(16)) {
                        link.encoder().requestRecovery();
                    }
                    link.send(frame, dice.oneIn(oneIn));
                }
            }
        });
    }

    @Property(tries = 10)
    default void rule_12_2_acknowledgementsMayRepeatAndComeInAnyOrder(@ForAll Dice dice) {
        eachProtocol(options -> {
            try (Link link = link(options, 0)) {
                for (Frame frame : new Movie(dice).frames(dice.between(4, 30))) {
                    link.send(frame, dice.oneIn(4));
                    for (int left = dice.below(3); left > 0; left--) {
                        link.encoder().acknowledge(dice.pick(link.decoded()));
                    }
                }
            }
        });
    }

    @Property(tries = 10)
    default void rule_12_2_requestedRecoveryNeedsNoOtherFrame(@ForAll Dice dice) {
        eachProtocol(options -> {
            List<Frame> frames = new Movie(dice).frames(dice.between(5, 16));
            try (Link link = link(options, dice.between(1, 3))) {
                frames.subList(0, frames.size() - 4).forEach(link::send);
                link.encoder().requestRecovery();
                link.replaceReceiversWithLateJoiners();
                frames.subList(frames.size() - 4, frames.size()).forEach(link::send);
            }
        });
    }

    @Property(tries = 8)
    default void rule_12_3_envelopesFitThePeersMessageLimit(@ForAll Dice dice) {
        eachProtocol(options -> {
            int most = dice.among(16384, 1200, 100);
            EncoderOptions small = dice.flip()
                    ? options.withMaxEnvelopeBytes(most)
                    : options.withLimits(Limits.BASELINE.with(Limit.FRAGMENT_BYTES, most));
            play(small, List.of(bulky(dice, 1, 40_000, 100), bulky(dice, 2, 20_000, 1)), 0);
        });
    }

    @Property(tries = 6)
    default void rule_12_3_sessionOutlivesTheBlobBudget(@ForAll Dice dice) {
        eachProtocol(options -> {
            List<Frame> frames = new ArrayList<>();
            for (int scene = 0; scene < 10; scene++) {
                Frame still = bulky(dice, 0, 20_000, 50);
                for (int left = dice.between(1, 7); left > 0; left--) {
                    frames.add(still.withNumber(frames.size() + 1));
                }
            }
            play(
                    options.withLimits(Limits.BASELINE.with(Limit.BLOB_BYTES, dice.among(64_000, 40_000))),
                    frames,
                    dice.below(3));
        });
    }

    @Property(tries = 10)
    default void rule_12_3_sessionOutlivesTheStorageBudget(@ForAll Dice dice) {
        eachProtocol(options -> {
            Limits limits = dice.flip()
                    ? Limits.BASELINE.with(Limit.RESOURCES, 6)
                    : Limits.BASELINE.with(Limit.STORAGE_BYTES, 4000);
            play(
                    options.withLimits(limits),
                    IntStream.rangeClosed(1, 20)
                            .mapToObj(n -> bulky(dice, n, 36, dice.between(8, 20)))
                            .toList(),
                    1);
        });
    }

    @Property(tries = 10)
    default void rule_12_3_resourcesAreSplitToFitTheirMessages(@ForAll Dice dice) {
        eachProtocol(options -> {
            Limits limits = Limits.BASELINE.with(Limit.RESOURCE_BYTES, dice.among(5000, 2000));
            play(
                    options.withLimits(limits),
                    IntStream.rangeClosed(1, 3)
                            .mapToObj(n -> bulky(dice, n, 360, dice.between(30, 60)))
                            .toList(),
                    1);
        });
    }

    @Property(tries = 20)
    default void rule_12_3_frameThatCannotFitIsRefusedAndTheSessionGoesOn(@ForAll Dice dice) {
        eachProtocol(options -> {
            Limit limit = dice.pick(List.of(Limit.DRAWS, Limit.TEXTURE_SIZE, Limit.STORAGE_BYTES, Limit.BLOB_BYTES));
            int most = limit == Limit.DRAWS ? 1 : limit == Limit.TEXTURE_SIZE ? 30 : 5000;
            Frame small = bulky(dice, 1, 360, 4);
            Frame large = bulky(dice, 2, 9000, 40);
            List<Command> both =
                    List.of(small.commands().getFirst(), large.commands().getFirst());
            try (Link link = link(options.withLimits(Limits.BASELINE.with(limit, most)), 1)) {
                if (dice.flip()) {
                    link.send(small);
                }
                Rule rule = limit == Limit.BLOB_BYTES && options.protocol() > 1 ? Rule.LIMIT_UNIT : limit.rule();
                link.refuses(new Frame(2, large.width(), large.height(), both), rule);
                link.send(small.withNumber(3));
                link.send(bulky(dice, 4, 360, 4));
            }
        });
    }

    @Property(tries = 4)
    default void rule_3_6_encoderRefusesANumberThatDoesNotRise(@ForAll Dice dice) {
        eachProtocol(options -> {
            Frame frame = bulky(dice, dice.word(), 36, 1);
            try (Link link = link(options, 1)) {
                link.send(frame);
                link.refuses(frame.withNumber(frame.number() - dice.below(2)), Rule.FRAME_NUMBER);
                link.send(frame.withNumber(frame.number() + 1));
            }
        });
    }

    @Property(tries = 10)
    default void rule_10_2_encoderUsesNoCapabilityThatThePeerLacks(@ForAll Dice dice) {
        eachProtocol(options -> {
            Link link = play(options.withCapabilities(Set.of()), new Movie(dice).frames(dice.between(1, 8)), 1);
            assertThat(link.opcodesUsed()).allMatch(opcode -> opcode.capability() == null, "needs no capability");
        });
    }

    @Property(tries = 1)
    default void rule_10_2_whatEachOptionalRecordSaysIsSentOnlyWithItsCapability(@ForAll Dice dice) {
        for (Opcode opcode : Opcode.values()) {
            Capability capability = opcode.capability();
            if (capability != null
                    && opcode.since() == 1
                    && opcode.place() == RecordPlace.FRAME
                    && testee().features().contains(capability.key())) {
                // The state of a surface's setter is random words, which no command can run under.
                boolean runs = opcode.stateKind() == null || !opcode.stateKind().holdsSurfaces();
                Sketch sketch = new Specimens(dice, Script.plain(dice)).frameEndingIn(opcode);
                List<Frame> frames = List.of(((Outcome.Shown) (runs ? sketch.clear() : sketch).shown()).frame());
                eachProtocol(options -> {
                    play(options, frames, 1);
                    if (capability.fallback() != Capability.Fallback.REFUSED) {
                        Set<Capability> others = EnumSet.complementOf(EnumSet.of(capability));
                        assertThat(play(options.withCapabilities(others), frames, 1)
                                        .opcodesUsed())
                                .doesNotContain(opcode);
                    }
                });
            }
        }
    }

    /** One draw of incompressible vertices with an incompressible square texture of its own. */
    private static Frame bulky(Dice dice, int number, int vertexBytes, int textureSide) {
        Texels texels = Texels.square(dice, number, textureSide);
        texels.fill(0);
        Draw draw = Meshes.points(
                Meshes.LIT, Blob.adopt(dice.bytes(vertexBytes / Meshes.LIT.stride() * Meshes.LIT.stride())));
        return new Frame(
                number,
                64,
                64,
                List.of(draw.withState(
                        State.builder().texture(0, texels.texture()).build())));
    }

    private void eachProtocol(Consumer<EncoderOptions> trial) {
        for (int protocol = 1; protocol <= Envelope.NEWEST_VERSION; protocol++) {
            EncoderOptions options = EncoderOptions.defaults().withProtocol(protocol);
            if (Link.speaks(testee(), options)) {
                trial.accept(options);
            }
        }
    }

    private Link link(EncoderOptions options, int ackDelay) {
        return Link.from(setup(), options, ackDelay);
    }

    private Link play(EncoderOptions options, List<Frame> frames, int ackDelay) {
        try (Link link = link(options, ackDelay)) {
            frames.forEach(link::send);
            return link;
        }
    }
}
