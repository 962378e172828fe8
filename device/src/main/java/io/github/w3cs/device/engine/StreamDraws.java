package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.core.StreamSource;
import io.github.w3cs.device.core.Streams;
import io.github.w3cs.device.core.VertexDeclaration;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.wire.Limit;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Draws from the bound streams, or the caller's memory, in the current vertex format or declaration. */
public final class StreamDraws {

    private static final int COUNT_MASK = Streams.INDEXEDDATA - 1;

    private final Core core;
    private final StreamJoiner joiner = new StreamJoiner();

    /** Draws on a core. */
    public StreamDraws(Core core) {
        this.core = core;
    }

    /** Draws vertices of the bound streams in order. */
    public void draw(PrimitiveType type, long first, int primitives) {
        StreamJoiner.Joined vertices = bound(0);
        if (vertices != null) {
            core.draw(type, vertices.layout(), vertices.source(), first, primitives);
        }
    }

    /** Draws the vertices of the bound streams that indices name. Several instances make one draw. */
    public void draw(PrimitiveType type, long base, Indices indices) {
        int frequency = core.settings().frequency(0);
        int instances = (frequency & Streams.INDEXEDDATA) == 0 ? 1 : frequency & COUNT_MASK;
        if (instances > 1 && drawAtOnce(type, base, indices, instances)) {
            return;
        }
        long span = indices.count() == 0 ? 0 : indices.highest() - indices.lowest() + 1;
        StreamJoiner.Joined first = bound(0);
        if (first == null) {
            return;
        }
        if (instances > 1
                && (instances > Limit.DRAWS.defaultValue()
                        || instances * span * first.layout().stride() > Limit.BUFFER_BYTES.defaultValue())) {
            throw D3dException.unsupported("a draw of " + instances + " instances of " + span + " vertices");
        }

        for (int instance = 0; instance < instances; instance++) {
            StreamJoiner.Joined vertices = instance == 0 ? first : Objects.requireNonNull(bound(instance));
            core.draw(type, vertices.layout(), vertices.source(), base, indices);
        }
    }

    /** {@return vertices of the bound streams as a draw of points that is not recorded, or null if there are none} */
    public @Nullable Draw points(long first, int count) {
        StreamJoiner.Joined vertices = bound(0);
        if (vertices == null) {
            return null;
        }
        VertexLayout layout = vertices.layout();
        long inside =
                Ranges.elements(PrimitiveType.POINTLIST, count, Core.available(layout, vertices.source()) - first);
        Blob bytes = vertices.source().slice(first * layout.stride(), inside * layout.stride());
        return new Draw(core.state(), PrimitiveType.POINTLIST, layout, bytes);
    }

    /** Returns false if the streams are not some for vertices and some for instances, which few programs do. */
    private boolean drawAtOnce(PrimitiveType type, long base, Indices indices, int count) {
        VertexDeclaration declaration = core.settings().declaration();
        if (declaration == null) {
            return false;
        }
        Map<Integer, StreamJoiner.Feed> perVertex = new HashMap<>();
        Map<Integer, StreamJoiner.Feed> perInstance = new HashMap<>();
        for (VertexDeclaration.Element element : declaration.elements()) {
            StreamJoiner.Feed feed = feed(element.stream());
            if (feed != null) {
                (feed.divisor() == 0 ? perVertex : perInstance).put(element.stream(), feed);
            }
        }
        perInstance.replaceAll((_, feed) -> oneForEachInstance(feed));
        StreamJoiner.Joined mesh = joiner.join(declaration, perVertex::get, 0);
        StreamJoiner.Joined data = joiner.join(declaration, perInstance::get, 0);
        if (mesh == null || data == null) {
            return false;
        }
        long bytes = (long) count * data.layout().stride();
        if (bytes > Limit.BUFFER_BYTES.defaultValue()) {
            throw D3dException.unsupported("a draw of " + count + " instances");
        }
        core.drawInstances(
                data.layout(),
                data.source().slice(0, bytes),
                () -> core.draw(type, mesh.layout(), mesh.source(), base, indices));
        return true;
    }

    /** Returns a stream of instances as one of vertices, with each value repeated for the instances that share it. */
    private static StreamJoiner.Feed oneForEachInstance(StreamJoiner.Feed feed) {
        int stride = feed.stride();
        if (feed.divisor() == 1 || stride <= 0) {
            return new StreamJoiner.Feed(feed.source(), stride, 0);
        }
        var repeated = new VertexSource(feed.source().size() * feed.divisor(), (offset, size) -> {
            byte[] values = new byte[(int) size];
            for (int at = 0; at < size; at += stride) {
                long shared = (offset + at) / stride / feed.divisor();
                Blob value = feed.source().slice(shared * stride, Math.min(stride, size - at));
                System.arraycopy(value.backingArray(), 0, values, at, value.size());
            }
            return Blob.adopt(values);
        });
        return new StreamJoiner.Feed(repeated, stride, 0);
    }

    /** Draws from the caller's memory, in order or by indices. */
    public void draw(PrimitiveType type, int primitives, @Nullable Indices indices, ByteBuffer memory, int stride) {
        check(stride != 0, "vertices in the caller's memory need a stride");
        var feed = new StreamJoiner.Feed(VertexSource.of(memory), stride, 0);
        StreamJoiner.Joined vertices = vertices(stream -> stream == 0 ? feed : null, 0);
        if (vertices == null) {
            return;
        }
        if (indices == null) {
            core.draw(type, vertices.layout(), vertices.source(), 0, primitives);
        } else {
            core.draw(type, vertices.layout(), vertices.source(), 0, indices);
        }
    }

    /** Returns the vertices of an instance in the bound streams. With no buffer, Windows draws nothing and succeeds. */
    StreamJoiner.@Nullable Joined bound(int instance) {
        return vertices(this::feed, instance);
    }

    private StreamJoiner.@Nullable Joined vertices(IntFunction<StreamJoiner.@Nullable Feed> feeds, int instance) {
        VertexDeclaration declaration = core.settings().declaration();
        if (declaration == null) {
            int fvf = core.settings().fvf();
            StreamJoiner.Feed feed = feeds.apply(0);
            VertexLayout layout = feed == null ? null : core.layout(fvf, feed.stride());
            if (feed != null && layout != null) {
                return new StreamJoiner.Joined(layout, feed.source());
            }
            declaration = VertexDeclaration.of(core.layout(fvf));
        }
        return joiner.join(declaration, feeds, instance);
    }

    private StreamJoiner.@Nullable Feed feed(int number) {
        StreamSource stream = core.settings().stream(number);
        int frequency = core.settings().frequency(number);
        int divisor = (frequency & Streams.INSTANCEDATA) == 0 ? 0 : Math.max(1, frequency & COUNT_MASK);
        return stream.buffer() == null
                ? null
                : new StreamJoiner.Feed(
                        ((ShadowVertices) stream.buffer()).from(Integer.toUnsignedLong(stream.offset())),
                        stream.stride(),
                        divisor);
    }
}
