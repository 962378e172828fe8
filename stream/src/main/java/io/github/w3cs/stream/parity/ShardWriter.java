package io.github.w3cs.stream.parity;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.wire.Envelope;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Cuts envelopes into packet-sized shards, and adds as much parity as the loss calls for. */
public final class ShardWriter {
    /** The least loss that it prepares for, if any: a few lost packets make a rough estimate. */
    public static final double LEAST_LOSS = 0.01;

    private static final double BLOCK_FAILURE = 0.002;

    private final int payloadBytes;
    private int serial;

    /** Writes shards of at most this size, header included. */
    public ShardWriter(int shardBytes) {
        payloadBytes = Math.min(shardBytes, Shard.MAX_BYTES) - Shard.HEADER_BYTES;
    }

    /** {@return the size of the largest envelope that fits a block} */
    public int maxEnvelopeBytes() {
        return Shard.MAX_DATA_SHARDS * payloadBytes - Envelope.LENGTH_BYTES;
    }

    /** {@return the shards of envelopes, for a link that loses this share of its packets; with 0, no parity} */
    public List<byte[]> protect(List<byte[]> envelopes, double loss) {
        List<byte[]> shards = new ArrayList<>();
        for (int start = 0, end = 0; start < envelopes.size(); start = end) {
            int bytes = 0;
            do {
                bytes += Envelope.LENGTH_BYTES + envelopes.get(end++).length;
            } while (end < envelopes.size() && bytes + envelopes.get(end).length <= maxEnvelopeBytes());
            writeBlock(envelopes.subList(start, end), bytes, loss > 0 ? Math.max(loss, LEAST_LOSS) : 0, shards);
        }
        return shards;
    }

    private void writeBlock(List<byte[]> envelopes, int bytes, double loss, List<byte[]> shards) {
        int dataShards = Math.ceilDiv(bytes, payloadBytes);
        int size = Math.ceilDiv(bytes, dataShards);
        ByteBuffer block = ByteBuffer.allocate(dataShards * size).order(ByteOrder.LITTLE_ENDIAN);
        envelopes.forEach(envelope -> block.putInt(envelope.length).put(envelope));
        int count = dataShards + parityShards(dataShards, loss);
        for (int index = 0; index < count; index++) {
            Blob payload = index < dataShards
                    ? Blob.copyOf(block.array(), index * size, size)
                    : Blob.adopt(ErasureCode.parity(block.array(), size, index));
            shards.add(new Shard(serial++, index, dataShards, payload).toBytes());
        }
    }

    /** Returns the least parity under which a block rarely fails, but never much more parity than data. */
    static int parityShards(int dataShards, double loss) {
        int most = Math.min(dataShards + 2, Shard.MAX_SHARDS - dataShards);
        // The chance that the last shard which is needed comes after exactly so many losses is negative binomial.
        double exactly = StrictMath.pow(1 - loss, dataShards);
        double failure = 1 - exactly;
        int parity = 0;
        while (failure > BLOCK_FAILURE && parity < most) {
            exactly *= loss * (dataShards + parity) / (parity + 1);
            failure -= exactly;
            parity++;
        }
        return parity;
    }
}
