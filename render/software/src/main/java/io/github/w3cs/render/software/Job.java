package io.github.w3cs.render.software;

import io.github.w3cs.render.software.raster.Bins;

/** One command of a frame, ready to run. Its two halves may run on different threads. */
sealed interface Job permits DrawJob, AreaJob {
    /** Lists the job in the bins of the tiles that it touches. */
    void bin(Worker worker, Bins bins);

    /** Runs the job in a tile, from a position of its list in the bins, and returns the position after its part. */
    int run(Worker worker, int tile, Bins bins, int position);
}
