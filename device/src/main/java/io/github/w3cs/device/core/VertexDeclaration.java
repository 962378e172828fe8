package io.github.w3cs.device.core;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.DeclUsage;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.frame.VertexLayout;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Where the parts of a vertex are, in any of the streams. Immutable. */
public final class VertexDeclaration {
    /**
     * {@code D3DVERTEXELEMENT9}.
     *
     * @param stream the stream that holds it
     * @param part its place in a vertex of that stream, and its meaning
     */
    public record Element(int stream, VertexElement part) {
        /** Checks the stream. */
        public Element {
            check(stream >= 0 && stream < DeviceCaps.MAX_STREAMS, "there are 16 vertex streams");
        }

        /** Checks the stream, the offset and the index. */
        public static Element of(int stream, int offset, DeclType type, DeclUsage usage, int index) {
            try {
                return new Element(stream, new VertexElement(offset, type, usage, index));
            } catch (IllegalArgumentException e) {
                throw D3dException.invalid(String.valueOf(e.getMessage()));
            }
        }
    }

    private static final List<DeclUsage> FVF_ORDER = List.of(
            DeclUsage.POSITION,
            DeclUsage.POSITIONT,
            DeclUsage.BLENDWEIGHT,
            DeclUsage.BLENDINDICES,
            DeclUsage.NORMAL,
            DeclUsage.PSIZE,
            DeclUsage.COLOR,
            DeclUsage.TEXCOORD);

    private final List<Element> elements;

    /** Takes up to 64 elements. Of two with one usage and index, the first counts. */
    public VertexDeclaration(List<Element> elements) {

        check(elements.size() <= VertexElement.MAX_COUNT, "a declaration has at most 64 elements");
        Set<List<Object>> meanings = new HashSet<>();
        this.elements = elements.stream()
                .filter(element -> meanings.add(
                        List.of(element.part().usage(), element.part().index())))
                .sorted(Comparator.comparingInt((Element element) ->
                                FVF_ORDER.indexOf(element.part().usage()) & 0xFF)
                        .thenComparingInt(element -> element.part().index()))
                .toList();
    }

    /** {@return the declaration that a flexible vertex format stands for} */
    public static VertexDeclaration of(VertexLayout layout) {
        return new VertexDeclaration(
                layout.elements().stream().map(part -> new Element(0, part)).toList());
    }

    /** {@return its elements, in the order of a flexible vertex format} */
    public List<Element> elements() {
        return elements;
    }
}
