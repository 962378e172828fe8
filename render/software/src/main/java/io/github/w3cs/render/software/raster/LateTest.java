package io.github.w3cs.render.software.raster;

import io.github.w3cs.render.software.lanes.Registers;
import io.github.w3cs.render.software.lanes.Step;

/**
 * Takes discarded pixels out of the coverage, and then tests depth and stencil if that had to wait for the shader.
 *
 * @param test the test
 * @param discarded the int register of how many of each pixel's samples are discarded, from the first
 * @param depth the int register of each pixel's depth, or {@link #INTERPOLATED}
 * @param targetBinding the binding that holds the {@link Target}
 */
public record LateTest(DepthStencil test, int discarded, int depth, int targetBinding) implements Step {
    /** Stands for a register if the shader does not set the depth. */
    public static final int INTERPOLATED = -1;

    @Override
    public void run(Registers registers, int lanes) {
        int[] masks = registers.ints[Registers.QUAD_MASK];
        int[] gone = registers.ints[discarded];
        int sample = registers.ints[Quads.TILE][Quads.SAMPLE];
        for (int lane = 0; lane < lanes; lane += 4) {
            masks[lane >> 2] &= ~((sample - gone[lane]) >>> 31
                    | (sample - gone[lane + 1]) >>> 31 << 1
                    | (sample - gone[lane + 2]) >>> 31 << 2
                    | (sample - gone[lane + 3]) >>> 31 << 3);
        }
        if (test.isOff()) {
            return;
        }
        var target = (Target) registers.bindings[targetBinding];

        int[] planes = registers.ints[Quads.TRIANGLES];
        int[] addresses = registers.ints[Quads.ADDRESS];
        int[] triangles = registers.ints[Quads.TRIANGLE];
        float[] records = registers.floats[Quads.TRIANGLES];
        for (int quad = 0, lane = 0; lane < lanes; quad++, lane += 4) {
            int record = triangles[quad];
            int at = addresses[quad];
            boolean backFacing = Float.floatToRawIntBits(records[record + Quads.FACING * Quads.COPIES]) < 0;
            if (depth == INTERPOLATED) {
                long across = plane(planes, record, 1);
                long down = plane(planes, record, 2);
                long z = plane(planes, record, 0) + Tiles.column(at) * across + Tiles.row(at) * down;
                z += target.tiles.samples == 1 ? 0 : SamplePattern.rise(target.tiles.samples, sample, across, down);
                masks[quad] = test.applyPlane(target, at, masks[quad], backFacing, z, across, down);
            } else {
                int[] z = registers.ints[depth];
                masks[quad] =
                        test.apply(target, at, masks[quad], backFacing, z[lane], z[lane + 1], z[lane + 2], z[lane + 3]);
            }
        }
    }

    private static long plane(int[] planes, int record, int part) {
        int at = record + Quads.DEPTH_PLANE + 2 * part;
        return (long) planes[at + 1] << Integer.SIZE | Integer.toUnsignedLong(planes[at]);
    }
}
