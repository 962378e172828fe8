package io.github.w3cs.stream.parity;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ParityTest {
    private final Random random = new Random(1);

    @Test
    void anyShardsAsManyAsTheDataGiveBackTheEnvelopes() {
        for (int round = 0; round < 200; round++) {
            List<byte[]> envelopes = Stream.generate(() -> bytes(1 + random.nextInt(16_000)))
                    .limit(1 + random.nextInt(4))
                    .toList();
            List<Shard> shards = new ArrayList<>();
            for (byte[] message : new ShardWriter(Shard.MAX_BYTES).protect(envelopes, random.nextDouble() / 2)) {
                assertThat(message.length).isLessThanOrEqualTo(Shard.MAX_BYTES);
                shards.add(Shard.parse(message));
            }
            Collections.shuffle(shards, random);
            ShardReader reader = new ShardReader();
            for (int i = 0; i < shards.size(); i++) {
                boolean completes = i + 1 == shards.get(0).dataShards();
                assertThat(reader.accept(shards.get(i))).containsExactlyElementsOf(completes ? envelopes : List.of());
            }
        }
    }

    @Test
    void aLongMessageTakesSeveralBlocks() {
        List<byte[]> envelopes = Stream.generate(() -> bytes(61_472)).limit(5).toList();
        ShardReader reader = new ShardReader();
        List<byte[]> read = new ArrayList<>();
        new ShardWriter(Shard.MAX_BYTES)
                .protect(envelopes, 0.05)
                .forEach(message -> read.addAll(reader.accept(Shard.parse(message))));
        assertThat(read).containsExactlyElementsOf(envelopes);
    }

    @Test
    void parityFollowsTheBinomialTail() {
        assertThat(ShardWriter.parityShards(1, 0.05)).isEqualTo(2); // 0.05^2 fails too often, 0.05^3 does not
        assertThat(ShardWriter.parityShards(20, 0.01)).isEqualTo(2);
        assertThat(ShardWriter.parityShards(20, 1)).isEqualTo(22);
    }

    @Test
    void damagedShardsNeverThrow() {
        ShardReader reader = new ShardReader();
        ShardWriter writer = new ShardWriter(Shard.MAX_BYTES);
        int envelopes = 0;
        for (int round = 0; round < 2000; round++) {
            for (byte[] message : writer.protect(List.of(bytes(1 + random.nextInt(3000))), 0.2)) {
                message[random.nextInt(Math.min(16, message.length))] ^= (byte) (1 << random.nextInt(16));
                Shard shard = Shard.parse(message);
                envelopes += shard == null ? 0 : reader.accept(shard).size();
            }
        }
        assertThat(envelopes).isPositive();
    }

    private byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }
}
