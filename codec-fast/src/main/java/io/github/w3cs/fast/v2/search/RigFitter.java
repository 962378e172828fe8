package io.github.w3cs.fast.v2.search;

import io.github.w3cs.fast.v2.format.Floats;
import io.github.w3cs.fast.v2.format.Rig;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Learns a rig from prediction errors, in small steps.
 *
 * <p>Vertices on the same bones err together. So it puts the most telling vertices first (a pivoted
 * Cholesky factorisation), then links each to the few before it that best explain its errors (greedy
 * least squares). Large meshes go in blocks, which keeps time and memory linear.
 */
final class RigFitter {
    /** The most vertices that are fitted together. */
    private static final int BLOCK = 768;

    private static final int MOST_PIVOTS = 96;

    /** With a pivot for each sample, the pivots would explain the noise too. */
    private static final double PIVOTS_PER_SAMPLE = 2 / 3.0;

    /** Samples that the fit does not see, by which it is judged. */
    private static final int HELD_OUT = 6;

    // About what a rig costs to send.
    private static final int LINK_BITS = 22;
    private static final int ROW_BITS = 10;

    /** A link must take off this share of the squared error that is left. */
    private static final double LEAST_GAIN = 0.06;

    /** It must also take off this many samples' share, which the best of many links would by chance. */
    private static final double CHANCE_GAIN = 10;

    // Work is counted in multiplications. These are what the other things cost in that unit.
    private static final long GATHER_WORK = 4;
    private static final int SCATTER_WORK = 8;
    private static final int SCAN_WORK = 8;

    /** {@link #addThree} takes so many samples in one pass over a row. */
    private static final int SAMPLES_PER_PASS = 3;

    /** The energy of the noise that a sample is taken to have, which keeps weights small. */
    private static final double RIDGE = 0.02;

    private static final double WEIGHT_UNIT = Floats.powerOfTwo(Rig.WEIGHT_EXPONENT);

    private final Rig old;
    private final float[][] samples;
    private final int training;
    private final int[] order;
    private final int[] firstLink;
    private final int[] linked;
    private final float[] weights;
    private final int blockSize;

    private final double[][] gram;
    private final double[][] factors;
    private final double[][] values;
    private final double[] free;
    private final double[] shared;
    private int start;
    private int size;
    private int stage;

    RigFitter(Rig old, float[][] samples) {
        this.old = old;
        this.samples = samples;
        training = Math.max(0, samples.length - HELD_OUT);
        order = Rig.ofTwins(old.twins).order;
        firstLink = new int[order.length + 1];
        linked = new int[order.length * Rig.MAX_LINKS];
        weights = new float[linked.length];
        blockSize = Math.ceilDiv(order.length, Math.ceilDiv(order.length, BLOCK));
        gram = new double[blockSize][blockSize];
        factors = new double[MOST_PIVOTS][blockSize];
        values = new double[training][blockSize];
        free = new double[blockSize];
        shared = new double[blockSize];
    }

    boolean isDone() {
        return start == order.length;
    }

    /** Does a little of the work, and returns about how many multiplications that took. */
    long step() {
        int now = stage++;
        if (now == 0) {
            size = Math.min(blockSize, order.length - start);
            for (int sample = 0; sample < training; sample++) {
                for (int i = 0; i < size; i++) {
                    values[sample][i] = samples[sample][order[start + i]];
                }
            }
            return GATHER_WORK * training * size;
        } else if (now <= size) {
            return correlate(now - 1);
        } else if (now == size + 1) {
            return reorder();
        }
        long work = link(now - size - 2);
        if (now == 2 * size + 1) {
            start += size;
            stage = 0;
        }
        return work;
    }

    private long correlate(int i) {
        double[] row = gram[i];
        Arrays.fill(row, 0, i + 1, 0);
        int sample = 0;
        for (; sample + SAMPLES_PER_PASS <= training; sample += SAMPLES_PER_PASS) {
            addThree(row, values[sample], values[sample + 1], values[sample + 2], i);
        }
        for (; sample < training; sample++) {
            LeastSquares.addScaled(row, values[sample][i], values[sample], i + 1);
        }
        row[i] += RIDGE * training + Double.MIN_NORMAL;
        for (int j = 0; j < i; j++) {
            gram[j][i] = row[j];
        }
        return (long) (training + SCATTER_WORK) * i;
    }

    private static void addThree(double[] row, double[] a, double[] b, double[] c, int i) {
        double wa = a[i];
        double wb = b[i];
        double wc = c[i];
        for (int j = 0; j <= i; j++) {
            row[j] += wa * a[j] + wb * b[j] + wc * c[j];
        }
    }

