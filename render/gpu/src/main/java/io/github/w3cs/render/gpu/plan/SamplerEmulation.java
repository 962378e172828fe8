package io.github.w3cs.render.gpu.plan;

import static io.github.w3cs.render.ir.ShaderBuilder.vector;

import io.github.w3cs.d3d.TextureAddress;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.frame.Color;
import io.github.w3cs.frame.State;
import io.github.w3cs.render.color.Taps;
import io.github.w3cs.render.ir.Instruction.Channel;
import io.github.w3cs.render.ir.Instruction.Lod;
import io.github.w3cs.render.ir.Instruction.Sample;
import io.github.w3cs.render.ir.Instruction.Shape;
import io.github.w3cs.render.ir.Operator;
import io.github.w3cs.render.ir.ShaderBuilder;
import io.github.w3cs.render.pipeline.BoundImage;
import io.github.w3cs.render.pipeline.Sampling;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Does in the shader what GL ES 3.0 and WebGPU samplers cannot: LOD bias, mirroring once, border colours, and on some devices filtering 32-bit floats. */
final class SamplerEmulation {
    private static final int ROW = 4;
    /** Enough level of detail to choose the minifying filter, and too little to let in the next level. */
    private static final float BARELY_MINIFIED = 1f / 256;

    final Sampling sampling;

    private final int unit;
    private final boolean filtersInShader;
    /** The uniforms: the bias if there is one; then, if the shader chooses levels, the border and the sides and last level. */
    private final int bias;

    private final int border;
    private final int size;
    private final Map<Integer, int[]> colors = new HashMap<>();

    SamplerEmulation(Sampling sampling, int unit, int firstUniform, boolean filtersFloats) {
        filtersInShader =
                !filtersFloats && sampling.precise() && GpuSampler.of(sampling).filters();
        this.sampling = sampling;
        this.unit = unit;
        bias = firstUniform;
        border = bias + (sampling.lodBias() != 0 ? ROW : 0);
        size = border + ROW;
    }

    GpuSampler onDevice() {
        return filtersInShader ? GpuSampler.of(sampling).unfiltered() : GpuSampler.of(sampling);
    }

    int uniformFloats() {
        return (choosesLevels() ? size + ROW : border) - bias;
    }

    void writeUniforms(State state, float[] uniforms) {
        if (sampling.lodBias() != 0) {
            uniforms[bias] = sampling.lodBias();
        }
        if (choosesLevels()) {
            Color color = Color.ofArgb(sampling.borderColor());
            BoundImage texture = Objects.requireNonNull(BoundImage.of(state, sampling.sampler()));
            int lastLevel = sampling.mip() == TextureFilter.NONE ? 0 : texture.levels() - 1;
            float[] rows = {
                color.red(),
                color.green(),
                color.blue(),
                color.alpha(),
                texture.width(),
                texture.height(),
                texture.layers().depth(),
                lastLevel
            };
            System.arraycopy(rows, 0, uniforms, border, rows.length);
        }
    }

    /** Emits a sample, and returns a value of the new code that {@link #channel} knows. */
    int sample(ShaderBuilder code, Sample sample) {
        int name = code.emit(new Sample(unit, sample.shape(), sample.lod(), sample.operands()));
        int axes = sample.shape().coordinates();
        int[] operands = vector(sample.operands().size(), sample.operands()::get);
        int[] at = vector(
                axes,
                axis -> is(sample, axis, TextureAddress.MIRRORONCE)
                        ? code.compute(Operator.ABS, operands[axis])
                        : operands[axis]);
        int[] rest = Arrays.copyOfRange(operands, axes, operands.length);
        boolean bordered = IntStream.range(0, axes).anyMatch(axis -> is(sample, axis, TextureAddress.BORDER));
        boolean mixes = filtersInShader && sample.shape() == Shape.FLAT;
        colors.put(name, bordered || mixes ? byLevel(code, sample, at, rest) : biased(code, sample, at, rest));
        return name;
    }

    int channel(Channel channel) {
        return Objects.requireNonNull(colors.get(channel.sample()))[channel.channel()];
    }

    private boolean choosesLevels() {
        return filtersInShader || sampling.address().contains(TextureAddress.BORDER);
    }

    private boolean is(Sample sample, int axis, TextureAddress mode) {
        return sample.shape() != Shape.CUBE && sampling.address().get(axis) == mode;
    }

    private int[] biased(ShaderBuilder code, Sample sample, int[] at, int[] rest) {
        if (sampling.lodBias() == 0) {
            return fetch(code, sample, sample.lod(), at, rest);
        }
        int added = code.uniform(bias);
        return switch (sample.lod()) {
            case IMPLICIT -> fetch(code, sample, Lod.BIAS, at, added);
            case BIAS, EXPLICIT -> fetch(code, sample, sample.lod(), at, code.add(rest[0], added));
            case GRADIENT -> {
                int scale = code.compute(Operator.EXP2, added);
                yield fetch(code, sample, Lod.GRADIENT, at, vector(rest.length, i -> code.multiply(rest[i], scale)));
            }
        };
    }

