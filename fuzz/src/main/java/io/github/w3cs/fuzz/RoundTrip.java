package io.github.w3cs.fuzz;

import io.github.w3cs.codec.BundleStore;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Event;
import io.github.w3cs.codec.Fallbacks;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;

/** Encodes a scene, loses some of it, and holds what both decoders make of the rest to section 12. */
final class RoundTrip {
    private static final int MOST_FRAMES = 40;
    private static final List<Limit> TIGHTENED = List.of(
            Limit.FRAME_BYTES,
            Limit.RESOURCE_BYTES,
            Limit.BLOB_BYTES,
            Limit.STORAGE_BYTES,
            Limit.RECORDS,
            Limit.RESOURCES,
            Limit.DRAWS,
            Limit.BUFFER_BYTES,
            Limit.PENDING_BYTES,
            Limit.TEXTURE_SIZE,
            Limit.SURFACES,
            Limit.SURFACE_BYTES);

    private final Choices input;
    private final EncoderOptions options;
    private final boolean mayRefuse;
    private boolean anchorLost;

    private RoundTrip(Choices input, int protocol) {
        this.input = input;
        EncoderOptions chosen = protocol == 1 && input.oneIn(4)
                ? EncoderOptions.plainCapture()
                : EncoderOptions.defaults().withProtocol(protocol);
        Limits limits = Limits.DEFAULT;
        mayRefuse = input.oneIn(2);
        for (int i = mayRefuse ? 1 + input.below(2) : 0; i > 0; i--) {
            limits = limits.with(input.oneOf(TIGHTENED), 1 + (input.u8() << input.below(7)));
        }
        if (input.oneIn(4)) {
            chosen = chosen.withBundles(BundleStore.in(new HashMap<>()), digest -> input.oneIn(2));
        }
        options = chosen.withLimits(limits)
                .withExact(input.oneIn(2))
                .withMaxEnvelopeBytes(input.oneIn(4) ? 2 * Envelope.HEADER_BYTES + input.u8() : Integer.MAX_VALUE);
    }

    static int run(Choices input, int protocol) throws W3csException {
        RoundTrip trip = new RoundTrip(input, protocol);
        Codec codec = input.oneIn(4) ? Comparison.CODECS.getFirst() : Comparison.CODECS.getLast();
        try (Encoder encoder = codec.newEncoder(trip.options);
                Comparison decoders = new Comparison(DecoderOptions.defaults()
                        .withLimits(trip.options.limits())
                        .withBundles(trip.options.bundles()))) {
            trip.play(encoder, decoders);
            return decoders.finish();
        }
    }

    private void play(Encoder encoder, Comparison decoders) throws W3csException {
        Scene scene = new Scene(input);
        Deque<Integer> unacknowledged = new ArrayDeque<>();
        for (int i = 0; i < MOST_FRAMES && input.hasMore(); i++) {
            Frame frame = scene.next();
            for (Message message : encode(encoder, frame)) {
                if (deliver(message, Fallbacks.lower(frame, options.capabilities()), decoders)) {
                    unacknowledged.add(frame.number());
                }
            }
            for (int acks = input.below(3); acks > 0 && !unacknowledged.isEmpty(); acks--) {
                encoder.acknowledge(input.oneIn(8) ? unacknowledged.removeLast() : unacknowledged.removeFirst());
            }
            if (input.oneIn(32)) {
                encoder.requestRecovery();
            }
        }
    }

    private List<Message> encode(Encoder encoder, Frame frame) throws W3csException {
        try {
            return encoder.encode(frame);
        } catch (W3csException fault) {
            if (!mayRefuse && fault.rule() != Rule.CAPABILITY) {
                throw fault;
            }
            return List.of();
        }
    }

    /** {@return whether the message is a frame, and was decoded} */
    private boolean deliver(Message message, Frame original, Comparison decoders) {
        boolean isFrame = message.header().kind() == MessageKind.FRAME;
        boolean lost = message.isDisposable() && input.oneIn(6);
        if (isFrame && message.header().role() != FrameRole.DEPENDENT) {
            anchorLost = lost;
        }
        if (lost) {
            return false;
        }
        boolean decoded = false;
        for (byte[] envelope : message.envelopes()) {
            for (Event event : decoders.accept(envelope)) {
                if (event instanceof Event.Decoded result) {
                    decoded = true;
                    options.tolerance().difference(original, result.frame()).ifPresent(difference -> {
                        throw new AssertionError("frame " + original.number() + " comes back wrong: " + difference);
                    });
                } else if (!(event instanceof Event.Received) && !(event instanceof Event.Dropped && anchorLost)) {
                    throw new AssertionError("the encoder's stream does not decode: " + event);
                }
            }
        }
        if (isFrame && !decoded && !anchorLost) {
            throw new AssertionError("frame " + original.number() + " never comes out");
        }
        return decoded;
    }
}
