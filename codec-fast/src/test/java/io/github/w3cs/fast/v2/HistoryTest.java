package io.github.w3cs.fast.v2;

import static io.github.w3cs.fast.v2.Session.OPTIONS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.w3cs.codec.BundleStore;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Event;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.wire.Digest;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What frames may rest on, under loss, delay and tight limits. */
class HistoryTest {
    /** A frame limit of a third of that scene's vertices. */
    private static final int LESS_THAN_KEYFRAMED = 20_000;

    @ParameterizedTest
    @CsvSource({
        "0, 67108864",
        "1, 67108864",
        "5, 67108864",
        "23, 67108864",
        "5, 2000000",
        "0, 900000",
        "5, 300000",
        "5, 1"
    })
    void aLostFrameCostsOnlyItsDependents(int ackDelay, int budget) throws W3csException {
        Set<Integer> lost =
                new Random(ackDelay + budget).ints(15, 2, 61).boxed().collect(Collectors.toSet());
        try (Session session = new Session(limited(Limit.HISTORY_BYTES, budget).withAckDelay(ackDelay))) {
            session.losing(lost::contains).run(60, HistoryTest::changing);
            Set<Integer> due = new TreeSet<>();
            int anchor = 0;
            for (int number = 1; number <= 60; number++) {
                if (role(session, number) != FrameRole.DEPENDENT) {
                    assertThat(number - anchor).isGreaterThanOrEqualTo(number == 1 ? 1 : 4);
                    anchor = number;
                }
                if (!lost.contains(number) && !lost.contains(anchor)) {
                    due.add(number);
                }
            }
            assertThat(session.shown).containsAll(due);
        }
    }

    @Test
    void aBudgetOfAFewFramesStillPredicts() throws W3csException {
        double roomy = Session.of(OPTIONS, 60, Games::tumbling).meanAfter(20);
        assertThat(Session.of(limited(Limit.HISTORY_BYTES, 1_500_000), 60, Games::tumbling)
                        .meanAfter(20))
                .isLessThan(1.5 * roomy);
    }

    @Test
    void aStreamTenTimesAsLongRunsInTheSameMemory() throws W3csException {
        try (Session session = new Session(limited(Limit.HISTORY_BYTES, 2_000_000))) {
            long[] heaps = new long[10];
            for (int part = 0; part < heaps.length; part++) {
                session.run(30, HistoryTest::changing).sent.replaceAll(messages -> List.of());
                System.gc();
                heaps[part] = Runtime.getRuntime().totalMemory()
                        - Runtime.getRuntime().freeMemory();
            }
            assertThat(heaps[9] - heaps[0]).isLessThan(2_000_000);
        }
    }

    @Test
    void aDecoderRefusesToKeepMoreThanItsBudget() throws W3csException {
        try (Session sender = new Session(OPTIONS);
                Session small = new Session(limited(Limit.HISTORY_BYTES, 500_000))) {
            List<Event> events = new ArrayList<>();
            sender.run(6, Games::keyframed)
                    .sent
                    .forEach(messages -> messages.forEach(message -> events.addAll(small.deliver(message))));
            assertThat(events)
                    .filteredOn(Event.Refused.class::isInstance)
                    .singleElement()
                    .extracting(event -> ((Event.Refused) event).fault().rule())
                    .isEqualTo(Rule.HISTORY_BUDGET);
            assertThat(events.getLast()).isInstanceOf(Event.Dropped.class);
        }
    }

    @Test
    void aRecoveryServesAReceiverThatSawNoFrame() throws W3csException {
        try (Session sender = new Session(OPTIONS);
                Session late = new Session(OPTIONS)) {
            sender.run(20, HistoryTest::changing).encoder.requestRecovery();
            sender.run(10, HistoryTest::changing);
            List<Event> events = new ArrayList<>();
            sender.sent.stream()
                    .flatMap(List::stream)
                    .filter(message -> message.header().frameNumber() == 0
                            || message.header().frameNumber() > 20)
                    .forEach(message -> events.addAll(late.deliver(message)));
            assertThat(events).filteredOn(Event.Decoded.class::isInstance).hasSize(10);
        }
    }

    @Test
    void reliableMessagesMayOvertakeEveryFrame() throws W3csException {
        EncoderOptions tight = limited(Limit.HISTORY_BYTES, 2_000_000);
        List<Message> all = Session.of(tight, 40, HistoryTest::changing).sent.stream()
                .flatMap(List::stream)
                .toList();
        try (Session receiver = new Session(tight)) {
            all.stream().filter(message -> message.header().frameNumber() == 0).forEach(receiver::deliver);
            assertThat(receiver.opcodes).contains(Opcode.DEFINE_UNIT);
            assertThat(all.stream().filter(message -> message.header().frameNumber() != 0))
                    .allSatisfy(frame ->
                            assertThat(receiver.deliver(frame)).singleElement().isInstanceOf(Event.Decoded.class));
        }
    }