    /** Sorts the block: pivots first, then the rest by how much the pivots leave unexplained. */
    private long reorder() {
        int pivots = Math.min(Math.min(MOST_PIVOTS, size), (int) (training * PIVOTS_PER_SAMPLE));
        double[] rank = new double[size];
        Arrays.setAll(free, i -> gram[i][i]);
        for (int k = 0; k < pivots; k++) {
            int pivot = 0;
            for (int i = 1; i < size; i++) {
                pivot = free[i] > free[pivot] ? i : pivot;
            }
            eliminate(k, pivot, size);
            rank[pivot] = Double.MAX_VALUE / (k + 1);
        }
        Integer[] sorted = new Integer[size];
        Arrays.setAll(sorted, i -> i);
        Arrays.sort(sorted, (a, b) -> Double.compare(rank[b] + free[b], rank[a] + free[a]));
        int[] from = Arrays.stream(sorted).mapToInt(i -> i).toArray();
        double[][] rows = gram.clone();
        int[] before = order.clone();
        for (int i = 0; i < size; i++) {
            order[start + i] = before[start + from[i]];
            gram[i] = rows[from[i]];
            System.arraycopy(gram[i], 0, shared, 0, size);
            for (int j = 0; j < size; j++) {
                gram[i][j] = shared[from[j]];
            }
        }
        return (long) size * (pivots * pivots / 2 + GATHER_WORK * size);
    }

    /** One step of a Cholesky factorisation over the first {@code count} vertices. */
    private void eliminate(int k, int pivot, int count) {
        double[] factor = factors[k];
        System.arraycopy(gram[pivot], 0, factor, 0, count);
        for (int earlier = 0; earlier < k; earlier++) {
            LeastSquares.addScaled(factor, -factors[earlier][pivot], factors[earlier], count);
        }
        double scale = 1 / Math.sqrt(free[pivot]);
        for (int i = 0; i < count; i++) {
            factor[i] *= scale;
            free[i] -= factor[i] * factor[i];
        }
        free[pivot] = 0;
    }

    private long link(int vertex) {
        for (int i = 0; i < vertex; i++) {
            free[i] = gram[i][i];
        }
        System.arraycopy(gram[vertex], 0, shared, 0, vertex);
        int[] chosen = new int[Rig.MAX_LINKS];
        double[] solution = new double[Rig.MAX_LINKS];
        double error = gram[vertex][vertex];
        double worth = Math.max(LEAST_GAIN, CHANCE_GAIN / Math.max(training, 1));
        int count = 0;
        for (; count < Math.min(Rig.MAX_LINKS, vertex); count++) {
            int best = -1;
            double gain = worth * error;
            for (int i = 0; i < vertex; i++) {
                if (shared[i] * shared[i] > gain * free[i] && free[i] > RIDGE) {
                    best = i;
                    gain = shared[i] * shared[i] / free[i];
                }
            }
            if (best < 0) {
                break;
            }
            chosen[count] = best;
            solution[count] = shared[best] / Math.sqrt(free[best]);
            eliminate(count, best, vertex);
            LeastSquares.addScaled(shared, -solution[count], factors[count], vertex);
            error -= gain;
        }
        keep(vertex, chosen, solution, count);
        return (long) vertex * (count * count / 2 + SCAN_WORK * (count + 1));
    }

    /** Solves for the weights, rounding each before the next so that the later ones make up for it. */
    private void keep(int vertex, int[] chosen, double[] solution, int count) {
        long[] links = new long[count];
        for (int k = count - 1; k >= 0; k--) {
            for (int later = k + 1; later < count; later++) {
                solution[k] -= factors[k][chosen[later]] * solution[later];
            }
            double units = Math.rint(solution[k] / factors[k][chosen[k]] / WEIGHT_UNIT);
            int weight = (int) Math.max(-Rig.MAX_WEIGHT, Math.min(units, Rig.MAX_WEIGHT));
            solution[k] = weight * WEIGHT_UNIT;
            links[k] = (long) (start + chosen[k]) << Integer.SIZE | Integer.toUnsignedLong(weight);
        }
        Arrays.sort(links);
        int at = firstLink[start + vertex];
        for (long link : links) {
            linked[at] = (int) (link >> Integer.SIZE);
            weights[at++] = (float) ((int) link * WEIGHT_UNIT);
        }
        firstLink[start + vertex + 1] = at;
    }

    /** The new rig, if over as many columns again as have been seen it would save more than it costs. */
    @Nullable
    Rig result(int columnsSeen) {
        int links = firstLink[order.length];
        Rig rig = new Rig(old.twins, order, firstLink, Arrays.copyOf(linked, links), Arrays.copyOf(weights, links));
        double saved = (double) (heldOutBits(old) - heldOutBits(rig)) / HELD_OUT;
        return saved * columnsSeen > (double) LINK_BITS * links + ROW_BITS * order.length ? rig : null;
    }

    private long heldOutBits(Rig rig) {
        long bits = 0;
        double[] errors = new double[order.length];
        for (int sample = training; sample < samples.length; sample++) {
            for (int place = 0; place < errors.length; place++) {
                errors[place] = samples[sample][rig.order[place]];
                bits += Source.bits(errors[place] - rig.correction(place, errors));
            }
        }
        return bits;
    }
}
