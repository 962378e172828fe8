package io.github.w3cs.server.net;

import io.netty.buffer.ByteBuf;

/** QUIC's integers, whose top two bits give their length: 1, 2, 4 or 8 bytes. Netty keeps its own code for them private. */
final class VarInt {
    private static final int VALUE_BITS_OF_FIRST_BYTE = 6;

    private VarInt() {}

    static ByteBuf write(ByteBuf out, long value) {
        int lengthCode = 0;
        while (value >>> ((Byte.SIZE << lengthCode) - 2) != 0) {
            lengthCode++;
        }
        int bits = Byte.SIZE << lengthCode;
        long tagged = value | (long) lengthCode << (bits - 2);
        for (int shift = bits - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
            out.writeByte((int) (tagged >>> shift));
        }
        return out;
    }

    /** Passes over one, and returns false if it is not all there. */
    static boolean skip(ByteBuf in) {
        int length = in.isReadable() ? 1 << (in.getUnsignedByte(in.readerIndex()) >> VALUE_BITS_OF_FIRST_BYTE) : 1;
        boolean whole = in.isReadable(length);
        in.skipBytes(whole ? length : 0);
        return whole;
    }
}
