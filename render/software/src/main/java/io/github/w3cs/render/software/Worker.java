package io.github.w3cs.render.software;

import io.github.w3cs.render.pipeline.UniformWriter;
import io.github.w3cs.render.software.lanes.Meter;
import io.github.w3cs.render.software.lanes.Registers;
import io.github.w3cs.render.software.raster.Assembler;
import io.github.w3cs.render.software.raster.Bins;
import io.github.w3cs.render.software.raster.Rasterizer;
import io.github.w3cs.render.software.texture.DecodedTexture;

/** The working memory of one thread. */
final class Worker {
    final Registers registers = new Registers();
    final UniformWriter uniforms = new UniformWriter();
    final DecodedTexture.Scratch texels = new DecodedTexture.Scratch();
    final Bins bins = new Bins();
    final Assembler assembler = new Assembler(bins);
    final Rasterizer rasterizer = new Rasterizer(registers);

    /** While drawing a tile: how far it has read in the list of each worker. */
    final int[] positions;

    Worker(int workers, Meter meter) {
        registers.meter = meter;
        positions = new int[workers];
    }
}
