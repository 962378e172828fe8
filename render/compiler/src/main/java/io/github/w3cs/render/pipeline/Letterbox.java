package io.github.w3cs.render.pipeline;

import io.github.w3cs.frame.Rect;

/**
 * Where a source picture lies in a target: as large as fits, centred, at its own aspect.
 *
 * @param sourceWidth the width of the source in its pixels
 * @param sourceHeight the height of the source in its pixels
 * @param area the pixels of the target that show it
 */
public record Letterbox(int sourceWidth, int sourceHeight, Rect area) {
    /** {@return the place of a source in a target} */
    public static Letterbox fit(int sourceWidth, int sourceHeight, int targetWidth, int targetHeight) {
        double scale = Math.min((double) targetWidth / sourceWidth, (double) targetHeight / sourceHeight);
        int width = (int) Math.max(1, Math.round(sourceWidth * scale));
        int height = (int) Math.max(1, Math.round(sourceHeight * scale));
        int left = (targetWidth - width) / 2;
        int top = (targetHeight - height) / 2;
        return new Letterbox(sourceWidth, sourceHeight, new Rect(left, top, left + width, top + height));
    }

    /** {@return target pixels for each source pixel, across} */
    public double scaleX() {
        return (double) area.width() / sourceWidth;
    }

    /** {@return target pixels for each source pixel, down} */
    public double scaleY() {
        return (double) area.height() / sourceHeight;
    }

    /** {@return the target pixels whose centres lie in a rectangle of the source} */
    public Rect map(Rect source) {
        return new Rect(column(source.left()), row(source.top()), column(source.right()), row(source.bottom()));
    }

    /** {@return the target's column edge for one of the source, which is first clamped to the source} */
    int column(long edge) {
        return area.left() + scale(edge, sourceWidth, area.width());
    }

    /** {@return the target's row edge for one of the source, which is first clamped to the source} */
    int row(long edge) {
        return area.top() + scale(edge, sourceHeight, area.height());
    }

    private static int scale(long edge, int from, int to) {
        return (int) ((2 * Math.max(0, Math.min(edge, from)) * to + from - 1) / (2L * from));
    }
}
