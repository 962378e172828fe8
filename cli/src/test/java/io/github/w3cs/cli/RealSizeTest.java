package io.github.w3cs.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Decoder;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Event;
import io.github.w3cs.fixtures.wild.LargeScene;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.Renderers;
import io.github.w3cs.wire.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Frames as large as those of real games pass every stage with no option. */
class RealSizeTest {
    @ParameterizedTest
    @EnumSource
    void eachCodecReadsWhatTheOtherWrites(LargeScene scene) throws IOException {
        List<Frame> frames = scene.frames(2);
        Codec fast = Codec.named("fast");
        Codec reference = Codec.named("reference");
        EncoderOptions wire = EncoderOptions.defaults();
        for (EncoderOptions options : List.of(EncoderOptions.plainCapture(), wire.withProtocol(1), wire)) {
            assertRoundTrip(frames, options, fast, reference);
            assertRoundTrip(frames, options, reference, fast);
        }
    }

    @ParameterizedTest
    @EnumSource
    void theRelayDeliversThem(LargeScene scene, @TempDir Path folder) throws Exception {
        Path file = Samples.write(folder.resolve("large.w3cs"), scene.frames(1), EncoderOptions.defaults());
        Run run = Run.w3cs("simulate", file, "--json");
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.json()).containsEntry("shown", 1).containsEntry("wrong", 0);
    }

    @ParameterizedTest
    @EnumSource
    void eachExecutorDrawsThem(LargeScene scene) {
        Frame frame = scene.frames(1).getFirst();
        for (String name : List.of("software", "gl")) {
            try (Renderer renderer = Renderers.open(name, frame.width(), frame.height())) {
                assertThat(scene.wrongSquares(renderer.render(frame).pixels()))
                        .as(name)
                        .isZero();
            } catch (RenderException e) {
                assumeTrue(e.reason() != RenderException.Reason.UNAVAILABLE || "true".equals(System.getenv("CI")));
                throw e;
            }
        }
    }

    private static void assertRoundTrip(List<Frame> frames, EncoderOptions options, Codec writer, Codec reader)
            throws IOException {
        try (Encoder encoder = writer.newEncoder(options);
                Decoder decoder = reader.newDecoder(DecoderOptions.defaults())) {
            for (Frame frame : frames) {
                List<Event> events = new ArrayList<>();
                for (Message message : encoder.encode(frame)) {
                    message.envelopes().forEach(envelope -> events.addAll(decoder.accept(envelope)));
                }
                events.removeIf(Event.Received.class::isInstance);
                assertThat(events).singleElement().isInstanceOf(Event.Decoded.class);
                Frame decoded = ((Event.Decoded) events.getFirst()).frame();
                assertThat(options.tolerance().difference(frame, decoded)).isEmpty();
            }
        }
    }
}
