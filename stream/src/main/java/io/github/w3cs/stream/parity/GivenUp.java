package io.github.w3cs.stream.parity;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * A receiver's word that it will not acknowledge a frame. Without it the relay would take the frame to be in a queue, and
 * hold back the very frames that heal the loss.
 *
 * @param frameNumber the frame
 */
public record GivenUp(int frameNumber) {
    private static final int MAGIC = 0x47433357; // "W3CG"
    private static final int BYTES = 8;

    /** {@return the word in a message, or null if it is anything else} */
    public static @Nullable GivenUp parse(byte[] message) {
        ByteBuffer in = ByteBuffer.wrap(message).order(ByteOrder.LITTLE_ENDIAN);
        return message.length == BYTES && in.getInt() == MAGIC ? new GivenUp(in.getInt()) : null;
    }

    /** {@return the message} */
    public byte[] toBytes() {
        ByteBuffer out = ByteBuffer.wrap(new byte[BYTES]).order(ByteOrder.LITTLE_ENDIAN);
        return out.putInt(MAGIC).putInt(frameNumber).array();
    }
}
