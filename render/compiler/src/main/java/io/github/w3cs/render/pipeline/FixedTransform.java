package io.github.w3cs.render.pipeline;

import static io.github.w3cs.render.ir.ShaderBuilder.vector;

import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.VertexBlend;
import io.github.w3cs.render.ir.Instruction.IndexedUniform;
import io.github.w3cs.render.ir.Operator;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.Semantic.Usage;
import io.github.w3cs.render.ir.ShaderBuilder;
import java.util.Arrays;

/** Takes a vertex to camera space and clip space, with vertex blending and tweening. */
final class FixedTransform {
    static final Semantic TRANSFORMED = new Semantic(Usage.POSITIONT, 0);
    private static final Semantic WEIGHTS = new Semantic(Usage.BLENDWEIGHT, 0);
    private static final Semantic INDICES = new Semantic(Usage.BLENDINDICES, 0);

    /** Whether the vertex arrived in screen space, and so has no camera space. */
    final boolean pretransformed;

    final int[] clip;
    final int[] eye;

    /** In camera space; zero if the vertex has none. */
    final int[] normal;

    private final Lowering lowering;
    private final ShaderBuilder code;
    private final VertexInputs inputs;
    private final VertexBlend blend;

    FixedTransform(Lowering lowering, VertexInputs inputs) {
        this.lowering = lowering;
        this.inputs = inputs;
        code = lowering.code();
        blend = Settings.get(lowering.state(), RenderState.VERTEXBLEND, VertexBlend.values());
        pretransformed = inputs.has(TRANSFORMED);
        eye = vector(3, i -> code.constant(0));
        int[] summedNormal = eye.clone();
        if (pretransformed) {
            clip = undoViewport(inputs.get(TRANSFORMED));
        } else {
            clip = transform(tweened(Usage.POSITION), Arrays.copyOf(tweened(Usage.NORMAL), 3), summedNormal);
        }
        normal = lowering.state().isOn(RenderState.NORMALIZENORMALS) ? code.normalize(summedNormal) : summedNormal;
    }

    private int[] undoViewport(int[] screen) {
        int[] map = lowering.uniform(UniformSource.SCREEN_TO_CLIP);
        int one = code.constant(1);
        int w = code.select(screen[3], code.divide(one, screen[3]), one);
        // Without a depth test nothing clips these vertices in z.
        int z = lowering.state().isOn(RenderState.ZENABLE) ? screen[2] : code.saturate(screen[2]);
        return new int[] {
            code.multiply(code.multiplyAdd(screen[0], map[0], map[2]), w),
            code.multiply(code.multiplyAdd(screen[1], map[1], map[3]), w),
            code.multiply(z, w),
            w
        };
    }

    private int[] tweened(Usage usage) {
        int[] first = inputs.get(new Semantic(usage, 0));
        var second = new Semantic(usage, 1);
        if (blend != VertexBlend.TWEENING || !inputs.has(second)) {
            return first;
        }
        int factor = lowering.uniform(UniformSource.TWEEN_FACTOR)[0];
        return vector(4, i -> i == 3 ? first[i] : code.mix(first[i], inputs.get(second)[i], factor));
    }

    /** Sums the eye position and the normal over the matrices, and returns the clip position. */
    private int[] transform(int[] position, int[] modelNormal, int[] summedNormal) {
        boolean blended = blend != VertexBlend.DISABLE && blend != VertexBlend.TWEENING;
        boolean indexed = blended && inputs.has(INDICES) && lowering.state().isOn(RenderState.INDEXEDVERTEXBLENDENABLE);
        int weights = blended && blend != VertexBlend.WEIGHTS0 ? blend.id() : 0;
        int remainder = code.constant(1);
        for (int matrix = 0; matrix <= weights; matrix++) {
            int weight = matrix < weights ? inputs.get(WEIGHTS)[matrix] : remainder;
            remainder = code.subtract(remainder, weight);
            int[][] rows = indexed ? paletteRows(matrix) : rows(UniformSource.WORLD_VIEW, matrix);
            int[][] normalRows = indexed ? inverseTranspose(rows) : rows(UniformSource.NORMAL_MATRIX, matrix);
            for (int axis = 0; axis < 3; axis++) {
                eye[axis] = code.multiplyAdd(lowering.affine(rows[axis], position), weight, eye[axis]);
                summedNormal[axis] =
                        code.multiplyAdd(lowering.affine(normalRows[axis], modelNormal), weight, summedNormal[axis]);
            }
        }
        return indexed || weights > 0
                ? lowering.transform(UniformSource.PROJECTION, 0, new int[] {eye[0], eye[1], eye[2], position[3]})
                : lowering.transform(UniformSource.WORLD_VIEW_PROJECTION, 0, position);
    }

    private int[][] rows(UniformSource source, int matrix) {
        int[][] rows = new int[3][];
        Arrays.setAll(rows, row -> lowering.uniform(source, matrix, row));
        return rows;
    }

    private int[][] paletteRows(int which) {
        int element = matrixNumber(which);
        int first = lowering.layout().offset(UniformSource.WORLD_VIEW_PALETTE, 0);
        int stride = UniformSource.WORLD_VIEW.floats;
        int[][] rows = new int[3][];
        Arrays.setAll(
                rows,
                row -> vector(
                        4,
                        i -> code.emit(
                                new IndexedUniform(element, first + 4 * row + i, stride, UniformSource.PALETTE_SIZE))));
        return rows;
    }

    private int matrixNumber(int which) {
        int[] indices = inputs.get(INDICES);
        if (inputs.format(INDICES) != DeclType.D3DCOLOR) {
            return code.compute(Operator.FLOOR, indices[which]);
        }
        // The bytes count in memory order, which for a colour is blue, green, red, alpha.
        int channel = indices[which == 3 ? 3 : 2 - which];
        return code.compute(Operator.FLOOR, code.multiplyAdd(channel, code.constant(255), code.constant(0.5f)));
    }

    private int[][] inverseTranspose(int[][] rows) {
        int determinant = code.dot(3, rows[0], code.cross(rows[1], rows[2]));
        int scale = code.divide(code.constant(1), determinant);
        int[][] result = new int[3][];
        Arrays.setAll(result, row -> {
            int[] cofactors = code.cross(rows[(row + 1) % 3], rows[(row + 2) % 3]);
            return vector(3, i -> code.select(determinant, code.multiply(cofactors[i], scale), rows[row][i]));
        });
        return result;
    }

    /** Returns the unit vector from the vertex to the eye, or to an eye infinitely far away. */
    int[] towardsViewer() {
        if (!lowering.state().isOn(RenderState.LOCALVIEWER)) {
            return lowering.constants(0, 0, -1, 0);
        }
        return code.normalize(vector(3, i -> code.compute(Operator.NEGATE, eye[i])));
    }
}
