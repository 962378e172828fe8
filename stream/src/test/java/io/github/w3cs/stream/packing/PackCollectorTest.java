package io.github.w3cs.stream.packing;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.BundleStore;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.wire.Digest;
import io.github.w3cs.wire.MessageKind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackCollectorTest {
    private static final int VERTICES = 400;
    private final Map<Digest, Blob> pack = new HashMap<>();

    @Test
    void aViewerThatJoinsLateIsSentNoBundleOfWhatLastsOrMoves() throws IOException {
        try (PackCollector collector =
                new PackCollector(BundleStore.in(pack), Codec.preferred(), EncoderOptions.defaults())) {
            for (int number = 1; number <= 130; number++) {
                collector.add(frame(number));
            }
        }
        assertThat(pack)
                .as("indices and vertices of two houses and a first pose")
                .hasSize(6);
        EncoderOptions warm = EncoderOptions.defaults().withBundles(BundleStore.in(new HashMap<>()), pack::containsKey);
        try (Encoder encoder = Codec.preferred().newEncoder(warm)) {
            assertThat(encoder.encode(frame(100)))
                    .extracting(message -> message.header().kind())
                    .doesNotContain(MessageKind.RESOURCE_BUNDLE)
                    .filteredOn(MessageKind.RESOURCE_REFERENCE::equals)
                    .as("a house, and the indices of the walker")
                    .hasSize(3);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 40, 41, 42, 81})
    void aTextureThatShowsForOneFrameIsTaken(int shown) throws IOException {
        byte[] texels = new byte[4 * 64 * 64];
        new Random(shown).nextBytes(texels);
        State textured = State.builder()
                .texture(0, new Texture(1, TextureFormat.A8R8G8B8, 64, 64, List.of(Blob.adopt(texels))))
                .build();
        try (PackCollector collector =
                new PackCollector(BundleStore.in(pack), Codec.preferred(), EncoderOptions.defaults())) {
            for (int number = 1; number <= 90; number++) {
                collector.add(new Frame(
                        number, 64, 64, List.of(mesh(1, 1).withState(number == shown ? textured : State.DEFAULT))));
            }
        }
        assertThat(pack.values())
                .filteredOn(bundle -> bundle.size() > texels.length)
                .hasSize(1);
    }

    /** A house that gives way to another, and a walker that has a new pose in each frame. */
    private static Frame frame(int number) {
        int house = number < 20 ? 1 : 2;
        return new Frame(number, 64, 64, List.of(mesh(house, house), mesh(3, 100 + number)));
    }

    private static Draw mesh(int surface, int pose) {
        Random random = new Random(pose);
        VertexLayout layout = VertexLayout.of(Fvf.XYZ);
        ByteBuffer vertices = ByteBuffer.allocate(VERTICES * layout.stride()).order(ByteOrder.LITTLE_ENDIAN);
        while (vertices.hasRemaining()) {
            vertices.putFloat(random.nextFloat());
        }
        int[] indices = new Random(surface).ints(6 * VERTICES, 0, VERTICES).toArray();
        return new Draw(
                State.DEFAULT,
                PrimitiveType.TRIANGLELIST,
                layout,
                Blob.adopt(vertices.array()),
                Indices.of(IndexFormat.INDEX16, indices),
                0);
    }
}
