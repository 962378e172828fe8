package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.device.core.VertexDeclaration;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.wire.Limit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Makes the one stream that a draw holds out of the streams that a declaration reads. */
final class StreamJoiner {
    /** The vertices of a draw. */
    record Joined(VertexLayout layout, VertexSource source) {}

    private record Shape(List<VertexElement> parts, int stride) {}

    /** An element, the bytes that it is read from, and how far apart its values are there. */
    private record Column(VertexDeclaration.Element element, Blob bytes, int stride) {}

    private record Recipe(List<Column> columns, int count) {}

    private static final long MOST_REMEMBERED_BYTES = 32 << 20;
    private static final int ENTRY_BYTES = 1024;

    private final Map<Shape, VertexLayout> layouts = new HashMap<>();
    private final Map<Recipe, Blob> joined = new HashMap<>();
    private long rememberedBytes;

    /** Returns the vertices of one instance, or null for none. Elements of a stream without a source take their defaults. */
    @Nullable
    Joined join(VertexDeclaration declaration, IntFunction<@Nullable Feed> feeds, int instance) {
        List<VertexDeclaration.Element> elements = declaration.elements().stream()
                .filter(element -> feeds.apply(element.stream()) != null)
                .toList();
        if (elements.isEmpty()) {
            return null;
        }
        int stream = elements.getFirst().stream();
        Feed first = Objects.requireNonNull(feeds.apply(stream));
        List<VertexElement> parts =
                elements.stream().map(VertexDeclaration.Element::part).toList();
        if (first.divisor() == 0
                && Layouts.fits(parts, first.stride())
                && elements.stream().allMatch(element -> element.stream() == stream)) {
            return new Joined(layout(parts, first.stride()), first.source());
        }
        List<VertexElement> packed = new ArrayList<>();
        int stride = 0;
        for (VertexDeclaration.Element element : elements) {
            VertexElement part = element.part();
            packed.add(VertexDeclaration.Element.of(0, stride, part.type(), part.usage(), part.index())
                    .part());
            stride += part.type().bytes();
        }
        VertexLayout layout = layout(packed, stride);
        // Only the positions, which come first, bound the draw. Another stream that is too short reads as zeros.
        long step = first.divisor() == 0 ? Integer.toUnsignedLong(first.stride()) : 0;
        long available = first.source().count(parts.getFirst(), step);
        return new Joined(layout, new VertexSource(available * stride, (offset, size) -> {
            check(size <= Limit.BUFFER_BYTES.defaultValue(), "the draw has more vertices than a buffer may");
            int count = (int) (size / layout.stride());
            List<Column> columns = elements.stream()
                    .map(element -> column(
                            element,
                            elements,
                            Objects.requireNonNull(feeds.apply(element.stream())),
                            offset / layout.stride(),
                            count,
                            instance))
                    .toList();
            return gather(new Recipe(columns, count), layout);
        }));
    }

    /** A stream: its memory, its stride, and how many instances share a value, or 0 for a value in each vertex. */
    record Feed(VertexSource source, int stride, int divisor) {}

    private static Column column(
            VertexDeclaration.Element element,
            List<VertexDeclaration.Element> all,
            Feed feed,
            long first,
            int count,
            int instance) {
        int used = all.stream()
                .filter(other -> other.stream() == element.stream())
                .mapToInt(other -> other.part().offset() + other.part().type().bytes())
                .max()
                .orElseThrow();
        long stride = Integer.toUnsignedLong(feed.stride());
        int step = feed.divisor() == 0 ? feed.stride() : 0;
        long start = stride * (feed.divisor() == 0 ? first : instance / feed.divisor());
        long size = Math.min(
                (count - 1) * Integer.toUnsignedLong(step) + used,
                Math.max(0, feed.source().size() - start));
        return new Column(element, feed.source().slice(start, size), step);
    }

    private Blob gather(Recipe recipe, VertexLayout layout) {
        Blob known = joined.get(recipe);
        if (known != null) {
            return known;
        }
        byte[] vertices = new byte[recipe.count() * layout.stride()];
        int at = 0;
        long held = vertices.length;
        for (Column column : recipe.columns()) {
            VertexElement part = column.element().part();
            long inside = VertexSource.of(column.bytes().buffer()).count(part, Integer.toUnsignedLong(column.stride()));
            for (int vertex = 0; vertex < Math.min(inside, recipe.count()); vertex++) {
                System.arraycopy(
                        column.bytes().backingArray(),
                        vertex * column.stride() + part.offset(),
                        vertices,
                        vertex * layout.stride() + at,
                        part.type().bytes());
            }
            at += part.type().bytes();
            held += column.bytes().size();
        }
        Blob blob = Blob.adopt(vertices);
        remember(held);
        joined.put(recipe, blob);
        return blob;
    }

    private VertexLayout layout(List<VertexElement> parts, int stride) {
        var shape = new Shape(parts, stride);
        VertexLayout layout = layouts.get(shape);
        if (layout == null) {
            layout = Layouts.of(parts, stride);
            remember(0);
            layouts.put(shape, layout);
        }
        return layout;
    }

    private void remember(long bytes) {
        if (rememberedBytes > MOST_REMEMBERED_BYTES) {
            layouts.clear();
            joined.clear();
            rememberedBytes = 0;
        }
        rememberedBytes += bytes + ENTRY_BYTES;
    }
}
