package io.github.w3cs.fast.records;

import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.Inspector;
import io.github.w3cs.fast.bytes.Bytes;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.fast.kernel.Kernels;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.RecordPlace;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;

/** Walks the records of a payload in place, checking what all records have in common. */
final class RecordCursor {
    private final Kernels kernels;
    private final Limits limits;
    private final Inspector inspector;
    private final boolean watched;
    private byte[] bytes = {};
    private RecordPlace place = RecordPlace.ANY;
    private Opcode opcode = Opcode.FRAME_STATE;
    private int start;
    private int next;
    private int end;
    private int count;
    private boolean inBundle;
    private int protocol = 1;

    RecordCursor(DecoderOptions options, Kernels kernels) {
        this.kernels = kernels;
        this.limits = options.limits();
        this.inspector = options.inspector();
        this.watched = !inspector.equals(Inspector.NONE);
    }

    void setProtocol(int version) {
        protocol = version;
    }

    void open(Output payload, int from, RecordPlace kindOfMessage) {
        bytes = payload.array();
        place = kindOfMessage;
        start = from;
        next = from;
        end = payload.size();
        count = 0;
        inBundle = false;
    }

    /** Says that the records end before the payload does. */
    void endAt(int offset) {
        end = offset;
    }

    /** Opens the records of a bundle, among which none may be skipped. */
    void openBundle(Output payload, int from) {
        open(payload, from, RecordPlace.RESOURCE);
        inBundle = true;
    }

    /** Moves to the next known record, whose fixed fields can then be read. */
    boolean next() throws W3csException {
        while (next < end) {
            start = next;
            limits.check(Limit.RECORDS, ++count);
            int head = end - start < Opcode.HEADER_BYTES ? -1 : kernels.wordAt(bytes, start);
            int size = kernels.wordAt(bytes, start + Integer.BYTES);
            if (head >>> Short.SIZE != 0 || size < 0 || size > end - body()) {
                throw new W3csException(
                        Rule.RECORD_HEADER, "a record runs past its message, or its reserved field is not zero");
            }
            next = body() + size;
            int id = head & 0xFF;
            int flags = head >>> Byte.SIZE;
            if (watched) {
                inspector.record(id, flags, Blob.copyOf(bytes, body(), size));
            }
            Opcode known = Opcode.find(id);
            if (known != null && known.since() <= protocol) {
                opcode = known;
                check(size);
                return true;
            } else if ((flags & Opcode.OPTIONAL) == 0) {
                throw new W3csException(Rule.UNKNOWN_OPCODE, "opcode " + id + " is unknown and not optional");
            } else if (inBundle) {
                throw new W3csException(Rule.BUNDLE_CONTENT, "a bundle holds opcode " + id);
            }
        }
        return false;
    }

    private void check(int size) throws W3csException {
        if (opcode.place() != place && opcode.place() != RecordPlace.ANY) {
            throw new W3csException(Rule.RECORD_PLACE, opcode + " cannot be in a " + place + " message");
        }
        if (opcode.hasTail() ? size < opcode.fixedBytes() : size != opcode.fixedBytes()) {
            throw new W3csException(Rule.RECORD_SIZE, opcode + " cannot be " + size + " bytes long");
        }
    }

    Opcode opcode() {
        return opcode;
    }

    byte[] bytes() {
        return bytes;
    }

    /** Returns where the record's fields start. */
    int body() {
        return start + Opcode.HEADER_BYTES;
    }

    int word(int index) {
        return kernels.wordAt(bytes, body() + Integer.BYTES * index);
    }

    long unsigned(int index) {
        return Bytes.unsigned(word(index));
    }

    /** Returns where the record's tail starts. */
    int tail() {
        return body() + opcode.fixedBytes();
    }

    int tailBytes() {
        return next - tail();
    }

    /** Refuses a tail of another size than the field at {@code index} gives. */
    void checkTail(int index) throws W3csException {
        if (word(index) != tailBytes()) {
            throw new W3csException(
                    Rule.RECORD_SIZE, opcode + " claims " + unsigned(index) + " bytes but has " + tailBytes());
        }
    }

    /** Returns a fault, placed at the current record. */
    W3csException place(W3csException fault) {
        return new W3csException(fault.rule(), fault.detail(), W3csException.NO_OFFSET, start);
    }
}
