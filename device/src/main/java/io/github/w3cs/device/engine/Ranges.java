package io.github.w3cs.device.engine;

import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.render.geometry.Primitives;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Cuts a draw down to what its buffers hold. Windows does not check, and hardware shows nothing of the rest. */
public final class Ranges {
    private Ranges() {}

    /** {@return the vertices or indices of so many primitives, or of the whole ones among those available} */
    public static long elements(PrimitiveType type, int primitives, long available) {
        int most = type.primitiveCount(Math.clamp(available, 0, Integer.MAX_VALUE));
        int drawn = Math.clamp(primitives, 0, most); // a count that has underflowed draws nothing on Windows
        return drawn == 0 ? 0 : type.elementCount(drawn);
    }

    /** Returns the kind of list that holds the primitives of a strip or fan. */
    static PrimitiveType list(PrimitiveType type) {
        return switch (type.corners()) {
            case 1 -> PrimitiveType.POINTLIST;
            case 2 -> PrimitiveType.LINELIST;
            default -> PrimitiveType.TRIANGLELIST;
        };
    }

    /** Returns as a list the primitives whose indices all lie from {@code low} to before {@code high}. */
    static Indices within(PrimitiveType type, Indices indices, long low, long high) {
        IntStream.Builder kept = IntStream.builder();
        int[] corners = new int[type.corners()];
        for (int primitive = 0; primitive < type.primitiveCount(indices.count()); primitive++) {
            boolean inside = true;
            for (int corner = 0; corner < corners.length; corner++) {
                corners[corner] = indices.get(Primitives.element(type, primitive, corner));
                long index = Integer.toUnsignedLong(corners[corner]);
                inside &= index >= low && index < high;
            }
            if (inside) {
                Arrays.stream(corners).forEach(kept);
            }
        }
        return Indices.of(indices.format(), kept.build().toArray());
    }
}
