package io.github.w3cs.server.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import io.github.w3cs.server.ServerOptions;
import io.github.w3cs.server.rig.Chromium;
import io.github.w3cs.server.rig.Scene;
import io.github.w3cs.server.rig.Tab;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What a game gets of what a player does in the page. The picture is 640 by 360, between bars of 320 pixels. */
@ExtendWith(Chromium.Shared.class)
class InputTest {
    private static final String FAKE_PAD = """
            ([pressed, axis]) => {
              navigator.getGamepads = () => [{ buttons: [{ value: pressed }], axes: [axis, 0, 0, 0] }];
              dispatchEvent(new Event('gamepadconnected'));
            }""";
    private static final String FAKE_VIDEO = """
            () => {
              const canvas = Object.assign(document.createElement('canvas'), { width: 180, height: 180 });
              const video = document.getElementById('video');
              video.srcObject = canvas.captureStream();
              canvas.getContext('2d').fillRect(0, 0, 9, 9);
              video.hidden = false;
              Object.defineProperty(video, 'hidden', { get: () => false, set() {} });
              return new Promise((resolve) => video.addEventListener('resize', resolve));
            }""";

    private Broadcast broadcast;
    private Page page;
    private double top;

    @BeforeEach
    void serve() throws IOException {
        broadcast = new Broadcast(ServerOptions.defaults().webRtc(false));
    }

    @AfterEach
    void stop() throws IOException {
        broadcast.close();
    }

    @Test
    void mouseKeysTextGamepadAndFullScreen(Chromium chromium) throws Exception {
        try (BrowserContext visitor = chromium.newVisitor()) {
            visitor.grantPermissions(List.of("clipboard-read", "clipboard-write"));
            open(visitor);
            assertThat(page.locator("#control")).hasText("You have control");
            page.keyboard().press("KeyA"); // with no click first
            expect("key KeyA true", "key KeyA false");

            page.mouse().click(100, top + 90);
            page.mouse().wheel(0, 100);
            page.mouse().move(480, top + 90);
            assertThat(next()).as("nothing of the black bar").isEqualTo("pointer 0.25 0.25");
            page.mouse().wheel(0, -360);
            expect("wheel -3");
            page.mouse().wheel(100, 0);
            expect("sideways 1");
            for (int tenth = 0; tenth < 14; tenth++) {
                page.mouse().wheel(0, 10);
            }
            expect("wheel 1");

            page.evaluate("navigator.clipboard.writeText('é!')");
            page.keyboard().press("Control+KeyV");
            expect("key ControlLeft true", "key ControlLeft false", "type é", "type !");

            page.evaluate(FAKE_PAD, List.of(1, 0));
            expect("key Space true");
            page.evaluate(FAKE_PAD, List.of(1, -1));
            expect("key KeyA true");
            page.evaluate(FAKE_PAD, List.of(1, 0));
            expect("key KeyA false");
            page.evaluate(FAKE_PAD, List.of(0, 0));
            expect("key Space false");

            page.evaluate(FAKE_VIDEO);
            page.mouse().click(640 - 90, top + 180);
            List<String> click = until("button 0 false");
            assertThat(click).endsWith("pointer 0.25 0.50", "button 0 true", "button 0 false");

            page.evaluate("w3csWorker.onmessage({ data: { type: 'cursor', pixels: [], visible: false } })");
            page.click("#capture");
            page.waitForFunction("document.pointerLockElement");
            page.evaluate("stage.dispatchEvent(new PointerEvent('pointermove', { movementX: 7, movementY: -3 }))");
            until("motion 7 -3");
            page.evaluate("document.exitPointerLock()");
            page.waitForFunction("!document.pointerLockElement");

            page.click("#fullscreen");
            page.waitForFunction("document.fullscreenElement");
            page.keyboard().press("Escape");
            assertThat(until("key Escape false")).endsWith("key Escape true", "key Escape false");
            assertThat(page.locator("#status")).isHidden();
            broadcast.stall();
            page.waitForSelector(":fullscreen #status:text('Waiting for the game')");
        }
    }

    @Test
    void touchGesturesAndTheOnScreenKeyboard(Chromium chromium) throws Exception {
        try (BrowserContext visitor = chromium.newVisitor(new Browser.NewContextOptions().setHasTouch(true))) {
            open(visitor);
            CDPSession screen = visitor.newCDPSession(page);
            // A slow machine must not turn a tap into a long press.
            page.clock().install();
            page.clock().pauseAt(System.currentTimeMillis() + 60_000);
            touch(screen, "touchStart", 480, 90);
            touch(screen, "touchEnd");
            page.clock().runFor(100);
            assertThat(until("button 0 false")).containsExactly("pointer 0.25 0.25", "button 0 true", "button 0 false");

            touch(screen, "touchStart", 480, 90);
            touch(screen, "touchMove", 640, 180);
            touch(screen, "touchEnd");
            assertThat(until("button 0 false"))
                    .containsExactly("pointer 0.25 0.25", "button 0 true", "pointer 0.50 0.50", "button 0 false");

            touch(screen, "touchStart", 480, 90);
            page.clock().runFor(600);
            touch(screen, "touchEnd");
            expect("button 2 true", "button 2 false");

            touch(screen, "touchStart", 480, 90, 560, 90);
            touch(screen, "touchEnd");
            page.clock().runFor(100);
            expect("button 2 true", "button 2 false");

            touch(screen, "touchStart", 480, 90, 560, 90);
            touch(screen, "touchMove", 480, 130, 560, 130);
            touch(screen, "touchEnd");
            expect("wheel -1");

            page.clock().resume();
            page.tap("#keyboard");
            page.keyboard().insertText("ñ");
            page.evaluate("document.execCommand('delete')");
            page.tap("#keys [value=Escape]");
            expect("type ñ", "key Backspace true", "key Backspace false", "key Escape true", "key Escape false");
            assertThat(page.locator("#typing")).isFocused();
        }
    }

    private void open(BrowserContext visitor) {
        broadcast.show(Scene.FRAMES.getFirst());
        Tab tab = new Tab(visitor, broadcast.server.controlUrl() + "?executor=webgl2");
        page = tab.page;
        page.setViewportSize(1280, 408);
        page.waitForSelector("body[data-frame][data-playing]");
        BoundingBox stage = tab.stage();
        assertThat(stage.height).isEqualTo(360);
        top = stage.y;
    }

    private void touch(CDPSession screen, String type, int... places) {
        List<String> fingers = new ArrayList<>();
        for (int at = 0; at < places.length; at += 2) {
            fingers.add("{id:" + at + ",x:" + places[at] + ",y:" + (top + places[at + 1]) + "}");
        }
        screen.send(
                "Input.dispatchTouchEvent",
                JsonParser.parseString("{type:" + type + ",touchPoints:" + fingers + "}")
                        .getAsJsonObject());
    }

    private String next() throws InterruptedException {
        return broadcast.input.poll(30, TimeUnit.SECONDS);
    }

    private List<String> until(String last) throws InterruptedException {
        List<String> events = new ArrayList<>();
        while (!events.contains(last)) {
            events.add(next());
            assertThat(events).as("waiting for " + last).doesNotContainNull();
        }
        return events;
    }

    private void expect(String... presses) throws InterruptedException {
        for (String press : presses) {
            assertThat(broadcast.nextPress()).isEqualTo(press);
        }
    }
}
