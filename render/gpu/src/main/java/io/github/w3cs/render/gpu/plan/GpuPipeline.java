package io.github.w3cs.render.gpu.plan;

import io.github.w3cs.d3d.Cull;
import io.github.w3cs.render.pipeline.BlendState;
import io.github.w3cs.render.pipeline.DepthStencilState;
import io.github.w3cs.render.pipeline.TargetFormats;
import io.github.w3cs.render.pipeline.VertexAttribute;
import java.util.List;

/**
 * A way to draw triangles, in terms that GL ES 3.0 and WebGPU both have.
 *
 * @param program the shaders
 * @param attributes the vertex shader's inputs, by location: floats, binary16, or unsigned numbers from 0 to 1
 * @param samplers the samplers, by unit
 * @param cull the winding, as seen on the screen, of triangles that are dropped
 * @param depthStencil the depth and stencil tests
 * @param blend how pixels meet the target
 * @param targets the formats that it draws to
 */
public record GpuPipeline(
        GpuProgram program,
        List<VertexAttribute> attributes,
        List<GpuSampler> samplers,
        Cull cull,
        DepthStencilState depthStencil,
        BlendState blend,
        TargetFormats targets) {}
