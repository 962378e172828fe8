package io.github.w3cs.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Decoder;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Event;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Cursor;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Frames and sessions at the edge of the limits. The conformance kit covers the rules. */
class ReferenceEncoderTest {
    private static final Codec CODEC = Codec.named("reference");
    private static final VertexLayout POINTS = VertexLayout.of(Fvf.XYZ);

    private final Random random = new Random(1);

    @ParameterizedTest
    @MethodSource("forms")
    void geometryPastTheFrameLimitGoesReliably(EncoderOptions form) throws W3csException {
        List<Command> draws = IntStream.range(0, 6)
                .mapToObj(i -> points(State.DEFAULT, 100_000))
                .toList();
        roundTrip(form, List.of(new Frame(1, 8, 8, draws), new Frame(2, 8, 8, draws.subList(0, 1))));
    }

    @Test
    void resourcesPastTheRecordLimitTakeSeveralMessages() throws W3csException {
        List<Command> draws = new ArrayList<>();
        for (int i = 0; i < 2000; i++) {
            Texture texture = texture(TextureFormat.DXT1, 256, 1, 9);
            draws.add(points(State.builder().texture(0, texture).build(), 1));
        }
        List<Message> messages = roundTrip(
                EncoderOptions.defaults().withProtocol(1).withLimits(Limits.BASELINE),
                List.of(new Frame(1, 8, 8, draws)));
        assertThat(messages)
                .filteredOn(message -> message.header().kind() == MessageKind.RESOURCE)
                .hasSize(2);
    }

    @ParameterizedTest
    @MethodSource("forms")
    void aSessionPassesItsBudgetsManyTimes(EncoderOptions form) throws W3csException {
        Limits limits = Limits.DEFAULT
                .with(Limit.FRAME_BYTES, 1000)
                .with(Limit.RESOURCE_BYTES, 900)
                .with(Limit.BLOB_BYTES, 2000)
                .with(Limit.STORAGE_BYTES, 9000)
                .with(Limit.FRAGMENT_BYTES, 100)
                .with(Limit.RESOURCES, 2);
        List<Frame> frames = new ArrayList<>();
        for (int number = 1; number <= 50; number++) {
            TextureFormat format = TextureFormat.BASIC.get(number % TextureFormat.BASIC.size());
            State state = State.builder().texture(3, texture(format, 201, 7, 3)).build();
            Cursor cursor = new Cursor(1, 1, 2, 2, noise(16), number % 3 == 0);
            frames.add(new Frame(
                    number,
                    8 + number / 10,
                    8,
                    List.of(points(state, 50), points(state, 50), points(State.DEFAULT, 50)),
                    cursor));
        }
        roundTrip(form.withLimits(limits), frames);
    }

    @Test
    void aFrameThatCannotFitLeavesTheSessionWhole() throws W3csException {
        Limits limits = Limits.DEFAULT.with(Limit.BLOB_BYTES, 1000);
        State state = State.builder()
                .texture(0, texture(TextureFormat.R5G6B5, 4, 4, 1))
                .build();
        Frame small = new Frame(1, 8, 8, List.of(points(state, 1)));
        try (Encoder encoder =
                CODEC.newEncoder(EncoderOptions.defaults().withProtocol(1).withLimits(limits))) {
            assertThatThrownBy(() -> encoder.encode(new Frame(1, 8, 8, List.of(points(state, 100)))))
                    .isInstanceOfSatisfying(
                            W3csException.class,
                            fault -> assertThat(fault.rule()).isEqualTo(Rule.LIMIT_BLOBS));
            assertThat(decode(encoder.encode(small), limits)).containsExactly(small);
        }
    }

    static Stream<EncoderOptions> forms() {
        return Stream.of(
                EncoderOptions.plainCapture(),
                EncoderOptions.defaults().withProtocol(1),
                EncoderOptions.defaults().withProtocol(2));
    }

    private static List<Message> roundTrip(EncoderOptions options, List<Frame> frames) throws W3csException {
        List<Message> messages = new ArrayList<>();
        try (Encoder encoder = CODEC.newEncoder(options)) {
            for (Frame frame : frames) {
                messages.addAll(encoder.encode(frame));
            }
        }
        assertThat(decode(messages, options.limits())).isEqualTo(frames);
        return messages;
    }

    private static List<Frame> decode(List<Message> messages, Limits limits) {
        List<Event> events = new ArrayList<>();
        try (Decoder decoder = CODEC.newDecoder(DecoderOptions.defaults().withLimits(limits))) {
            messages.forEach(
                    message -> message.envelopes().forEach(envelope -> events.addAll(decoder.accept(envelope))));
            events.addAll(decoder.finish());
        }
        events.removeIf(Event.Received.class::isInstance);
        assertThat(events).hasOnlyElementsOfType(Event.Decoded.class);
        return events.stream().map(event -> ((Event.Decoded) event).frame()).toList();
    }

    private Command points(State state, int count) {
        return new Draw(state, PrimitiveType.POINTLIST, POINTS, noise(count * POINTS.stride()));
    }

    private Texture texture(TextureFormat format, int width, int height, int levels) {
        List<Blob> content = IntStream.range(0, levels)
                .mapToObj(level ->
                        noise((int) format.imageBytes(Texture.shrink(width, level), Texture.shrink(height, level))))
                .toList();
        return new Texture(0, format, width, height, content);
    }

    private Blob noise(int size) {
        byte[] bytes = new byte[size];
        random.nextBytes(bytes);
        return Blob.adopt(bytes);
    }
}
