package io.github.w3cs.render.geometry;

import io.github.w3cs.d3d.PrimitiveType;

/** Takes strips and fans apart. */
public final class Primitives {
    private Primitives() {}

    /**
     * Returns the element of a draw that is a corner of one of its primitives. Corner 0 is the one that flat shading
     * takes, and all triangles of a strip or fan get the winding of the first.
     */
    public static int element(PrimitiveType type, int primitive, int corner) {
        return switch (type) {
            case POINTLIST, LINELIST, TRIANGLELIST -> primitive * type.corners() + corner;
            case LINESTRIP -> primitive + corner;
            case TRIANGLESTRIP -> primitive + (corner == 0 || primitive % 2 == 0 ? corner : 3 - corner);
            case TRIANGLEFAN -> corner == 2 ? 0 : primitive + 1 + corner;
        };
    }
}
