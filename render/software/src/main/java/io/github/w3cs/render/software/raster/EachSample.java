package io.github.w3cs.render.software.raster;

import io.github.w3cs.render.software.lanes.Registers;
import io.github.w3cs.render.software.lanes.Step;

/**
 * Repeats what follows the pixel shader for each sample of a batch. Outside it, a quad's mask has four bits for each
 * sample. Inside it, masks and addresses are those of one.
 */
public final class EachSample implements Step {
    private final int samples;
    private final int savedMasks;
    private final Step[] body;

    /** {@code savedMasks} is a spare register. */
    public EachSample(int samples, int savedMasks, Step[] body) {
        this.samples = samples;
        this.savedMasks = savedMasks;
        this.body = body;
    }

    @Override
    public void run(Registers registers, int lanes) {
        int quads = lanes / 4;
        int[] masks = registers.ints[Registers.QUAD_MASK];
        int[] addresses = registers.ints[Quads.ADDRESS];
        int[] all = registers.ints[savedMasks];
        System.arraycopy(masks, 0, all, 0, quads);
        for (int sample = 0; sample < samples; sample++) {
            int shift = 4 * sample;
            for (int quad = 0; quad < quads; quad++) {
                masks[quad] = all[quad] >>> shift & 0xF;
            }
            registers.ints[Quads.TILE][Quads.SAMPLE] = sample;
            Step.runAll(body, registers, lanes);
            for (int quad = 0; quad < quads; quad++) {
                all[quad] = (all[quad] & ~(0xF << shift)) | masks[quad] << shift;
                addresses[quad] += Tiles.PIXELS;
            }
        }
        registers.ints[Quads.TILE][Quads.SAMPLE] = 0;
        System.arraycopy(all, 0, masks, 0, quads);
    }
}
