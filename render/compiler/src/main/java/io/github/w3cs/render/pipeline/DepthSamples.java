package io.github.w3cs.render.pipeline;

import static io.github.w3cs.render.ir.ShaderBuilder.vector;

import io.github.w3cs.frame.DepthSampling;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.State;
import io.github.w3cs.render.color.Taps;
import io.github.w3cs.render.ir.Instruction.Lod;
import io.github.w3cs.render.ir.Instruction.Shape;
import io.github.w3cs.render.ir.Operator;
import io.github.w3cs.render.ir.ShaderBuilder;
import java.util.Objects;

/** Shadow maps and other reads of depth. The shader compares and filters, so an executor only fetches single texels. */
final class DepthSamples {
    /** No reference in the range of depth is above this, and every one in whole units but the nearest is. */
    private static final float LEAST_SCALED = 2;

    private DepthSamples() {}

    /** Returns how a sampler that has something bound reads depth. */
    static DepthSampling of(State state, int sampler) {
        boolean flat =
                Objects.requireNonNull(BoundImage.of(state, sampler)).layers().equals(Layers.FLAT);
        return flat ? DepthSampling.of(state, sampler) : DepthSampling.NONE;
    }

    static int[] sample(Lowering lowering, int sampler, int[] at) {
        ShaderBuilder code = lowering.code();
        DepthSampling way = of(lowering.state(), sampler);
        boolean linear = way != DepthSampling.GATHER && Sampling.filters(lowering.state(), sampler);
        var taps = new Taps(
                code, at, lowering.uniform(UniformSource.TEXTURE_SIZE, sampler, 0), code.constant(linear ? 1 : 0));
        int[] results = vector(4, tap -> {
            int[] place = taps.centre(tap);
            int depth = code.sample(sampler, Shape.FLAT, Lod.EXPLICIT, place[0], place[1], code.constant(0))[0];
            return switch (way) {
                case COMPARE -> isLit(code, at[2], depth);
                case COMPARE_16 -> isLit(code, unscaled(code, at[2], 0xFFFF), depth);
                case COMPARE_24 -> isLit(code, unscaled(code, at[2], 0xFFFFFF), depth);
                default -> depth;
            };
        });
        int mixed = taps.mix(results);
        return switch (way) {
            case GATHER -> new int[] {results[1], results[2], results[3], results[0]};
            case RED -> new int[] {mixed, code.constant(0), code.constant(0), code.constant(1)};
            default -> vector(4, _ -> mixed);
        };
    }

    private static int isLit(ShaderBuilder code, int reference, int depth) {
        return code.compute(Operator.LESS_EQUAL, code.saturate(reference), depth);
    }

    private static int unscaled(ShaderBuilder code, int reference, float largest) {
        return code.select(
                code.less(code.constant(LEAST_SCALED), reference),
                code.multiply(reference, code.constant(1 / largest)),
                reference);
    }
}
