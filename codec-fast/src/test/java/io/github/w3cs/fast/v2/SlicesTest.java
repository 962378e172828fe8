package io.github.w3cs.fast.v2;

import static io.github.w3cs.fast.v2.Session.OPTIONS;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.W3csException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** New indices into a vertex buffer that stays. */
class SlicesTest {
    private static final int SIDE = 64;
    private static final VertexLayout LAYOUT = VertexLayout.of(Fvf.XYZ | Fvf.NORMAL | Fvf.TEX1);
    private static final byte[] BUFFER = noise();

    @ParameterizedTest
    @EnumSource
    void aWindowOnATerrainCostsNextToNothing(IndexFormat format) throws W3csException {
        Session session =
                Session.of(OPTIONS, 30, n -> terrain(n, format, n == 1 ? 0 : n, n == 1 ? SIDE - 1 : 20 + n % 7));
        assertThat(session.bytes(1)).isGreaterThan(BUFFER.length / 3);
        assertThat(session.meanAfter(1)).isLessThan(150);
        assertThat(session.sent.subList(1, 30))
                .allMatch(messages -> messages.stream().allMatch(Message::isDisposable));
    }

    @Test
    void onlyTheRowsThatComeIntoViewAreSent() throws W3csException {
        Session session = Session.of(OPTIONS, 6, n -> terrain(n, IndexFormat.INDEX16, 5 * n, 30));
        assertThat(session.meanAfter(1)).isLessThan(session.bytes(1) / 4.0);
    }

    @Test
    void facesThatComeAndGoAreCopiedFromTheLastList() throws W3csException {
        int[] faces = new Random(2).ints(6000, 0, SIDE * SIDE).toArray();
        IntFunction<Frame> visible = n -> frame(
                n,
                IndexFormat.INDEX16,
                IntStream.range(0, faces.length)
                        .filter(i -> n == 1 || i / 60 != n)
                        .map(i -> faces[i])
                        .toArray());
        assertThat(Session.of(OPTIONS, 20, visible).meanAfter(1)).isLessThan(300);
        // Without the capability it is the indices alone that cost.
        assertThat(Session.of(OPTIONS.withCapabilities(Set.of()), 3, visible).bytes(2))
                .isBetween(8000L, 12_000L);
    }

    @Test
    void slicesSurviveLossAndEviction() throws W3csException {
        EncoderOptions tight = OPTIONS.withLimits(Limits.DEFAULT.with(Limit.HISTORY_BYTES, 1 << 20));
        try (Session session = new Session(tight).losing(n -> n % 4 == 2)) {
            session.run(40, n -> terrain(n, IndexFormat.INDEX16, n % 30, 20 + n % 7));
            assertThat(session.shown).hasSize(30);
        }
    }

    private static Frame terrain(int number, IndexFormat format, int firstRow, int rows) {
        int[] indices = IntStream.range(firstRow * SIDE, (firstRow + rows) * SIDE)
                .filter(at -> at % SIDE < SIDE - 1)
                .flatMap(at -> IntStream.of(at, at + SIDE, at + 1, at + 1, at + SIDE, at + SIDE + 1))
                .toArray();
        return frame(number, format, indices);
    }

    private static Frame frame(int number, IndexFormat format, int[] values) {
        Indices indices = Indices.of(format, values);
        int first = (int) indices.lowest();
        Blob slice =
                Blob.copyOf(BUFFER, first * LAYOUT.stride(), ((int) indices.highest() + 1 - first) * LAYOUT.stride());
        return new Frame(
                number,
                64,
                64,
                List.of(new Draw(State.DEFAULT, PrimitiveType.TRIANGLELIST, LAYOUT, slice, indices, first)));
    }

    private static byte[] noise() {
        ByteBuffer buffer = ByteBuffer.allocate(SIDE * SIDE * LAYOUT.stride()).order(ByteOrder.LITTLE_ENDIAN);
        Random random = new Random(1);
        while (buffer.hasRemaining()) {
            buffer.putFloat(random.nextFloat());
        }
        return buffer.array();
    }
}
