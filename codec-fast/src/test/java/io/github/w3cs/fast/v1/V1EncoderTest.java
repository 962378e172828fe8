package io.github.w3cs.fast.v1;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.w3cs.codec.BundleStore;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Decoder;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Event;
import io.github.w3cs.codec.Inspector;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.fast.FastCodec;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.wire.Digest;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The choices that the conformance kit leaves to an encoder. */
class V1EncoderTest {
    private static final Codec CODEC = new FastCodec();
    private static final EncoderOptions OPTIONS = EncoderOptions.defaults().withProtocol(1);
    private static final VertexLayout LAYOUT = VertexLayout.of(Fvf.XYZ | Fvf.NORMAL | Fvf.TEX1);
    private static final int MESH_BYTES = 300 * LAYOUT.stride();

    /** What a round trip sent for each frame. */
    private static final class Trip implements Inspector {
        final List<Long> bytes = new ArrayList<>();
        final List<FrameRole> roles = new ArrayList<>();
        final List<Opcode> opcodes = new ArrayList<>();
        final List<MessageKind> kinds = new ArrayList<>();

        @Override
        public void message(MessageInfo message) {
            kinds.add(message.header().kind());
        }

        @Override
        public void record(int opcode, int flags, Blob payload) {
            opcodes.add(Opcode.find(opcode));
        }
    }

    @Test
    void aBaseIsFoundAfterSlotsShift() throws W3csException {
        Trip trip = trip(OPTIONS, 12, n -> {
            // From frame 7 the first three units are gone, and each of the rest is nearly what it was.
            List<Command> draws = new ArrayList<>();
            for (int unit = n < 7 ? 0 : 3; unit < 8; unit++) {
                draws.add(draw(nudged(noise(unit, MESH_BYTES), n)));
            }
            return frame(n, draws);
        });
        assertThat(trip.bytes.subList(6, 12)).allMatch(size -> size < 1000);
        assertThat(trip.opcodes).contains(Opcode.DEFINE_BLOB_XOR_MASK);
    }

    @Test
    void geometryThatStaysIsSentTwiceAtMost() throws W3csException {
        Trip trip = trip(OPTIONS, 30, n -> frame(n, n < 3 ? List.of() : List.of(draw(noise(1, MESH_BYTES)))));
        assertThat(trip.bytes.stream().filter(size -> size > MESH_BYTES)).hasSize(2);
    }

    @Test
    void aNewSceneBringsARecoveryThatMakesAnchorsCheapAgain() throws W3csException {
        Trip trip = trip(OPTIONS, 60, n -> frame(n, List.of(draw(nudged(noise(n < 10 ? 1 : 2, MESH_BYTES), n)))));
        assertThat(trip.roles).filteredOn(FrameRole.RECOVERY::equals).hasSize(2);
        assertThat(trip.bytes.subList(30, 60)).allMatch(size -> size < 500);
    }

    @Test
    void aStreamPassesTheBlobAndTextureBudgetsManyTimes() throws W3csException {
        Limits limits = Limits.DEFAULT.with(Limit.BLOB_BYTES, 10 * MESH_BYTES).with(Limit.STORAGE_BYTES, 40_000);
        Trip trip = trip(OPTIONS.withLimits(limits), 200, n -> {
            Texture texture = new Texture(n, TextureFormat.A8R8G8B8, 32, 32, List.of(Blob.adopt(noise(n, 4096))));
            State state = State.builder().texture(0, texture).build();
            return frame(n, List.of(draw(noise(n / 3, MESH_BYTES)).withState(state)));
        });
        assertThat(Collections.frequency(trip.opcodes, Opcode.RESET_BLOB_CACHE)).isGreaterThan(5);
        assertThat(Collections.frequency(trip.opcodes, Opcode.DESTROY_RESOURCE)).isGreaterThan(150);
    }

    @Test
    void aChangedTextureCostsItsRectangle() throws W3csException {
        byte[] texels = noise(5, 4 * 128 * 128);
        Trip trip = trip(OPTIONS, 6, n -> {
            texels[4 * (128 * 9 * n + n)]++;
            Texture texture = new Texture(7, TextureFormat.X8R8G8B8, 128, 128, List.of(Blob.copyOf(texels)));
            return frame(
                    n,
                    List.of(draw(new byte[0])
                            .withState(State.builder().texture(0, texture).build())));
        });
        assertThat(trip.bytes.subList(1, 6)).allMatch(size -> size < 250);
    }

