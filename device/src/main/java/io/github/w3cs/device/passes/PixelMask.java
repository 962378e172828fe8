package io.github.w3cs.device.passes;

import io.github.w3cs.frame.Rect;
import java.util.Arrays;
import java.util.BitSet;

/** A bit for each pixel of an image, which rectangles and triangles take away from. */
final class PixelMask {
    /** Moves a pixel's centre off an edge that runs through it, to the side of Direct3D's rule for left and top edges. */
    private static final double CENTRE = 0.5 + 1.0 / 1024;

    private final BitSet[] rows;
    private int rowsLeft;

    PixelMask(int height) {
        rows = new BitSet[height];
        Arrays.setAll(rows, _ -> new BitSet());
    }

    boolean isEmpty() {
        return rowsLeft == 0;
    }

    long count() {
        return Arrays.stream(rows).mapToLong(BitSet::cardinality).sum();
    }

    /** Returns a number that is the same for the same pixels. */
    int fingerprint() {
        return Arrays.hashCode(rows);
    }

    void add(Rect rect) {
        for (int y = rect.top(); y < rect.bottom(); y++) {
            rowsLeft += rows[y].isEmpty() ? 1 : 0;
            rows[y].set(rect.left(), rect.right());
        }
    }

    void remove(Rect rect) {
        for (int y = rect.top(); y < rect.bottom(); y++) {
            remove(y, rect.left(), rect.right());
        }
    }

    /** Removes the pixels of a rectangle at which {@code a x + b y + c} is not negative, for each triple of a list. */
    void remove(Rect within, double[] halfPlanes) {
        for (int y = within.top(); y < within.bottom(); y++) {
            double left = within.left();
            double right = within.right() - 1;
            for (int i = 0; i < halfPlanes.length && !rows[y].isEmpty(); i += 3) {
                double slope = halfPlanes[i];
                double atFirst = slope * CENTRE + halfPlanes[i + 1] * (y + CENTRE) + halfPlanes[i + 2];
                if (slope > 0) {
                    left = Math.max(left, -atFirst / slope);
                } else if (slope < 0) {
                    right = Math.min(right, -atFirst / slope);
                } else if (!(slope == 0 && atFirst >= 0)) {
                    right = -1;
                }
            }
            if (left <= right) {
                remove(y, (int) Math.ceil(left), (int) Math.floor(right) + 1);
            }
        }
    }

    private void remove(int y, int left, int right) {
        if (!rows[y].isEmpty()) {
            rows[y].clear(left, right);
            rowsLeft -= rows[y].isEmpty() ? 1 : 0;
        }
    }
}
