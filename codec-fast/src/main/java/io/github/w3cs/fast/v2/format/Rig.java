package io.github.w3cs.fast.v2.format;

import org.jspecify.annotations.Nullable;

/**
 * What the rows of a mesh have to do with each other: which repeat an earlier row, in what order the
 * rest are coded, and how the prediction error of each follows from those of rows coded before it.
 */
public final class Rig extends Entry {
    public static final int MAX_LINKS = 16;

    /** Link weights are multiples of 2 to this power. */
    public static final int WEIGHT_EXPONENT = -11;

    public static final int MAX_WEIGHT = 1 << 20;

    static final int ROW_CHARGE = 12;
    static final int LINK_CHARGE = 8;

    /** For each row, the earlier row that it repeats, or itself. */
    public final int[] twins;

    /** The rows that repeat no other, in coding order. */
    public final int[] order;

    /** The links of the row at place {@code i} of the order are those from {@code firstLink[i]} to the next's. */
    final int[] firstLink;

    /** For each link, an earlier place in the order. */
    final int[] linked;

    final float[] weights;

    private int @Nullable [] places;

    public Rig(int[] twins, int[] order, int[] firstLink, int[] linked, float[] weights) {
        this.twins = twins;
        this.order = order;
        this.firstLink = firstLink;
        this.linked = linked;
        this.weights = weights;
    }

    /** A rig that only names the repeated rows. */
    public static Rig ofTwins(int[] twins) {
        int count = 0;
        for (int row = 0; row < twins.length; row++) {
            count += twins[row] == row ? 1 : 0;
        }
        int[] order = new int[count];
        for (int row = 0, place = 0; row < twins.length; row++) {
            if (twins[row] == row) {
                order[place++] = row;
            }
        }
        return new Rig(twins, order, new int[count + 1], new int[0], new float[0]);
    }

    /** The same rig as a new entry, for a unit that cannot name this one. */
    public Rig again() {
        return new Rig(twins, order, firstLink, linked, weights);
    }

    /** For each row, the place in the order that has its values. */
    int[] places() {
        if (places == null) {
            places = new int[twins.length];
            for (int place = 0; place < order.length; place++) {
                places[order[place]] = place;
            }
            for (int row = 0; row < twins.length; row++) {
                places[row] = places[twins[row]];
            }
        }
        return places;
    }

    public int links() {
        return linked.length;
    }

    /** The error expected at a place of the order, given the errors at the places before it. */
    public double correction(int place, double[] errors) {
        double sum = 0;
        for (int link = firstLink[place], end = firstLink[place + 1]; link < end; link++) {
            sum += weights[link] * errors[linked[link]];
        }
        return sum;
    }

    @Override
    long charge() {
        return OVERHEAD + (long) ROW_CHARGE * twins.length + (long) LINK_CHARGE * linked.length;
    }
}
