package io.github.w3cs.frame;

import io.github.w3cs.d3d.PrimitiveType;
import org.jspecify.annotations.Nullable;

/**
 * Draws primitives. It holds just the slices that it reads, and they are known to fit: the vertices are whole, they or
 * the indices make whole primitives, and each index names a vertex.
 *
 * @param state the device state
 * @param primitive how vertices are joined
 * @param layout the parts of a vertex
 * @param vertices the vertices, {@code layout.stride()} bytes each
 * @param indices the indices, or null to take the vertices in order
 * @param minVertex the index that names the first vertex; 0 without indices
 */
public record Draw(
        State state,
        PrimitiveType primitive,
        VertexLayout layout,
        Blob vertices,
        @Nullable Indices indices,
        int minVertex)
        implements Command {

    /** Checks that the slices fit. */
    public Draw {
        int vertexCount = vertices.size() / layout.stride();
        if (vertexCount * layout.stride() != vertices.size()) {
            throw new IllegalArgumentException(
                    vertices.size() + " bytes are not whole vertices of " + layout.stride() + " bytes");
        }
        int elements = indices == null ? vertexCount : indices.count();
        if (primitive.elementCount(primitive.primitiveCount(elements)) != elements) {
            throw new IllegalArgumentException(elements + " vertices do not make a whole " + primitive);
        }
        if (indices == null ? minVertex != 0 : !indices.within(minVertex, vertexCount)) {
            throw new IllegalArgumentException((indices == null ? "a draw without indices" : indices)
                    + " cannot name the " + vertexCount + " vertices from " + (minVertex & 0xFFFFFFFFL));
        }
    }

    /** Makes a draw without indices. */
    public Draw(State state, PrimitiveType primitive, VertexLayout layout, Blob vertices) {
        this(state, primitive, layout, vertices, null, 0);
    }

    /**
     * {@return the layout that says what a codec may approximate} A shader may take any number for an index or a
     * selector, so under one the layout counts as declared, and nothing may change. The same goes for instancing.
     */
    public VertexLayout toleratedLayout() {
        return state.vertexShader() == null && state.pixelShader() == null && Instancing.of(state) == Instancing.NONE
                ? layout
                : layout.asDeclared();
    }

    /** {@return the number of vertices} */
    public int vertexCount() {
        return vertices.size() / layout.stride();
    }

    /** {@return the number of indices, or of vertices if there are no indices} */
    public int elementCount() {
        return indices == null ? vertexCount() : indices.count();
    }

    /** {@return the number of points, lines or triangles} */
    public int primitiveCount() {
        return primitive.primitiveCount(elementCount());
    }

    /** {@return which of the vertices an element names, counting from 0} */
    public int vertexAt(int element) {
        return indices == null ? element : indices.get(element) - minVertex;
    }

    /** {@return this draw with other vertices} */
    public Draw withVertices(Blob newVertices) {
        return new Draw(state, primitive, layout, newVertices, indices, minVertex);
    }

    /** {@return this draw under another state} */
    public Draw withState(State newState) {
        return new Draw(newState, primitive, layout, vertices, indices, minVertex);
    }
}
