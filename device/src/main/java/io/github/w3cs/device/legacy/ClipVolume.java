package io.github.w3cs.device.legacy;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.Matrices;

/**
 * The part of projected space that a viewport shows, as in {@code D3DVIEWPORT2}.
 *
 * @param x its left edge
 * @param y its top edge; y falls from there
 * @param width its width
 * @param height its height
 * @param minZ its near side
 * @param maxZ its far side
 */
public record ClipVolume(float x, float y, float width, float height, float minZ, float maxZ) {
    /** The volume of later versions. */
    public static final ClipVolume UNIT = new ClipVolume(-1, 1, 2, 2, 0, 1);

    /** Checks that it has a volume. */
    public ClipVolume {
        check(width != 0 && height != 0 && minZ != maxZ, "a clip volume cannot be flat");
    }

    /** Returns the matrix that maps it to the unit volume. */
    float[] matrix() {
        float[] corner = Matrices.translation(-x - width / 2, -y + height / 2, -minZ);
        return Matrices.multiply(corner, Matrices.scaling(2 / width, 2 / height, 1 / (maxZ - minZ)));
    }
}
