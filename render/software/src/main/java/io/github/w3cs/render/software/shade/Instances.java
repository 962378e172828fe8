package io.github.w3cs.render.software.shade;

import io.github.w3cs.frame.Draw;
import org.jspecify.annotations.Nullable;

/** Some of a draw's instances. A draw that has none counts as one. It is mutable, so that one serves every frame. */
public final class Instances {
    public int count;

    @Nullable
    Draw data;

    int first;

    /** Takes so many of the vertices of a draw that holds instances. */
    public void set(@Nullable Draw holder, int from, int howMany) {
        data = holder;
        first = from;
        count = howMany;
    }
}
