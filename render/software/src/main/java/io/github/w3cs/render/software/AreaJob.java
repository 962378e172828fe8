package io.github.w3cs.render.software;

import io.github.w3cs.frame.Rect;
import io.github.w3cs.render.software.raster.Bins;
import io.github.w3cs.render.software.raster.Tiles;
import java.util.function.IntConsumer;

/**
 * Does something in each tile that an area touches, such as a clear or a copy.
 *
 * @param tiles the tiles of the target
 * @param area the pixels
 * @param action takes the number of a tile
 */
record AreaJob(Tiles tiles, Rect area, IntConsumer action) implements Job {
    @Override
    public void bin(Worker worker, Bins bins) {
        for (int row = area.top() / Tiles.HEIGHT; row * Tiles.HEIGHT < area.bottom(); row++) {
            for (int column = area.left() / Tiles.WIDTH; column * Tiles.WIDTH < area.right(); column++) {
                bins.touch(row * tiles.across + column);
            }
        }
    }

    @Override
    public int run(Worker worker, int tile, Bins bins, int position) {
        worker.registers.meter.spend(Tiles.WIDTH);
        action.accept(tile);
        return position;
    }
}
