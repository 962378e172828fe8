package io.github.w3cs.render.pipeline;

import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.render.ir.Semantic;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a vertex shader input lies in a vertex. Components that the format lacks read as (0, 0, 0, 1).
 *
 * @param semantic the input
 * @param format how it is stored
 * @param offset its first byte in the vertex
 * @param perInstance whether it lies in each instance, and not in each vertex
 */
public record VertexAttribute(Semantic semantic, DeclType format, int offset, boolean perInstance) {
    /** Describes a part of each vertex. */
    public VertexAttribute(Semantic semantic, DeclType format, int offset) {
        this(semantic, format, offset, false);
    }

    /** Returns the attributes of a draw, and those of its instances that it lacks. */
    static List<VertexAttribute> of(Draw draw, @Nullable Draw instances) {
        List<VertexAttribute> all = new ArrayList<>(of(draw.layout(), false));
        for (VertexAttribute added : instances == null ? List.<VertexAttribute>of() : of(instances.layout(), true)) {
            if (all.stream().noneMatch(own -> own.semantic.equals(added.semantic))) {
                all.add(added);
            }
        }
        return all;
    }

    private static List<VertexAttribute> of(VertexLayout layout, boolean perInstance) {
        return layout.elements().stream()
                .map(element -> new VertexAttribute(
                        new Semantic(Semantic.Usage.valueOf(element.usage().name()), element.index()),
                        element.type(),
                        element.offset(),
                        perInstance))
                .toList();
    }
}
