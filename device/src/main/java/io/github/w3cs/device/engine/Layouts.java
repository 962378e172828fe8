package io.github.w3cs.device.engine;

import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.frame.VertexLayout;
import java.util.List;

/** Finds the layout of a vertex from its parts. */
final class Layouts {
    private Layouts() {}

    /** Returns a flexible vertex format where one says the same, since every decoder has those and codes them best. */
    static VertexLayout of(List<VertexElement> parts, int stride) {
        try {
            VertexLayout declared = VertexLayout.declared(parts, stride);
            int fvf = nearestFvf(parts);
            return fvf != 0 && VertexLayout.of(fvf).elements().equals(parts) ? VertexLayout.of(fvf, stride) : declared;
        } catch (IllegalArgumentException e) {
            throw D3dException.invalid(String.valueOf(e.getMessage()));
        }
    }

    private static int nearestFvf(List<VertexElement> parts) {
        int fvf = 0;
        for (VertexElement part : parts) {
            int floats = part.type().components();
            fvf += switch (part.usage()) {
                case POSITION -> part.index() == 0 ? Fvf.XYZ : 0;
                case NORMAL -> part.index() == 0 ? Fvf.NORMAL : 0;
                case PSIZE -> part.index() == 0 ? Fvf.PSIZE : 0;
                case COLOR -> part.index() < 2 ? Fvf.DIFFUSE << part.index() : 0;
                case TEXCOORD ->
                    part.index() < Fvf.MAX_TEXCOORD_SETS ? Fvf.TEX1 + Fvf.texCoordSize(part.index(), floats) : 0;
                case POSITIONT -> part.index() == 0 ? Fvf.XYZRHW : 0;
                default -> 0;
            };
        }
        int position = fvf & Fvf.POSITION_MASK;
        return position == Fvf.XYZ || position == Fvf.XYZRHW ? fvf : 0;
    }

    /** Returns whether frames can hold vertices of these parts as they lie in memory. */
    static boolean fits(List<VertexElement> parts, int stride) {
        for (int i = 0; i < parts.size(); i++) {
            if (parts.get(i).offset() + parts.get(i).type().bytes() > stride) {
                return false;
            }
        }
        return stride <= VertexLayout.MAX_STRIDE;
    }
}
