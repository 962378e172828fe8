package io.github.w3cs.render.gpu.plan;

import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.VertexLayout;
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
    void place(Draw draw, @Nullable Draw instances, Adaptation adaptation, DrawCall call) {
        call.stride = stride(draw, adaptation, false);
        call.vertexOffset = offset(draw, adaptation, false);
        call.instances = instances == null ? 1 : instances.vertexCount();
        call.instanceStride = 0;
        if (instances != null && adaptation.attributes.stream().anyMatch(VertexAttribute::perInstance)) {
            call.instanceStride = stride(instances, adaptation, true);
            call.instanceOffset = offset(instances, adaptation, true);
        }
        int firstCorner = adaptation.gpu.program().flat() && lastCornerProvokes ? 1 : 0;
        index(
                new Triangles(draw.primitive(), draw.indices(), draw.minVertex(), draw.primitiveCount(), firstCorner),
                call);
    }

    /** Places the separate triangles whose vertices {@code producer} stages. */
    void place(int stride, Consumer<Staging> producer, DrawCall call) {
        call.stride = stride;
        call.instances = 1;
        call.instanceStride = 0;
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

    private static boolean goesAsItIs(VertexLayout layout) {
        return layout.stride() % Integer.BYTES == 0 && layout.stride() <= VertexFormats.MAX_STRIDE;
    }

    private static int stride(Draw holder, Adaptation adaptation, boolean perInstance) {
        return goesAsItIs(holder.layout())
                ? holder.layout().stride()
                : Math.max(Integer.BYTES, VertexFormats.end(adaptation.gpu.attributes(), perInstance));
    }

    /** Stages vertices or instances. If their stride is one that a GPU refuses, only what is read of them is copied. */
    private int offset(Draw holder, Adaptation adaptation, boolean perInstance) {
        if (goesAsItIs(holder.layout())) {
            return vertices.offsetOf(holder.vertices(), (blob, staging) -> staging.add(blob.backingArray()));
        }
        List<VertexAttribute> from = adaptation.attributes;
        int start = vertices.end();
        int stride = stride(holder, adaptation, perInstance);
        for (int vertex = 0; vertex < holder.vertexCount(); vertex++) {
            int at = vertices.staging.extend(stride);
            for (int i = 0; i < from.size(); i++) {
                if (from.get(i).perInstance() == perInstance) {
                    System.arraycopy(
                            holder.vertices().backingArray(),
                            vertex * holder.layout().stride() + from.get(i).offset(),
                            vertices.staging.bytes(),
                            at + adaptation.gpu.attributes().get(i).offset(),
                            from.get(i).format().bytes());
                }
            }
        }
        return start;
    }
}
