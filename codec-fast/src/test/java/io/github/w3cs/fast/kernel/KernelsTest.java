package io.github.w3cs.fast.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.fast.bytes.Bytes;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Tolerance;
import io.github.w3cs.frame.VertexLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KernelsTest {
    private static final int[] FVFS = {0x112, 0x152, 0x042, 0x232, 0x1002 | 0x11A};
    private static final float[] ODD = {
        0f,
        -0f,
        Float.NaN,
        Float.POSITIVE_INFINITY,
        Float.MAX_VALUE,
        -Float.MAX_VALUE,
        Float.MIN_VALUE,
        65504,
        70000,
        1024
    };

    private final Kernels scalar = new Kernels();
    private final Kernels vector = new VectorKernels();

    @Test
    void masksRoundTripAlikeAtEverySize() {
        Random random = new Random(1);
        for (int size = 0; size < 200; size++) {
            byte[] base = new byte[size];
            random.nextBytes(base);
            byte[] blob = base.clone();
            int changed = 0;
            for (int i = 0; i < size; i++) {
                if (random.nextInt(4) < size % 5) {
                    blob[i] ^= (byte) (1 + random.nextInt(255));
                    changed++;
                }
            }
            int mask = Kernels.byteMaskSize(size);
            for (Kernels writer : List.of(scalar, vector)) {
                byte[] out = junk(mask + size);
                assertThat(writer.countDifferent(blob, base, 0, size)).isEqualTo(changed);
                assertThat(writer.writeMask(blob, base, 0, out, 0, mask)).isEqualTo(mask + changed);
                for (Kernels reader : List.of(scalar, vector)) {
                    byte[] rebuilt = base.clone();
                    reader.applyMask(rebuilt, 0, out, 0, mask);
                    assertThat(rebuilt).isEqualTo(blob);
                    assertThat(reader.countBits(out, 0, mask)).isEqualTo(changed);
                }
            }
            byte[] difference = base.clone();
            scalar.xor(difference, 0, blob, 0);
            vector.xor(difference, 0, base, 0);
            assertThat(difference).isEqualTo(blob);
        }
    }

    @Test
    void stepsAreTheSameInBothKernelsAndWithinTolerance() {
        Random random = new Random(2);
        int steps = 0;
        for (int round = 0; round < 600; round++) {
            VertexLayout layout = VertexLayout.of(FVFS[round % FVFS.length]);
            int size = layout.stride() * random.nextInt(20);
            byte[] base = floats(random, new byte[size], 1);
            byte[] blob = floats(random, base, (float) Math.pow(10, random.nextInt(8) - 5));
            float mostError = round % 5 == 0 ? Kernels.FINEST_ERROR : 1;
            byte[][] expected = step(scalar, layout, blob, base, mostError);
            assertThat(step(vector, layout, blob, base, mostError)).isDeepEqualTo(expected);
            steps += expected[1].length - Kernels.wordMaskSize(size);

            Frame original = frameOf(layout, blob);
            assertThat(Tolerance.V1.difference(original, frameOf(layout, expected[0])))
                    .isEmpty();
            for (int at = 0; at < size; at += Float.BYTES) {
                float error = Math.abs(
                        Blob.adopt(blob).floatAt(at) - Blob.adopt(expected[0]).floatAt(at));
                assertThat(error > mostError).isFalse();
            }
        }
        assertThat(steps).isGreaterThan(10_000);
    }

    @Test
    void everyBinary16StepIsAddedOrRefusedAlike() {
        for (int half = 0; half < 1 << 16; half++) {
            byte[] in = junk(3);
            in[0] = (byte) (1 << (half & 7));
            Bytes.putShort(in, 1, half);
            byte[] a = new byte[32];
            Bytes.putInt(a, 4 * (half & 7), Float.floatToRawIntBits(0.125f));
            byte[] b = a.clone();
            float sum = 0.125f + Float.float16ToFloat((short) half);
            boolean finite = Float.isFinite(sum);
            assertThat(scalar.applySteps(a, 0, in, 0, 1)).isEqualTo(finite);
            assertThat(vector.applySteps(b, 0, in, 0, 1)).isEqualTo(finite);
            if (finite) {
                assertThat(Bytes.getInt(a, 4 * (half & 7))).isEqualTo(Float.floatToRawIntBits(sum));
                assertThat(b).isEqualTo(a);
            }
        }
    }

    @Test
    void eachStepOfAnExactOrXoredWordIsRefused() {
        for (int fvf : FVFS) {
            VertexLayout layout = VertexLayout.of(fvf);
            byte[] allowed = Kernels.approximableWords(layout);
            int size = 150 * layout.stride();
            int byteMaskAt = Kernels.wordMaskSize(size);
            for (int at = 0; at < size; at++) {
                VertexLayout.Usage usage = layout.usageAt(at / 4 * 4 % layout.stride());
                boolean approximable = usage != null && usage.isApproximable();
                byte[] in = new byte[byteMaskAt + Kernels.byteMaskSize(size) + 16];
                Arrays.fill(in, byteMaskAt, in.length, (byte) -1);
                in[at / 32] = (byte) (1 << (at / 4 % 8));
                in[byteMaskAt + at / 8] = (byte) (at % 8 < 4 ? 0xF0 : 0x0F);
                for (Kernels kernels : List.of(scalar, vector)) {
                    assertThat(kernels.mayStep(in, 0, byteMaskAt, 0, allowed)).isEqualTo(approximable);
                }
                in[byteMaskAt + at / 8] |= (byte) (1 << (at % 8));
                for (Kernels kernels : List.of(scalar, vector)) {
                    assertThat(kernels.mayStep(in, 0, byteMaskAt, 0, allowed)).isFalse();
                }
            }
        }
    }

    /** Returns the bytes that a decoder rebuilds, and the mask and steps. */
    private static byte[][] step(Kernels kernels, VertexLayout layout, byte[] blob, byte[] base, float mostError) {
        byte[] reached = blob.clone();
        byte[] stepped = base.clone();
        int mask = Kernels.wordMaskSize(blob.length);
        byte[] out = junk(mask + blob.length);
        int end = kernels.writeSteps(reached, stepped, 0, Kernels.approximableWords(layout), mostError, out, 0, mask);
        byte[] rebuilt = base.clone();
        assertThat(kernels.applySteps(rebuilt, 0, out, 0, mask)).isTrue();
        assertThat(rebuilt).isEqualTo(stepped);
        return new byte[][] {reached, Arrays.copyOf(out, end)};
    }

    private static byte[] floats(Random random, byte[] near, float spread) {
        ByteBuffer out = ByteBuffer.wrap(near.clone()).order(ByteOrder.LITTLE_ENDIAN);
        for (int at = 0; at < near.length; at += 4) {
            int choice = random.nextInt(10);
            if (choice > 1) {
                out.putFloat(at, out.getFloat(at) + spread * (float) random.nextGaussian());
            } else if (choice == 1) {
                out.putFloat(at, ODD[random.nextInt(ODD.length)]);
            }
        }
        return out.array();
    }

    private static Frame frameOf(VertexLayout layout, byte[] vertices) {
        return new Frame(
                1, 1, 1, List.of(new Draw(State.DEFAULT, PrimitiveType.POINTLIST, layout, Blob.adopt(vertices))));
    }

    private static byte[] junk(int size) {
        byte[] bytes = new byte[size + Output.SLACK];
        Arrays.fill(bytes, (byte) 0xA5);
        return bytes;
    }
}
