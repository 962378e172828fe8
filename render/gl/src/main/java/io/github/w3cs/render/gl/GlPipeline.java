package io.github.w3cs.render.gl;

import io.github.w3cs.render.gpu.plan.GpuPipeline;
import io.github.w3cs.render.gpu.plan.GpuProgram;
import io.github.w3cs.render.gpu.plan.ResourceCache;
import io.github.w3cs.render.ir.Instruction.Shape;
import java.util.Map;
import java.util.stream.IntStream;

/** A pipeline with its GL objects. */
final class GlPipeline {
    final GpuPipeline state;
    final int[] samplers;
    final int[] textureTargets;
    private ResourceCache.Entry<GpuProgram> program;

    GlPipeline(GpuPipeline state, ResourceCache.Entry<GpuProgram> program, int[] samplers) {
        this.state = state;
        this.program = program;
        this.samplers = samplers;
        Map<Integer, Shape> shapes = state.program().units();
        textureTargets = IntStream.range(0, samplers.length)
                .map(unit -> GlEnums.of(shapes.getOrDefault(unit, Shape.FLAT)))
                .toArray();
    }

    int program() {
        program = program.renewed();
        return program.handle();
    }
}
