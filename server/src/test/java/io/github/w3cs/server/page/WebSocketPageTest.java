package io.github.w3cs.server.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.server.ServerOptions;
import io.github.w3cs.server.rig.Chromium;
import io.github.w3cs.server.rig.Scene;
import io.github.w3cs.server.rig.Tab;
import io.github.w3cs.stream.pack.Pack;
import io.github.w3cs.stream.packing.PackWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(Chromium.Shared.class)
class WebSocketPageTest {
    private static final String NOTE_SOCKETS =
            "window.WebSocket = class extends WebSocket { constructor(url) { super(url); window.lastSocket = this; } };";
    private static final String DAMAGE_CACHE = """
            () => new Promise((resolve) => indexedDB.open('w3cs').onsuccess = ({ target }) => {
              const transaction = target.result.transaction('records', 'readwrite');
              transaction.objectStore('records').openCursor().onsuccess = ({ target: { result: entry } }) =>
                entry.update(entry.value.fill(7, 40, 60));
              transaction.oncomplete = resolve;
            })""";

    @Test
    void reconnectsSendsInputAndStartsWarmFromADamagedCache(Chromium chromium) throws Exception {
        try (Broadcast broadcast = new Broadcast(ServerOptions.defaults().webRtc(false));
                BrowserContext visitor = chromium.newVisitor()) {
            visitor.addInitScript(NOTE_SOCKETS);
            Tab tab = new Tab(visitor, broadcast.server.controlUrl() + "?executor=webgl2");
            Page page = tab.page;
            tab.assertShows(broadcast.show(Scene.FRAMES.get(0)));
            tab.awaitStatus("Live over WebSocket (no WebTransport: the server has none)");
            double cold = tab.figure("startUpBytes");

            page.evaluate("lastSocket.close(); delete document.body.dataset.transport");
            page.waitForSelector("body[data-transport]");
            tab.assertShows(broadcast.show(Scene.FRAMES.get(11)));

            // The picture is 640 by 360 in the middle of a wider stage.
            page.setViewportSize(1280, page.viewportSize().height);
            BoundingBox stage = tab.stage();
            page.mouse().click(stage.width / 2 - stage.height * 16 / 9 / 4, stage.y + stage.height / 2);
            assertThat(broadcast.input.poll(20, TimeUnit.SECONDS)).isEqualTo("pointer 0.25 0.50");
            assertThat(page.locator("#cursor")).isVisible();
            page.keyboard().press("KeyA");
            for (String expected : List.of("button 0 true", "button 0 false", "key KeyA true", "key KeyA false")) {
                assertThat(broadcast.nextPress()).isEqualTo(expected);
            }

            page.evaluate(DAMAGE_CACHE);
            page.close();
            broadcast.show(Scene.FRAMES.get(0));
            List<String> fetched = new ArrayList<>();
            visitor.onRequest(request -> fetched.add(request.url()));
            tab = new Tab(visitor, broadcast.server.viewUrl() + "?executor=webgl2");
            assertThat(tab.figure("startUpBytes")).isLessThan(cold / 10);
            tab.assertShows(broadcast.show(Scene.FRAMES.get(0)));
            assertThat(fetched).filteredOn(url -> url.contains("/bundles/")).hasSize(1);
        }
    }

    @Test
    void fetchesThePackWhileItWaitsAndFollowsAGameThatComesAndGoes(Chromium chromium, @TempDir Path folder)
            throws Exception {
        Path file = folder.resolve("demo.pack");
        int cold = Scene.stream(Scene.FRAMES.subList(0, 1), EncoderOptions.defaults()).length;
        try (PackWriter writer = new PackWriter(Files.newOutputStream(file))) {
            Scene.stream(Scene.FRAMES, EncoderOptions.defaults().withBundles(writer, _ -> true));
        }
        try (Pack pack = Pack.open(file);
                Broadcast broadcast =
                        new Broadcast(ServerOptions.defaults().webRtc(false).pack(pack));
                BrowserContext visitor = chromium.newVisitor()) {
            Tab tab = new Tab(visitor, broadcast.server.viewUrl() + "?executor=webgl2");
            tab.page.waitForSelector("body[data-prefetched] #card-title:text-is('Waiting for the game')");
            tab.assertShows(broadcast.show(Scene.FRAMES.get(0)));
            assertThat(tab.figure("startUpBytes")).isLessThan(cold / 10.0);

            broadcast.stall();
            tab.awaitStatus("Waiting for the game");
            broadcast.server.end();
            tab.awaitStatus("The stream has ended");
            tab.assertShows(broadcast.show(Scene.FRAMES.get(5)));
            tab.awaitStatus("Live over WebSocket");
        }
    }

    @Test
    void theInspectorHoldsALiveFrameWithItsBytesAndLetsGoOfIt(Chromium chromium) throws Exception {
        try (Broadcast broadcast = new Broadcast(ServerOptions.defaults().webRtc(false));
                BrowserContext visitor = chromium.newVisitor()) {
            Page page = new Tab(visitor, broadcast.server.viewUrl() + "?executor=webgl2&inspect").page;
            broadcast.show(new Frame(1, 64, 64, List.of(new Clear(State.DEFAULT, Clear.TARGET, 0xFF123456, 1, 0))));
            page.click("#inspect");
            String held = page.waitForSelector("#inspector[data-frame][aria-busy=false]")
                    .getAttribute("data-frame");
            page.waitForFunction("held => Number(document.body.dataset.frame) > Number(held) + 1", held);
            page.locator("#viewport canvas").first().click();
            assertThat(page.waitForSelector(".history").innerText()).contains("FF123456");
            page.click("#tab-bytes");
            page.waitForSelector("#details h3:has-text('Frame " + held + "') small:has-text('on the wire')");
            page.click("#inspect");
            page.waitForSelector("#stage");
        }
    }
}
