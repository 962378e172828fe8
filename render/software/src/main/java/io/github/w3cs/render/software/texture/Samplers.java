package io.github.w3cs.render.software.texture;

import io.github.w3cs.render.ir.Instruction.Lod;
import io.github.w3cs.render.ir.Instruction.Sample;
import io.github.w3cs.render.ir.Instruction.Shape;
import io.github.w3cs.render.pipeline.Sampling;
import io.github.w3cs.render.software.lanes.Kernels;
import io.github.w3cs.render.software.lanes.Lane;
import io.github.w3cs.render.software.lanes.RoutineBuilder;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Adds texture samples to routines. At run time, binding {@code n} is the {@link TexelImage} of sampler {@code n} here.
 *
 * @param kernels where kernels come from
 * @param samplers the pipeline's samplers
 */
public record Samplers(Kernels kernels, List<Sampling> samplers) {
    /** Returns red, green, blue and alpha of a sample, of which only those with a bit in {@code channels} may be used. */
    public List<Lane> sample(RoutineBuilder routine, Sample sample, List<Lane> operands, int channels) {
        int binding = IntStream.range(0, samplers.size())
                .filter(i -> samplers.get(i).sampler() == sample.sampler())
                .findFirst()
                .orElseThrow();
        Sampling sampling = samplers.get(binding);
        List<Lane> coordinates = operands.subList(0, sample.shape().coordinates());
        List<Lane> extra = operands.subList(coordinates.size(), operands.size());
        List<Lane> measured =
                sample.lod() == Lod.GRADIENT ? extra : sample.lod() == Lod.EXPLICIT ? List.of() : coordinates;
        if (sample.shape() == Shape.CUBE) {
            var face = new CubeFace(coordinates);
            coordinates = face.place();
            measured = measured.stream().map(face::inFaceWidths).toList();
        }
        boolean hasLod = sample.lod() == Lod.BIAS || sample.lod() == Lod.EXPLICIT;
        var footprints = new Footprints(
                sampling,
                sample.shape(),
                sample.lod(),
                registers(routine, measured),
                hasLod ? routine.inRegister(extra.getFirst()) : Footprints.NO_LOD);
        Sampler.Detail detail = hasLod && !extra.getFirst().isUniform()
                ? Sampler.Detail.PER_LANE
                : sample.lod() == Lod.EXPLICIT ? Sampler.Detail.UNIFORM : Sampler.Detail.PER_QUAD;
        var sampler = new Sampler(
                routine,
                kernels,
                new FilterKey(sampling, sample.shape(), channels),
                binding,
                registers(routine, coordinates),
                footprints,
                detail);
        routine.step(sampler);
        return sampler.result(routine);
    }

    private static int[] registers(RoutineBuilder routine, List<Lane> values) {
        return values.stream().mapToInt(routine::inRegister).toArray();
    }
}
