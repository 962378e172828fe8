package io.github.w3cs.render.gpu.plan;

import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.render.geometry.Primitives;
import io.github.w3cs.render.pipeline.VertexAttribute;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts each draw's vertices and a list of its triangles into the two geometry buffers. */
final class Geometry {

    private static final int VERTEX_BYTES = 16 << 20;
    private static final int INDEX_BYTES = 4 << 20;
    private static final int CORNERS = 3;

    private final Arena<Blob> vertices;
    private final Arena<Triangles> indices;
    private final boolean lastCornerProvokes;

    /** What a list of triangles is made from. {@code firstCorner} turns each, to put Direct3D's flat corner in place. */
    private record Triangles(
            PrimitiveType primitive, @Nullable Indices indices, int minVertex, int count, int firstCorner) {
        void stage(Staging staging) {
            for (int triangle = 0; triangle < count; triangle++) {
                for (int corner = firstCorner; corner < firstCorner + CORNERS; corner++) {
                    int element = Primitives.element(primitive, triangle, corner % CORNERS);
                    staging.add(indices == null ? element : indices.get(element) - minVertex);
                }
            }
        }
    }

    Geometry(GpuDevice<?> device) {
        vertices = new Arena<>(device, GpuDevice.Buffer.VERTICES, VERTEX_BYTES);
        indices = new Arena<>(device, GpuDevice.Buffer.INDICES, INDEX_BYTES);
        lastCornerProvokes = device.traits().has(GpuDevice.Ability.LAST_CORNER_PROVOKES);
    }

    /** Places a draw of triangles as it is. */
    void place(Draw draw, Adaptation adaptation, DrawCall call) {
        call.stride = draw.layout().stride();
        if (call.stride % Integer.BYTES == 0 && call.stride <= VertexFormats.MAX_STRIDE) {
            call.vertexOffset = vertices.offsetOf(draw.vertices(), (blob, staging) -> staging.add(blob.backingArray()));
        } else {
            repack(draw, adaptation.attributes, adaptation.gpu.attributes(), call);
        }
        int firstCorner = adaptation.gpu.program().flat() && lastCornerProvokes ? 1 : 0;
        index(
                new Triangles(draw.primitive(), draw.indices(), draw.minVertex(), draw.primitiveCount(), firstCorner),
                call);
    }

    /** Places the separate triangles whose vertices {@code producer} stages. */
    void place(int stride, Consumer<Staging> producer, DrawCall call) {
        call.stride = stride;
        call.vertexOffset = vertices.end();
        producer.accept(vertices.staging);
        int triangles = (vertices.end() - call.vertexOffset) / (CORNERS * stride);
        // Lists of any length are prefixes of a few long ones.
        index(new Triangles(PrimitiveType.TRIANGLELIST, null, 0, 2 * Integer.highestOneBit(triangles), 0), call);
        call.indexCount = CORNERS * triangles;
    }

    boolean fits() {
        return vertices.fits() && indices.fits();
    }

    void forget() {
        vertices.forget();
        indices.forget();
    }

    void upload() {
        vertices.upload();
        indices.upload();
    }

    private void index(Triangles triangles, DrawCall call) {
        call.indexOffset = indices.offsetOf(triangles, Triangles::stage);
        call.indexCount = CORNERS * triangles.count();
    }

    /** Copies just the attributes that are read. */
    private void repack(Draw draw, List<VertexAttribute> from, List<VertexAttribute> to, DrawCall call) {
        call.stride = to.stream().mapToInt(VertexFormats::end).max().orElse(Integer.BYTES);
        call.vertexOffset = vertices.end();
        for (int vertex = 0; vertex < draw.vertexCount(); vertex++) {
            int at = vertices.staging.extend(call.stride);
            for (int i = 0; i < from.size(); i++) {
                System.arraycopy(
                        draw.vertices().backingArray(),
                        vertex * draw.layout().stride() + from.get(i).offset(),
                        vertices.staging.bytes(),
                        at + to.get(i).offset(),
                        from.get(i).format().bytes());
            }
        }
    }
}
