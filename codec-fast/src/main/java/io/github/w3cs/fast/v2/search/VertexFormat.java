package io.github.w3cs.fast.v2.search;

import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.fast.v2.format.Planes;
import io.github.w3cs.fast.v2.format.Shape;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Tolerance;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.frame.VertexLayout.Attribute;
import io.github.w3cs.frame.VertexLayout.Usage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A vertex layout as the format sees it: fields, each with the error that it may have. */
public final class VertexFormat {
    private final int stride;
    final Shape shape;
    private final double[] tolerances;

    public VertexFormat(VertexLayout layout, Tolerance tolerance) {
        stride = layout.stride();
        int words = Math.ceilDiv(stride, Integer.BYTES);
        int[] kinds = new int[words];
        tolerances = new double[words];
        // Text is sampled texel for texel, so the least shift of its coordinates would blur it.
        boolean onScreen = layout.find(Usage.TRANSFORMED_POSITION, 0) != null;
        int fields = 0;
        for (Attribute attribute : layout.attributes()) {
            boolean bytes = attribute.usage() == Usage.COLOR || attribute.usage() == Usage.BLEND_INDICES;
            for (int left = attribute.words(); left > 0; left -= Shape.MAX_LANES) {
                tolerances[fields] = onScreen ? 0 : tolerance.of(attribute.usage());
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

    Source read(Blob vertices) {
        int rows = vertices.size() / stride;
        int padded = Integer.BYTES * shape.stride();
        byte[] bytes = vertices.backingArray();
        if (padded != stride) {
            bytes = new byte[rows * padded];
            for (int row = 0; row < rows; row++) {
                System.arraycopy(vertices.backingArray(), row * stride, bytes, row * padded, stride);
            }
        }
        return new Source(Planes.of(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN), shape), tolerances);
    }
}
