package io.github.w3cs.fidelity;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.VertexLayout;
import org.jspecify.annotations.Nullable;

/** What is known of one blob of vertices, measured when first asked for and kept while frames draw it. */
final class Geometry {
    /** The range of the lengths of the normals that are numbers. */
    record Lengths(double shortest, double longest) {}

    final Blob vertices;
    final VertexLayout layout;

    /** What all of the present frame's draws of it allow. */
    Budget budget = Budget.EXACT;

    private @Nullable Extent extent;
    private @Nullable Lengths normals;

    Geometry(Blob vertices, VertexLayout layout) {
        this.vertices = vertices;
        this.layout = layout;
    }

    /** The box round the positions of a flexible vertex format. */
    Extent extent() {
        if (extent == null) {
            extent = new Extent(vertices, layout.stride(), 0);
        }
        return extent;
    }

    Lengths normals(int offset) {
        if (normals == null) {
            double least = Double.POSITIVE_INFINITY;
            double most = 0;
            for (int at = offset; at < vertices.size(); at += layout.stride()) {
                double x = vertices.floatAt(at);
                double y = vertices.floatAt(at + Float.BYTES);
                double z = vertices.floatAt(at + 2 * Float.BYTES);
                double square = x * x + y * y + z * z;
                least = square < least ? square : least;
                most = square > most ? square : most;
            }
            normals = new Lengths(Math.sqrt(least), Math.sqrt(most));
        }
        return normals;
    }
}
