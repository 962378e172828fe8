package io.github.w3cs.render.pipeline;

import static io.github.w3cs.render.ir.ShaderBuilder.vector;

import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.ShaderBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The attributes of a draw's vertices, as shader values. */
record VertexInputs(ShaderBuilder code, List<VertexAttribute> attributes) {
    @Nullable
    DeclType format(Semantic semantic) {
        for (VertexAttribute attribute : attributes) {
            if (attribute.semantic().equals(semantic)) {
                return attribute.format();
            }
        }
        return null;
    }

    boolean has(Semantic semantic) {
        return format(semantic) != null;
    }

    /** Returns the number of components that are stored. */
    int size(Semantic semantic) {
        DeclType format = format(semantic);
        return format == null ? 0 : format.components();
    }

    /** Returns four components, of which those not stored are (0, 0, 0, 1). */
    int[] get(Semantic semantic) {
        int[] stored = code.input(semantic);
        return vector(4, i -> i < size(semantic) ? stored[i] : code.constant(i == 3 ? 1 : 0));
    }

    int[] getOr(Semantic semantic, int[] otherwise) {
        return has(semantic) ? get(semantic) : otherwise;
    }
}
