package io.github.w3cs.render.pipeline;

import io.github.w3cs.frame.DepthSampling;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.render.ir.Instruction;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.ShaderBuilder;

/**
 * What the parts of one shader's lowering share.
 *
 * @param state the draw's state, of which only what {@link PipelineKey} covers may be read
 * @param code the shader so far
 * @param layout the program's uniforms so far
 */
record Lowering(State state, ShaderBuilder code, UniformLayout.Builder layout) {
    /** Returns row {@code row} of four floats of a block. */
    int[] uniform(UniformSource source, int index, int row) {
        return code.uniforms(layout.offset(source, index) + 4 * row, 4);
    }

    /** Returns the first four floats of a block of which there is just one. */
    int[] uniform(UniformSource source) {
        return uniform(source, 0, 0);
    }

    /** Returns a matrix block applied to a vector of three or four components. */
    int[] transform(UniformSource matrix, int index, int[] vector) {
        return ShaderBuilder.vector(matrix.floats / 4, row -> affine(uniform(matrix, index, row), vector));
    }

    /** Returns the dot product, starting from the last component so that a position's w = 1 costs nothing. */
    int affine(int[] row, int[] vector) {
        int sum = code.constant(0);
        for (int i = vector.length - 1; i >= 0; i--) {
            sum = code.multiplyAdd(row[i], vector[i], sum);
        }
        return sum;
    }

    int[] constants(float x, float y, float z, float w) {
        return new int[] {code.constant(x), code.constant(y), code.constant(z), code.constant(w)};
    }

    /** Returns three of a stage's coordinates, divided by the fourth if the stage is projected. */
    int[] stageCoordinates(int stage) {
        int[] input = code.input(Semantic.texcoord(stage));
        return ShaderBuilder.vector(
                3, i -> FixedVertex.isProjected(state, stage) ? code.divide(input[i], input[3]) : input[i]);
    }

    /** Samples in the shape of the bound texture, as {@link io.github.w3cs.render.lowering.Environment#sample} describes. No texture is opaque black. */
    int[] sample(int sampler, Instruction.Lod lod, int[] coordinates, int... extra) {
        BoundImage texture = BoundImage.of(state, sampler);
        if (texture == null) {
            return constants(0, 0, 0, 1);
        }
        if (DepthSamples.of(state, sampler) != DepthSampling.NONE) {
            return DepthSamples.sample(this, sampler, coordinates);
        }
        Instruction.Shape shape =
                Instruction.Shape.valueOf(texture.layers().shape().name());
        int size = shape.coordinates();
        int[] rest = lod == Instruction.Lod.GRADIENT
                ? ShaderBuilder.vector(2 * size, i -> extra[i / size * 3 + i % size])
                : extra;
        int[] operands = ShaderBuilder.vector(size + rest.length, i -> i < size ? coordinates[i] : rest[i - size]);
        int[] texel = code.sample(sampler, shape, lod, operands);
        if (Texels.isOpaque(texture.format())) {
            texel[3] = code.constant(1);
        }
        Surface surface = state.surface(sampler);
        return surface == null ? texel : asStored(PixelLayout.of(surface.format()), texel);
    }

    private int[] asStored(PixelLayout stored, int[] texel) {
        // A GPU keeps 16-bit numbers as floats, which blending can take out of range.
        boolean clamped = stored.kind() == PixelLayout.Kind.SHORT;
        return ShaderBuilder.vector(
                4, i -> i >= stored.channels() ? code.constant(1) : clamped ? code.saturate(texel[i]) : texel[i]);
    }

    boolean isBound(int sampler) {
        return BoundImage.of(state, sampler) != null;
    }
}
