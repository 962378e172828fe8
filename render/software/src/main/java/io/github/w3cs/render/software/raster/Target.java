package io.github.w3cs.render.software.raster;

import io.github.w3cs.frame.Targets;
import io.github.w3cs.render.software.lanes.Registers;
import java.util.List;

/** The images that a pass writes to, which are all stored in one order. */
public final class Target {
    public final Tiles tiles;

    /** The colours, and then the depth if there is one. */
    public final List<Pixels> images;

    final int[] depth;
    final byte[] stencil;

    /** Whether the rasterizer is to count the samples that pass. */
    final boolean counted;

    public Target(List<Pixels> images, boolean counted) {
        this.images = images;
        this.counted = counted;
        tiles = images.getFirst().tiles;
        // Without depth these are a colour's, and no test looks at them.
        depth = images.getLast().planes[0];
        stencil = images.getLast().stencil;
    }

    /** Points the tables of {@link Quads#TARGETS} at the colours. */
    public void bind(Registers registers) {
        for (int target = 0; target < Math.min(images.size(), Targets.MAX_COLORS); target++) {
            int[][] planes = images.get(target).planes;
            System.arraycopy(planes, 0, registers.ints, Quads.table(target, 0), planes.length);
        }
    }
}
