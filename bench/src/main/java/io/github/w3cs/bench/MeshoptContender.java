package io.github.w3cs.bench;

import io.github.w3cs.fast.platform.Zstandard;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;

/**
 * meshoptimizer's vertex codec and then Zstandard, on just the vertices that no earlier frame drew. State, draws, indices
 * and textures are left out, in its favour.
 */
final class MeshoptContender implements Contender {
    private static final int LEVEL = 7;
    private static final int MAX_STRIDE = 256;

    private record Sent(Blob packed, List<Integer> sizes) {}

    private final Zstandard zstandard;
    private final List<List<Draw>> newDraws = new ArrayList<>();
    private final List<Sent> sent = new ArrayList<>();
    private final ByteBuffer vertices;
    private final ByteBuffer coded;
    private final byte[] plain;
    private final byte[] packed;

    MeshoptContender(List<Frame> frames, Zstandard zstandard) {
        this.zstandard = zstandard;
        Set<Blob> seen = new HashSet<>();
        long most = 0;
        for (Frame frame : frames) {
            newDraws.add(frame.draws().stream()
                    .filter(draw -> draw.layout().stride() % Float.BYTES == 0
                            && draw.layout().stride() <= MAX_STRIDE)
                    .filter(draw -> seen.add(draw.vertices()))
                    .toList());
            most = Math.max(
                    most,
                    newDraws.getLast().stream()
                            .mapToLong(MeshoptContender::bound)
                            .sum());
        }
        vertices = ByteBuffer.allocateDirect((int) most);
        coded = ByteBuffer.allocateDirect((int) most);
        plain = new byte[(int) most];
        packed = new byte[2 * plain.length + MAX_STRIDE];
    }

    private static long bound(Draw draw) {
        return MeshOptimizer.meshopt_encodeVertexBufferBound(
                draw.vertexCount(), draw.layout().stride());
    }

    @Override
    public Pass encode() {
        Zstandard.Compressor compressor = zstandard.newCompressor(LEVEL);
        sent.clear();
        return new Pass(compressor::close, frame -> {
            List<Integer> sizes = new ArrayList<>();
            coded.clear();
            for (Draw draw : newDraws.get(frame)) {
                vertices.clear().put(draw.vertices().backingArray()).flip();
                sizes.add((int) MeshOptimizer.meshopt_encodeVertexBuffer(
                        coded, vertices, draw.vertexCount(), draw.layout().stride()));
                coded.position(coded.position() + sizes.getLast());
            }
            coded.get(0, plain, 0, coded.position());
            int size = compressor.compress(plain, coded.position(), null, packed, 0, packed.length);
            sent.add(new Sent(Blob.copyOf(packed, 0, size), sizes));
            return size;
        });
    }

    @Override
    public Pass decode() {
        Zstandard.Decompressor decompressor = zstandard.newDecompressor();
        return new Pass(decompressor::close, frame -> {
            Sent message = sent.get(frame);
            int size = decompressor.decompress(
                    message.packed().backingArray(), 0, message.packed().size(), null, plain, plain.length);
            coded.clear().put(plain, 0, size).position(0);
            for (int i = 0; i < message.sizes().size(); i++) {
                Draw draw = newDraws.get(frame).get(i);
                coded.limit(coded.position() + message.sizes().get(i));
                if (MeshOptimizer.meshopt_decodeVertexBuffer(
                                vertices.clear(),
                                draw.vertexCount(),
                                draw.layout().stride(),
                                coded)
                        != 0) {
                    throw new IOException("meshoptimizer did not decode its own vertices");
                }
                coded.position(coded.limit());
            }
            return message.packed().size();
        });
    }
}
