package io.github.w3cs.fast.kernel;

import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.frame.VertexLayout;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Scalar kernels that give way to the vector ones once those pay. Until the JIT has compiled it, vector code is tens of
 * times slower, which costs half a second: more than a short file gains, and a stall in a live session. So after enough
 * work a background thread warms the vector kernels on made-up vertices, and swaps them in when they win a race.
 */
public final class TieredKernels extends Kernels {
    /** The one instance, since compiled code is the whole JVM's. */
    public static final Kernels SHARED = VectorSupport.isAvailable() ? new TieredKernels() : new Kernels();

    private static final String VECTOR_KERNELS = "io.github.w3cs.fast.kernel.VectorKernels";
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long WORTHWHILE_BYTES = 128 << 20;
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(20);
    private static final int WINS_IN_A_ROW = 50;
    private static final VertexLayout LAYOUT = VertexLayout.of(Fvf.XYZ | Fvf.NORMAL | Fvf.DIFFUSE | Fvf.TEX1);
    private static final byte[] ALLOWED = approximableWords(LAYOUT);

    private final AtomicLong work = new AtomicLong();
    private volatile Kernels current = new Kernels();

    private TieredKernels() {}

    private Kernels forBlob(byte[] blob) {
        if (work.get() < WORTHWHILE_BYTES) {
            long before = work.getAndAdd(blob.length);
            if (before < WORTHWHILE_BYTES && before + blob.length >= WORTHWHILE_BYTES) {
                Thread.ofPlatform().daemon().name("w3cs-kernel-warm-up").start(this::warmUp);
            }
        }
        return current;
    }

    private void warmUp() {
        Kernels vector = VectorSupport.load(Kernels.class, VECTOR_KERNELS, current);
        Random random = new Random(0);
        long start = System.nanoTime();
        for (int wins = 0; System.nanoTime() - start < PATIENCE_NANOS; ) {
            byte[] base = vertices(random, 100 + random.nextInt(3));
            byte[] blob = vertices(random, base.length / LAYOUT.stride());
            wins = time(vector, blob, base) < time(current, blob, base) ? wins + 1 : 0;
            if (wins == WINS_IN_A_ROW) {
                current = vector;
                return;
            }
        }
    }

    private static byte[] vertices(Random random, int count) {
        ByteBuffer bytes = ByteBuffer.allocate(count * LAYOUT.stride()).order(ByteOrder.LITTLE_ENDIAN);
        while (bytes.hasRemaining()) {
            bytes.putFloat(random.nextInt(3) == 0 ? random.nextFloat() : 0);
        }
        return bytes.array();
    }

    private static long time(Kernels kernels, byte[] blob, byte[] base) {
        byte[] reached = blob.clone();
        byte[] stepped = base.clone();
        byte[] out = new byte[2 * blob.length];
        int maskAt = wordMaskSize(blob.length);
        int stepsAt = maskAt + byteMaskSize(blob.length);
        long start = System.nanoTime();
        kernels.countDifferent(blob, base, 0, blob.length);
        int valuesAt = kernels.writeSteps(reached, stepped, 0, ALLOWED, MAX_ERROR, out, 0, stepsAt);
        kernels.writeMask(reached, stepped, 0, out, maskAt, valuesAt);
        kernels.countBits(out, 0, stepsAt);
        kernels.applyMask(stepped, 0, out, maskAt, valuesAt);
        kernels.mayStep(out, 0, maskAt, 0, ALLOWED);
        kernels.applySteps(stepped, 0, out, 0, stepsAt);
        kernels.xor(stepped, 0, out, 0);
        return System.nanoTime() - start;
    }

    /** One load in place of four, by a means that browsers lack. */
    @Override
    public int wordAt(byte[] bytes, int at) {
        return (int) WORDS.get(bytes, at);
    }

    @Override
    public int countBits(byte[] bytes, int from, int to) {
        return current.countBits(bytes, from, to);
    }

    @Override
    public int countDifferent(byte[] a, byte[] b, int from, int to) {
        return current.countDifferent(a, b, from, to);
    }

    @Override
    public void xor(byte[] blob, int from, byte[] in, int at) {
        forBlob(blob).xor(blob, from, in, at);
    }

    @Override
    public void applyMask(byte[] blob, int from, byte[] in, int maskAt, int valueAt) {
        forBlob(blob).applyMask(blob, from, in, maskAt, valueAt);
    }

    @Override
    public int writeMask(byte[] blob, byte[] base, int from, byte[] out, int maskAt, int valueAt) {
        return forBlob(blob).writeMask(blob, base, from, out, maskAt, valueAt);
    }

    @Override
    public boolean mayStep(byte[] in, int wordMaskAt, int byteMaskAt, int from, byte[] allowed) {
        return current.mayStep(in, wordMaskAt, byteMaskAt, from, allowed);
    }

    @Override
    public boolean applySteps(byte[] blob, int from, byte[] in, int maskAt, int stepAt) {
        return current.applySteps(blob, from, in, maskAt, stepAt);
    }

    @Override
    public int writeSteps(
            byte[] blob, byte[] base, int from, byte[] allowed, float mostError, byte[] out, int maskAt, int stepAt) {
        return current.writeSteps(blob, base, from, allowed, mostError, out, maskAt, stepAt);
    }
}
