package io.github.w3cs.device.legacy;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.Matrices;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The vertices that an execute buffer has processed. Each stays as the program wrote it, with the matrices and the
 * material of that moment, so the stream carries still geometry and the renderer transforms and lights it.
 */
final class ProcessedVertices {
    /** How some vertices were processed: their format, the material's handle, and the three matrices. */
    private record Recipe(int fvf, int material, State transforms) {}

    private static final int OPERATION_MASK = 7;
    private static final int[] FORMATS = {OldVertex.VERTEX, OldVertex.LVERTEX, OldVertex.TLVERTEX};
    private static final int CLIP_PLANES = 0xFFF; // six of the volume, and six that a program could add
    private static final int INTERSECTION_SHIFT = 12;

    private final Device3 device;
    private final ByteBuffer source;
    private final ByteBuffer processed;
    private final @Nullable Recipe[] recipes;
    private final StateBuilder matrices = State.builder();
    private short[] indices = new short[64];
    private int count;
    private PrimitiveType type = PrimitiveType.TRIANGLELIST;
    private @Nullable Recipe pending;

    ProcessedVertices(Device3 device, ByteBuffer source) {
        this.device = device;
        this.source = source;
        processed = ByteBuffer.allocate(source.limit());
        recipes = new Recipe[source.limit() / OldVertex.BYTES];
    }

    /** Returns the clip status with these vertices added. */
    int process(int flags, int first, int destination, int vertices, ClipVolume volume, int status) {
        check((flags & OPERATION_MASK) < FORMATS.length, "there is no such way to process vertices");
        check(
                vertices >= 0 && vertices <= recipes.length - Math.max(first, destination),
                "there are not so many vertices");
        int fvf = FORMATS[flags & OPERATION_MASK];
        processed.put(destination * OldVertex.BYTES, source, first * OldVertex.BYTES, vertices * OldVertex.BYTES);
        if (fvf == OldVertex.TLVERTEX) {
            Arrays.fill(recipes, destination, destination + vertices, new Recipe(fvf, 0, State.DEFAULT));
            return status;
        }
        Recipe recipe = current(fvf);
        Arrays.fill(recipes, destination, destination + vertices, recipe);
        float[] toClip = Matrices.identity();
        for (int id = Device7.WORLD; id <= TransformState.PROJECTION; id++) {
            toClip = Matrices.multiply(toClip, device.getTransform(id));
        }
        toClip = Matrices.multiply(toClip, volume.matrix());
        int result = status;
        for (int vertex = first; vertex < first + vertices; vertex++) {
            int outside = clipCode(toClip, vertex * OldVertex.BYTES);
            result = (result | outside) & ~((CLIP_PLANES & ~outside) << INTERSECTION_SHIFT);
        }
        return result;
    }

    /** Adds a primitive to the draw that {@link #flush} makes. */
    void add(PrimitiveType kind, int... corners) {
        Recipe recipe = recipeOf(corners[0]);
        for (int corner : corners) {
            if (!recipeOf(corner).equals(recipe)) {
                throw D3dException.unsupported("a primitive whose vertices were processed under different states");
            }
        }
        if (!recipe.equals(pending)) {
            flush();
        }
        pending = recipe;
        type = kind;
        indices = count + corners.length > indices.length ? Arrays.copyOf(indices, 2 * indices.length) : indices;
        for (int corner : corners) {
            indices[count++] = (short) corner;
        }
    }

    void flush() {
        Recipe recipe = pending;
        if (recipe != null) {
            short[] drawn = Arrays.copyOf(indices, count);
            pending = null;
            count = 0;
            Recipe now = current(recipe.fvf());
            install(recipe);
            try {
                device.drawIndexedPrimitive(type, recipe.fvf(), processed, drawn);
            } finally {
                install(now);
            }
        }
    }

    private Recipe current(int fvf) {
        for (int id = Device7.WORLD; id <= TransformState.PROJECTION; id++) {
            matrices.transform(id, device.getTransform(id));
        }
        return new Recipe(fvf, device.getLightState(LightState.MATERIAL), matrices.build());
    }

    private void install(Recipe recipe) {
        if (recipe.fvf() != OldVertex.TLVERTEX) {
            device.setLightState(LightState.MATERIAL, recipe.material());
            for (int id = Device7.WORLD; id <= TransformState.PROJECTION; id++) {
                device.setTransform(id, recipe.transforms().transform(id, new float[16]));
            }
        }
    }

    private Recipe recipeOf(int vertex) {
        Recipe recipe = vertex < recipes.length ? recipes[vertex] : null;
        if (recipe == null) {
            throw D3dException.invalid("vertex " + vertex + " has not been processed");
        }
        return recipe;
    }

    /** Returns a bit for each plane that a vertex is outside: left, right, top, bottom, front and back. */
    private int clipCode(float[] toClip, int offset) {
        float[] clip = new float[4];
        for (int i = 0; i < clip.length; i++) {
            clip[i] = Matrices.transform(
                    toClip, i, source.getFloat(offset), source.getFloat(offset + 4), source.getFloat(offset + 8));
        }
        float w = clip[3];
        boolean[] outside = {clip[0] < -w, clip[0] > w, clip[1] > w, clip[1] < -w, clip[2] < 0, clip[2] > w};
        int code = 0;
        for (int plane = 0; plane < outside.length; plane++) {
            code |= outside[plane] ? 1 << plane : 0;
        }
        return code;
    }
}
