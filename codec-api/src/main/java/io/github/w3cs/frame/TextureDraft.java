package io.github.w3cs.frame;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The textures that are bound now. It hands out an array that it made before when the same ones are bound again. */
@SuppressWarnings("ReferenceEquality") // comparing texels would cost more than the array that it saves
final class TextureDraft {
    private static final int REMEMBERED = 512;

    private final @Nullable Texture[] bound = new Texture[State.SAMPLERS];
    // Weak, so that the memory does not keep destroyed textures alive.
    private final List<@Nullable WeakReference<@Nullable Texture[]>> made =
            new ArrayList<>(Collections.nCopies(REMEMBERED, null));

    /** No sampler from this one on has ever had a texture, so fixed function never looks at those of shaders. */
    private int reach;

    void load(State state) {
        reach = Math.max(reach, state.boundStages());
        for (int stage = 0; stage < reach; stage++) {
            bound[stage] = state.texture(stage);
        }
    }

    /** Returns whether anything changed. */
    boolean set(int stage, @Nullable Texture texture) {
        if (stage < 0 || stage >= bound.length) {
            throw new IllegalArgumentException("there is no texture stage " + (stage & 0xFFFFFFFFL));
        }
        boolean changed = bound[stage] != texture;
        bound[stage] = texture;
        reach = Math.max(reach, stage + 1);
        return changed;
    }

    /** Returns the textures up to the last one that is bound. */
    @Nullable
    Texture[] freeze() {
        int length = 0;
        int place = 0;
        for (int stage = 0; stage < reach; stage++) {
            Texture texture = bound[stage];
            if (texture != null) {
                length = stage + 1;
                place = place * 61 + texture.id();
            }
        }
        return recall(place & (REMEMBERED - 1), length);
    }

    /** The viewer's compiler puts {@link #copy} in place of this, since weak references are dear in a browser. */
    private @Nullable Texture[] recall(int place, int length) {
        WeakReference<@Nullable Texture[]> remembered = made.get(place);
        @Nullable Texture[] frozen = remembered == null ? null : remembered.get();
        if (frozen == null || frozen.length != length || !isBound(frozen)) {
            frozen = copy(length);
            made.set(place, new WeakReference<>(frozen));
        }
        return frozen;
    }

    private @Nullable Texture[] copy(int length) {
        return Arrays.copyOf(bound, length);
    }

    private boolean isBound(@Nullable Texture[] textures) {
        for (int stage = 0; stage < textures.length; stage++) {
            if (textures[stage] != bound[stage]) {
                return false;
            }
        }
        return true;
    }
}
