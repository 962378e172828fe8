package io.github.w3cs.fidelity;

/** Hashes that are wide enough to stand for what they hash. */
final class Hashes {
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;

    private Hashes() {}

    static long mix(long hash, long value) {
        long mixed = (hash + value) * GOLDEN;
        return (mixed ^ mixed >>> Integer.SIZE) * GOLDEN + 1;
    }
}
