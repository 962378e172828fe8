package io.github.w3cs.bench;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Decoder;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Inspector;
import io.github.w3cs.fast.platform.Zstandard;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Opcode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Plain Zstandard: level 7 on each frame's raw records, with the frame before as dictionary. In its favour, no blob is
 * sent twice, it need not survive loss, and neither making nor parsing the records is timed.
 */
final class ZstdContender implements Contender {
    private static final int LEVEL = 7;

    private final Zstandard zstandard;
    private final List<byte[]> records = new ArrayList<>();
    private final List<byte[]> sent = new ArrayList<>();
    private final byte[] scratch;

    ZstdContender(List<Frame> frames, Zstandard zstandard) throws IOException {
        this.zstandard = zstandard;
        Set<Blob> seen = new HashSet<>();
        ByteArrayOutputStream payload = new ByteArrayOutputStream();
        Inspector copier = new Inspector() {
            @Override
            public void record(int opcode, int flags, Blob body) {
                int identity = Opcode.DEFINE_BLOB.fixedBytes();
                if (opcode != Opcode.DEFINE_BLOB.id()
                        || seen.add(Blob.copyOf(body.backingArray(), identity, body.size() - identity))) {
                    ByteBuffer header = ByteBuffer.allocate(Opcode.HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
                    payload.writeBytes(header.putInt(opcode).putInt(body.size()).array());
                    payload.writeBytes(body.backingArray());
                }
            }
        };
        try (Encoder encoder = Codec.preferred().newEncoder(EncoderOptions.plainCapture());
                Decoder decoder =
                        Codec.preferred().newDecoder(DecoderOptions.defaults().withInspector(copier))) {
            for (Frame frame : frames) {
                encoder.encode(frame).forEach(message -> message.envelopes().forEach(decoder::accept));
                records.add(payload.toByteArray());
                payload.reset();
            }
        }
        scratch = new byte
                [2 * records.stream().mapToInt(bytes -> bytes.length).max().orElseThrow()];
    }

    private Zstandard.Dictionary previous(Zstandard.Context context, int frame) {
        byte[] content = frame == 0 ? new byte[Long.BYTES] : records.get(frame - 1);
        return context.dictionary(content, content.length);
    }

    @Override
    public Pass encode() {
        Zstandard.Compressor compressor = zstandard.newCompressor(LEVEL);
        sent.clear();
        return new Pass(compressor::close, frame -> {
            try (Zstandard.Dictionary dictionary = previous(compressor, frame)) {
                byte[] plain = records.get(frame);
                int size = compressor.compress(plain, plain.length, dictionary, scratch, 0, scratch.length);
                sent.add(Arrays.copyOf(scratch, size));
                return size;
            }
        });
    }

    @Override
    public Pass decode() {
        Zstandard.Decompressor decompressor = zstandard.newDecompressor();
        return new Pass(decompressor::close, frame -> {
            try (Zstandard.Dictionary dictionary = previous(decompressor, frame)) {
                byte[] packed = sent.get(frame);
                if (decompressor.decompress(packed, 0, packed.length, dictionary, scratch, scratch.length) < 0) {
                    throw new IOException("Zstandard did not decode its own frame");
                }
                return packed.length;
            }
        });
    }
}
