package io.github.w3cs.fast.v2.format;

import io.github.w3cs.codec.Inspector;
import io.github.w3cs.wire.Rule;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * What comes before a unit's coded stream.
 *
 * @param epoch which recovery the unit belongs to
 * @param serial its number within the epoch
 * @param base the serial of the unit that it is coded against, or its own for none
 * @param disposableMark after this unit, disposable units with lower serials are dropped
 * @param reliableMark the same for reliable units
 * @param kinds how many kinds of state its commands have
 * @param check the CRC-32 of what it defines
 */
public record UnitHeader(int epoch, int serial, int base, int disposableMark, int reliableMark, int kinds, int check) {
    /** No number in a header is above this. */
    public static final int MAX_NUMBER = (1 << 28) - 1;

    private static final int MAX_BYTES = 6 * 4 + Integer.BYTES;

    /** Reads a header and leaves the little-endian buffer at the coded stream. */
    public static UnitHeader read(ByteBuffer in) {
        int epoch = varint(in);
        int serial = varint(in);
        int base = serial - varint(in);
        int disposableMark = serial + 1 - varint(in);
        int reliableMark = serial + 1 - varint(in);
        int kinds = varint(in);
        Malformed.check(in.remaining() >= Integer.BYTES, Rule.UNIT_HEADER, "a unit's header is cut short");
        Malformed.check(
                base >= 0 && disposableMark >= 0 && reliableMark >= 0,
                Rule.UNIT_HEADER,
                "a unit reaches back past its epoch");
        Malformed.check(
                kinds <= Parts.COUNT - Parts.FIRST_STATE, Rule.UNIT_HEADER, "a unit has unknown kinds of state");
        return new UnitHeader(epoch, serial, base, disposableMark, reliableMark, kinds, in.getInt());
    }

    /** This header as an inspector is told of it. */
    public Inspector.UnitInfo describe(boolean definitions, int bytes) {
        return new Inspector.UnitInfo(
                definitions, bytes, epoch, serial, base, disposableMark, reliableMark, kinds, check);
    }

    /** The whole unit: this header, then the coded stream. */
    public byte[] before(byte[] stream) {
        ByteBuffer out = ByteBuffer.allocate(MAX_BYTES + stream.length).order(ByteOrder.LITTLE_ENDIAN);
        int[] numbers = {epoch, serial, serial - base, serial + 1 - disposableMark, serial + 1 - reliableMark, kinds};
        for (int number : numbers) {
            int rest = number;
            for (; rest > 0x7F; rest >>>= 7) {
                out.put((byte) (rest | 0x80));
            }
            out.put((byte) rest);
        }
        out.putInt(check).put(stream);
        return Arrays.copyOf(out.array(), out.position());
    }

    private static int varint(ByteBuffer in) {
        int value = 0;
        for (int shift = 0; shift < 28; shift += 7) {
            Malformed.check(in.hasRemaining(), Rule.UNIT_HEADER, "a unit's header is cut short");
            byte group = in.get();
            value |= (group & 0x7F) << shift;
            if (group >= 0) {
                return value;
            }
        }
        throw new Malformed(Rule.UNIT_HEADER, "a number in a unit's header has more than four bytes");
    }
}
