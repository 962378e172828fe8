package io.github.w3cs.device.engine;

import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Rect;

/** Where the draws of a {@link Core} go. */
public interface Output {
    /** {@return the pixels that are drawn into} */
    Rect bounds();

    /** {@return whether the caps offer blending into it} */
    default boolean isBlendable() {
        return true;
    }

    /** Takes a draw. Its state lacks the textures that are drawn into, which only {@link RenderTargets} has. */
    void add(Draw draw);
}
