package io.github.w3cs.fast.v2;

import static io.github.w3cs.fast.v2.Session.OPTIONS;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.Event;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TexturesTest {
    private static final int SIDE = 132;

    @ParameterizedTest
    @EnumSource
    void scatteredChangesCostLittleInEveryFormat(TextureFormat format) throws W3csException {
        byte[] texels = new byte[(int) format.imageBytes(SIDE, SIDE)];
        Random random = new Random(1);
        for (int i = 0; i < texels.length; i++) {
            texels[i] = (byte) (i / 64 + random.nextInt(9));
        }
        IntFunction<Frame> scene = n -> {
            random.ints(8, 0, texels.length).forEach(at -> texels[at] = (byte) (texels[at] + 100));
            return frame(n, format, texels);
        };
        Session inPlace = Session.of(OPTIONS.withCapabilities(Set.of(Capability.MORE_TEXTURES)), 5, scene);
        assertThat(inPlace.opcodes).contains(Opcode.UPDATE_TEXTURE_DELTA);
        assertThat(inPlace.meanAfter(1)).isLessThan(350);
        assertThat(Session.of(OPTIONS, 5, scene).meanAfter(1)).isLessThan(350);
    }

    @Test
    void filtersShrinkSmoothTexels() throws W3csException {
        byte[] texels = new byte[4 * SIDE * SIDE];
        Random grain = new Random(1);
        for (int i = 0; i < texels.length; i++) {
            texels[i] = (byte) (128
                    + 99 * StrictMath.sin(i / 4 % SIDE * 0.05 + Math.floorDiv(i, 4 * SIDE) * 0.031 + i % 4)
                    + grain.nextInt(2));
        }
        Frame frame = frame(1, TextureFormat.A8R8G8B8, texels);
        assertThat(Session.of(OPTIONS, 1, n -> frame).bytes(1))
                .isLessThan(Session.of(OPTIONS.withProtocol(1), 1, n -> frame).bytes(1) * 3 / 4);
    }

    @ParameterizedTest
    @CsvSource({"1, 0x2144DF1C, ", "2, 0x2144DF1C, TEXTURE_DELTA", "1, 0x2144DF1D, TEXTURE_DELTA"})
    void aDeltaNeedsItsGenerationAndItsChecksum(int base, int checksum, Rule broken) throws W3csException {
        int format = TextureFormat.A8R8G8B8.id();
        byte[] records =
                words(4, 32, 9, 1, 1, 1, 1, 0, format, 0, 36, 52, 9, 2, 0, 0, 0, 1, 1, 4, format, 4, base, checksum, 0);
        assertThat(faultOf(0, records)).isEqualTo(broken);
    }

    @ParameterizedTest
    @CsvSource({"9, 0, 8, 2", "1, 0, 24, 2", "1, -8, 8, 2", "1, 0, 12, 2", "1, 0, 8, 4", "1, 0, 8, 1"})
    void aSpanMustSuitItsPayload(int count, int offset, int length, int filter) throws W3csException {
        assertThat(faultOf(Envelope.COMPRESSED, words(16, 4, count, offset, length, filter)))
                .isEqualTo(Rule.TEXEL_FILTER);
    }

    private static Rule faultOf(int flags, byte[] payload) throws W3csException {
        try (Session session = new Session(OPTIONS)) {
            session.run(1, n -> new Frame(n, 8, 8, List.of()));
            Envelope header =
                    new Envelope(2, MessageKind.RESOURCE, Envelope.LAST | flags, OPTIONS.session(), 2, 0, 0, 1);
            List<Event> events = session.decoder.accept(header.seal(payload, 0, payload.length));
            return events.isEmpty()
                    ? null
                    : ((Event.Refused) events.get(0)).fault().rule();
        }
    }

    private static byte[] words(int... words) {
        ByteBuffer out = ByteBuffer.allocate(Integer.BYTES * words.length).order(ByteOrder.LITTLE_ENDIAN);
        out.asIntBuffer().put(words);
        return out.array();
    }

    private static Frame frame(int number, TextureFormat format, byte[] texels) {
        State state = State.builder()
                .texture(1, new Texture(7, format, SIDE, SIDE, List.of(Blob.copyOf(texels))))
                .build();
        return Games.frame(number, 1, i -> new Clear(state, 0, 0, 0, 0));
    }
}
