package io.github.w3cs.fast.v2.search;

import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.fast.v2.format.Planes;
import io.github.w3cs.fast.v2.format.Shape;
import io.github.w3cs.fidelity.Budget;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.frame.VertexLayout.Attribute;
import io.github.w3cs.frame.VertexLayout.Usage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A vertex layout as the format sees it: a row of fields. */
public final class VertexFormat {
    private final int stride;
    final Shape shape;

    public VertexFormat(VertexLayout layout) {
        stride = layout.stride();
        int words = Math.ceilDiv(stride, Integer.BYTES);
        int[] kinds = new int[words];
        int fields = 0;
        for (Attribute attribute : layout.attributes()) {
            boolean bytes = attribute.usage() == Usage.COLOR || attribute.usage() == Usage.BLEND_INDICES;
            for (int left = attribute.words(); left > 0; left -= Shape.MAX_LANES) {
                kinds[fields++] = bytes ? Shape.BYTES : Math.min(left, Shape.MAX_LANES);
            }
            words -= attribute.words();
        }
        for (int word = 0; layout.isDeclared() && words > 0; fields++) {
            kinds[fields] = floatsAt(layout, Integer.BYTES * word);
            word += Math.max(kinds[fields], 1);
            words -= Math.max(kinds[fields], 1);
        }
        // The words that are left are padding, and count as bytes.
        shape = new Shape(Arrays.copyOf(kinds, fields + words));
    }

    /** The floats of the longest element that starts at an offset, or {@link Shape#BYTES} if none has floats. */
    private static int floatsAt(VertexLayout layout, int offset) {
        int floats = Shape.BYTES;
        for (VertexElement element : layout.elements()) {
            int words = element.type().bytes() / Float.BYTES;
            if (element.offset() == offset && element.type() == DeclType.floats(words)) {
                floats = Math.max(floats, words);
            }
        }
        return floats;
    }

    public int fields() {
        return shape.fields();
    }

    Source read(Blob vertices, Budget budget, @Nullable Pins pins) {
        int rows = vertices.size() / stride;
        int padded = Integer.BYTES * shape.stride();
        byte[] given = pins == null ? vertices.backingArray() : pins.bytes();
        byte[] bytes = given;
        if (padded != stride) {
            bytes = new byte[rows * padded];
            for (int row = 0; row < rows; row++) {
                System.arraycopy(given, row * stride, bytes, row * padded, stride);
            }
        }
        return new Source(
                Planes.of(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN), shape), tolerances(budget), pins);
    }

    /** The error that each field may have in all its lanes. */
    private double[] tolerances(Budget budget) {
        double[] tolerances = new double[shape.fields()];
        for (int field = 0, word = 0; field < tolerances.length; field++) {
            tolerances[field] = shape.isBytes(field) ? 0 : Double.MAX_VALUE;
            for (int end = word + shape.words(field); word < end; word++) {
                tolerances[field] = Math.min(tolerances[field], budget.at(word));
            }
        }
        return tolerances;
    }
}
