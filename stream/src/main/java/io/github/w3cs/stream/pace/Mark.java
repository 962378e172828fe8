package io.github.w3cs.stream.pace;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * A datagram that follows the stream's bytes through every queue, and that the other side sends straight back.
 *
 * @param serial its number on the link
 * @param datagrams how many datagrams the other side had received, this one included; 0 on the way there
 */
public record Mark(int serial, int datagrams) {
    static final int BYTES = 12;

    private static final int MAGIC = 0x4D433357; // "W3CM"

    /** {@return the mark in a message, or null if it is anything else} */
    public static @Nullable Mark parse(byte[] message) {
        ByteBuffer in = ByteBuffer.wrap(message).order(ByteOrder.LITTLE_ENDIAN);
        return message.length == BYTES && in.getInt() == MAGIC ? new Mark(in.getInt(), in.getInt()) : null;
    }

    /** {@return the message} */
    public byte[] toBytes() {
        ByteBuffer out = ByteBuffer.allocate(BYTES).order(ByteOrder.LITTLE_ENDIAN);
        return out.putInt(MAGIC).putInt(serial).putInt(datagrams).array();
    }
}