    /** Where the taps lie, and how many fall on the border, depends on the level, so the shader chooses the levels. */
    private int[] byLevel(ShaderBuilder code, Sample sample, int[] at, int[] rest) {
        int wanted = levelOfDetail(code, sample, at, rest);
        int least = code.compute(Operator.MAX, wanted, code.constant(sampling.firstLevel()));
        int minified = code.less(code.constant(0), least);
        int lod = code.compute(Operator.MIN, least, code.uniform(size + 3));
        if (sampling.mip() != TextureFilter.LINEAR) {
            int nearest = code.compute(Operator.FLOOR, code.add(lod, code.constant(0.5f)));
            return level(code, sample, at, nearest, minified);
        }
        int larger = code.compute(Operator.FLOOR, lod);
        int[] first = level(code, sample, at, larger, minified);
        int[] second = level(code, sample, at, code.add(larger, code.constant(1)), minified);
        return vector(ROW, i -> code.mix(first[i], second[i], code.subtract(lod, larger)));
    }

    private int levelOfDetail(ShaderBuilder code, Sample sample, int[] at, int[] rest) {
        int added = sampling.lodBias() == 0 ? code.constant(0) : code.uniform(bias);
        if (sample.lod() == Lod.EXPLICIT) {
            return code.add(rest[0], added);
        }
        int axes = at.length;
        int[] squares = vector(2, direction -> {
            int[] texels = vector(
                    axes,
                    axis -> code.multiply(
                            code.uniform(size + axis),
                            sample.lod() == Lod.GRADIENT
                                    ? rest[direction * axes + axis]
                                    : code.compute(direction == 0 ? Operator.DDX : Operator.DDY, at[axis])));
            return code.dot(axes, texels, texels);
        });
        int longest = code.compute(Operator.MAX, squares[0], squares[1]);
        int log = code.compute(Operator.LOG2, code.compute(Operator.MAX, longest, code.constant(Float.MIN_NORMAL)));
        return code.multiplyAdd(log, code.constant(0.5f), sample.lod() == Lod.BIAS ? code.add(added, rest[0]) : added);
    }

    /** A clamped sample gives the mean of the taps inside; the border makes up the weight of the others. */
    private int[] level(ShaderBuilder code, Sample sample, int[] at, int level, int minified) {
        int linear = code.select(
                minified, code.constant(sampling.minLinear() ? 1 : 0), code.constant(sampling.magLinear() ? 1 : 0));
        int shrink = code.compute(Operator.EXP2, code.compute(Operator.NEGATE, level));
        // The small addition keeps the error of EXP2 from rounding a whole side down.
        int[] sides = vector(at.length, axis -> {
            int exact = code.multiplyAdd(code.uniform(size + axis), shrink, code.constant(1f / 1024));
            return code.compute(Operator.MAX, code.compute(Operator.FLOOR, exact), code.constant(1));
        });
        int inside = code.constant(1);
        for (int axis = 0; axis < at.length; axis++) {
            if (is(sample, axis, TextureAddress.BORDER)) {
                int margin = code.compute(Operator.MIN, at[axis], code.complement(at[axis]));
                int filtered = code.saturate(code.multiplyAdd(margin, sides[axis], code.constant(0.5f)));
                int nearest = code.multiply(
                        code.compute(Operator.LESS_EQUAL, code.constant(0), at[axis]),
                        code.less(at[axis], code.constant(1)));
                inside = code.multiply(inside, code.select(linear, filtered, nearest));
            }
        }
        int lod = code.compute(Operator.MAX, level, code.multiply(minified, code.constant(BARELY_MINIFIED)));
        int[] texel = filtersInShader && sample.shape() == Shape.FLAT
                ? mixed(code, sample, new Taps(code, at, sides, linear), lod)
                : fetch(code, sample, Lod.EXPLICIT, at, lod);
        int weight = inside;
        return vector(ROW, i -> code.mix(code.uniform(border + i), texel[i], weight));
    }

    private int[] mixed(ShaderBuilder code, Sample sample, Taps taps, int lod) {
        return vector(
                ROW,
                channel -> taps.mix(
                        vector(ROW, tap -> fetch(code, sample, Lod.EXPLICIT, taps.centre(tap), lod)[channel])));
    }

    private int[] fetch(ShaderBuilder code, Sample sample, Lod lod, int[] at, int... rest) {
        return code.sample(
                unit,
                sample.shape(),
                lod,
                vector(at.length + rest.length, i -> i < at.length ? at[i] : rest[i - at.length]));
    }
}
