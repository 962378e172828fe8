package io.github.w3cs.frame;

/**
 * Sets every sample of every image of a surface from a texture. This is how content outlives a frame: the sender reads
 * the surface back, and the texture travels reliably as any other does.
 *
 * @param surface the surface to write
 * @param texture its content: the same size, layers and levels, in {@link io.github.w3cs.d3d.SurfaceFormat#content}
 */
public record Load(Surface surface, Texture texture) implements Command {
    /** Checks that the texture fits. */
    public Load {
        if (texture.format() != surface.format().content()
                || texture.width() != surface.width()
                || texture.height() != surface.height()
                || !texture.layers().equals(surface.layers())
                || texture.levels().size() != surface.levels()) {
            throw new IllegalArgumentException(texture + " does not fit " + surface);
        }
    }

    /** {@return a state with just the texture, on stage 0, so that a frame's states name all of its textures} */
    @Override
    public State state() {
        return new State(State.DEFAULT.shared, State.DEFAULT.world, new Texture[] {texture});
    }
}
