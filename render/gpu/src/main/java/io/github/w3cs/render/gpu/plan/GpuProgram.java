package io.github.w3cs.render.gpu.plan;

import io.github.w3cs.render.ir.Instruction.Sample;
import io.github.w3cs.render.ir.Instruction.Shape;
import io.github.w3cs.render.ir.Program;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.Shader;
import io.github.w3cs.render.pipeline.Pipeline;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Shaders that are ready to print. The position is in the clip space of the whole target, with y down and z from 0 to
 * w. Component 2 of {@link Semantic#PIXEL} is the pixel's depth.
 *
 * @param shaders the shaders, whose sampler numbers are units counted from 0
 * @param uniformRows the number of four-float rows of uniforms
 * @param flat whether colour varyings are not interpolated
 */
public record GpuProgram(Program shaders, int uniformRows, boolean flat) {
    /** {@return the program that the GPU executors run for a pipeline of filled triangles} */
    public static GpuProgram of(Pipeline pipeline) {
        return new Adaptation(pipeline, Set.of(GpuDevice.Ability.values())).gpu.program();
    }

    /** {@return the size of the uniforms in bytes} */
    public int uniformBytes() {
        return uniformRows * 4 * Float.BYTES;
    }

    /** {@return the kind of texture that each unit reads} */
    public Map<Integer, Shape> units() {
        Map<Integer, Shape> units = new TreeMap<>();
        for (Shader shader : List.of(shaders.vertex(), shaders.pixel())) {
            shader.all(Sample.class).forEach(sample -> units.put(sample.sampler(), sample.shape()));
        }
        return units;
    }
}
