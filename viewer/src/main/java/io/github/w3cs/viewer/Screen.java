package io.github.w3cs.viewer;

import io.github.w3cs.frame.Cursor;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.inspect.Cost;
import io.github.w3cs.inspect.CostMeter;
import io.github.w3cs.render.gpu.GpuRenderer;
import io.github.w3cs.viewer.browser.JsBytes;
import org.jspecify.annotations.Nullable;

/** The newest frame, and the executor that draws it. Frames that come faster than the display replace each other. */
final class Screen {
    private final Host host;
    private final CursorDraws cursorDraws = new CursorDraws();
    private @Nullable GpuRenderer renderer;
    private @Nullable Frame frame;
    private @Nullable Cursor cursor;
    private @Nullable CostMeter meter;
    private @Nullable Cost cost;
    private boolean hidesGameCursor;

    Screen(Host host) {
        this.host = host;
    }

    /** Changes the executor. The old one's device is lost or done with, so it is just dropped. */
    void attach(@Nullable GpuRenderer next) {
        renderer = next;
        host.frameReady();
    }

    Terms terms() {
        return Terms.of(renderer == null ? null : renderer.capabilities(), host.memory());
    }

    void hideGameCursor(boolean hide) {
        hidesGameCursor = hide;
        host.frameReady();
    }

    @Nullable
    Frame frame() {
        return frame;
    }

    /** Takes the cost of each frame from now on from a meter, or with null from none. */
    void meter(@Nullable CostMeter next) {
        meter = next;
    }

    @Nullable
    Cost cost() {
        return cost;
    }

    void show(Frame next) {
        frame = next;
        cost = meter == null ? null : meter.take(next);
        if (!next.cursor().equals(cursor)) {
            cursor = next.cursor();
            host.cursor(
                    JsBytes.copyOf(rgba(cursor)),
                    cursor.width(),
                    cursor.height(),
                    cursor.hotX(),
                    cursor.hotY(),
                    cursor.visible());
        }
        host.frameReady();
    }

    /** Returns whether there was a frame and an executor. */
    boolean draw(int width, int height) {
        if (renderer == null || frame == null) {
            return false;
        }
        if (renderer.width() != width || renderer.height() != height) {
            renderer.resize(width, height);
        }
        renderer.execute(hidesGameCursor ? cursorDraws.removeFrom(frame) : frame);
        renderer.present();
        return true;
    }

    private static byte[] rgba(Cursor cursor) {
        byte[] pixels = cursor.pixels().toByteArray();
        for (int at = 0; at < pixels.length; at += Integer.BYTES) {
            byte blue = pixels[at];
            pixels[at] = pixels[at + 2];
            pixels[at + 2] = blue;
        }
        return pixels;
    }
}
