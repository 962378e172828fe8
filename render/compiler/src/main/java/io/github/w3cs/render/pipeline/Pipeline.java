package io.github.w3cs.render.pipeline;

import io.github.w3cs.render.ir.Program;
import java.util.List;

/**
 * Everything about a draw but its vertices, textures, area and uniform values. {@link Pipelines} hands out the same
 * instance for draws that agree, so an executor can look up what it derives from one by identity.
 */
public final class Pipeline {
    private final Program program;
    private final UniformLayout uniforms;
    private final List<VertexAttribute> attributes;
    private final List<Sampling> samplers;
    private final RasterState raster;
    private final DepthStencilState depthStencil;
    private final BlendState blend;
    private final TargetFormats targets;

    Pipeline(
            Program program,
            UniformLayout uniforms,
            List<VertexAttribute> attributes,
            List<Sampling> samplers,
            RasterState raster,
            DepthStencilState depthStencil,
            BlendState blend,
            TargetFormats targets) {
        this.program = program;
        this.uniforms = uniforms;
        this.attributes = attributes;
        this.samplers = samplers;
        this.raster = raster;
        this.depthStencil = depthStencil;
        this.blend = blend;
        this.targets = targets;
    }

    /** {@return the shaders, which compare by content and are shared by many pipelines} */
    public Program program() {
        return program;
    }

    /** {@return what fills the program's uniforms} */
    public UniformLayout uniforms() {
        return uniforms;
    }

    /** {@return where each input of the vertex shader lies, in the order of its inputs} */
    public List<VertexAttribute> attributes() {
        return attributes;
    }

    /** {@return the samplers that the program reads} */
    public List<Sampling> samplers() {
        return samplers;
    }

    /** {@return how primitives become pixels} */
    public RasterState raster() {
        return raster;
    }

    /** {@return the depth and stencil tests} */
    public DepthStencilState depthStencil() {
        return depthStencil;
    }

    /** {@return how pixels meet the target} */
    public BlendState blend() {
        return blend;
    }

    /** {@return the formats that it draws to} */
    public TargetFormats targets() {
        return targets;
    }
}
