package io.github.w3cs.frame;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.DeclUsage;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One part of a vertex, as a vertex declaration gives it.
 *
 * @param offset its first byte in the vertex, a multiple of 4
 * @param type how it is stored
 * @param usage what it means
 * @param index which of that usage it is, from 0 to 15
 */
public record VertexElement(int offset, DeclType type, DeclUsage usage, int index) {
    /** The most elements in a vertex. */
    public static final int MAX_COUNT = 64;

    private static final int MAX_INDEX = 15;

    /** Checks the offset and the index. */
    public VertexElement {
        if (offset < 0 || offset % Integer.BYTES != 0 || offset > VertexLayout.MAX_STRIDE - type.bytes()) {
            throw new IllegalArgumentException("a " + type + " cannot start at byte " + offset + " of a vertex");
        }
        if (index < 0 || index > MAX_INDEX) {
            throw new IllegalArgumentException("there is no usage " + usage + " " + index);
        }
    }

    /** {@return the element that {@link #word} packed} */
    public static VertexElement ofWord(int word) {
        DeclType type = D3dValue.find(DeclType.values(), word >> 16 & 0xFF);
        DeclUsage usage = D3dValue.find(DeclUsage.values(), word >> 24 & 0xF);
        if (type == null || usage == null) {
            throw new IllegalArgumentException(
                    "element 0x" + Integer.toHexString(word) + " has an unknown type or usage");
        }
        return new VertexElement(word & 0xFFFF, type, usage, word >>> 28);
    }

    /** {@return a copy of a list, which must have 1 to 64 elements, no two of one usage and index} */
    static List<VertexElement> declaration(List<VertexElement> elements) {
        long meanings = elements.stream()
                .map(element -> element.word() >>> 24)
                .distinct()
                .count();
        if (elements.isEmpty() || elements.size() > MAX_COUNT || meanings < elements.size()) {
            throw new IllegalArgumentException(
                    "a declaration has 1 to " + MAX_COUNT + " elements, no two of one usage and index");
        }
        return List.copyOf(elements);
    }

    /** {@return the declaration whose {@linkplain #word words} fill some bytes} */
    public static List<VertexElement> declaration(Blob words) {
        if (words.size() % Integer.BYTES != 0 || words.size() > MAX_COUNT * Integer.BYTES) {
            throw new IllegalArgumentException("a declaration cannot have " + words.size() + " bytes");
        }
        return declaration(IntStream.range(0, words.size() / Integer.BYTES)
                .mapToObj(i -> ofWord(words.intAt(Integer.BYTES * i)))
                .toList());
    }

    /** {@return from the lowest bit: 16 bits of offset, 8 of type, 4 of usage and 4 of index} */
    public int word() {
        return offset | type.id() << 16 | usage.id() << 24 | index << 28;
    }

    @Override
    public String toString() {
        return usage.name() + index + " " + type + "@" + offset;
    }
}
