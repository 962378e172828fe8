package io.github.w3cs.bench;

import io.github.w3cs.codec.FrameWriter;
import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.VertexLayout;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The network benchmark's scene: sparks that never repeat, as many as make a frame of a given size. A GPU in software can
 * draw it 40 times a second. Along its top is the frame's number in black and white, for video, which has no numbers.
 */
record Sparks(int count) {
    private static final int WIDTH = 640;
    private static final int HEIGHT = 360;
    private static final int NUMBER_BITS = 16;
    private static final int BIT_PIXELS = WIDTH / NUMBER_BITS;
    private static final int SPARK_PIXELS = 5;
    private static final int BLACK = 0xFF000000;
    private static final int TRIAL_FRAMES = 16;
    private static final VertexLayout LAYOUT = VertexLayout.of(Fvf.XYZRHW | Fvf.DIFFUSE);
    private static final State FLAT = State.builder()
            .set(RenderState.LIGHTING, false)
            .set(RenderState.ZENABLE, false)
            .set(RenderState.CULLMODE, Cull.NONE)
            .build();

    static Sparks costing(int bytesAFrame) throws IOException {
        Sparks sparks = new Sparks(bytesAFrame / 20);
        for (int round = 0; round < 3; round++) {
            sparks = new Sparks((int) Math.ceil(sparks.count * (double) bytesAFrame / sparks.bytesAFrame()));
        }
        return sparks;
    }

    double bytesAFrame() throws IOException {
        long bytes = 0;
        try (FrameWriter writer = new FrameWriter(OutputStream.nullOutputStream())) {
            for (int number = 1; number <= 2 * TRIAL_FRAMES; number++) {
                long written = writer.write(frame(number));
                bytes += number > TRIAL_FRAMES ? written : 0;
            }
        }
        return (double) bytes / TRIAL_FRAMES;
    }

    Frame frame(int number) {
        SplittableRandom random = new SplittableRandom(number);
        ByteBuffer vertices =
                ByteBuffer.allocate(3 * (count + NUMBER_BITS) * LAYOUT.stride()).order(ByteOrder.LITTLE_ENDIAN);
        for (int spark = 0; spark < count; spark++) {
            float x = random.nextFloat(WIDTH);
            float y = random.nextFloat(BIT_PIXELS + SPARK_PIXELS, HEIGHT);
            for (int corner = 0; corner < 3; corner++) {
                put(
                        vertices,
                        x + random.nextFloat(SPARK_PIXELS),
                        y + random.nextFloat(SPARK_PIXELS),
                        BLACK | random.nextInt());
            }
        }
        for (int bit = 0; bit < NUMBER_BITS; bit++) {
            int colour = BLACK | -(number >> bit & 1);
            put(vertices, bit * BIT_PIXELS, 0, colour);
            put(vertices, (bit + 1) * BIT_PIXELS, 0, colour);
            put(vertices, (bit + 0.5f) * BIT_PIXELS, BIT_PIXELS, colour);
        }
        Draw draw = new Draw(FLAT, PrimitiveType.TRIANGLELIST, LAYOUT, Blob.adopt(vertices.array()));
        return new Frame(number, WIDTH, HEIGHT, List.of(new Clear(State.DEFAULT, Clear.TARGET, BLACK, 1, 0), draw));
    }

    private static void put(ByteBuffer vertices, float x, float y, int colour) {
        vertices.putFloat(x).putFloat(y).putFloat(0).putFloat(1).putInt(colour);
    }
}
