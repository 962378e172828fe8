package io.github.w3cs.render.software.lanes;

import java.util.Arrays;

/**
 * One thread's register file, as a structure of arrays. A register number names both a float and an int array.
 *
 * <p>A <em>table</em> is a low register that its user points at an array of any length, such as a render target.
 */
public final class Registers {
    /** The lanes in a full batch: enough to hide dispatch, few enough that a shader's registers stay in cache. */
    public static final int LANES = 512;

    /** The quads in a full batch. */
    public static final int QUADS = LANES / 4;

    /** The table of the draw's uniforms. */
    public static final int UNIFORMS = 0;

    /** The table of what {@link Routine#prepare} derived from the uniforms. */
    public static final int SCALARS = 1;

    /** For each quad, one bit for each of its lanes that is covered. */
    public static final int QUAD_MASK = 2;

    /** The first of 24 registers for the rasterizer's tables and quads. */
    public static final int FIRST_OF_RASTERIZER = 3;

    /** The first of 24 registers that texture sampling works in. */
    public static final int FIRST_OF_SAMPLER = FIRST_OF_RASTERIZER + 24;

    /** Threaded code keeps its intermediate values from here. */
    static final int FIRST_TEMPORARY = FIRST_OF_SAMPLER + 24;

    /** A routine's own registers start here. */
    static final int FIRST_ALLOCATED = FIRST_TEMPORARY + RoutineBuilder.MAX_KERNEL_NODES;

    public float[][] floats = new float[0][];
    public int[][] ints = new int[0][];

    /** What steps other than kernels need of the draw, such as its textures. */
    public Object[] bindings = new Object[0];

    /** Takes the work that is done in these registers. */
    public Meter meter = new Meter(_ -> {});

    /** Scratch space in which threaded code finds pixels that a batch holds twice. */
    final byte[] pixelsSeen = new byte[1 << 13];

    public Registers() {
        reserve(FIRST_ALLOCATED);
    }

    /** Makes sure that {@code count} registers exist. */
    public void reserve(int count) {
        int existing = floats.length;
        if (count > existing) {
            floats = Arrays.copyOf(floats, count);
            ints = Arrays.copyOf(ints, count);
            for (int i = existing; i < count; i++) {
                floats[i] = new float[LANES];
                ints[i] = new int[LANES];
            }
        }
    }
}
