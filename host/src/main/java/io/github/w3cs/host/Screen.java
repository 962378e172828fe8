package io.github.w3cs.host;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.github.w3cs.server.x11.XDisplay;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;

/**
 * The X display that a game runs on.
 *
 * @param cookie the secret that opens it, or nothing if the user's own Xauthority file does
 * @param environment what tells a program of it
 */
@SuppressWarnings("ArrayRecordComponent") // it is never compared
record Screen(String name, byte[] cookie, Map<String, String> environment) {
    private static final short ANY_HOST = -1;
    private static final int COOKIE_BYTES = 16;
    private static final long REFRESH_RATE = 60;

    /** What a full-screen game may ask for. Xvfb knows only the size that it starts with, and can only shrink. */
    private static final String MODES = """
            320x200 320x240 400x300 512x384 640x360 640x400 640x480 720x480 720x576 800x480 800x600 960x540 960x720
            1024x576 1024x600 1024x768 1152x864 1280x720 1280x768 1280x800 1280x960 1280x1024 1360x768 1366x768
            1400x1050 1440x900 1440x1080 1600x900 1600x1024 1600x1200 1680x1050 1920x1080 1920x1200 1920x1440
            2048x1152 2048x1536 2560x1080 2560x1440 2560x1600 3440x1440 3840x2160""";

    // The layouts of Xrandr's XRRScreenResources and XRRModeInfo.
    private static final int RESOURCES_BYTES = 64;
    private static final int RESOURCES_OUTPUTS = 40;
    private static final int MODE_BYTES = 80;
    private static final int MODE_WIDTH = 8;
    private static final int MODE_HEIGHT = 12;
    private static final int MODE_DOT_CLOCK = 16;
    private static final int MODE_H_TOTAL = 32;
    private static final int MODE_V_TOTAL = 48;
    private static final int MODE_NAME = 56;
    private static final int MODE_NAME_LENGTH = 64;

    static Screen existing(String name) {
        return new Screen(name, new byte[0], Map.of("DISPLAY", name));
    }

    /** Starts an Xvfb that only the session's programs can open. */
    static Screen start(Session session, int width, int height) throws IOException {
        Path xvfb = Tools.find("Xvfb")
                .orElseThrow(() -> new IOException("Xvfb was not found: install it (apt-get install xvfb),"
                        + " or name an X display with --display"));
        byte[] cookie = new byte[COOKIE_BYTES];
        new SecureRandom().nextBytes(cookie);
        String authority = Files.write(session.folder.resolve("Xauthority"), authority(cookie))
                .toString();
        Path log = session.folder.resolve("Xvfb.log");
        String size = width + "x" + height + "x24";
        Process server = session.startHelper(
                Tools.detached(List.of(
                        xvfb.toString(),
                        "-displayfd",
                        "1",
                        "-screen",
                        "0",
                        size,
                        "-auth",
                        authority,
                        "-nolisten",
                        "tcp",
                        "-noreset")),
                log);
        String number = server.inputReader().readLine();
        if (number == null) {
            throw new IOException("Xvfb did not start: " + Tools.complaint(log));
        }
        Screen screen = new Screen(":" + number, cookie, Map.of("DISPLAY", ":" + number, "XAUTHORITY", authority));
        screen.addModes(width, height);
        return screen;
    }

    private static byte[] authority(byte[] cookie) {
        byte[] kind = XDisplay.COOKIE_KIND.getBytes(US_ASCII);
        return ByteBuffer.allocate(5 * Short.BYTES + kind.length + cookie.length)
                .putShort(ANY_HOST)
                .putInt(0) // no address, and no display number
                .putShort((short) kind.length)
                .put(kind)
                .putShort((short) cookie.length)
                .put(cookie)
                .array();
    }

    XDisplay open(String... extensions) throws IOException {
        return XDisplay.open(name, cookie, extensions);
    }

    private void addModes(int mostWidth, int mostHeight) throws IOException {
        try (XDisplay display = open("libXrandr.so.2");
                Arena arena = Arena.ofConfined()) {
            MemorySegment resources = display.fetch(RESOURCES_BYTES, "XRRGetScreenResources", display.root());
            if (resources.byteSize() == 0) {
                return; // an Xvfb without RandR still shows windows
            }
            long output =
                    XDisplay.array(resources, RESOURCES_OUTPUTS, Long.BYTES).get(JAVA_LONG, 0);
            display.free(resources);
            for (String size : MODES.split("\\s", -1)) {
                int width = Integer.parseInt(size, 0, size.indexOf('x'), 10);
                int height = Integer.parseInt(size.substring(size.indexOf('x') + 1));
                if (width <= mostWidth && height <= mostHeight) {
                    MemorySegment mode = mode(arena, size + "_" + REFRESH_RATE, width, height);
                    display.send(
                            "XRRAddOutputMode", output, display.ask(JAVA_LONG, "XRRCreateMode", display.root(), mode));
                }
            }
            display.sync();
        }
    }

    private static MemorySegment mode(Arena arena, String name, int width, int height) {
        MemorySegment mode = arena.allocate(MODE_BYTES, Long.BYTES);
        mode.set(JAVA_INT, MODE_WIDTH, width);
        mode.set(JAVA_INT, MODE_HEIGHT, height);
        mode.set(JAVA_LONG, MODE_DOT_CLOCK, REFRESH_RATE * width * height);
        mode.set(JAVA_INT, MODE_H_TOTAL, width);
        mode.set(JAVA_INT, MODE_V_TOTAL, height);
        mode.set(JAVA_LONG, MODE_NAME, arena.allocateFrom(name).address());
        mode.set(JAVA_INT, MODE_NAME_LENGTH, name.length());
        return mode;
    }
}
