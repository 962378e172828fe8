package io.github.w3cs.cli;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.FrameReader;
import io.github.w3cs.codec.FrameWriter;
import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexLayout;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A small stream: a textured mesh that ripples, with frames numbered from 1. */
final class Samples {
    private static final int VERTICES = 300;
    private static final VertexLayout LAYOUT = VertexLayout.of(Fvf.XYZ | Fvf.NORMAL | Fvf.TEX1);

    private Samples() {}

    static List<Frame> frames(int count) {
        byte[] texels = new byte[4 * 128 * 128];
        new Random(1).nextBytes(texels);
        Texture texture = new Texture(1, TextureFormat.A8R8G8B8, 128, 128, List.of(Blob.adopt(texels)));
        State state = State.builder()
                .set(RenderState.CULLMODE, Cull.NONE)
                .texture(0, texture)
                .build();
        return IntStream.rangeClosed(1, count)
                .mapToObj(number -> new Frame(
                        number,
                        64,
                        48,
                        List.of(
                                new Clear(state, Clear.TARGET | Clear.ZBUFFER, 0xFF203040, 1, 0),
                                new Draw(state, PrimitiveType.TRIANGLELIST, LAYOUT, vertices(number)))))
                .toList();
    }

    private static Blob vertices(int frame) {
        ByteBuffer out = ByteBuffer.allocate(VERTICES * LAYOUT.stride()).order(ByteOrder.LITTLE_ENDIAN);
        Random random = new Random(2);
        for (int i = 0; i < VERTICES; i++) {
            float wave = (float) StrictMath.sin(i + frame * 0.1);
            out.putFloat(random.nextFloat() * 2 - 1)
                    .putFloat(random.nextFloat() * 2 - 1)
                    .putFloat(0.5f + wave / 8);
            out.putFloat(wave)
                    .putFloat(0)
                    .putFloat(1)
                    .putFloat(random.nextFloat())
                    .putFloat(random.nextFloat());
        }
        return Blob.adopt(out.array());
    }

    static Path capture(Path file, int count) throws IOException {
        return write(file, frames(count), EncoderOptions.plainCapture());
    }

    static Path write(Path file, List<Frame> frames, EncoderOptions options) throws IOException {
        try (var writer = new FrameWriter(Files.newOutputStream(file), Codec.preferred(), options)) {
            for (Frame frame : frames) {
                writer.write(frame);
            }
        }
        return file;
    }

    static List<Frame> read(Path file) throws IOException {
        List<Frame> frames = new ArrayList<>();
        try (FrameReader reader = FrameReader.open(file)) {
            for (Frame frame; (frame = reader.next()) != null; ) {
                frames.add(frame);
            }
        }
        return frames;
    }

    /** Returns the number that an encoder gave the texture. */
    static int textureId(Path file) throws IOException {
        return read(file).getFirst().draws().getFirst().state().texture(0).id();
    }
}