    @Test
    void geometryPastTheFrameLimitGoesReliablyInSeveralUnits() throws W3csException {
        EncoderOptions small =
                OPTIONS.withLimits(Limits.DEFAULT.with(Limit.FRAME_BYTES, 2000).with(Limit.RESOURCE_BYTES, 20_000));
        assertThat(Session.of(small, 1, Games::keyframed).opcodes)
                .filteredOn(Opcode.DEFINE_UNIT::equals)
                .hasSizeGreaterThan(2);
    }

    @Test
    void geometryThatFitsTheFrameOnlyWhenCodedStaysDisposable() throws W3csException {
        try (Session session = new Session(limited(Limit.FRAME_BYTES, LESS_THAN_KEYFRAMED))) {
            session.run(60, Games::keyframed).opcodes.clear();
            assertThat(session.run(20, Games::keyframed).opcodes).doesNotContain(Opcode.DEFINE_UNIT);
            assertThat(session.shown).hasSize(80);
        }
    }

    @Test
    void geometryThatStopsCompressingCostsOneRecoveryAndNoFrame() throws W3csException {
        try (Session session = new Session(limited(Limit.FRAME_BYTES, LESS_THAN_KEYFRAMED))) {
            session.run(60, Games::keyframed).run(20, n -> n % 2 == 0 ? Games.keyframed(n) : Games.scattered(n));
            assertThat(session.shown).hasSize(80);
            assertThat(IntStream.rangeClosed(1, 80).filter(n -> role(session, n) == FrameRole.RECOVERY))
                    .containsExactly(1, 61);
        }
    }

    @Test
    void aFrameThatCannotFitLeavesTheSessionUsable() throws W3csException {
        try (Session session = new Session(limited(Limit.BLOB_BYTES, 100_000))) {
            session.run(3, Games::skinned);
            assertThatThrownBy(() ->
                            session.encoder.encode(Games.frame(4, 20, i -> Games.draw(State.DEFAULT, Games.mesh(i)))))
                    .isInstanceOfSatisfying(
                            W3csException.class, e -> assertThat(e.rule()).isEqualTo(Rule.LIMIT_UNIT));
            assertThat(session.run(3, Games::skinned).shown).hasSize(6);
        }
    }

    @Test
    void whatUnitsCannotSayTravelsAsRecords() throws W3csException {
        Draw huge = new Draw(
                State.DEFAULT,
                PrimitiveType.POINTLIST,
                VertexLayout.of(Fvf.XYZ),
                Blob.adopt(new byte[12 * ((1 << 21) + 1)]));
        Session session = Session.of(OPTIONS, 90, n -> n == 3 ? Games.frame(n, 1, i -> huge) : Games.keyframed(n));
        assertThat(session.opcodes).contains(Opcode.DRAW_PRIMITIVE);
        assertThat(role(session, 3)).isEqualTo(FrameRole.RECOVERY);
        assertThat(role(session, 83)).isEqualTo(FrameRole.RECOVERY);
    }

    @Test
    void aWarmReceiverGetsItsMeshesFromBundles() throws W3csException {
        Map<Digest, Blob> held = new HashMap<>();
        BundleStore store = BundleStore.in(held);
        Frame town = Games.frame(
                1,
                30,
                house -> new Draw(
                        State.DEFAULT,
                        PrimitiveType.POINTLIST,
                        Games.LIT,
                        Games.draw(State.DEFAULT, Games.mesh(house)).vertices()));
        long cold = Session.of(OPTIONS.withBundles(store, digest -> false), 2, town::withNumber)
                .bytes(1);
        assertThat(Session.of(OPTIONS.withBundles(store, held::containsKey), 2, town::withNumber)
                        .bytes(1))
                .isLessThan(cold / 10);
    }

    private static Frame changing(int number) {
        return number % 30 < 12
                ? Games.skinned(number)
                : number % 30 < 25 ? Games.keyframed(number) : Games.menu(number);
    }

    private static EncoderOptions limited(Limit limit, int value) {
        return OPTIONS.withLimits(Limits.DEFAULT.with(limit, value));
    }

    private static FrameRole role(Session session, int number) {
        return session.sent.get(number - 1).getLast().header().role();
    }
}
