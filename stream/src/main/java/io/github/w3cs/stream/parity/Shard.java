package io.github.w3cs.stream.parity;

import io.github.w3cs.frame.Blob;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * One packet of a block. A block is whole envelopes, each behind its length, cut into equal shards.
 *
 * @param serial its number among all shards of the link; a block's shards are numbered in a row
 * @param index its place in the block; those from {@code dataShards} on are parity
 * @param dataShards how many shards give back the block
 * @param payload its bytes
 */
public record Shard(int serial, int index, int dataShards, Blob payload) {
    /** What a receiver's HELLO lists if it takes shards and sends probes. */
    public static final String CAPABILITY = "parity";

    /** The size of the largest shard, header included: with SCTP's headers it fits one packet. */
    public static final int MAX_BYTES = 1150;

    /** On a link whose messages are smaller than this, a receiver may cut its HELLO and its ACKs into shards. */
    public static final int LARGEST_HELLO = 4096;

    static final int HEADER_BYTES = 10;
    static final int MAX_DATA_SHARDS = 64;
    static final int MAX_SHARDS = 2 * MAX_DATA_SHARDS;

    private static final int MAGIC = 0x50433357; // "W3CP"

    /** {@return the shard in a message, or null if it is anything else} */
    public static @Nullable Shard parse(byte[] message) {
        ByteBuffer in = ByteBuffer.wrap(message).order(ByteOrder.LITTLE_ENDIAN);
        if (message.length <= HEADER_BYTES || message.length > MAX_BYTES || in.getInt() != MAGIC) {
            return null;
        }
        Blob payload = Blob.copyOf(message, HEADER_BYTES, message.length - HEADER_BYTES);
        Shard shard = new Shard(in.getInt(), in.get() & 0xFF, in.get() & 0xFF, payload);
        return shard.dataShards >= 1 && shard.dataShards <= MAX_DATA_SHARDS && shard.index < MAX_SHARDS ? shard : null;
    }

    byte[] toBytes() {
        ByteBuffer out =
                ByteBuffer.wrap(new byte[HEADER_BYTES + payload.size()]).order(ByteOrder.LITTLE_ENDIAN);
        out.putInt(MAGIC).putInt(serial).put((byte) index).put((byte) dataShards);
        return out.put(payload.backingArray()).array();
    }
}
