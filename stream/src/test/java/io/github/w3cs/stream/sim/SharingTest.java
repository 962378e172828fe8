package io.github.w3cs.stream.sim;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.stream.Drop;
import io.github.w3cs.wire.Envelope;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SharingTest {
    private final Rig rig = new Rig(Envelope.NEWEST_VERSION);

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void aLateViewerStartsAloneAndThenSharesTheEncoderAtLittleCost() {
        Rig.Watcher early = rig.join();
        rig.play(40);
        Rig.Watcher late = rig.join();
        rig.play(40);
        assertThat(rig.relay.encoders()).isEqualTo(2);
        long before = early.down.carriedBytes();
        rig.play(120);
        rig.settle();
        assertThat(rig.relay.encoders()).isEqualTo(1);
        assertThat(early.down.carriedBytes() - before)
                .as("no second copy of the texture")
                .isLessThan(120 * 14_000);
        assertThat(early.missed(10)).isEmpty();
        assertThat(late.missed(50)).isEmpty();
    }

    @Test
    void aViewerThatFallsBehindIsSplitOffAndCostsTheOtherNothing() {
        Rig.Watcher quick = rig.join();
        Rig.Watcher sleepy = rig.join();
        rig.settle();
        rig.play(40);
        assertThat(rig.relay.encoders()).isEqualTo(1);
        sleepy.asleep = true;
        rig.play(80);
        assertThat(rig.relay.encoders()).isEqualTo(2);
        sleepy.release();
        rig.play(40);
        rig.settle();
        assertThat(quick.missed(10)).isEmpty();
        assertThat(sleepy.missed(130)).isEmpty();
    }

    @Test
    void anUnsentFrameIsReplacedButItsAnchorIsKept() {
        try (Rig old = new Rig(1)) {
            old.join();
            Rig.Watcher stalled = old.join();
            old.settle();
            old.play(40);
            stalled.asleep = true;
            old.play(16);
            stalled.release();
            old.play(20);
            old.settle();
            assertThat(old.relay.encoders()).isEqualTo(1);
            assertThat(stalled.drops).containsValue(Drop.CONGESTION).doesNotContainValue(Drop.MISSING_BASE);
        }
    }
}
