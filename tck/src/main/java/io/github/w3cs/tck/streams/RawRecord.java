package io.github.w3cs.tck.streams;

import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.RecordField;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** One record, right or wrong. Immutable. */
public final class RawRecord {
    private final int opcode;
    private final int flags;
    private final int reserved;
    private final byte[] payload;

    public RawRecord(int opcode, int flags, int reserved, byte[] payload) {
        this.opcode = opcode;
        this.flags = flags;
        this.reserved = reserved;
        this.payload = payload;
    }

    public static RawRecord of(Opcode opcode, int... words) {
        return of(opcode, new Bytes().u32(words));
    }

    public static RawRecord of(Opcode opcode, Bytes payload) {
        return new RawRecord(opcode.id(), 0, 0, payload.toArray());
    }

    public static byte[] join(List<RawRecord> records) {
        Bytes out = new Bytes();
        for (RawRecord record : records) {
            out.u8(record.opcode, record.flags).u16(record.reserved);
            out.u32(record.payload.length).raw(record.payload);
        }
        return out.toArray();
    }

    public int opcode() {
        return opcode;
    }

    public byte[] payload() {
        return payload.clone();
    }

    /** The opcode and then the words, as a call of version 2 has them. */
    public List<Integer> call() {
        IntStream words = IntStream.range(0, payload.length / Integer.BYTES)
                .map(Bytes.view(payload).asIntBuffer()::get);
        return IntStream.concat(IntStream.of(opcode), words).boxed().toList();
    }

    public int size() {
        return payload.length;
    }

    public RawRecord withHeader(int newFlags, int newReserved) {
        return new RawRecord(opcode, newFlags, newReserved, payload);
    }

    public RawRecord withPayload(byte[] newPayload) {
        return new RawRecord(opcode, flags, reserved, newPayload);
    }

    /** Cuts the payload or pads it with zeros; the header stays true. */
    public RawRecord resized(int size) {
        return withPayload(Arrays.copyOf(payload, size));
    }

    /** Sets the first element of a field that {@link Opcode} names. */
    public RawRecord with(String field, int value) {
        int offset = offsetOf(field);
        return withPayload(Bytes.with(payload, offset, Math.min(Integer.BYTES, payload.length - offset), value));
    }

    public RawRecord plus(String field, int step) {
        return with(field, get(field) + step);
    }

    public int get(String field) {
        return Bytes.view(payload).getInt(offsetOf(field));
    }

    public int offsetOf(String name) {
        int offset = 0;
        for (RecordField field : Objects.requireNonNull(Opcode.find(opcode)).fields()) {
            if (field.name().equals(name)) {
                return offset;
            }
            offset += field.bytes() * field.count();
        }
        throw new IllegalArgumentException("opcode " + opcode + " has no field " + name);
    }
}
