package io.github.w3cs.render.software.raster;

import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.StencilOp;
import io.github.w3cs.render.pipeline.DepthStencilState;
import io.github.w3cs.render.pipeline.DepthStencilState.Face;
import io.github.w3cs.render.pipeline.DepthStencilState.Stencil;

/** The depth and stencil tests of one quad. Coverage is a mask with one bit a pixel. */
public final class DepthStencil {
    /** Tests nothing and writes nothing. */
    public static final DepthStencil OFF =
            new DepthStencil(new DepthStencilState(CompareFunc.ALWAYS, false, null), false);

    /** Depth is stepped in fixed point. Slivers may overflow a long outside themselves, but not inside. */
    static final int FRACTION_BITS = 16;

    private static final int STENCIL_VALUES = 256;
    private static final int FACE_ENTRIES = 2 * STENCIL_VALUES;

    private final CompareFunc test;
    private final boolean writes;
    /** By facing, depth result and stored value: the new value, and above it whether the pixel passes. Empty if off. */
    private final short[] stencilTable;

    /** Whether a pixel passes just if {@code depth < stored + margin}, which is how nearly all draws test. */
    private final boolean simple;

    private final int margin;

    /** @param biased whether depths can leave the depth range, and so need clamping */
    public DepthStencil(DepthStencilState state, boolean biased) {
        test = state.depthTest();
        writes = state.depthWrite();
        Stencil stencil = state.stencil();
        stencilTable = stencil == null ? new short[0] : tabulate(stencil);
        margin = test == CompareFunc.LESS ? 0 : test == CompareFunc.LESSEQUAL ? 1 : 1 << 30;
        simple = stencil == null && !biased && (margin <= 1 || test == CompareFunc.ALWAYS);
    }

    boolean isOff() {
        return test == CompareFunc.ALWAYS && !writes && stencilTable.length == 0;
    }

    /** As {@link #apply}, for depths on a plane in fixed point. */
    int applyPlane(Target target, int at, int mask, boolean backFacing, long z, long across, long down) {
        return apply(
                target, at, mask, backFacing, whole(z), whole(z + across), whole(z + down), whole(z + down + across));
    }

    private static int whole(long z) {
        return (int) (z >> FRACTION_BITS);
    }

    /** Tests and updates the covered pixels of the quad at an address, and returns those that pass. */
    int apply(Target target, int at, int mask, boolean backFacing, int z0, int z1, int z2, int z3) {
        return simple
                ? applySimply(target.depth, at, mask, z0, z1, z2, z3)
                : applyInFull(target, at, mask, backFacing, z0, z1, z2, z3);
    }

    private int applySimply(int[] depth, int at, int mask, int z0, int z1, int z2, int z3) {

        int d3 = depth[at + 3];
        int d0 = depth[at];
        int d1 = depth[at + 1];
        int d2 = depth[at + 2];
        int passed = mask
                & ((z0 - d0 - margin) >>> 31
                        | (z1 - d1 - margin) >>> 31 << 1
                        | (z2 - d2 - margin) >>> 31 << 2
                        | (z3 - d3 - margin) >>> 31 << 3);
        if (writes) {
            depth[at] = d0 ^ ((d0 ^ z0) & (passed << 31 >> 31));
            depth[at + 1] = d1 ^ ((d1 ^ z1) & (passed << 30 >> 31));
            depth[at + 2] = d2 ^ ((d2 ^ z2) & (passed << 29 >> 31));
            depth[at + 3] = d3 ^ ((d3 ^ z3) & (passed << 28 >> 31));
        }
        return passed;
    }

    private int applyInFull(Target target, int at, int mask, boolean backFacing, int z0, int z1, int z2, int z3) {
        int face = backFacing ? FACE_ENTRIES : 0;
        return applyToPixel(target, at, mask & 1, z0, face)
                | applyToPixel(target, at + 1, mask >> 1 & 1, z1, face) << 1
                | applyToPixel(target, at + 2, mask >> 2 & 1, z2, face) << 2
                | applyToPixel(target, at + 3, mask >> 3 & 1, z3, face) << 3;
    }

    /** Takes and returns coverage as 1 or 0. */
    private int applyToPixel(Target target, int at, int covered, int unclamped, int face) {
        int z = Math.min(Math.max(unclamped, 0), Pixels.MAX_DEPTH);
        int stored = target.depth[at];
        int passes = compare(test, z, stored) & covered;
        if (stencilTable.length > 0 && covered != 0) {
            int outcome = stencilTable[face + passes * STENCIL_VALUES + (target.stencil[at] & 0xFF)];
            target.stencil[at] = (byte) outcome;
            passes = outcome >> Byte.SIZE;
        }
        if (writes) {
            target.depth[at] = stored ^ ((stored ^ z) & -passes);
        }
        return passes;
    }

    /** Returns 1 or 0. One less than a function's number has a bit each for less, equal and greater. */
    private static int compare(CompareFunc function, int value, int stored) {
        return (function.id() - 1) >> (1 + Integer.signum(value - stored)) & 1;
    }

    private static short[] tabulate(Stencil stencil) {
        short[] table = new short[2 * FACE_ENTRIES];
        for (int entry = 0; entry < table.length; entry++) {
            Face face = entry < FACE_ENTRIES ? stencil.clockwise() : stencil.counterClockwise();
            int depthPasses = entry / STENCIL_VALUES % 2;
            int stored = entry % STENCIL_VALUES;
            int matches = compare(face.test(), stencil.reference() & stencil.readMask(), stored & stencil.readMask());
            StencilOp op = matches == 0 ? face.fail() : depthPasses == 0 ? face.depthFail() : face.pass();
            int changed = (stored ^ update(op, stored, stencil.reference())) & stencil.writeMask();
            table[entry] = (short) ((matches & depthPasses) << Byte.SIZE | (stored ^ changed));
        }
        return table;
    }

    private static int update(StencilOp op, int stored, int reference) {
        return switch (op) {
            case KEEP -> stored;
            case ZERO -> 0;
            case REPLACE -> reference;
            case INCRSAT -> Math.min(stored + 1, 0xFF);
            case DECRSAT -> Math.max(stored - 1, 0);
            case INVERT -> ~stored;
            case INCR -> stored + 1;
            case DECR -> stored - 1;
        };
    }
}
