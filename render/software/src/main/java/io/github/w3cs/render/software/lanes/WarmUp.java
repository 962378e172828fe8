package io.github.w3cs.render.software.lanes;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;

/**
 * Brings a fused kernel up to speed on made-up data before any frame uses it.
 *
 * <p>Until HotSpot's second compiler has seen it, Vector API code is tens of times slower than threaded code and
 * allocates on every operation. Java cannot ask whether that has happened, so the two forms race, and the fused one is
 * taken once it keeps up. On a JVM that never compiles it well, it never is.
 */
final class WarmUp {
    private static final int ITERATIONS_PER_RUN = 8;
    private static final int RACE_LANES = 128;

    /**
     * HotSpot asks for its second compiler after thousands of calls, and more while that is busy. So a round lasts for a
     * time and not a count, and the calls never thin out.
     */
    private static final Duration ROUND = Duration.ofMillis(2);

    /** A kernel of one or two operations is hardly faster when fused, but uncompiled it is far slower than this. */
    private static final int SLACK = 2;

    private static final int ROUNDS_PER_TURN = 100;
    private static final int ROUNDS = 15 * ROUNDS_PER_TURN;

    /** Pauses grow to this. HotSpot drops a method from its queue if it has not run for 50 ms. */
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(20);

    private static final Duration PAUSE_GROWTH = Duration.ofNanos(200_000);

    private static final int VECTOR_BITS = preferredVectorBits();

    private final Kernel kernel;
    private final Step fused;
    private final Registers registers;
    private int round;

    private WarmUp(Kernel kernel) {
        this.kernel = kernel;
        fused = FusedCode.compile(kernel.nodes, VECTOR_BITS);
        registers = registersFor(kernel);
    }

    /** Fuses a kernel on an executor. One that is slow to compile takes turns with the others. */
    static void fuse(Kernel kernel, Executor executor) {
        executor.execute(() -> new WarmUp(kernel).takeTurn(executor));
    }

    private void takeTurn(Executor executor) {
        int lanes = ITERATIONS_PER_RUN * FusedCode.vectorBits(kernel.nodes, VECTOR_BITS) / Float.SIZE;
        for (int end = round + ROUNDS_PER_TURN; round < end; round++) {
            for (long start = System.nanoTime(); System.nanoTime() - start < ROUND.toNanos(); ) {
                fused.run(registers, lanes);
            }
            if (bestTime(fused, registers) < SLACK * bestTime(kernel.threaded, registers)) {
                kernel.replaceCode(fused);
                return;
            }
            LockSupport.parkNanos(Math.min(round * PAUSE_GROWTH.toNanos(), LONGEST_PAUSE.toNanos()));
        }
        if (round < ROUNDS) {
            executor.execute(() -> takeTurn(executor));
        }
    }

    private static long bestTime(Step code, Registers registers) {
        long best = Long.MAX_VALUE;
        for (int run = 0; run < 3; run++) {
            long start = System.nanoTime();
            code.run(registers, RACE_LANES);
            best = Math.min(best, System.nanoTime() - start);
        }
        return best;
    }

    /** Returns registers of zeros, in which every address is 0 and every table is long enough. */
    private static Registers registersFor(Kernel kernel) {
        var registers = new Registers();
        for (Node node : kernel.nodes) {
            if (node.op() == Op.READ || node.op() == Op.WRITE) {
                registers.reserve(node.x() + 1);
            } else if (node.op() == Op.SCALAR || node.op().isPerQuad()) {
                int length = Math.max(registers.ints[node.x()].length, Math.max(node.y(), node.z()) + 4);
                registers.floats[node.x()] = new float[length];
                registers.ints[node.x()] = new int[length];
            }
        }
        return registers;
    }

    private static int preferredVectorBits() {
        try {
            Class<?> shape = Class.forName("jdk.incubator.vector.VectorShape");
            int bits = (int) shape.getMethod("vectorBitSize")
                    .invoke(shape.getMethod("preferredShape").invoke(null));
            return Math.clamp(Integer.highestOneBit(bits), 128, 512);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("the Vector API has changed", e);
        }
    }
}
