package io.github.w3cs.fidelity;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexLayout;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What is known of one blob of vertices. It is measured when first asked for, and kept while frames draw it. */
final class Geometry {
    /**
     * The lengths of the normals that are numbers.
     *
     * @param typical the length at which an error would turn them all as much as it does, in the mean square
     */
    record Lengths(double shortest, double typical, double longest) {}

    final Blob vertices;
    final VertexLayout layout;

    /** A number that other poses of the same thing share. */
    final long kind;

    // Frames, as the analysis counts them.
    final int arrived;
    int lastDrawn;

    /** Whether it is one pose of an animation. */
    boolean animated;

    // The rest is about the draws of it in the present frame.

    /** For each attribute, the largest of their gains, as {@link Shading} gives them. */
    final double[] gains;

    /** Whether any needs its positions exact. */
    boolean fixed;

    /** The largest of {@link Sighting#pixelsPerUnit}. This and the exposure stand while it is unmoved. */
    double pixelsPerUnit;

    Exposure exposure = Exposure.NONE;

    /** A hash of their projections, and what that was in the frame before. */
    long views;

    long viewsBefore;

    /** The first of them, while all have its primitives and projection. */
    @Nullable
    Sighting only;

    /** The same without the pieces that are out of view, if any were left out. */
    @Nullable
    Draw culled;

    Budget limit = Budget.EXACT;
    Budget aim = Budget.EXACT;

    private final boolean positioned;
    private @Nullable Extent extent;
    private @Nullable Lengths normals;
    private int @Nullable [] outermost;
    private float[] spans = {};
    private @Nullable Draw spanned;

    Geometry(Draw draw, int frame) {
        vertices = draw.vertices();
        layout = draw.layout();
        Texture texture = draw.state().texture(0);
        kind = Hashes.mix(Hashes.mix(layout.hashCode(), draw.primitive().id()), texture == null ? -1 : texture.id());
        positioned = Cameras.hasPositions(layout) && vertices.size() > 0;
        arrived = frame;
        gains = new double[layout.attributes().size()];
    }

    /** Forgets the draws of the frame before. */
    void drawnIn(int frame) {
        lastDrawn = frame;
        Arrays.fill(gains, 0);
        fixed = false;
        viewsBefore = views;
        views = 0;
        only = null;
    }

    int vertexCount() {
        return vertices.size() / layout.stride();
    }

    boolean hasPositions() {
        return positioned;
    }

    /** Whether it is drawn just as in the frame before. */
    boolean isUnmoved() {
        return arrived != lastDrawn && views == viewsBefore;
    }

    boolean mayMove() {
        return animated && !fixed;
    }

    /** Whether its shading shows and may be off. */
    boolean hasShading() {
        for (double gain : gains) {
            if (gain > 0 && gain < Double.POSITIVE_INFINITY) {
                return true;
            }
        }
        return false;
    }

    /** Whether an encoder keeps its positions equal to others'. It does not look at old vertices that are exact. */
    boolean isWatched(int frame) {
        return mayMove() || arrived == frame;
    }

    /** The box round the positions. */
    Extent extent() {
        if (extent == null) {
            extent = new Extent(vertices, layout.stride());
        }
        return extent;
    }

    /** The first and the last vertex on each face of the box. */
    int[] outermost() {
        if (outermost == null) {
            Extent box = extent();
            int faces = 2 * Extent.AXES;
            int[] found = new int[2 * faces];
            Arrays.fill(found, -1);
            for (int vertex = 0; vertex < vertexCount(); vertex++) {
                for (int axis = 0; axis < Extent.AXES; axis++) {
                    float value = vertices.floatAt(vertex * layout.stride() + Float.BYTES * axis);
                    if (value == box.low[axis] || value == box.high[axis]) {
                        int face = 2 * axis + (value == box.low[axis] ? 0 : 1);
                        found[found[face] < 0 ? face : faces + face] = vertex;
                    }
                }
            }
            outermost = IntStream.of(found).filter(vertex -> vertex >= 0).toArray();
        }
        return outermost;
    }

    /** The box of each triangle of a draw of these vertices, as {@link Extent#ofTriangles} gives them. */
    float[] spans(Draw draw) {
        if (spanned == null
                || spanned.primitive() != draw.primitive()
                || spanned.minVertex() != draw.minVertex()
                || !Objects.equals(spanned.indices(), draw.indices())) {
            spans = Extent.ofTriangles(draw);
            spanned = draw;
        }
        return spans;
    }

    Lengths normals(int offset) {
        if (normals == null) {
            double least = Double.POSITIVE_INFINITY;
            double most = 0;
            double inverses = 0;
            for (int at = offset; at < vertices.size(); at += layout.stride()) {
                double x = vertices.floatAt(at);
                double y = vertices.floatAt(at + Float.BYTES);
                double z = vertices.floatAt(at + 2 * Float.BYTES);
                double square = x * x + y * y + z * z;
                least = square < least ? square : least;
                most = square > most ? square : most;
                inverses += square >= 0 ? 1 / square : 0;
            }
            normals = new Lengths(Math.sqrt(least), Math.sqrt(vertexCount() / inverses), Math.sqrt(most));
        }
        return normals;
    }
}
