package io.github.w3cs.host;

import static java.lang.foreign.ValueLayout.JAVA_CHAR;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Cursor;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.proxy.GameProxy.Window;
import io.github.w3cs.server.x11.XDisplay;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The cursor that Windows shows over the game. Most games set it with SetCursor, which Direct3D never hears of. */
final class CursorWatch implements AutoCloseable {
    private static final long CURSOR_NOTIFY_MASK = 1;
    private static final int OPAQUE = 0xFF;

    // The layout of XFixesCursorImage.
    private static final int IMAGE_BYTES = 32;
    private static final int WIDTH = 4;
    private static final int HEIGHT = 6;
    private static final int HOT_X = 8;
    private static final int HOT_Y = 10;
    private static final int PIXELS = 24;

    private final XDisplay display;
    private @Nullable Window window;
    private Cursor cursor = Cursor.NONE;
    private boolean closed;

    CursorWatch(Screen screen) throws IOException {
        display = screen.open("libXfixes.so.3");
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment unused = arena.allocate(JAVA_INT);
            if (display.send("XFixesQueryExtension", unused, unused) != 0) {
                display.send("XFixesSelectCursorInput", display.root(), CURSOR_NOTIFY_MASK);
            }
        }
        display.sync();
    }

    synchronized void follow(Window next) {
        window = next;
    }

    /** Returns the frame with that cursor, unless it shows one of Direct3D's. */
    synchronized Frame addTo(Frame frame) {
        if (!closed && window != null && display.hasEvents()) {
            display.sync();
            XDisplay.Pointer at = display.pointer();
            if (at.x() >= window.x()
                    && at.y() >= window.y()
                    && at.x() < window.x() + window.width()
                    && at.y() < window.y() + window.height()) {
                fetch();
            }
        }
        boolean keepsItsOwn = frame.cursor().visible() || (frame.cursor().width() > 0 && !cursor.visible());
        return keepsItsOwn ? frame : new Frame(frame.number(), frame.width(), frame.height(), frame.commands(), cursor);
    }

    private void fetch() {
        MemorySegment image = display.fetch(IMAGE_BYTES, "XFixesGetCursorImage");
        if (image.byteSize() == 0) {
            return;
        }
        int width = image.get(JAVA_CHAR, WIDTH);
        int height = image.get(JAVA_CHAR, HEIGHT);
        if (width <= Cursor.MAX_SIZE && height <= Cursor.MAX_SIZE) {
            ByteBuffer pixels =
                    ByteBuffer.allocate(Integer.BYTES * width * height).order(LITTLE_ENDIAN);
            boolean visible = false;
            for (long pixel : XDisplay.array(image, PIXELS, (long) Long.BYTES * width * height)
                    .toArray(JAVA_LONG)) {
                pixels.putInt(withoutPremultiplying((int) pixel));
                visible |= (int) pixel >>> 24 != 0;
            }
            int hotX = image.get(JAVA_CHAR, HOT_X);
            int hotY = image.get(JAVA_CHAR, HOT_Y);
            cursor = new Cursor(hotX, hotY, width, height, Blob.adopt(pixels.array()), visible);
        }
        display.free(image);
    }

    private static int withoutPremultiplying(int argb) {
        int alpha = argb >>> 24;
        int plain = alpha << 24;
        for (int shift = 0; shift < 24 && alpha > 0; shift += Byte.SIZE) {
            plain |= Math.min(OPAQUE, (argb >>> shift & OPAQUE) * OPAQUE / alpha) << shift;
        }
        return plain;
    }

    @Override
    public synchronized void close() {
        closed = true;
        display.close();
    }
}
