package io.github.w3cs.fast.v2.search;

import io.github.w3cs.fast.v2.format.VertexEntry;
import java.util.Arrays;

/** Finds, for each particle, glyph or tile of a blob, the one in earlier blobs that it continues. */
final class ElementMatcher {
    private static final int PROBES = 9;

    /** Distances that one blob may measure, for each of its elements. */
    private static final int WORK_PER_ELEMENT = 96;

    /** How much farther than usual, squared, a continued element may have moved. */
    private static final float SLACK = 6;

    private final Source source;
    private final int period;
    private final int size;
    private final float[] xs;
    private final float[] ys;
    private final float[] zs;
    private float x;
    private float y;
    private float z;

    ElementMatcher(Source source, VertexEntry[] references, int period) {
        this.source = source;
        this.period = period;
        size = Arrays.stream(references).mapToInt(entry -> entry.rows / period).sum();
        xs = new float[size];
        ys = new float[size];
        zs = new float[size];
        int at = 0;
        for (VertexEntry reference : references) {
            for (int element = 0; element < reference.rows / period; element++, at++) {
                xs[at] = (float) reference.planes.coordinate(element * period, 0);
                ys[at] = (float) reference.planes.coordinate(element * period, 1);
                zs[at] = (float) reference.planes.coordinate(element * period, 2);
            }
        }
    }

    int[] map() {
        int[] map = new int[source.rows / period];
        float usual = usualDistance(map.length);
        long work = (long) WORK_PER_ELEMENT * map.length + 4096;
        int shift = 0;
        int former = 0;
        for (int element = 0; element < map.length; element++) {
            look(element);
            int best = within(element + shift);
            if (distance(best) > SLACK * usual) {
                int other = within(element + former);
                if (distance(other) > SLACK * usual && work > 0) {
                    work -= size;
                    other = nearest();
                }
                if (distance(other) <= SLACK * usual && 4 * distance(other) < distance(best)) {
                    former = shift;
                    shift = other - element;
                    best = other;
                }
            }
            map[element] = best;
        }
        return map;
    }

    private float usualDistance(int elements) {
        float[] distances = new float[Math.min(PROBES, elements)];
        for (int probe = 0; probe < distances.length; probe++) {
            look((int) ((2L * probe + 1) * elements / (2L * distances.length)));
            distances[probe] = distance(nearest());
        }
        Arrays.sort(distances);
        return distances[distances.length / 2];
    }

    private void look(int element) {
        x = (float) source.planes.coordinate(element * period, 0);
        y = (float) source.planes.coordinate(element * period, 1);
        z = (float) source.planes.coordinate(element * period, 2);
    }

    private int nearest() {
        int best = 0;
        float least = Float.MAX_VALUE;
        for (int other = 0; other < size; other++) {
            float distance = distance(other);
            if (distance < least) {
                least = distance;
                best = other;
            }
        }
        return best;
    }

    private float distance(int other) {
        float dx = xs[other] - x;
        float dy = ys[other] - y;
        float dz = zs[other] - z;
        return dx * dx + dy * dy + dz * dz;
    }

    private int within(int element) {
        return Math.max(0, Math.min(element, size - 1));
    }
}