    @Test
    void aSecondSessionRefersToTheBundlesOfTheFirst() throws W3csException {
        Map<Digest, Blob> held = new HashMap<>();
        BundleStore store = BundleStore.in(held);
        IntFunction<Frame> scene = n -> frame(n, List.of(draw(noise(1, 9 * MESH_BYTES))));
        DecoderOptions caching = DecoderOptions.defaults().withBundles(store);
        EncoderOptions options = OPTIONS.withBundles(BundleStore.NONE, held::containsKey);
        assertThat(trip(options, caching, 1, scene).kinds).contains(MessageKind.RESOURCE_BUNDLE);
        assertThat(trip(options, caching, 1, scene).bytes.get(0)).isLessThan(600);
    }

    @Test
    void geometryPastTheFrameLimitGoesReliably() throws W3csException {
        EncoderOptions small = OPTIONS.withLimits(Limits.DEFAULT.with(Limit.FRAME_BYTES, 2 * MESH_BYTES));
        Trip trip = trip(
                small,
                3,
                n -> frame(
                        n,
                        IntStream.range(0, 5)
                                .<Command>mapToObj(i -> draw(noise(9 * n + i, MESH_BYTES)))
                                .toList()));
        assertThat(trip.bytes).allMatch(size -> size > 4L * MESH_BYTES);
    }

    @Test
    void aRefusedFrameLeavesTheSessionUsable() throws W3csException {
        EncoderOptions options = OPTIONS.withLimits(Limits.DEFAULT.with(Limit.DRAWS, 1));
        Draw draw = draw(noise(1, MESH_BYTES));
        try (Encoder encoder = CODEC.newEncoder(options);
                Decoder decoder = CODEC.newDecoder(DecoderOptions.defaults())) {
            assertThatThrownBy(() -> encoder.encode(frame(1, List.of(draw, draw))))
                    .isInstanceOfSatisfying(
                            W3csException.class, e -> assertThat(e.rule()).isEqualTo(Rule.LIMIT_DRAWS));
            Frame next = frame(2, List.of(draw));
            assertThat(decode(decoder, encoder.encode(next))).isEqualTo(next);
        }
    }

    private static Trip trip(EncoderOptions options, int frames, IntFunction<Frame> scene) throws W3csException {
        return trip(options, DecoderOptions.defaults(), frames, scene);
    }

    private static Trip trip(EncoderOptions options, DecoderOptions decoding, int frames, IntFunction<Frame> scene)
            throws W3csException {
        Trip trip = new Trip();
        try (Encoder encoder = CODEC.newEncoder(options);
                Decoder decoder =
                        CODEC.newDecoder(decoding.withLimits(options.limits()).withInspector(trip))) {
            for (int n = 1; n <= frames; n++) {
                Frame frame = scene.apply(n);
                List<Message> messages = encoder.encode(frame);
                trip.bytes.add(messages.stream().mapToLong(Message::bytes).sum());
                trip.roles.add(messages.getLast().header().role());
                assertThat(options.tolerance().difference(frame, decode(decoder, messages)))
                        .isEmpty();
            }
        }
        return trip;
    }

    private static Frame decode(Decoder decoder, List<Message> messages) {
        List<Event> events = new ArrayList<>();
        messages.forEach(message -> message.envelopes().forEach(envelope -> events.addAll(decoder.accept(envelope))));
        events.removeIf(Event.Received.class::isInstance);
        assertThat(events).singleElement().isInstanceOf(Event.Decoded.class);
        return ((Event.Decoded) events.get(0)).frame();
    }

    private static Frame frame(int number, List<Command> commands) {
        return new Frame(number, 64, 48, commands);
    }

    private static Draw draw(byte[] vertices) {
        return new Draw(State.DEFAULT, PrimitiveType.TRIANGLELIST, LAYOUT, Blob.adopt(vertices));
    }

    private static byte[] noise(int seed, int size) {
        byte[] bytes = new byte[size];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }

    private static byte[] nudged(byte[] vertices, int step) {
        vertices[0] += (byte) step;
        return vertices;
    }
}
