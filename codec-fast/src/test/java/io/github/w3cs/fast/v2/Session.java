package io.github.w3cs.fast.v2;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Decoder;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Event;
import io.github.w3cs.codec.Inspector;
import io.github.w3cs.fast.FastCodec;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;

/** An encoder and a decoder joined by a link that loses frames and delays acknowledgements. Every frame out is checked. */
final class Session implements Inspector, AutoCloseable {
    static final Codec CODEC = new FastCodec();
    static final EncoderOptions OPTIONS = EncoderOptions.defaults().withProtocol(2);

    final Encoder encoder;
    final Decoder decoder;
    final List<List<Message>> sent = new ArrayList<>();
    final Set<Integer> shown = new TreeSet<>();
    final Set<Integer> missed = new TreeSet<>();
    final List<Opcode> opcodes = new ArrayList<>();
    final Map<String, Double> spent = new HashMap<>();
    private final EncoderOptions options;
    private IntPredicate lost = number -> false;

    Session(EncoderOptions options) {
        this.options = options;
        encoder = CODEC.newEncoder(options);
        decoder = CODEC.newDecoder(DecoderOptions.defaults()
                .withLimits(options.limits())
                .withBundles(options.bundles())
                .withInspector(this));
    }

    /** Runs a scene from frame 1 without loss. */
    static Session of(EncoderOptions options, int frames, IntFunction<Frame> scene) throws W3csException {
        try (Session session = new Session(options)) {
            assertThat(session.run(frames, scene).shown).hasSize(frames);
            return session;
        }
    }

    Session losing(IntPredicate frames) {
        lost = frames;
        return this;
    }

    /** Sends the next frames of a scene. */
    Session run(int frames, IntFunction<Frame> scene) throws W3csException {
        for (int i = 0; i < frames; i++) {
            int number = sent.size() + 1;
            if (options.ackDelay() > 0 && shown.contains(number - options.ackDelay())) {
                encoder.acknowledge(number - options.ackDelay());
            }
            Frame frame = scene.apply(number);
            sent.add(encoder.encode(frame));
            for (Message message : sent.getLast()) {
                if (message.isDisposable() && lost.test(number)) {
                    missed.add(number);
                } else {
                    deliver(message).forEach(event -> check(event, frame));
                }
            }
        }
        return this;
    }

    List<Event> deliver(Message message) {
        return message.envelopes().stream()
                .flatMap(envelope -> decoder.accept(envelope).stream())
                .toList();
    }

    private void check(Event event, Frame original) {
        assertThat(event).isNotInstanceOf(Event.Refused.class);
        if (event instanceof Event.Decoded decoded) {
            assertThat(options.tolerance().difference(original, decoded.frame()))
                    .isEmpty();
            shown.add(original.number());
        }
    }

    long bytes(int frame) {
        return sent.get(frame - 1).stream().mapToLong(Message::bytes).sum();
    }

    /** The mean size of the frames after this one. */
    double meanAfter(int frame) {
        double sum = 0;
        for (int number = frame + 1; number <= sent.size(); number++) {
            sum += bytes(number);
        }
        return sum / (sent.size() - frame);
    }

    @Override
    public void record(int opcode, int flags, Blob payload) {
        opcodes.add(Opcode.find(opcode));
    }

    @Override
    public void message(MessageInfo message) {
        if (message.header().kind() == MessageKind.HELLO) {
            spent("hello", "none", message.wireBytes());
        }
    }

    @Override
    public void spent(String source, String predictor, double bytes) {
        spent.merge(source + "/" + predictor, bytes, Double::sum);
    }

    @Override
    public void close() {
        encoder.close();
        decoder.close();
    }
}
