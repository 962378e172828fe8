package io.github.w3cs.device.trace;

import io.github.w3cs.binding.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the values of apitrace's grammar. Names of constants and members, and text, are skipped. */
final class ValueParser {
    /** What a value takes in memory, besides any data. */
    static final int VALUE_BYTES = 48;

    static final int MOST_SIGNATURES = 1 << 16;

    private static final int NULL = 0;
    private static final int FALSE = 1;
    private static final int TRUE = 2;
    private static final int NEGATIVE = 3;
    private static final int POSITIVE = 4;
    private static final int FLOAT = 5;
    private static final int DOUBLE = 6;
    private static final int STRING = 7;
    private static final int BLOB = 8;
    private static final int ENUM = 9;
    private static final int BITMASK = 10;
    private static final int ARRAY = 11;
    private static final int STRUCT = 12;
    private static final int POINTER = 13;
    private static final int REPRESENTATION = 14;
    private static final int WIDE_STRING = 15;
    private static final int MOST_DEPTH = 32;

    private final TraceInput in;
    private final BitSet enums = new BitSet();
    private final BitSet bitmasks = new BitSet();
    private final Map<Integer, Integer> structSizes = new HashMap<>();
    private long room;

    ValueParser(TraceInput in, long room) {
        this.in = in;
        this.room = room;
    }

    /** Reads a value of a call, whose memory counts until {@link #free}. */
    Value read(TracedCall call) throws IOException {
        long before = room;
        Value value = read(0);
        call.bytes += before - room;
        return value;
    }

    void free(TracedCall call) {
        room += call.bytes;
    }

    private Value read(int depth) throws IOException {
        if (depth > MOST_DEPTH) {
            throw new TraceException("the trace nests values more than " + MOST_DEPTH + " deep");
        }
        take(VALUE_BYTES);
        int type = in.u8();
        return switch (type) {
            case NULL -> Value.NULL;
            case FALSE, TRUE -> new Value(type == TRUE ? 1L : 0L);
            case NEGATIVE -> new Value(-in.uint());
            case POSITIVE, POINTER -> new Value(in.uint());
            case FLOAT -> new Value(Float.intBitsToFloat((int) in.littleEndian(Float.BYTES)));
            case DOUBLE -> new Value((float) Double.longBitsToDouble(in.littleEndian(Double.BYTES)));
            case STRING -> {
                in.skipString();
                yield Value.NULL;
            }
            case BLOB -> new Value(in.bytes(take(in.count(Integer.MAX_VALUE, "bytes of data in a call"))));
            case ENUM -> {
                for (int left = newSignature(enums); left > 0; left--) {
                    in.skipString();
                    read(depth + 1);
                }
                yield read(depth + 1);
            }
            case BITMASK -> {
                for (int left = newSignature(bitmasks); left > 0; left--) {
                    in.skipString();
                    in.uint();
                }
                yield new Value(in.uint());
            }
            case ARRAY -> list(in.count(room / VALUE_BYTES, "values in an array"), depth);
            case STRUCT -> list(structSize(), depth);
            case REPRESENTATION -> {
                read(depth + 1); // the form for people
                yield read(depth + 1);
            }
            case WIDE_STRING -> {
                for (int left = in.count(Integer.MAX_VALUE, "characters in a string"); left > 0; left--) {
                    in.uint();
                }
                yield Value.NULL;
            }
            default -> throw new TraceException("the trace is damaged: there is no value of type " + type);
        };
    }

    private Value list(int size, int depth) throws IOException {
        List<Value> values = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            values.add(read(depth + 1));
        }
        return new Value(values);
    }

    /** Returns how many names follow, which is none unless the signature is new. */
    private int newSignature(BitSet known) throws IOException {
        int id = in.count(MOST_SIGNATURES, "types");
        if (known.get(id)) {
            return 0;
        }
        known.set(id);
        return in.count(MOST_SIGNATURES, "names in a type");
    }

    private int structSize() throws IOException {
        int id = in.count(MOST_SIGNATURES, "types");
        Integer size = structSizes.get(id);
        if (size == null) {
            in.skipString();
            size = in.count(MOST_SIGNATURES, "members in a structure");
            for (int i = 0; i < size; i++) {
                in.skipString();
            }
            structSizes.put(id, size);
        }
        return size;
    }

    private int take(int bytes) throws TraceException {
        if (bytes > room) {
            throw new TraceException("the arguments of a call are past the memory limit");
        }
        room -= bytes;
        return bytes;
    }
}
