package io.github.w3cs.stream.sim;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.stream.Channel;
import io.github.w3cs.stream.Link;
import io.github.w3cs.stream.receiver.Receiver;
import io.github.w3cs.stream.relay.Relay;
import io.github.w3cs.stream.relay.Viewer;
import io.github.w3cs.stream.support.BundleCache;
import io.github.w3cs.stream.support.Micros;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A transport of a user's own, whose messages are small, and which never sends a frame's message twice. */
class SmallMessagesTest {
    private final Timeline timeline = new Timeline();
    private final Random random = new Random(1);
    private Viewer seat;

    @ParameterizedTest
    @CsvSource({"512, 0, 200", "512, 0.05, 180", "256, 0.01, 180"})
    void framesGetThroughAndNoMessageIsTooLarge(int bytes, double loss, int leastShown) {
        List<Frame> shown = new ArrayList<>();
        DecoderOptions decoding = DecoderOptions.defaults().withBundles(new BundleCache(64 << 20));
        EncoderOptions encoding = EncoderOptions.defaults().withBundles(new BundleCache(64 << 20), _ -> false);
        try (Relay relay = new Relay(Codec.preferred(), encoding);
                Receiver receiver = new Receiver(Codec.preferred(), decoding, List.of(), shown::add)) {
            seat = relay.connect(
                    link(bytes, loss, (channel, message) -> receiver.accept(channel, message, timeline.now())),
                    new Relay.Listener() {});
            receiver.start(link(bytes, loss, (_, message) -> relay.receive(seat, message, timeline.now())), 0);
            for (int number = 1; number <= 200; number++) {
                relay.offer(Scene.frame(number), timeline.now());
                for (int step = 0; step < (number == 1 || number == 200 ? 100 : 5); step++) {
                    timeline.runFor(5 * Micros.MILLISECOND);
                    receiver.tick(timeline.now());
                    relay.pump(timeline.now());
                }
            }
        }
        assertThat(shown).hasSizeGreaterThanOrEqualTo(leastShown);
        assertThat(shown)
                .allSatisfy(frame -> assertThat(encoding.tolerance().difference(Scene.frame(frame.number()), frame))
                        .isEmpty());
    }

    private Link link(int bytes, double loss, BiConsumer<Channel, byte[]> destination) {
        return new Link() {
            @Override
            public void send(Channel channel, byte[] message) {
                assertThat(message.length).isLessThanOrEqualTo(bytes);
                if (channel.isReliable() || random.nextDouble() >= loss) {
                    timeline.at(timeline.now() + 50 * Micros.MILLISECOND, () -> destination.accept(channel, message));
                }
            }

            @Override
            public int maxMessageBytes() {
                return bytes;
            }

            @Override
            public boolean mayLose() {
                return true;
            }
        };
    }
}
