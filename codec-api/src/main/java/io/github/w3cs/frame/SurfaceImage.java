package io.github.w3cs.frame;

/**
 * One level of one face of a surface: what a command draws into or copies.
 *
 * @param surface the surface
 * @param face the face of a cube, in the order of {@link Layers#CUBE}, and otherwise 0
 * @param level the mip level
 */
public record SurfaceImage(Surface surface, int face, int level) {
    /** Checks that the surface has it. */
    public SurfaceImage {
        if (level < 0
                || level >= surface.levels()
                || face < 0
                || face >= surface.layers().count(level)) {
            throw new IllegalArgumentException(surface + " has no level " + level + " of a face " + face);
        }
    }

    /** {@return the width in pixels} */
    public int width() {
        return Texture.shrink(surface.width(), level);
    }

    /** {@return the height in pixels} */
    public int height() {
        return Texture.shrink(surface.height(), level);
    }

    /** {@return all its pixels} */
    public Rect bounds() {
        return new Rect(0, 0, width(), height());
    }

    @Override
    public String toString() {
        return surface + (face > 0 ? ", face " + face : "") + (level > 0 ? ", level " + level : "");
    }
}
