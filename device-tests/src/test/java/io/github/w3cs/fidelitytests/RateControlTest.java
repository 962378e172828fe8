package io.github.w3cs.fidelitytests;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Decoder;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Event;
import io.github.w3cs.codec.Fidelity;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.W3csException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An encoder that keeps the picture follows the rate and the size that it is told. */
class RateControlTest {
    private final MovingScene scene = new MovingScene(0);
    private int time;

    @Test
    void thePictureIsLoosenedToFitARateAndTightenedAgain() throws W3csException {
        try (Encoder encoder = encoder(Fidelity.PICTURE)) {
            meanBytes(encoder, 16);
            double natural = meanBytes(encoder, 16);
            assertThat(encoder.looseness()).isOne();

            encoder.limitRate((int) (0.6 * natural));
            meanBytes(encoder, 16);
            assertThat(encoder.looseness()).isBetween(2, Encoder.MOST_LOOSENESS);
            assertThat(meanBytes(encoder, 16)).isLessThan(0.6 * natural);

            encoder.limitRate(Integer.MAX_VALUE);
            meanBytes(encoder, 100);
            assertThat(encoder.looseness()).isOne();
        }
    }

    @Test
    void otherFidelitiesAreNeverLoosened() throws W3csException {
        try (Encoder encoder = encoder(Fidelity.POSITIONS)) {
            encoder.limitRate(1);
            meanBytes(encoder, 10);
            assertThat(encoder.looseness()).isOne();
        }
    }

    @Test
    void thePromiseHoldsAtTheSizeOfTheViewer() throws W3csException {
        assertThat(holdsAtTenTimesTheSize(1)).isFalse();
        assertThat(holdsAtTenTimesTheSize(10)).isTrue();
    }

    private boolean holdsAtTenTimesTheSize(int toldScale) throws W3csException {
        Fidelity.Check check = Fidelity.PICTURE.newCheck(2);
        boolean holds = true;
        try (Encoder encoder = encoder(Fidelity.PICTURE);
                Decoder decoder = Codec.preferred().newDecoder(DecoderOptions.defaults())) {
            encoder.setViewSize(640 * toldScale, 480 * toldScale);
            for (int number = 1; number <= 4; number++) {
                Frame frame = Props.frame(number, 640, 480, scene.figure(number));
                List<Event> events = encoder.encode(frame).stream()
                        .flatMap(message -> message.envelopes().stream())
                        .flatMap(envelope -> decoder.accept(envelope).stream())
                        .toList();
                Frame decoded = ((Event.Decoded) events.getLast()).frame();
                holds &= check.difference(enlarged(frame), enlarged(decoded)).isEmpty();
            }
        }
        return holds;
    }

    private static Frame enlarged(Frame frame) {
        return new Frame(frame.number(), 10 * frame.width(), 10 * frame.height(), frame.commands());
    }

    private static Encoder encoder(Fidelity fidelity) {
        return Codec.preferred().newEncoder(EncoderOptions.defaults().withFidelity(fidelity));
    }

    private double meanBytes(Encoder encoder, int frames) throws W3csException {
        long bytes = 0;
        for (int frame = 0; frame < frames; frame++) {
            time++;
            bytes += encoder.encode(Props.frame(time, 640, 480, scene.figure(time)))
                    .getLast()
                    .bytes();
            encoder.acknowledge(time);
        }
        return (double) bytes / frames;
    }
}
