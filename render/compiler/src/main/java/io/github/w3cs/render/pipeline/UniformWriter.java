package io.github.w3cs.render.pipeline;

import io.github.w3cs.d3d.Matrices;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.StateTable;
import java.util.Arrays;
import java.util.Objects;

/** Computes the uniforms of draws, without allocating. One thread uses an instance at a time. */
public final class UniformWriter {
    /** Stands for 1 / 0 where a step is wanted, and cannot make NaN. */
    private static final float STEEP = 1e30f;

    private final float[] left = new float[16];
    private final float[] right = new float[16];
    private final float[] product = new float[16];
    private float[] out = new float[0];
    private int at;

    /** Makes a writer. */
    public UniformWriter() {}

    /**
     * Fills {@code layout.size()} floats of {@code uniforms} from {@code offset}. Those that the program does not read
     * may keep what they held.
     *
     * @param box the draw's target, whose source size is that of the default viewport
     */
    public void write(UniformLayout layout, State state, Letterbox box, float[] uniforms, int offset) {
        out = uniforms;
        for (UniformLayout.Block block : layout.blocks) {
            at = offset + block.offset();
            write(block.source(), block.index(), state, box);
        }
        for (UniformLayout.Fixed fixed : layout.fixed) {
            uniforms[offset + fixed.offset()] = Float.intBitsToFloat(fixed.bits());
        }
    }

    private void write(UniformSource source, int index, State state, Letterbox box) {
        switch (source) {
            case WORLD_VIEW_PROJECTION -> {
                Matrices.multiply(worldView(state, 0), state.transform(TransformState.PROJECTION, right), left);
                putMatrix(left, 4);
            }
            case PROJECTION -> putMatrix(state.transform(TransformState.PROJECTION, left), 4);
            case WORLD_VIEW -> putMatrix(worldView(state, index), 3);
            case NORMAL_MATRIX -> putMatrix(Matrices.forNormals(worldView(state, index), left), 3);
            case WORLD_VIEW_PALETTE -> {
                for (int matrix = 0; matrix < UniformSource.PALETTE_SIZE; matrix++) {
                    putMatrix(worldView(state, matrix), 3);
                }
            }
            case TEXTURE_MATRIX -> putMatrix(state.transform(TransformState.TEXTURE0 + index, left), 4);
            case SCREEN_TO_CLIP -> {
                double x = 2.0 / ViewportWords.width(state, box.sourceWidth());
                double y = -2.0 / ViewportWords.height(state, box.sourceHeight());
                put(x, y, -1 - ViewportWords.x(state) * x, 1 - ViewportWords.y(state) * y);
            }
            case MATERIAL -> {
                StateTable material = state.table(StateKind.MATERIAL);
                for (int word = 0; word < StateKind.MATERIAL.words(); word++) {
                    out[at++] = material.size() == 0 ? 0 : material.floatWord(0, word);
                }
            }
            case AMBIENT -> putColor(state.get(RenderState.AMBIENT));
            case LIGHT_COLORS -> {
                for (int word = 0; word < source.floats; word++) {
                    out[at++] = LightWords.get(state, index, LightWords.DIFFUSE + word);
                }
            }
            case LIGHT_DIRECTION -> putLightDirection(state, index);
            case LIGHT_SHAPE -> putLightShape(state, index);
            case TEXTURE_FACTOR -> putColor(state.get(RenderState.TEXTUREFACTOR));
            case STAGE_CONSTANT -> putColor(state.get(index, StageState.CONSTANT));
            case BUMP -> putBump(state, index);
            case FOG_COLOR -> putColor(state.get(RenderState.FOGCOLOR));
            case FOG_RANGE -> {
                float end = state.getFloat(RenderState.FOGEND);
                float span = end - state.getFloat(RenderState.FOGSTART);
                put(
                        end,
                        span == 0 ? STEEP : 1 / span,
                        span == 0 ? 0 : 1 / span,
                        state.getFloat(RenderState.FOGDENSITY));
            }
            case ALPHA_REFERENCE -> {
                int reference = state.get(RenderState.ALPHAREF) & 0xFF;
                put((reference - 0.5) / 255, (reference + 0.5) / 255, 0, 0);
            }
            case POINT -> putPoint(state, box);
            case TEXTURE_SIZE -> {
                BoundImage image = Objects.requireNonNull(BoundImage.of(state, index));
                put(image.width(), image.height(), 0, 0);
            }
            case TWEEN_FACTOR -> put(state.getFloat(RenderState.TWEENFACTOR), 0, 0, 0);
            case CLIP_PLANE -> putVector(state.table(StateKind.CLIP_PLANE), index);
            case CAMERA_CLIP_PLANE -> putCameraPlane(state, index);
            case VERTEX_FLOAT -> putVector(state.table(StateKind.VERTEX_FLOAT), index);
            case VERTEX_INT -> putVector(state.table(StateKind.VERTEX_INT), index);
            case VERTEX_BOOL -> putVector(state.table(StateKind.VERTEX_BOOL), index);
            case PIXEL_FLOAT -> putVector(state.table(StateKind.PIXEL_FLOAT), index);
            case PIXEL_INT -> putVector(state.table(StateKind.PIXEL_INT), index);
            case PIXEL_BOOL -> putVector(state.table(StateKind.PIXEL_BOOL), index);
            case ALL_VERTEX_FLOATS -> putAll(state.table(StateKind.VERTEX_FLOAT));
            case ALL_PIXEL_FLOATS -> putAll(state.table(StateKind.PIXEL_FLOAT));
        }
    }

