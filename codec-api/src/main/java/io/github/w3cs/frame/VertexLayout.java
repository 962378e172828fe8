package io.github.w3cs.frame;

import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.DeclUsage;
import io.github.w3cs.d3d.Fvf;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the attributes of a vertex are, from a stride and a flexible vertex format or a vertex declaration. */
public final class VertexLayout {
    /** The largest stride. */
    public static final int MAX_STRIDE = 1024;

    /** What an attribute means. */
    public enum Usage {
        /** Three floats, or four for XYZW. */
        POSITION,
        /** Screen x, y, z and the reciprocal of w. */
        TRANSFORMED_POSITION,
        /** One float a weight. */
        BLEND_WEIGHTS,
        /** Four bytes that choose world matrices. */
        BLEND_INDICES,
        /** Three floats. */
        NORMAL,
        /** One float. */
        POINT_SIZE,
        /** ARGB in one word: index 0 is diffuse and 1 specular. */
        COLOR,
        /** One to four floats. */
        TEXCOORD;

        /** {@return whether a codec may change the value within its {@link Tolerance}} */
        public boolean isApproximable() {
            return this == NORMAL || this == POINT_SIZE || this == TEXCOORD;
        }
    }

    /**
     * One part of a vertex.
     *
     * @param usage what it means
     * @param index which of that usage it is
     * @param offset its first byte in the vertex
     * @param words its size in 32-bit words
     */
    public record Attribute(Usage usage, int index, int offset, int words) {}

    private final int fvf;
    private final int stride;
    private final List<Attribute> attributes;
    private final List<VertexElement> elements;
    private @Nullable VertexLayout asDeclared; // threads that race write equal values

    private VertexLayout(int fvf, int stride, List<Attribute> attributes, List<VertexElement> elements) {
        this.fvf = fvf;
        this.stride = stride;
        this.attributes = List.copyOf(attributes);
        this.elements = List.copyOf(elements);
    }

    /** {@return the layout of vertices without padding} */
    public static VertexLayout of(int fvf) {
        return of(fvf, end(attributesOf(fvf)));
    }

    /** {@return the layout of vertices that are {@code stride} bytes apart} */
    public static VertexLayout of(int fvf, int stride) {
        List<Attribute> attributes = attributesOf(fvf);
        if (stride < end(attributes) || stride > MAX_STRIDE) {
            throw new IllegalArgumentException("a vertex of " + Fvf.describe(fvf) + " needs a stride from "
                    + end(attributes) + " to " + MAX_STRIDE + ", not " + (stride & 0xFFFFFFFFL));
        }
        return new VertexLayout(
                fvf,
                stride,
                attributes,
                attributes.stream().map(part -> element(part, fvf)).toList());
    }

    /** {@return the layout of a vertex declaration, whose vertices codecs keep exactly} */
    public static VertexLayout declared(List<VertexElement> elements, int stride) {
        int end = VertexElement.declaration(elements).stream()
                .mapToInt(element -> element.offset() + element.type().bytes())
                .max()
                .orElse(0);
        if (stride < end || stride > MAX_STRIDE) {
            throw new IllegalArgumentException("a vertex of " + elements + " needs a stride from " + end + " to "
                    + MAX_STRIDE + ", not " + (stride & 0xFFFFFFFFL));
        }
        return new VertexLayout(0, stride, List.of(), elements);
    }

    private static VertexElement element(Attribute part, int fvf) {
        DeclUsage usage = switch (part.usage()) {
            case POSITION -> DeclUsage.POSITION;
            case TRANSFORMED_POSITION -> DeclUsage.POSITIONT;
            case BLEND_WEIGHTS -> DeclUsage.BLENDWEIGHT;
            case BLEND_INDICES -> DeclUsage.BLENDINDICES;
            case NORMAL -> DeclUsage.NORMAL;
            case POINT_SIZE -> DeclUsage.PSIZE;
            case COLOR -> DeclUsage.COLOR;
            case TEXCOORD -> DeclUsage.TEXCOORD;
        };
        DeclType type = switch (usage) {
            case COLOR -> DeclType.D3DCOLOR;
            case BLENDINDICES -> (fvf & Fvf.LASTBETA_UBYTE4) != 0 ? DeclType.UBYTE4 : DeclType.D3DCOLOR;
            default -> DeclType.floats(Math.min(part.words(), 4));
        };
        return new VertexElement(part.offset(), type, usage, part.index());
    }

