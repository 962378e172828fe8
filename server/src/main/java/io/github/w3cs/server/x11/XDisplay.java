package io.github.w3cs.server.x11;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * An open X display, for one thread at a time. By default Xlib ends the process when a request fails or the server goes
 * away; here the first is ignored and the second shows in {@link #isLost}.
 */
@SuppressWarnings("restricted")
public final class XDisplay implements AutoCloseable {
    /** The kind of secret that {@link #open} presents. */
    public static final String COOKIE_KIND = "MIT-MAGIC-COOKIE-1";

    private static final int QUEUED_AFTER_FLUSH = 2;
    private static final Map<String, MethodHandle> FUNCTIONS = new ConcurrentHashMap<>();
    private static final MemorySegment IGNORE_LOSS = doNothing(FunctionDescriptor.of(JAVA_INT, ADDRESS));
    private static final MemorySegment IGNORE_ERROR = doNothing(FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS));

    private final Arena arena = Arena.ofShared();
    private final MemorySegment words = arena.allocate(JAVA_LONG, 7);
    private final MemorySegment lost = arena.allocate(JAVA_BYTE);
    private final SymbolLookup libraries;
    private final MemorySegment display;

    /**
     * Where the pointer is.
     *
     * @param x the column on the screen
     * @param y the row on the screen
     * @param mask X's mask of the modifiers and buttons that are down
     */
    public record Pointer(int x, int y, int mask) {}

    /**
     * A rectangle of the screen, in pixels.
     *
     * @param x the first column
     * @param y the first row
     * @param width the number of columns
     * @param height the number of rows
     */
    public record Area(int x, int y, int width, int height) {}

    private XDisplay(SymbolLookup libraries, String name, byte[] cookie) throws IOException {
        this.libraries = libraries;
        call(ADDRESS, "XSetIOErrorHandler", IGNORE_LOSS);
        call(ADDRESS, "XSetErrorHandler", IGNORE_ERROR);
        // Xlib keeps the secret in a global.
        synchronized (XDisplay.class) {
            if (cookie.length > 0) {
                MemorySegment secret = arena.allocateFrom(JAVA_BYTE, cookie);
                authorize(arena.allocateFrom(COOKIE_KIND), COOKIE_KIND.length(), secret, cookie.length);
            }
            display = (MemorySegment) call(ADDRESS, "XOpenDisplay", arena.allocateFrom(name));
            authorize(MemorySegment.NULL, 0, MemorySegment.NULL, 0);
        }
        if (display.address() == 0) {
            arena.close();
            throw new IOException("cannot open the X display " + name);
        }
        send("XSetIOErrorExitHandler", lossHandler(), MemorySegment.NULL);
    }

    /**
     * {@return a connection to a display such as {@code :99}}
     *
     * @param cookie the display's secret, or nothing for the one in the user's Xauthority file
     * @param extensions the libraries whose functions will be called, such as {@code libXtst.so.6}
     */
    public static XDisplay open(String name, byte[] cookie, String... extensions) throws IOException {
        SymbolLookup libraries = library("libX11.so.6");
        for (String extension : extensions) {
            libraries = libraries.or(library(extension));
        }
        return new XDisplay(libraries, name, cookie);
    }

    private static SymbolLookup library(String name) throws IOException {
        try {
            return SymbolLookup.libraryLookup(name, Arena.global());
        } catch (IllegalArgumentException e) {
            throw new IOException("an X display needs " + name + ", which is not installed", e);
        }
    }

    private void authorize(MemorySegment kind, int kindLength, MemorySegment secret, int secretLength) {
        call(JAVA_INT, "XSetAuthorization", kind, kindLength, secret, secretLength);
    }

    private static MemorySegment doNothing(FunctionDescriptor signature) {
        return Linker.nativeLinker()
                .upcallStub(MethodHandles.empty(signature.toMethodType()), signature, Arena.global());
    }

    private MemorySegment lossHandler() {
        MethodHandle setFlag = MethodHandles.insertArguments(
                JAVA_BYTE.varHandle().toMethodHandle(VarHandle.AccessMode.SET), 0, lost, 0L, (byte) 1);
        return Linker.nativeLinker()
                .upcallStub(
                        MethodHandles.dropArguments(setFlag, 0, MemorySegment.class, MemorySegment.class),
                        FunctionDescriptor.ofVoid(ADDRESS, ADDRESS),
                        arena);
    }

    /** Calls a C function whose parameter types are those of the arguments: int, long or a pointer. */
    public Object call(MemoryLayout result, String function, Object... arguments) {
        MethodHandle handle = FUNCTIONS.computeIfAbsent(function, _ -> {
            MemoryLayout[] parameters = Stream.of(arguments)
                    .map(argument ->
                            argument instanceof Integer ? JAVA_INT : argument instanceof Long ? JAVA_LONG : ADDRESS)
                    .toArray(MemoryLayout[]::new);
            return Linker.nativeLinker()
                    .downcallHandle(libraries.findOrThrow(function), FunctionDescriptor.of(result, parameters));
        });
        try {
            return handle.invokeWithArguments(arguments);
        } catch (Throwable e) {
            throw new IllegalStateException(function + " could not be called", e);
        }
    }

    /** Calls a function that takes the display and then these arguments. */
    public Object ask(MemoryLayout result, String function, Object... arguments) {
        return call(
                result,
                function,
                Stream.concat(Stream.of(display), Stream.of(arguments)).toArray());
    }

    /** Calls a function that takes the display and then these arguments, and returns an int or nothing. */
    public int send(String function, Object... arguments) {
        return (int) ask(JAVA_INT, function, arguments);
    }

    /** {@return the struct that a function returns, to be freed by the caller; it is empty if there is none} */
    public MemorySegment fetch(long bytes, String function, Object... arguments) {
        MemorySegment struct = (MemorySegment) ask(ADDRESS, function, arguments);
        return struct.address() == 0 ? struct : struct.reinterpret(bytes);
    }

    /** {@return the array that a field of a struct points at} */
    public static MemorySegment array(MemorySegment struct, long offset, long bytes) {
        return struct.get(ADDRESS, offset).reinterpret(bytes);
    }

    /** Frees what Xlib has allocated. */
    public void free(MemorySegment memory) {
        call(JAVA_INT, "XFree", memory);
    }

    /** {@return the window that is the whole screen} */
    public long root() {
        return (long) ask(JAVA_LONG, "XDefaultRootWindow");
    }

    /** {@return where a window lies in its parent; the root's size changes with the display mode} */
    public Area area(long window) {
        words.fill((byte) 0);
        send("XGetGeometry", window, word(0), word(1), word(2), word(3), word(4), word(5), word(6));
        return new Area(number(1), number(2), number(3), number(4));
    }

    /** {@return where the pointer is now} */
    public Pointer pointer() {
        send("XQueryPointer", root(), word(0), word(1), word(2), word(3), word(4), word(5), word(6));
        return new Pointer(number(2), number(3), number(6));
    }

    private MemorySegment word(int index) {
        return words.asSlice((long) index * Long.BYTES);
    }

    private int number(int index) {
        return word(index).get(JAVA_INT, 0);
    }

    /** Sends all requests, and waits until the server has carried them out. The events that have come are dropped. */
    public void sync() {
        send("XSync", 1);
    }

    /** {@return whether an event has come}, without waiting. Requests that wait are sent. */
    public boolean hasEvents() {
        return send("XEventsQueued", QUEUED_AFTER_FLUSH) > 0;
    }

    /** {@return whether a request has found that the server is gone; from then on requests do nothing} */
    public boolean isLost() {
        return lost.get(JAVA_BYTE, 0) != 0;
    }

    @Override
    public void close() {
        send("XCloseDisplay");
        arena.close();
    }
}
