package io.github.w3cs.stream.sim;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Control;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.stream.Channel;
import io.github.w3cs.stream.Drop;
import io.github.w3cs.stream.support.BundleCache;
import io.github.w3cs.stream.support.Micros;
import io.github.w3cs.wire.Digest;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limit;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One thing goes wrong at a time, in each protocol version. */
class RecoveryTest {
    static IntStream protocols() {
        return IntStream.rangeClosed(1, Envelope.NEWEST_VERSION);
    }

    @ParameterizedTest
    @MethodSource("protocols")
    void aLostDependentCostsOnlyItself(int protocol) {
        try (Rig rig = new Rig(protocol)) {
            Rig.Watcher viewer = started(rig);
            viewer.holds = (channel, header) ->
                    viewer.heldBack.isEmpty() && channel == Channel.FRAME && header.role() == FrameRole.DEPENDENT;
            rig.play(40);
            rig.settle();
            assertThat(viewer.missed(21)).hasSize(1);
            assertThat(viewer.receiver.statistics(0).drops()).isEqualTo(Map.of(Drop.NEVER_ARRIVED, 1L));
        }
    }

    @Test
    void aLostAnchorCostsNoMoreThanItsDependents() {
        try (Rig rig = new Rig(1)) {
            Rig.Watcher viewer = started(rig);
            viewer.holds = (channel, header) -> viewer.heldBack.isEmpty() && header.role() == FrameRole.ANCHOR;
            rig.play(40);
            rig.settle();
            assertThat(viewer.missed(21)).hasSizeBetween(1, 5);
        }
    }

    @ParameterizedTest
    @MethodSource("protocols")
    void framesWaitForResourcesAndThenGoOnFromThePresent(int protocol) {
        try (Rig rig = new Rig(protocol)) {
            Rig.Watcher viewer = rig.join();
            viewer.holds = (channel, header) -> channel == Channel.RESOURCE;
            rig.play(40);
            assertThat(viewer.shown).isEmpty();
            viewer.release();
            rig.play(40);
            rig.settle();
            assertThat(viewer.missed(45)).isEmpty();
        }
    }

    @Test
    void framesThatWaitedTooLongGiveWayToTheNewest() {
        try (Rig rig = new Rig(1)) {
            Rig.Watcher viewer = started(rig);
            viewer.holds = (channel, header) -> channel == Channel.RESOURCE;
            rig.play(40);
            viewer.release();
            rig.play(20);
            rig.settle();
            assertThat(viewer.drops).containsValues(Drop.STALE, Drop.CONGESTION);
            assertThat(viewer.missed(66)).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("protocols")
    void aRepairBringsARecoveryThatNoLaterFrameOvertakes(int protocol) {
        try (Rig rig = new Rig(protocol)) {
            Rig.Watcher viewer = started(rig);
            int session = viewer.frameHeaders.get(0).session();
            viewer.reachesRelay(Codec.preferred().writeControl(new Control.Repair(20), session, 99));
            viewer.holds = (channel, header) -> channel == Channel.RECOVERY;
            rig.play(3);
            assertThat(viewer.heldBack).isNotEmpty();
            viewer.release();
            rig.play(20);
            rig.settle();
            assertThat(viewer.missed(21)).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("protocols")
    void aTabThatSleepsResumesAtThePresent(int protocol) {
        try (Rig rig = new Rig(protocol)) {
            Rig.Watcher viewer = started(rig);
            viewer.asleep = true;
            rig.play(100);
            rig.timeline.runFor(60 * Micros.SECOND);
            assertThat(viewer.heldBack).hasSizeLessThan(30);
            viewer.release();
            rig.play(20);
            rig.settle();
            assertThat(viewer.missed(125)).isEmpty();
        }
    }

    @Test
    void theLastFrameOfAPausedSourceArrivesThoughItWasLost() {
        try (Rig rig = new Rig(1)) {
            Rig.Watcher viewer = started(rig);
            viewer.holds = (channel, header) -> channel == Channel.FRAME;
            rig.play(1);
            rig.settle();
            assertThat(viewer.shown).endsWith(21);
        }
    }

    @ParameterizedTest
    @MethodSource("protocols")
    void aReconnectCostsATenthOfTheColdBytes(int protocol) {
        try (Rig rig = new Rig(protocol)) {
            Rig.Watcher viewer = rig.join();
            rig.play(1);
            rig.settle();
            long cold = viewer.down.carriedBytes();
            rig.play(20);
            rig.settle();
            long before = viewer.down.carriedBytes();
            viewer.start();
            rig.settle();
            assertThat(viewer.shown).endsWith(21, 21);
            assertThat(viewer.down.carriedBytes() - before).isLessThan(cold / 10);
            assertThat(viewer.fetchedBytes).isZero();
        }
    }

    @Test
    void aDamagedBundleIsFetchedAgain() {
        try (Rig rig = new Rig(Envelope.NEWEST_VERSION)) {
            started(rig);
            BundleCache damaged = new BundleCache(64 << 20);
            for (Digest digest : rig.served.digests()) {
                byte[] records = rig.served.get(digest).toByteArray();
                records[records.length / 2] ^= 1;
                damaged.put(digest, Blob.adopt(records));
            }
            Rig.Watcher viewer = rig.join(Conditions.of(100, 0, 1), damaged, damaged.digests());
            rig.settle();
            assertThat(viewer.fetchedBytes).isPositive();
            assertThat(viewer.shown).containsExactly(20);
        }
    }

    @Test
    void aVisitorThatJoinsAtAnotherFrameStartsWarmHoweverSlowItsCache() {
        try (Rig rig = new Rig(Envelope.NEWEST_VERSION)) {
            rig.scene = Scene::travelling;
            rig.play(1);
            Rig.Watcher cold = rig.join();
            rig.settle();
            rig.relay.disconnect(cold.seat);
            List<Digest> held = rig.served.digests();
            assertThat(held).hasSizeGreaterThan(Limit.PENDING_MESSAGES.defaultValue());

            rig.play(1);
            Rig.Watcher warm = rig.join(Conditions.of(2, 0, 1), new BundleCache(64 << 20), held); // each is fetched
            rig.settle();
            assertThat(warm.shown).containsExactly(2);
            assertThat(warm.receiver.statistics(0).bytes())
                    .isLessThan(cold.receiver.statistics(0).bytes() / 10);
        }
    }

    @Test
    void nonsenseFromAViewerEndsItsSessionAndAnotherCanStart() {
        try (Rig rig = new Rig(1)) {
            Rig.Watcher viewer = started(rig);
            viewer.reachesRelay(new byte[40]);
            rig.settle();
            assertThat(viewer.failure).contains("does not start with");
            assertThat(rig.relay.encoders()).isZero();
            viewer.start();
            rig.settle();
            assertThat(viewer.shown).endsWith(20, 20);
        }
    }

    private static Rig.Watcher started(Rig rig) {
        Rig.Watcher viewer = rig.join();
        rig.play(20);
        rig.settle();
        return viewer;
    }
}
