package io.github.w3cs.server.input;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.github.w3cs.server.x11.XDisplay;
import io.github.w3cs.server.x11.XDisplay.Area;
import io.github.w3cs.server.x11.XDisplay.Pointer;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Plays input into an X display through the XTEST extension. The picture fills the display's screen, unless
 * {@link #aim} says otherwise. If the display goes away, input resumes when it is back. What is held down is released
 * when the sink is closed or the JVM ends. Thread-safe.
 */
public final class XTestSink implements InputSink, AutoCloseable {
    private static final int WHEEL_UP = 4;
    private static final int WHEEL_DOWN = 5;
    private static final int WHEEL_LEFT = 6;
    private static final int WHEEL_RIGHT = 7;
    private static final int LEFT_SHIFT = 50;
    private static final int KEYMAP_BYTES = 32;
    private static final int THIS_SCREEN = -1;
    private static final long NO_DELAY = 0;
    /** How many moves in a row a game must undo before it counts as steering by motion. */
    private static final int WARPS_THAT_TELL = 3;

    private final String name;
    private final byte[] cookie;
    private final Thread atExit = new Thread(this::disconnect, "w3cs-release-keys");
    private final Set<Integer> keys = new HashSet<>();
    private final Set<Integer> buttons = new HashSet<>();
    private @Nullable XDisplay display;
    private @Nullable Typist typist;
    private @Nullable Area picture;
    private @Nullable Pointer placed;
    private int warps;
    private boolean closed;

    /**
     * Connects to a display, such as {@code :99}.
     *
     * @throws IOException if it cannot be opened or lacks XTEST, or libXtst is not installed
     */
    public XTestSink(String name) throws IOException {
        this(name, new byte[0]);
    }

    /** Connects to a display whose MIT-MAGIC-COOKIE-1 is not in the user's Xauthority file. */
    public XTestSink(String name, byte[] cookie) throws IOException {
        this.name = name;
        this.cookie = cookie.clone();
        display = connect();
        Runtime.getRuntime().addShutdownHook(atExit); // X keeps a key down after its sender has gone
    }

    private XDisplay connect() throws IOException {
        XDisplay opened = XDisplay.open(name, cookie, "libXtst.so.6");
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment unused = arena.allocate(JAVA_INT);
            if (opened.send("XTestQueryExtension", unused, unused, unused, unused) == 0) {
                opened.close();
                throw new IOException("the X display " + name + " has no XTEST extension");
            }
            // A server that was killed may have left keys down.
            MemorySegment down = arena.allocate(KEYMAP_BYTES);
            opened.send("XQueryKeymap", down);
            BitSet.valueOf(down.asByteBuffer()).stream().forEach(key -> fakeKey(opened, key, false));
        }
        keys.forEach(key -> fakeKey(opened, key, true));
        buttons.forEach(button -> fakeButton(opened, button, true));
        return opened;
    }

    /** Says which pixels of the screen show the picture: the inside of the game's window. */
    public synchronized void aim(int x, int y, int width, int height) {
        picture = new Area(x, y, Math.max(1, width), Math.max(1, height));
        placed = null;
        // Without a window manager, keys go to the window under the pointer.
        play(screen -> {
            Pointer at = screen.pointer();
            if (at.x() < x || at.y() < y || at.x() >= x + width || at.y() >= y + height) {
                moveTo(screen, x + width / 2, y + height / 2);
            }
        });
    }

    @Override
    public synchronized void pointer(double x, double y) {
        play(screen -> {
            Pointer at = screen.pointer();
            if (placed != null) {
                warps = at.x() == placed.x() && at.y() == placed.y() ? 0 : Math.min(warps + 1, WARPS_THAT_TELL);
            }
            Area area = area(screen);
            placed = new Pointer(
                    area.x() + Math.clamp((long) (x * area.width()), 0, area.width() - 1),
                    area.y() + Math.clamp((long) (y * area.height()), 0, area.height() - 1),
                    0);
            moveTo(screen, placed.x(), placed.y());
        });
    }

    private Area area(XDisplay screen) {
        Area area = picture != null ? picture : screen.area(screen.root());
        return area.width() > 0 ? area : new Area(0, 0, 1, 1); // the display has just gone
    }

    private static void moveTo(XDisplay screen, int x, int y) {
        screen.send("XTestFakeMotionEvent", THIS_SCREEN, x, y, NO_DELAY);
    }

    @Override
    public synchronized void motion(int right, int down) {
        placed = null;
        play(screen -> {
            screen.send("XTestFakeRelativeMotionEvent", right, down, NO_DELAY);
            Pointer at = screen.pointer();
            Area area = area(screen);
            int x = Math.clamp(at.x(), area.x(), area.x() + area.width() - 1);
            int y = Math.clamp(at.y(), area.y(), area.y() + area.height() - 1);
            if (x != at.x() || y != at.y()) {
                // A click must not land beside the game. A warp is no motion to a game that reads the device.
                screen.send("XWarpPointer", 0L, screen.root(), 0, 0, 0, 0, x, y);
            }
        });
    }

    @Override
    public synchronized boolean wantsMotion() {
        return warps == WARPS_THAT_TELL;
    }

    @Override
    public synchronized void button(int button, boolean down) {
        play(screen -> fakeButton(screen, button + 1, down));
        note(buttons, button + 1, down);
    }

    @Override
    public void wheel(int steps) {
        click(steps < 0 ? WHEEL_UP : WHEEL_DOWN, Math.abs(steps));
    }

    @Override
    public void wheelSideways(int steps) {
        click(steps < 0 ? WHEEL_LEFT : WHEEL_RIGHT, Math.abs(steps));
    }

    private synchronized void click(int button, int times) {
        play(screen -> {
            for (int i = 0; i < times; i++) {
                fakeButton(screen, button, true);
                fakeButton(screen, button, false);
            }
        });
    }

    @Override
    public synchronized void key(String code, boolean down) {
        Integer key = KeyCodes.find(code);
        if (key != null) {
            play(screen -> fakeKey(screen, key, down));
            note(keys, key, down);
        }
    }

    @Override
    public synchronized void type(int codePoint) {
        play(screen -> {
            if (typist == null) {
                typist = new Typist(screen);
            }
            Typist.Stroke stroke = typist.find(codePoint);
            if (stroke != null) {
                boolean shiftHeld = keys.contains(LEFT_SHIFT);
                fakeKey(screen, LEFT_SHIFT, stroke.shifted());
                fakeKey(screen, stroke.key(), true);
                fakeKey(screen, stroke.key(), false);
                fakeKey(screen, LEFT_SHIFT, shiftHeld);
            }
        });
    }

    private static void note(Set<Integer> held, int code, boolean down) {
        if (down) {
            held.add(code);
        } else {
            held.remove(code);
        }
    }

    private static void fakeKey(XDisplay screen, int key, boolean down) {
        screen.send("XTestFakeKeyEvent", key, down ? 1 : 0, NO_DELAY);
    }

    private static void fakeButton(XDisplay screen, int button, boolean down) {
        screen.send("XTestFakeButtonEvent", button, down ? 1 : 0, NO_DELAY);
    }

    @Override
    public synchronized Optional<String> fault() {
        play(_ -> {});
        return display == null ? Optional.of("the game's X display is gone") : Optional.empty();
    }

    /** Makes requests, on a new connection if the old one is lost. Without one they are dropped. */
    private void play(Consumer<XDisplay> requests) {
        if (display != null) {
            display.sync();
            if (display.isLost()) {
                display.close();
                display = null;
                typist = null;
            }
        }
        if (display == null && !closed) {
            try {
                display = connect();
            } catch (IOException stillGone) {
                return;
            }
        }
        if (display != null) {
            requests.accept(display);
            display.sync();
        }
    }

    private synchronized void disconnect() {
        closed = true;
        play(screen -> {
            keys.forEach(key -> fakeKey(screen, key, false));
            buttons.forEach(button -> fakeButton(screen, button, false));
            if (typist != null) {
                typist.returnKeys();
            }
        });
        if (display != null) {
            display.close();
            display = null;
        }
    }

    @Override
    public void close() {
        disconnect();
        try {
            Runtime.getRuntime().removeShutdownHook(atExit);
        } catch (IllegalStateException alreadyEnding) {
            // The hook finds nothing left to do.
        }
    }
}
