package io.github.w3cs.server.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import io.github.w3cs.server.ServerOptions;
import io.github.w3cs.server.rig.Chromium;
import io.github.w3cs.server.rig.LossyRouter;
import io.github.w3cs.server.rig.Scene;
import io.github.w3cs.server.rig.Tab;
import io.github.w3cs.server.rig.Tone;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Chromium.Shared.class)
class WebTransportPageTest {
    private static final String THROUGH_THE_ROUTER = """
            window.WebTransport &&= class extends WebTransport {
              constructor(url, options) { super(Object.assign(new URL(url), { port: PORT }).href, options); }
            };""";

    @Test
    void movesToWebTransportOutlastsLossAndLeavesItWhenItStarves(Chromium chromium) throws Exception {
        ServerOptions options =
                ServerOptions.defaults().webRtc(false).webTransport(true).audio(Tone::onTheLeft);
        try (Broadcast broadcast = new Broadcast(options);
                LossyRouter router = new LossyRouter();
                BrowserContext visitor = chromium.newVisitor()) {
            URI address = broadcast.server.controlUrl();
            int port = router.portTo(new InetSocketAddress(InetAddress.getLoopbackAddress(), address.getPort()));
            visitor.addInitScript(THROUGH_THE_ROUTER.replace("PORT", Integer.toString(port)));
            Ears.lendTo(visitor);
            Tab tab = new Tab(visitor, address + "?executor=webgl2");
            Page page = tab.page;
            tab.assertShows(broadcast.show(Scene.FRAMES.get(0)));
            tab.awaitStatus("Live over WebTransport");

            // Each event comes by both transports, and counts once. The click also lets the sound start.
            page.click("#stage");
            page.keyboard().press("KeyQ");
            for (String expected : List.of("button 0 true", "button 0 false", "key KeyQ true", "key KeyQ false")) {
                assertThat(broadcast.nextPress()).isEqualTo(expected);
            }
            Ears.hearTheTone(page);

            router.loss = 0.05;
            broadcast.play(Scene.FRAMES);
            page.waitForFunction("goal => w3csFigures.decoded >= goal", tab.figure("decoded") + 40);
            tab.assertShows(broadcast.show(Scene.FRAMES.get(11)));
            assertThat(router.lost.get()).isGreaterThan(10);
            assertThat(page.evaluate("w3csFigures.drops.invalid")).isNull();
            tab.awaitStatus("Live over WebTransport");

            router.loss = 1;
            tab.awaitStatus("Live over WebSocket (no WebTransport: ");
            tab.assertShows(broadcast.show(Scene.FRAMES.get(5)));
            Ears.hearTheTone(page);
        }
    }
}
