package io.github.w3cs.reference.transport;

import static io.github.w3cs.reference.transport.Checks.parse;
import static io.github.w3cs.reference.transport.Checks.require;
import static io.github.w3cs.reference.transport.Checks.stream;

import io.github.w3cs.codec.Control;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.spec.parser.W3csMessage;
import io.github.w3cs.wire.Digest;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/** ACK, REPAIR and ERROR, and the single envelope that carries what a receiver says: rule 10.3. */
public final class ControlMessages {
    private static final int LONGEST_RULE = 255;

    private ControlMessages() {}

    /** {@return what a receiver's envelope says} */
    public static Control readEnvelope(byte[] envelope) throws W3csException {
        Fragment fragment = Fragment.read(envelope, Limits.DEFAULT);
        Envelope header = fragment.header();
        require(header.isPlain(), Rule.CONTROL, "a receiver's message is one uncompressed envelope of version 1");
        return read(header.kind(), fragment.payload().backingArray());
    }

    /** {@return what a plain payload says} */
    public static Control read(MessageKind kind, byte[] payload) throws W3csException {
        if (kind == MessageKind.HELLO) {
            return Hellos.read(payload);
        }
        require(kind.space() == MessageKind.Space.CONTROL, Rule.CONTROL, "a " + kind + " is no control message");
        W3csMessage message = parse(
                () -> new W3csMessage(stream(payload), kind.id(), false),
                Rule.CONTROL,
                "the " + kind + " is not as long as its fields say");
        return switch (message.body()) {
            case W3csMessage.Ack ack ->
                new Control.Ack(
                        ack.frames().stream().map(Long::intValue).toList(),
                        ack.bundles().stream().map(Blob::adopt).map(Digest::new).toList());
            case W3csMessage.Repair repair -> new Control.Repair((int) repair.frameNumber());
            case W3csMessage.Error error -> failure(error);
            default -> throw new IllegalStateException("the layout has no type for " + kind);
        };
    }

    private static Control failure(W3csMessage.Error error) throws W3csException {
        try {
            return new Control.Failure(
                    StandardCharsets.US_ASCII
                            .newDecoder()
                            .decode(ByteBuffer.wrap(error.rule()))
                            .toString(),
                    StandardCharsets.UTF_8
                            .newDecoder()
                            .decode(ByteBuffer.wrap(error.message()))
                            .toString());
        } catch (CharacterCodingException e) {
            throw new W3csException(Rule.CONTROL, "the ERROR's rule is not ASCII, or its text is not UTF-8");
        }
    }

    /** {@return the envelope that says this} */
    public static byte[] writeEnvelope(Control control, int session, int sequence) {
        Bytes payload = new Bytes();
        MessageKind kind = switch (control) {
            case Control.Hello hello -> {
                payload.bytes(Hellos.write(hello));
                yield MessageKind.HELLO;
            }
            case Control.Ack ack -> {
                payload.words(ack.frames().size());
                ack.frames().forEach(payload::words);
                payload.words(ack.bundles().size());
                ack.bundles().forEach(digest -> payload.bytes(digest.bytes().backingArray()));
                yield MessageKind.ACK;
            }
            case Control.Repair repair -> {
                payload.words(repair.frameNumber());
                yield MessageKind.REPAIR;
            }
            case Control.Failure failure -> {
                byte[] rule = failure.rule().getBytes(StandardCharsets.US_ASCII);
                if (rule.length > LONGEST_RULE) {
                    throw new IllegalArgumentException("a rule number cannot have " + rule.length + " characters");
                }
                payload.u8(rule.length).bytes(rule).bytes(failure.message().getBytes(StandardCharsets.UTF_8));
                yield MessageKind.ERROR;
            }
        };
        int largest = kind == MessageKind.HELLO ? Control.Hello.MAX_BYTES : Limit.FRAGMENT_BYTES.defaultValue();
        if (payload.size() > largest) {
            throw new IllegalArgumentException(
                    "a " + kind + " of " + payload.size() + " bytes does not fit one envelope");
        }
        return new Envelope(1, kind, Envelope.LAST, session, sequence, 0, 0, 1)
                .seal(payload.toArray(), 0, payload.size());
    }
}
