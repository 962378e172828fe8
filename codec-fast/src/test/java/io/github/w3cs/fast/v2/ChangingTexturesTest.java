package io.github.w3cs.fast.v2;

import static io.github.w3cs.fast.v2.Session.OPTIONS;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.W3csException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangingTexturesTest {
    private static final int SIDE = 128;
    private static final int BYTES = 4 * SIDE * SIDE;
    private static final EncoderOptions WITHOUT =
            OPTIONS.withCapabilities(EnumSet.complementOf(EnumSet.of(Capability.DERIVED_TEXTURES)));

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aClipCostsNothingTheSecondTimeRoundWhateverItsPace(int framesEach) throws W3csException {
        IntFunction<Frame> clip = n -> frame(n, n, (x, y) -> noise(x, y + SIDE * (n / framesEach % 8)));
        assertThat(Session.of(OPTIONS, 40 * framesEach, clip).meanAfter(20 * framesEach))
                .isLessThan(100);
    }

    @Test
    void scrollingUnderAFixedBarCostsWhatComesIntoView() throws W3csException {
        IntFunction<Frame> scrolling = n -> frame(n, 1, (x, y) -> y < 16 ? noise(x, y) : noise(x + n, y + 1000));
        assertThat(Session.of(OPTIONS, 30, scrolling).meanAfter(10)).isLessThan(BYTES / 25.0);
        assertThat(Session.of(WITHOUT, 12, scrolling).meanAfter(10)).isGreaterThan(BYTES / 2.0);
    }

    @Test
    void aTextureThatIsMadeAnewEachFrameCostsItsEdits() throws W3csException {
        IntFunction<Frame> anew = n -> frame(n, n, (x, y) -> x / 4 == n % 32 && y < 4 ? n : noise(x, y));
        assertThat(Session.of(OPTIONS, 30, anew).meanAfter(1)).isLessThan(300);
    }

    @Test
    void fewColoursCostLittleMoreThanTheirEntropy() throws W3csException {
        // Cells of 2 by 2 texels, each with 4 bits of chance.
        IntFunction<Frame> mosaic = n -> frame(n, 1, (x, y) -> noise(noise(x / 2, y / 2 + SIDE * n) & 15, 0));
        assertThat(Session.of(OPTIONS, 12, mosaic).meanAfter(2)).isLessThan(1.6 * SIDE * SIDE / 4 / 2);
    }

    @Test
    void aTextureThatChangesEachFrameLeavesTheReliableChannelAloneAndSurvivesLoss() throws W3csException {
        Random loss = new Random(1);
        try (Session session = new Session(OPTIONS).losing(n -> n > 10 && loss.nextInt(5) == 0)) {
            session.run(120, ChangingTexturesTest::painting);
            assertThat(session.sent.subList(10, 120))
                    .allSatisfy(messages -> assertThat(messages).singleElement().matches(Message::isDisposable));
            assertEachArrivalIsShown(session);
        }
    }

    @Test
    void aTextureThatStopsChangingSoonCostsNothing() throws W3csException {
        for (int last = 20; last < 24; last++) {
            int stop = last;
            Session session =
                    Session.of(OPTIONS, 40, n -> painting(Math.min(n, stop)).withNumber(n));
            assertThat(session.meanAfter(stop + 6)).isLessThan(100);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2 * BYTES, 15 * BYTES})
    void smallLimitsHoldThroughRecoveries(int bytes) throws W3csException {
        Limits limits = Limits.DEFAULT.with(Limit.STORAGE_BYTES, bytes).with(Limit.HISTORY_BYTES, 15 * BYTES);
        try (Session session = new Session(OPTIONS.withLimits(limits))) {
            for (int round = 0; round < 3; round++) {
                session.run(30, ChangingTexturesTest::painting).encoder.requestRecovery();
            }
            assertThat(session.shown).hasSize(90);
            assertThat(session.opcodes).contains(Opcode.FRAME_TEXTURES);
        }
    }

    @Test
    void aPeerWithoutTheCapabilityGetsUpdates() throws W3csException {
        assertThat(Session.of(WITHOUT, 20, ChangingTexturesTest::painting).opcodes)
                .doesNotContain(Opcode.DERIVE_TEXTURE, Opcode.FRAME_TEXTURES);
    }

    /** Rule 17.1: only a frame that is lost, or whose anchor is, stays unseen. */
    private static void assertEachArrivalIsShown(Session session) {
        boolean anchorArrived = true;
        for (int number = 1; number <= session.sent.size(); number++) {
            boolean arrived = !session.missed.contains(number);
            if (session.sent.get(number - 1).getLast().header().role() != FrameRole.DEPENDENT) {
                anchorArrived = arrived;
            }
            assertThat(session.shown.contains(number) || !arrived || !anchorArrived)
                    .as("frame %d", number)
                    .isTrue();
        }
        assertThat(session.missed).hasSizeGreaterThan(10);
    }

    /** Each frame paints one more row. */
    private static Frame painting(int number) {
        return frame(number, 1, (x, y) -> noise(x, y + SIDE * ((number + SIDE - y) / SIDE)));
    }

    private static int noise(int x, int y) {
        long mixed = (x + ((long) y << 20) + 1) * 0x9E3779B97F4A7C15L;
        return (int) (((mixed ^ mixed >>> 29) * 0xBF58476D1CE4E5B9L) >>> 32);
    }

    private static Frame frame(int number, int id, IntBinaryOperator colours) {
        ByteBuffer texels = ByteBuffer.allocate(BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < SIDE * SIDE; i++) {
            texels.putInt(colours.applyAsInt(i % SIDE, i / SIDE));
        }
        Texture texture = new Texture(id, TextureFormat.A8R8G8B8, SIDE, SIDE, List.of(Blob.adopt(texels.array())));
        State state = State.builder().texture(0, texture).build();
        return Games.frame(number, 1, _ -> new Clear(state, 0, 0, 0, 0));
    }
}
