package io.github.w3cs.stream.relay;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.W3csException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CapacityTest {
    private final Capacity capacity = new Capacity();
    private List<Message> reliable;
    private List<Message> disposable;

    @BeforeEach
    void encode() throws W3csException {
        try (Encoder encoder = Codec.preferred().newEncoder(EncoderOptions.defaults())) {
            reliable = encoder.encode(new Frame(1, 8, 8, List.of()));
            disposable = encoder.encode(new Frame(2, 8, 8, List.of()));
        }
    }

    @Test
    void aLinkThatTakesEveryOtherFrameHasLessThanHalfTheirRateUntilItRecovers() {
        offer(disposable, 8, 2);
        double size = disposable.getLast().bytes();
        assertThat((double) capacity.bytesPerFrame()).isBetween(0.4 * size, 0.5 * size);
        offer(disposable, 4000, Integer.MAX_VALUE);
        assertThat(capacity.bytesPerFrame()).isEqualTo(Capacity.UNLIMITED);
    }

    @Test
    void neitherTexturesNorAStrayLossLimitIt() {
        offer(reliable, 8, 2);
        offer(disposable, 80, 10);
        assertThat(capacity.bytesPerFrame()).isEqualTo(Capacity.UNLIMITED);
    }

    private void offer(List<Message> messages, int offers, int missOneIn) {
        for (int offer = 1; offer <= offers; offer++) {
            boolean missed = offer % missOneIn == 0;
            capacity.sent(missed ? List.of() : messages);
            capacity.offered(missed);
        }
    }
}
