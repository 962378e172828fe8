package io.github.w3cs.server.input;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.server.rig.Needs;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class XTestSinkTest {
    private static final int RIGHT_BUTTON_MASK = 1 << 10;

    private Process xvfb;
    private String name;

    @BeforeEach
    void startDisplay() throws Exception {
        Needs.command(
                "needs Xvfb and libXtst", "sh", "-c", "command -v Xvfb && /sbin/ldconfig -p | grep -q libXtst.so.6");
        xvfb = new ProcessBuilder("Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        name = ":" + Integer.parseInt(xvfb.inputReader().readLine());
    }

    @AfterEach
    void stopDisplay() throws InterruptedException {
        if (xvfb != null) {
            xvfb.destroy();
            xvfb.waitFor();
        }
    }

    @Test
    void theDisplaySeesThePointerButtonsAndKeys() throws IOException {
        try (XTestSink sink = new XTestSink(name);
                Arena arena = Arena.ofConfined()) {
            sink.pointer(0.25, 1);
            sink.button(2, true);
            sink.wheel(-2);
            MemorySegment x = arena.allocate(JAVA_INT);
            MemorySegment y = arena.allocate(JAVA_INT);
            MemorySegment mask = arena.allocate(JAVA_INT);
            MemorySegment unused = arena.allocate(JAVA_LONG);
            Object root = sink.call(JAVA_LONG, "XDefaultRootWindow", sink.display());
            sink.call(JAVA_INT, "XQueryPointer", sink.display(), root, unused, unused, x, y, unused, unused, mask);
            assertThat(Stream.of(x, y, mask).map(word -> word.get(JAVA_INT, 0)))
                    .containsExactly(160, 479, RIGHT_BUTTON_MASK);

            // The last key of each row of the table, so that a key too many or too few shows.
            Map<String, String> symbols = Map.of(
                    "Backspace",
                    "BackSpace",
                    "Enter",
                    "Return",
                    "Backquote",
                    "grave",
                    "ShiftRight",
                    "Shift_R",
                    "ScrollLock",
                    "Scroll_Lock",
                    "NumpadAdd",
                    "KP_Add",
                    "NumpadDecimal",
                    "KP_Delete",
                    "F12",
                    "F12",
                    "AltRight",
                    "Alt_R",
                    "Delete",
                    "Delete");
            MemorySegment keys = arena.allocate(32);
            symbols.forEach((code, symbol) -> {
                Object keysym = sink.call(JAVA_LONG, "XStringToKeysym", arena.allocateFrom(symbol));
                int keycode = (byte) sink.call(JAVA_BYTE, "XKeysymToKeycode", sink.display(), keysym) & 0xFF;
                sink.key(code, true);
                sink.call(JAVA_INT, "XQueryKeymap", sink.display(), keys);
                sink.key(code, false);
                assertThat(BitSet.valueOf(keys.toArray(JAVA_BYTE)).stream())
                        .as(code)
                        .containsExactly(keycode);
            });
        }
    }

    @Test
    void outlivesItsDisplay() throws Exception {
        try (XTestSink sink = new XTestSink(name)) {
            stopDisplay();
            sink.pointer(0, 0);
            sink.key("KeyA", true);
            assertThat(xvfb.isAlive()).isFalse();
        }
    }
}
