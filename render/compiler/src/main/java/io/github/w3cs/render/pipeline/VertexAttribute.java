package io.github.w3cs.render.pipeline;

import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.render.ir.Semantic;
import java.util.List;

/**
 * Where a vertex shader input lies in a vertex. Components that the format lacks read as (0, 0, 0, 1).
 *
 * @param semantic the input
 * @param format how it is stored
 * @param offset its first byte in the vertex
 */
public record VertexAttribute(Semantic semantic, DeclType format, int offset) {
    static List<VertexAttribute> of(VertexLayout layout) {
        return layout.elements().stream()
                .map(element -> new VertexAttribute(
                        new Semantic(Semantic.Usage.valueOf(element.usage().name()), element.index()),
                        element.type(),
                        element.offset()))
                .toList();
    }
}
