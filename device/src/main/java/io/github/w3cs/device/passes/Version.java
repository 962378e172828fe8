package io.github.w3cs.device.passes;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.RenderException;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A rectangle of a plane as one pass left it. It is known by that pass until it is read back, and then by its texels. */
final class Version {
    final Plane plane;
    final Rect rect;
    final Epoch epoch;
    final long order;

    /** Makes the commands that write it from nothing, if it is no more than a fill or an upload. */
    final @Nullable Supplier<List<Command>> recipe;

    /** Whether it was drawn onto what the plane held, which may show in it. */
    boolean blends;

    /** The depth that a clear has set it to, or NaN. */
    float depth = Float.NaN;

    private @Nullable Pass pass;
    private @Nullable Blob texels;
    private @Nullable RenderException loss;

    Version(Plane plane, Rect rect, Pass pass, @Nullable Supplier<List<Command>> recipe) {
        this.plane = plane;
        this.rect = rect;
        this.pass = pass;
        this.recipe = recipe;
        epoch = pass.epoch;
        order = pass.order;
    }

    /** Makes what a plane holds before anything is written, which is how it starts every frame. */
    Version(Plane plane) {
        this.plane = plane;
        rect = plane.bounds;
        recipe = List::of;
        epoch = Epoch.BEFORE_ALL;
        order = 0;
    }

    boolean isBlank() {
        return order == 0;
    }

    /** Returns its pass, unless that has been let go. */
    @Nullable
    Pass pass() {
        return pass;
    }

    /** Returns the pass that has to run before its texels are known, or null if none has to or can. */
    @Nullable
    Pass pending() {
        return texels == null ? pass : null;
    }

    /** Returns its rows without padding, once they have been read back. */
    Blob texels() {
        if (loss != null) {
            throw new RenderException(loss.reason(), String.valueOf(loss.getMessage()), loss);
        }
        return Objects.requireNonNull(texels);
    }

    /** Takes its texels from those of its whole surface. */
    void keep(Texture surface) {
        texels = plane.crop(surface.levels().get(plane.image.level()), rect);
    }

    /** Lets the pass go, once it has its texels and no more commands of its own epoch can follow. */
    void retire() {
        pass = null;
    }

    /** Lets the pass go without its result, so that any use of it fails. */
    void lose(RenderException cause) {
        loss = cause;
        pass = null;
    }
}
