package io.github.w3cs.tck;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Control;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Fidelity;
import io.github.w3cs.fixtures.demo.DemoScene;
import io.github.w3cs.fixtures.shaded.ShadowScene;
import io.github.w3cs.fixtures.vectors.GoldenVector;
import io.github.w3cs.fixtures.vectors.Outcome;
import io.github.w3cs.fixtures.vectors.Scenario;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.tck.testee.Feature;
import io.github.w3cs.tck.testee.JavaTestee;
import io.github.w3cs.tck.testee.Testee;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.Rule;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Sessions of hundreds of frames, as the fast encoder sends our scenes over a lossy link to a peer with a small history.
 * Only such streams make counts saturate and halve, rigs get learned, and units get evicted.
 */
final class LongVectors {
    private static final int FRAMES = 210;
    private static final int ACK_DELAY = 5;
    private static final int RECOVERY_INTERVAL = 100;
    private static final int LOSS_INTERVAL = 23;
    private static final int MOST_VERTEX_BYTES = 16_000;
    private static final int DRAWS_A_LAYOUT = 4;
    private static final Limits SMALL_HISTORY = Limits.BASELINE.with(Limit.HISTORY_BYTES, 6 << 20);

    private LongVectors() {}

    static List<GoldenVector> all() throws IOException {
        EncoderOptions options = EncoderOptions.defaults().withSession(1).withLimits(SMALL_HISTORY);
        return List.of(
                session("exact-battle", new DemoScene(1, FRAMES, 6, 320, 180), options.withExact(true)),
                session("battle", new DemoScene(2, FRAMES, 6, 320, 180), options),
                session(
                        "picture-battle",
                        new DemoScene(4, FRAMES, 6, 320, 180),
                        options.withFidelity(Fidelity.PICTURE)),
                session("shaders", new ShadowScene(3, FRAMES, 12, 320, 180), options));
    }

    private static GoldenVector session(String name, Iterable<Frame> scene, EncoderOptions options) throws IOException {
        var stream = new ByteArrayOutputStream();
        List<Scenario.Step> steps = new ArrayList<>();
        Fidelity.Check check = options.newCheck();
        List<Integer> arrived = new ArrayList<>();
        Set<String> needs = new TreeSet<>(List.of(Feature.DECODE, Feature.PROTOCOL_2));
        try (Encoder encoder = Codec.named("fast").newEncoder(options);
                Testee.Decoding decoder =
                        new JavaTestee(Codec.named("reference")).newDecoder(SMALL_HISTORY, List.of())) {
            for (Frame whole : scene) {
                Frame frame = thinned(whole);
                if (arrived.contains(frame.number() - ACK_DELAY)) {
                    encoder.acknowledge(frame.number() - ACK_DELAY);
                }
                if (frame.number() % RECOVERY_INTERVAL == 0) {
                    encoder.requestRecovery();
                }
                List<Outcome> outcomes = new ArrayList<>();
                int envelopes = 0;
                for (Message message : encoder.encode(frame)) {
                    if (!message.isDisposable() || frame.number() % LOSS_INTERVAL != 0) {
                        message.writeTo(stream);
                        message.envelopes().forEach(envelope -> outcomes.addAll(decoder.accept(envelope)));
                        envelopes += message.envelopes().size();
                    }
                }
                List<Outcome> expected = new ArrayList<>();
                for (Outcome outcome : outcomes) {
                    switch (outcome) {
                        case Outcome.Shown(Frame shown) -> {
                            assertThat(check.difference(frame, shown)).isEmpty();
                            arrived.add(frame.number());
                            expected.add(Outcome.Digested.of(shown));
                        }
                        case Outcome.Received(Control.Hello hello) -> needs.addAll(hello.capabilities());
                        case Outcome.Dropped _ -> expected.add(outcome);
                        default -> throw new AssertionError(outcome);
                    }
                }
                steps.add(new Scenario.Step(envelopes, expected));
            }
            var scenario = new Scenario(
                    Blob.adopt(stream.toByteArray()), false, SMALL_HISTORY, List.of(), steps, decoder.finish());
            return new GoldenVector("14.1-long-session-of-" + name, Rule.CODED_STREAM, List.copyOf(needs), scenario);
        }
    }

    /** A testee spells out every frame, so this keeps just a few small draws of each layout, and no textures. */
    private static Frame thinned(Frame frame) {
        Map<VertexLayout, Integer> taken = new HashMap<>();
        List<Command> kept = new ArrayList<>();
        for (Command command : frame.commands()) {
            if (!(command instanceof Draw draw)) {
                kept.add(command);
            } else if (draw.vertices().size() <= MOST_VERTEX_BYTES
                    && taken.merge(draw.layout(), 1, Integer::sum) <= DRAWS_A_LAYOUT) {
                kept.add(untextured(draw));
            }
        }
        return frame.withCommands(kept);
    }

    private static Draw untextured(Draw draw) {
        StateBuilder state = State.builder().load(draw.state());
        for (int stage = 0; stage < draw.state().boundStages(); stage++) {
            if (draw.state().texture(stage) != null) {
                state.texture(stage, null);
            }
        }
        return draw.withState(state.build());
    }
}
