package io.github.w3cs.device.sprite;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.render.pipeline.Letterbox;

/** Converts between a window and the program's screen, which renderers show in it between black bars. */
public final class LogicalScreen {
    /**
     * A place in pixels from a top left corner.
     *
     * @param x across
     * @param y down
     */
    public record Point(double x, double y) {}

    private final Letterbox box;

    /** Fits a screen into a window. */
    public LogicalScreen(int width, int height, int windowWidth, int windowHeight) {
        check(Math.min(width, height) > 0 && Math.min(windowWidth, windowHeight) > 0, "a screen cannot be empty");
        box = Letterbox.fit(width, height, windowWidth, windowHeight);
    }

    /** {@return the place on the screen of one in the window; a place in a bar is off the screen} */
    public Point toLogical(double x, double y) {
        return new Point((x - box.area().left()) / box.scaleX(), (y - box.area().top()) / box.scaleY());
    }

    /** {@return the place in the window of one on the screen} */
    public Point toWindow(double x, double y) {
        return new Point(box.area().left() + x * box.scaleX(), box.area().top() + y * box.scaleY());
    }

    /** {@return whether a place is on the screen} */
    public boolean contains(Point logical) {
        return logical.x() >= 0
                && logical.x() < box.sourceWidth()
                && logical.y() >= 0
                && logical.y() < box.sourceHeight();
    }
}
