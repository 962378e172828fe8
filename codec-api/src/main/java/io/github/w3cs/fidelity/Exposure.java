package io.github.w3cs.fidelity;

/**
 * An estimate of how much error in some vertices shows, as a sum over the picture of squared levels.
 *
 * @param gradual the sum when they may move by a pixel, from texels that slide; it goes with the square of the move
 * @param abrupt the same from pixels that an edge crosses; it goes with the move itself
 * @param shaded the sum when their shading may be off by a level; it goes with the square of that
 */
record Exposure(double gradual, double abrupt, double shaded) {
    static final Exposure NONE = new Exposure(0, 0, 0);

    Exposure plus(Exposure other) {
        return new Exposure(gradual + other.gradual, abrupt + other.abrupt, shaded + other.shaded);
    }

    double ofMoving(double pixels) {
        return (gradual * pixels + abrupt) * pixels;
    }

    double ofShading(double levels) {
        return shaded * levels * levels;
    }

    /** The move that gives a sum. */
    double pixelsFor(double sum) {
        return 2 * sum / (abrupt + Math.sqrt(abrupt * abrupt + 4 * gradual * sum));
    }

    double levelsFor(double sum) {
        return Math.sqrt(sum / shaded);
    }
}
