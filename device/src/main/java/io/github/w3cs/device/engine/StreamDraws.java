package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.core.StreamSource;
import io.github.w3cs.device.core.Streams;
import io.github.w3cs.device.core.VertexDeclaration;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.wire.Limit;
import java.nio.ByteBuffer;
import java.util.Objects;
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
        core.draw(type, vertices.layout(), vertices.source(), first, primitives);
    }

    /** Draws the vertices of the bound streams that indices name. Each instance becomes a draw of its own. */
    public void draw(PrimitiveType type, long base, Indices indices) {
        int frequency = core.settings().frequency(0);
        int instances = (frequency & Streams.INDEXEDDATA) == 0 ? 1 : frequency & COUNT_MASK;
        long span = indices.count() == 0 ? 0 : indices.highest() - indices.lowest() + 1;
        if (instances > 1
                && (instances > Limit.DRAWS.defaultValue()
                        || instances * span * bound(0).layout().stride() > Limit.BUFFER_BYTES.defaultValue())) {
            throw D3dException.unsupported("a draw of " + instances + " instances of " + span + " vertices");
        }
        if (instances > 1 && span > 0) {
            // The last instance reads farthest. If it is refused, none has been drawn.
            StreamJoiner.Joined last = bound(instances - 1);
            int stride = last.layout().stride();
            last.source().slice((base + indices.lowest()) * stride, span * stride);
        }
        for (int instance = 0; instance < instances; instance++) {
            StreamJoiner.Joined vertices = bound(instance);
            core.draw(type, vertices.layout(), vertices.source(), base, indices);
        }
    }

    /** Draws from the caller's memory, in order or by indices. */
    public void draw(PrimitiveType type, int primitives, @Nullable Indices indices, ByteBuffer memory, int stride) {
        var feed = new StreamJoiner.Feed(VertexSource.of(memory), stride, 0);
        VertexDeclaration declaration = core.settings().declaration();
        StreamJoiner.Joined vertices = declaration == null
                ? new StreamJoiner.Joined(core.layout(core.settings().fvf(), stride), feed.source())
                : joiner.join(declaration, stream -> stream == 0 ? feed : null, 0);
        if (indices == null) {
            core.draw(type, vertices.layout(), vertices.source(), 0, primitives);
        } else {
            core.draw(type, vertices.layout(), vertices.source(), 0, indices);
        }
    }

    private StreamJoiner.Joined bound(int instance) {
        Settings settings = core.settings();
        VertexDeclaration declaration = settings.declaration();
        if (declaration != null) {
            return joiner.join(declaration, this::feed, instance);
        }
        StreamSource stream = settings.stream(0);
        check(stream.buffer() != null, "no vertex buffer is bound");
        return new StreamJoiner.Joined(core.layout(settings.fvf(), stream.stride()), source(stream));
    }

    private StreamJoiner.@Nullable Feed feed(int number) {
        StreamSource stream = core.settings().stream(number);
        int frequency = core.settings().frequency(number);
        int divisor = (frequency & Streams.INSTANCEDATA) == 0 ? 0 : Math.max(1, frequency & COUNT_MASK);
        return stream.buffer() == null ? null : new StreamJoiner.Feed(source(stream), stream.stride(), divisor);
    }

    private static VertexSource source(StreamSource stream) {
        var buffer = (ShadowVertices) Objects.requireNonNull(stream.buffer());
        return (start, size) -> buffer.slice(Integer.toUnsignedLong(stream.offset()) + start, size);
    }
}
