package io.github.w3cs.server.input;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.server.rig.Needs;
import io.github.w3cs.server.x11.XDisplay;
import io.github.w3cs.server.x11.XDisplay.Pointer;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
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
        start();
    }

    private void start(String... number) throws IOException {
        List<String> command = new ArrayList<>(List.of("Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp"));
        command.addAll(List.of("-screen", "0", "640x480x24"));
        command.addAll(List.of(number));
        xvfb = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        name = ":" + Integer.parseInt(xvfb.inputReader().readLine());
    }

    private XDisplay observe() throws IOException {
        return XDisplay.open(name, new byte[0]);
    }

    private static List<Integer> keysDown(XDisplay display) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment keys = arena.allocate(32);
            display.send("XQueryKeymap", keys);
            return BitSet.valueOf(keys.toArray(JAVA_BYTE)).stream().boxed().toList();
        }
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
                XDisplay display = observe();
                Arena arena = Arena.ofConfined()) {
            sink.pointer(0.25, 1);
            sink.button(2, true);
            sink.wheel(-2);
            assertThat(display.pointer()).isEqualTo(new Pointer(160, 479, RIGHT_BUTTON_MASK));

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
            symbols.forEach((code, symbol) -> {
                Object keysym = display.call(JAVA_LONG, "XStringToKeysym", arena.allocateFrom(symbol));
                int keycode = (byte) display.ask(JAVA_BYTE, "XKeysymToKeycode", keysym) & 0xFF;
                sink.key(code, true);
                assertThat(keysDown(display)).as(code).containsExactly(keycode);
                sink.key(code, false);
            });
        }
    }

    @Test
    void thePointerStaysInTheWindowAndAGameThatWarpsItWantsMotion() throws IOException {
        try (XTestSink sink = new XTestSink(name);
                XDisplay display = observe()) {
            sink.aim(10, 20, 100, 50);
            assertThat(display.pointer()).isEqualTo(new Pointer(60, 45, 0));
            sink.pointer(0.255, 1);
            sink.motion(-7, 30);
            assertThat(display.pointer()).isEqualTo(new Pointer(28, 69, 0));
            for (int move = 0; move < 4; move++) {
                assertThat(sink.wantsMotion()).isFalse();
                sink.pointer(0, 0);
                display.send("XWarpPointer", 0L, display.root(), 0, 0, 0, 0, 60, 45);
                display.sync();
            }
            assertThat(sink.wantsMotion()).isTrue();
        }
    }

    @Test
    void saysThatItsDisplayIsGoneAndResumesWhenItIsBack() throws Exception {
        try (XTestSink sink = new XTestSink(name)) {
            stopDisplay();
            sink.pointer(0, 0);
            sink.key("KeyA", true);
            assertThat(sink.fault()).hasValue("the game's X display is gone");
            start(name);
            sink.pointer(0.5, 0.25);
            assertThat(sink.fault()).isEmpty();
            try (XDisplay display = observe()) {
                assertThat(display.pointer()).isEqualTo(new Pointer(320, 120, 0));
                assertThat(keysDown(display)).hasSize(1);
            }
        }
    }

    @Test
    void aKeyIsReleasedWhenTheJvmIsToldToEnd() throws Exception {
        Process holder = new ProcessBuilder(
                        ProcessHandle.current().info().command().orElseThrow(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path") + ":" + System.getProperty("jdk.module.path", ""),
                        Holder.class.getName(),
                        name)
                .start();
        try (XDisplay display = observe()) {
            assertThat(holder.inputReader().readLine()).isEqualTo("held");
            assertThat(keysDown(display)).hasSize(1);
            holder.toHandle().destroy();
            holder.waitFor();
            assertThat(keysDown(display)).isEmpty();
        } finally {
            holder.destroyForcibly();
        }
    }

    static final class Holder {
        static void main(String[] args) throws IOException {
            new XTestSink(args[0]).key("KeyW", true);
            System.out.println("held");
            System.in.read();
        }
    }
}
