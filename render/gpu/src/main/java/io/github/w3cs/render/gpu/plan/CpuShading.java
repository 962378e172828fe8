package io.github.w3cs.render.gpu.plan;

import static io.github.w3cs.render.geometry.ShadedLayout.POSITION;

import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.FillMode;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.render.geometry.Expansion;
import io.github.w3cs.render.geometry.Polygon;
import io.github.w3cs.render.geometry.ScalarVertices;
import io.github.w3cs.render.geometry.VertexFetch;
import io.github.w3cs.render.ir.Instruction.Input;
import io.github.w3cs.render.ir.Instruction.Output;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.Shader;
import io.github.w3cs.render.ir.ShaderBuilder;
import io.github.w3cs.render.pipeline.DrawArea;
import io.github.w3cs.render.pipeline.Letterbox;
import io.github.w3cs.render.pipeline.Pipeline;
import io.github.w3cs.render.pipeline.RasterState;
import io.github.w3cs.render.pipeline.VertexAttribute;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Runs the vertex shader on the CPU for the draws whose rules GPUs lack or disagree on, and makes triangles of them:
 * points, lines, wireframe and wrapped coordinates. A shaded vertex is its clip position and then its varyings.
 */
final class CpuShading {
    private final Pipeline pipeline;
    private final ScalarVertices vertices;
    private final int floats;

    CpuShading(Pipeline pipeline) {
        this.pipeline = pipeline;
        vertices = new ScalarVertices(pipeline.program(), pipeline.raster());
        floats = POSITION + vertices.layout.varyings;
    }

    static boolean isNeeded(RasterState raster) {
        return raster.fill() != FillMode.SOLID || !raster.wrapped().isEmpty();
    }

    int stride() {
        return floats * Float.BYTES;
    }

    /** {@return a shaded vertex, cut into attributes of four floats} */
    List<VertexAttribute> attributes() {
        List<VertexAttribute> attributes = new ArrayList<>();
        for (int first = 0; first < floats; first += POSITION) {
            DeclType format = DeclType.floats(Math.min(POSITION, floats - first));
            attributes.add(new VertexAttribute(Semantic.texcoord(first / POSITION), format, first * Float.BYTES));
        }
        return attributes;
    }

    /** {@return the vertex shader that hands a shaded vertex on} */
    Shader passThrough() {
        var code = new ShaderBuilder();
        for (int i = 0; i < floats; i++) {
            Input to = vertices.layout.fields.get(i);
            int value = code.emit(new Input(Semantic.texcoord(i / POSITION), i % POSITION));
            code.emit(new Output(to.semantic(), to.component(), value));
        }
        return code.build();
    }

    /** Stages the triangles of a draw. */
    void assemble(
            Draw draw, @Nullable Draw instances, float[] uniforms, DrawArea area, Letterbox box, Staging staging) {
        var fetch = new VertexFetch(draw, pipeline.attributes(), uniforms);
        var expansion = new Expansion(polygon -> stage(polygon, staging));
        expansion.begin(area, box);
        float[] @Nullable [] known = new float[draw.vertexCount()][];
        IntFunction<float[]> shaded = vertex -> {
            float[] values = known[vertex];
            if (values == null) {
                values = vertices.shade(fetch.at(vertex)).clone();
                known[vertex] = values;
            }
            return values;
        };
        for (int instance = 0; instance < (instances == null ? 1 : instances.vertexCount()); instance++) {
            fetch.atInstance(instances, instance);
            Arrays.fill(known, null);
            for (int primitive = 0; primitive < draw.primitiveCount(); primitive++) {
                vertices.expand(draw, primitive, shaded, expansion);
            }
        }
    }

    private void stage(Polygon polygon, Staging staging) {
        for (int corner = 2; corner < polygon.count; corner++) {
            staging.add(polygon.corners, 0, floats);
            staging.add(polygon.corners, (corner - 1) * polygon.stride, floats);
            staging.add(polygon.corners, corner * polygon.stride, floats);
        }
    }
}
