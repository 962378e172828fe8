package io.github.w3cs.reference.v1;

import static io.github.w3cs.reference.transport.Checks.parse;
import static io.github.w3cs.reference.transport.Checks.require;
import static io.github.w3cs.reference.transport.Checks.stream;

import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.reference.transport.Drop;
import io.github.w3cs.spec.parser.W3csRecord;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.RecordPlace;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import io.kaitai.struct.KaitaiStream;
import org.jspecify.annotations.Nullable;

/** Walks the records of a message: section 5. */
final class Records {
    /** Gives a record its meaning, from its body as parsed and as bytes. */
    interface Handler {
        void apply(Opcode opcode, Object body, Blob bytes) throws W3csException, Drop;
    }

    private Records() {}

    static void walk(Blob payload, int start, int version, MessageKind kind, DecoderOptions options, Handler handler)
            throws W3csException, Drop {
        KaitaiStream in = stream(payload.backingArray());
        in.seek(start);
        for (int count = 1; !in.isEof(); count++) {
            int offset = in.pos();
            try {
                options.limits().check(Limit.RECORDS, count);
                W3csRecord.Header header = parse(
                        () -> new W3csRecord.Header(in),
                        Rule.RECORD_HEADER,
                        "a record runs past the end of its message, or its reserved field is not zero");
                int size = (int) header.lenBody();
                Blob bytes = Blob.copyOf(payload.backingArray(), offset + Opcode.HEADER_BYTES, size);
                options.inspector().record(header.opcode(), header.flags(), bytes);
                Opcode opcode = admit(header, version, kind);
                if (opcode != null) {
                    in.seek(offset);
                    handler.apply(
                            opcode,
                            parse(
                                            () -> new W3csRecord(in),
                                            Rule.RECORD_SIZE,
                                            "the tail of " + opcode + " has another size than its fields give")
                                    .body(),
                            bytes);
                }
                in.seek(offset + Opcode.HEADER_BYTES + size);
            } catch (W3csException fault) {
                throw new W3csException(fault.rule(), fault.detail(), W3csException.NO_OFFSET, offset);
            } catch (Drop missing) {
                if (kind == MessageKind.FRAME) {
                    throw missing;
                }
                String detail = "a reliable message names a blob that is not defined";
                throw new W3csException(Rule.BLOB_LIFETIME, detail, W3csException.NO_OFFSET, offset);
            }
        }
    }

    /** {@return the record's opcode, or null if it is to be skipped} */
    private static @Nullable Opcode admit(W3csRecord.Header header, int version, MessageKind kind)
            throws W3csException {
        Opcode opcode = Opcode.find(header.opcode());
        require(
                kind != MessageKind.RESOURCE_BUNDLE || opcode == Opcode.DEFINE_BLOB,
                Rule.BUNDLE_CONTENT,
                "a bundle holds opcode " + header.opcode());
        if (opcode == null || opcode.since() > version) {
            require(
                    header.isOptional(),
                    Rule.UNKNOWN_OPCODE,
                    "opcode " + header.opcode() + " is unknown and not optional");
            return null;
        }
        RecordPlace here = kind == MessageKind.FRAME ? RecordPlace.FRAME : RecordPlace.RESOURCE;
        require(
                opcode.place() == here || opcode.place() == RecordPlace.ANY,
                Rule.RECORD_PLACE,
                opcode + " cannot be in a " + kind + " message");
        require(
                opcode.hasTail() ? header.lenBody() >= opcode.fixedBytes() : header.lenBody() == opcode.fixedBytes(),
                Rule.RECORD_SIZE,
                opcode + " cannot have " + header.lenBody() + " bytes");
        return opcode;
    }
}
