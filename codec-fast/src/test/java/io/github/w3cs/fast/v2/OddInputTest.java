package io.github.w3cs.fast.v2;

import static io.github.w3cs.fast.v2.Session.OPTIONS;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.Event;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.fast.v2.format.Parts;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Frames that no game would draw, and units that no encoder would write. */
class OddInputTest {
    private static final int[] ODD_WORDS = {
        0,
        0x8000_0000,
        1,
        0x807F_FFFF,
        0x7F7F_FFFF,
        0xFF7F_FFFF,
        0x7F80_0000,
        0x7FA0_0001,
        -1,
        0x3F80_0000,
        0x7E80_0000,
        0x0080_0000
    };
    private static final int[] FORMATS = {
        Fvf.XYZ, Fvf.XYZ | Fvf.NORMAL | Fvf.TEX1, Fvf.XYZRHW | Fvf.DIFFUSE, 0x0E | Fvf.NORMAL | Fvf.PSIZE | Fvf.SPECULAR
    };
    private static final PrimitiveType[] PRIMITIVES = {
        PrimitiveType.POINTLIST, PrimitiveType.LINELIST, PrimitiveType.TRIANGLELIST
    };

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anyWordsComeBack(boolean exact) throws W3csException {
        for (int seed = 0; seed < 12; seed++) {
            Random random = new Random(seed);
            int style = seed;
            Session.of(
                    OPTIONS.withExact(exact).withAckDelay(seed % 3),
                    25,
                    n -> Games.frame(n, random.nextInt(7), i -> draw(random, style)));
        }
    }

    private static Draw draw(Random random, int style) {
        int kind = random.nextInt(3) + style;
        int fvf = FORMATS[kind % FORMATS.length];
        VertexLayout layout = VertexLayout.of(fvf, VertexLayout.of(fvf).stride() + (kind % 5 == 0 ? kind % 7 : 0));
        int count = 6 * (random.nextInt(4) == 0 ? random.nextInt(9) : kind % 4 * 5);
        ByteBuffer vertices = ByteBuffer.allocate(count * layout.stride()).order(ByteOrder.LITTLE_ENDIAN);
        while (vertices.remaining() >= Integer.BYTES) {
            vertices.putInt(word(random, style));
        }
        StateBuilder state = State.builder();
        for (int i = random.nextInt(4); i > 0; i--) {
            StateKind family = Parts.kind(random.nextInt(Parts.FIRST_STATE, Parts.of(StateKind.TARGET)));
            state.set(
                    family,
                    random.nextInt(Math.min(family.slots(), 3)),
                    IntStream.range(0, 32).map(w -> word(random, style)).toArray(),
                    0);
        }
        boolean wide = kind % 2 == 0;
        int first = count == 0 || kind % 3 == 0 ? 0 : wide ? -count - random.nextInt(3) : random.nextInt(60_000);
        Indices indices = count == 0 || kind % 3 == 0
                ? null
                : Indices.of(
                        wide ? IndexFormat.INDEX32 : IndexFormat.INDEX16,
                        new Random(kind).ints(12, 0, count).map(i -> first + i).toArray());
        return new Draw(state.build(), PRIMITIVES[kind / 2 % 3], layout, Blob.adopt(vertices.array()), indices, first);
    }

    private static int word(Random random, int style) {
        if (random.nextInt(1 + style % 4 * 20) == 0) {
            return ODD_WORDS[random.nextInt(ODD_WORDS.length)];
        }
        return switch (style % 3) {
            case 0 -> random.nextInt();
            case 1 -> Float.floatToRawIntBits(random.nextFloat(-2, 2));
            default -> Float.floatToRawIntBits(Math.scalb((float) random.nextInt(-9, 9), style * 23 % 250 - 130));
        };
    }

    @Test
    void aDamagedUnitIsNeverShownAndDoesNoHarm() throws W3csException {
        List<Message> sent = Session.of(
                        OPTIONS,
                        3,
                        n -> n == 1
                                ? Games.keyframed(n)
                                : Games.frame(n, 3, Games.keyframed(n).commands()::get))
                .sent
                .stream()
                .flatMap(List::stream)
                .toList();
        Message victim = sent.getLast();
        byte[] envelope = victim.envelopes().get(0);
        byte[] payload = Arrays.copyOfRange(envelope, Envelope.HEADER_BYTES, envelope.length);
        Set<Rule> broken = EnumSet.noneOf(Rule.class);
        try (Session receiver = new Session(OPTIONS)) {
            sent.subList(0, sent.size() - 1).forEach(receiver::deliver);
            Random random = new Random(1);
            int checkStart = Integer.BYTES + 6;
            int sequence = victim.header().sequence();
            for (int trial = 0; trial < 2000; trial++) {
                byte[] damaged = payload.clone();
                int at = checkStart + random.nextInt(trial % 2 == 0 ? 40 : payload.length - checkStart);
                damaged[at] ^= (byte) (1 << random.nextInt(8));
                int length = trial % 5 == 0 ? at : payload.length;
                Event event = receiver.decoder
                        .accept(reseal(victim, sequence++, damaged, length))
                        .get(0);
                assertThat(event).isNotInstanceOf(Event.Decoded.class);
                broken.add(
                        event instanceof Event.Refused refused ? refused.fault().rule() : Rule.UNIT_MISSING);
            }
            assertThat(receiver.decoder.accept(reseal(victim, sequence, payload, payload.length)))
                    .singleElement()
                    .isInstanceOf(Event.Decoded.class);
        }
        assertThat(broken).contains(Rule.UNIT_HEADER, Rule.UNIT_CHECK, Rule.CODED_STREAM, Rule.CODED_VALUE);
    }

    private static byte[] reseal(Message like, int sequence, byte[] payload, int length) {
        Envelope old = like.header();
        return new Envelope(2, old.kind(), old.flags(), old.session(), sequence, old.frameNumber(), 0, 1)
                .seal(payload, 0, length);
    }
}
