package io.github.w3cs.fidelity;

import java.util.List;

/**
 * Shares out the error that a picture may have. Halving an error costs about a bit for each float, so the fewest bits
 * are spent when every vertex causes the same squared error, as far as the limits let it.
 *
 * @param mostPixels no vertex may move further
 * @param mostLevels no attribute may change a pixel by more
 * @param perVertex the sum of squared levels that one vertex's position may cause, and its shading too
 */
record Spending(double mostPixels, double mostLevels, double perVertex) {
    /** This many levels never show, however large the draw. */
    static final double UNSEEN_LEVELS = 0.5;

    private static final int HALVINGS = 10;

    /** The search for the share of a vertex starts from an even one, and goes up by at most two to this power. */
    private static final double WIDEST = 16;

    /** Finds the most generous spending on some vertices whose sum of squared levels is within a total. */
    static Spending within(double total, List<Geometry> animated, double mostPixels, double mostLevels) {
        double even = total
                / (2
                        * Math.max(
                                1,
                                animated.stream()
                                        .mapToLong(Geometry::vertexCount)
                                        .sum()));
        double low = 0;
        double high = WIDEST;
        for (int halving = 0; halving < HALVINGS; halving++) {
            double middle = (low + high) / 2;
            Spending tried = new Spending(mostPixels, mostLevels, even * StrictMath.pow(2, middle));
            double sum = 0;
            for (Geometry geometry : animated) {
                sum += geometry.mayMove() ? geometry.exposure.ofMoving(tried.pixels(geometry, 1)) : 0;
                sum += geometry.hasShading() ? geometry.exposure.ofShading(tried.levels(geometry, 1)) : 0;
            }
            low = sum <= total ? middle : low;
            high = sum <= total ? high : middle;
        }
        return new Spending(mostPixels, mostLevels, even * StrictMath.pow(2, low));
    }

    /** How far some vertices may move, with their share taken so many times. */
    double pixels(Geometry geometry, double times) {
        return Math.min(mostPixels, times * geometry.exposure.pixelsFor(perVertex * geometry.vertexCount()));
    }

    double levels(Geometry geometry, double times) {
        return Math.clamp(
                times * geometry.exposure.levelsFor(perVertex * geometry.vertexCount()), UNSEEN_LEVELS, mostLevels);
    }
}
