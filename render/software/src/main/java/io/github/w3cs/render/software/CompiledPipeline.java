package io.github.w3cs.render.software;

import io.github.w3cs.render.geometry.ShadedLayout;
import io.github.w3cs.render.pipeline.Pipeline;
import io.github.w3cs.render.software.lanes.Kernels;
import io.github.w3cs.render.software.raster.QuadShader;
import io.github.w3cs.render.software.shade.PixelStage;
import io.github.w3cs.render.software.shade.VertexStage;

/** A pipeline as routines for the lane machine. */
record CompiledPipeline(Pipeline source, VertexStage vertices, QuadShader pixels) {
    static CompiledPipeline of(Pipeline pipeline, Kernels kernels) {
        var layout = new ShadedLayout(pipeline.program(), pipeline.raster());
        return new CompiledPipeline(
                pipeline, new VertexStage(pipeline, layout, kernels), PixelStage.compile(pipeline, layout, kernels));
    }
}
