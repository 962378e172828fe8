package io.github.w3cs.tck;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Control;
import io.github.w3cs.codec.Decoder;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Event;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.tck.streams.Bytes;
import io.github.w3cs.tck.streams.Parcel;
import io.github.w3cs.tck.streams.RawRecord;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Form;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.W3csException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The fast codec with one fault planted around it. Untouched, it conforms. */
final class Tampered implements Codec {
    private final Codec sound = Codec.named("fast");

    UnaryOperator<DecoderOptions> decoderOptions = UnaryOperator.identity();
    Supplier<UnaryOperator<List<Event>>> events = UnaryOperator::identity;
    UnaryOperator<EncoderOptions> encoderOptions = UnaryOperator.identity();
    UnaryOperator<Frame> source = UnaryOperator.identity();
    boolean acknowledgesItself;
    boolean ignoresRecoveryRequests;

    /** Made for each session. What gives null is swallowed. */
    Supplier<UnaryOperator<byte[]>> envelopes = UnaryOperator::identity;

    /** Sees each record of a message that is neither cut nor compressed. What gives null is left out. */
    BiFunction<Integer, RawRecord, RawRecord> records = (index, record) -> record;

    Tampered envelopes(UnaryOperator<byte[]> change) {
        envelopes = () -> change;
        return this;
    }

    /** Changes the payload of each first fragment, and repairs its CRC. */
    Tampered payloads(Predicate<byte[]> which, UnaryOperator<byte[]> change) {
        return envelopes(e -> e.length > Envelope.HEADER_BYTES && e[Parcel.INDEX_AT] == 0 && which.test(e)
                ? Parcel.withPayload(e, change.apply(Parcel.payloadOf(e)))
                : e);
    }

    Tampered records(Opcode opcode, UnaryOperator<RawRecord> change) {
        records = (index, record) -> record.opcode() == opcode.id() ? change.apply(record) : record;
        return this;
    }

    Tampered frames(UnaryOperator<Frame> change) {
        return eachEvent(event -> event instanceof Event.Decoded out
                ? new Event.Decoded(change.apply(out.frame()), out.header())
                : event);
    }

    Tampered eachEvent(UnaryOperator<Event> change) {
        events = () -> all -> all.stream().map(change).filter(Objects::nonNull).toList();
        return this;
    }

    @Override
    public String name() {
        return "tampered";
    }

    @Override
    public Decoder newDecoder(DecoderOptions options) {
        Decoder decoder = sound.newDecoder(decoderOptions.apply(options));
        UnaryOperator<byte[]> in = envelopes.get();
        UnaryOperator<List<Event>> out = events.get();
        return new Decoder() {
            private boolean wire;

            @Override
            public List<Event> accept(byte[] bytes, int offset, int length) {
                byte[] envelope = in.apply(Arrays.copyOfRange(bytes, offset, offset + length));
                List<Event> happened = envelope == null ? List.of() : decoder.accept(changeRecords(envelope, wire));
                for (Event event : happened) {
                    wire |= event instanceof Event.Received said
                            && said.control() instanceof Control.Hello hello
                            && hello.form() == Form.WIRE;
                }
                return out.apply(happened);
            }

            @Override
            public List<Event> retryBundle() {
                return out.apply(decoder.retryBundle());
            }

            @Override
            public List<Event> finish() {
                return out.apply(decoder.finish());
            }

            @Override
            public void close() {
                decoder.close();
            }
        };
    }

    private byte[] changeRecords(byte[] envelope, boolean wire) {
        Envelope header;
        try {
            header = Envelope.parse(envelope, 0, envelope.length, Limits.BASELINE);
        } catch (W3csException forTheDecoderToFind) {
            return envelope;
        }
        boolean isFrame = header.kind() == MessageKind.FRAME;
        if (header.fragmentCount() > 1
                || (header.flags() & Envelope.COMPRESSED) != 0
                || (!isFrame && header.kind() != MessageKind.RESOURCE)) {
            return envelope;
        }
        byte[] payload = Parcel.payloadOf(envelope);
        int at = Math.min(payload.length, isFrame && wire ? Integer.BYTES : 0);
        Bytes changed = new Bytes().raw(Arrays.copyOf(payload, at));
        for (int index = 0; payload.length - at >= Opcode.HEADER_BYTES; index++) {
            int body = at + Opcode.HEADER_BYTES;
            int size = Bytes.view(payload).getInt(at + Integer.BYTES);
            if (size < 0 || size > payload.length - body) {
                break;
            }
            int reserved = Bytes.view(payload).getShort(at + 2);
            RawRecord record = new RawRecord(
                    payload[at] & 0xFF, payload[at + 1], reserved, Arrays.copyOfRange(payload, body, body + size));
            changed.raw(RawRecord.join(
                    Stream.ofNullable(records.apply(index, record)).toList()));
            at = body + size;
        }
        return Parcel.withPayload(
                envelope,
                changed.raw(Arrays.copyOfRange(payload, at, payload.length)).toArray());
    }

    @Override
    public Encoder newEncoder(EncoderOptions options) {
        Encoder encoder = sound.newEncoder(encoderOptions.apply(options));
        return new Encoder() {
            @Override
            public List<Message> encode(Frame frame) throws W3csException {
                List<Message> messages = encoder.encode(source.apply(frame));
                if (acknowledgesItself) {
                    encoder.acknowledge(frame.number());
                }
                return messages;
            }

            @Override
            public void acknowledge(int frameNumber) {
                encoder.acknowledge(frameNumber);
            }

            @Override
            public void requestRecovery() {
                if (!ignoresRecoveryRequests) {
                    encoder.requestRecovery();
                }
            }

            @Override
            public void close() {
                encoder.close();
            }
        };
    }

    @Override
    public byte[] writeControl(Control control, int session, int sequence) {
        return sound.writeControl(control, session, sequence);
    }

    @Override
    public Control readControl(byte[] envelope) throws W3csException {
        return sound.readControl(envelope);
    }

    @Override
    public InputStream openZstandard(InputStream file) throws IOException {
        return sound.openZstandard(file);
    }
}