    private void putVector(StateTable table, int slot) {
        int entry = table.find(slot);
        for (int i = 0; i < 4; i++) {
            out[at++] = entry < 0
                    ? 0
                    : switch (table.kind()) {
                        case VERTEX_BOOL, PIXEL_BOOL -> table.word(entry, 0) != 0 ? 1f : 0f;
                        case VERTEX_INT, PIXEL_INT -> (float) table.word(entry, i);
                        default -> table.floatWord(entry, i);
                    };
        }
    }

    private void putAll(StateTable table) {
        Arrays.fill(out, at, at + 4 * table.kind().slots(), 0);
        for (int entry = 0, size = table.size(); entry < size; entry++) {
            for (int i = 0; i < 4; i++) {
                out[at + 4 * table.slot(entry) + i] = table.floatWord(entry, i);
            }
        }
    }

    /** A plane turns as a normal does, and then moves by the view's translation. */
    private void putCameraPlane(State state, int index) {
        putVector(state.table(StateKind.CLIP_PLANE), index);
        at -= 4;
        float[] view = state.transform(TransformState.VIEW, right);
        float[] turn = Matrices.forNormals(view, left);
        for (int axis = 0; axis < 3; axis++) {
            product[axis] = out[at] * turn[axis] + out[at + 1] * turn[4 + axis] + out[at + 2] * turn[8 + axis];
        }
        put(
                product[0],
                product[1],
                product[2],
                out[at + 3] - product[0] * view[12] - product[1] * view[13] - product[2] * view[14]);
    }

    private float[] worldView(State state, int matrix) {
        state.transform(TransformState.WORLD + matrix, left);
        return Matrices.multiply(left, state.transform(TransformState.VIEW, right), product);
    }

    private void putLightDirection(State state, int light) {
        float[] v = inCameraSpace(state, light, LightWords.DIRECTION, 0);
        double length = Math.sqrt((double) v[0] * v[0] + (double) v[1] * v[1] + (double) v[2] * v[2]);
        double scale = length == 0 ? 0 : -1 / length;
        put(v[0] * scale, v[1] * scale, v[2] * scale, 0);
    }

    private void putLightShape(State state, int light) {
        float[] position = inCameraSpace(state, light, LightWords.POSITION, 1);
        put(position[0], position[1], position[2], LightWords.get(state, light, LightWords.RANGE));
        for (int term = 0; term < 3; term++) {
            out[at++] = LightWords.get(state, light, LightWords.ATTENUATION + term);
        }
        out[at++] = LightWords.get(state, light, LightWords.FALLOFF);
        double outer = Math.cos(LightWords.get(state, light, LightWords.PHI) / 2);
        double penumbra = Math.cos(LightWords.get(state, light, LightWords.THETA) / 2) - outer;
        put(outer, penumbra > 0 ? 1 / penumbra : STEEP, 0, 0);
    }

    private float[] inCameraSpace(State state, int light, int firstWord, float w) {
        float[] view = state.transform(TransformState.VIEW, right);
        float x = LightWords.get(state, light, firstWord);
        float y = LightWords.get(state, light, firstWord + 1);
        float z = LightWords.get(state, light, firstWord + 2);
        for (int axis = 0; axis < 3; axis++) {
            left[axis] = x * view[axis] + y * view[4 + axis] + z * view[8 + axis] + w * view[12 + axis];
        }
        return left;
    }

    private void putBump(State state, int stage) {
        putBits(state.get(stage, StageState.BUMPENVMAT00));
        putBits(state.get(stage, StageState.BUMPENVMAT01));
        putBits(state.get(stage, StageState.BUMPENVMAT10));
        putBits(state.get(stage, StageState.BUMPENVMAT11));
        putBits(state.get(stage, StageState.BUMPENVLSCALE));
        putBits(state.get(stage, StageState.BUMPENVLOFFSET));
    }

    private void putPoint(State state, Letterbox box) {
        putBits(state.get(RenderState.POINTSIZE));
        putBits(state.get(RenderState.POINTSIZE_MIN));
        putBits(state.get(RenderState.POINTSIZE_MAX));
        out[at++] = (float) ViewportWords.height(state, box.sourceHeight());
        putBits(state.get(RenderState.POINTSCALE_A));
        putBits(state.get(RenderState.POINTSCALE_B));
        putBits(state.get(RenderState.POINTSCALE_C));
    }

    private void putMatrix(float[] matrix, int columns) {
        for (int column = 0; column < columns; column++) {
            put(matrix[column], matrix[4 + column], matrix[8 + column], matrix[12 + column]);
        }
    }

    private void putColor(int argb) {
        put((argb >> 16 & 0xFF) / 255.0, (argb >> 8 & 0xFF) / 255.0, (argb & 0xFF) / 255.0, (argb >>> 24) / 255.0);
    }

    private void putBits(int bits) {
        out[at++] = Float.intBitsToFloat(bits);
    }

    private void put(double x, double y, double z, double w) {
        out[at++] = (float) x;
        out[at++] = (float) y;
        out[at++] = (float) z;
        out[at++] = (float) w;
    }
}