    private static List<Attribute> attributesOf(int fvf) {
        int position = fvf & Fvf.POSITION_MASK;
        int betas = Fvf.betas(fvf);
        boolean positioned = position == Fvf.XYZ || position == Fvf.XYZRHW || position == Fvf.XYZW || betas > 0;
        if (!positioned || Fvf.texCoordSets(fvf) > Fvf.MAX_TEXCOORD_SETS) {
            throw new IllegalArgumentException("0x" + Integer.toHexString(fvf) + " is not a vertex format");
        }
        boolean indexed = betas > 0 && (fvf & (Fvf.LASTBETA_UBYTE4 | Fvf.LASTBETA_D3DCOLOR)) != 0;
        List<Attribute> list = new ArrayList<>();
        Usage first = position == Fvf.XYZRHW ? Usage.TRANSFORMED_POSITION : Usage.POSITION;
        append(list, first, 0, position == Fvf.XYZRHW || position == Fvf.XYZW ? 4 : 3);
        append(list, Usage.BLEND_WEIGHTS, 0, indexed ? betas - 1 : betas);
        append(list, Usage.BLEND_INDICES, 0, indexed ? 1 : 0);
        append(list, Usage.NORMAL, 0, (fvf & Fvf.NORMAL) != 0 ? 3 : 0);
        append(list, Usage.POINT_SIZE, 0, (fvf & Fvf.PSIZE) != 0 ? 1 : 0);
        append(list, Usage.COLOR, 0, (fvf & Fvf.DIFFUSE) != 0 ? 1 : 0);
        append(list, Usage.COLOR, 1, (fvf & Fvf.SPECULAR) != 0 ? 1 : 0);
        for (int set = 0; set < Fvf.texCoordSets(fvf); set++) {
            append(list, Usage.TEXCOORD, set, Fvf.texCoordFloats(fvf, set));
        }
        return list;
    }

    private static void append(List<Attribute> list, Usage usage, int index, int words) {
        if (words > 0) {
            list.add(new Attribute(usage, index, end(list), words));
        }
    }

    private static int end(List<Attribute> list) {
        if (list.isEmpty()) {
            return 0;
        }
        Attribute last = list.get(list.size() - 1);
        return last.offset() + Integer.BYTES * last.words();
    }

    /** {@return whether this is the layout of a declaration, and has no flexible vertex format} */
    public boolean isDeclared() {
        return fvf == 0;
    }

    /** {@return the same layout as that of a declaration} */
    VertexLayout asDeclared() {
        VertexLayout declared = isDeclared() ? this : asDeclared;
        if (declared == null) {
            declared = new VertexLayout(0, stride, List.of(), elements);
            asDeclared = declared;
        }
        return declared;
    }

    /** {@return the declaration, or the one that the flexible vertex format stands for} */
    public List<VertexElement> elements() {
        return elements;
    }

    /** {@return the flexible vertex format, or 0 for a declaration} */
    public int fvf() {
        return fvf;
    }

    /** {@return the bytes from one vertex to the next} */
    public int stride() {
        return stride;
    }

    /** {@return the attributes of the flexible vertex format, in memory order; none for a declaration} */
    public List<Attribute> attributes() {
        return attributes;
    }

    /** {@return an attribute, or null if a vertex has none such} */
    public @Nullable Attribute find(Usage usage, int index) {
        for (int i = 0; i < attributes.size(); i++) {
            Attribute attribute = attributes.get(i);
            if (attribute.usage() == usage && attribute.index() == index) {
                return attribute;
            }
        }
        return null;
    }

    /** {@return what the byte at this offset in a vertex belongs to, or null for padding} */
    public @Nullable Usage usageAt(int offset) {
        for (int i = 0; i < attributes.size(); i++) {
            Attribute attribute = attributes.get(i);
            if (offset >= attribute.offset() && offset < attribute.offset() + Integer.BYTES * attribute.words()) {
                return attribute.usage();
            }
        }
        return null;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof VertexLayout that
                        && fvf == that.fvf
                        && stride == that.stride
                        && (!isDeclared() || elements.equals(that.elements)));
    }

    @Override
    public int hashCode() {
        return (isDeclared() ? elements.get(elements.size() - 1).word() : fvf) * 31 + stride;
    }

    @Override
    public String toString() {
        return (isDeclared() ? elements.toString() : Fvf.describe(fvf)) + " (" + stride + " bytes)";
    }
}
