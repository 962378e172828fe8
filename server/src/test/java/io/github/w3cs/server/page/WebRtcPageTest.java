package io.github.w3cs.server.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import io.github.w3cs.fixtures.shaded.ShadowScene;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.render.Renderers;
import io.github.w3cs.server.ServerOptions;
import io.github.w3cs.server.rig.Chromium;
import io.github.w3cs.server.rig.LossyRouter;
import io.github.w3cs.server.rig.PrivateNetwork;
import io.github.w3cs.server.rig.Scene;
import io.github.w3cs.server.rig.Tab;
import io.github.w3cs.server.rig.Tone;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The server and the browser run in a network of their own, and reach each other only through a router that loses. */
class WebRtcPageTest {
    private static final String THROUGH_THE_ROUTER = """
            const add = RTCPeerConnection.prototype.addIceCandidate;
            RTCPeerConnection.prototype.addIceCandidate = async function (found) {
              const candidate = await reroute(found.candidate);
              if (candidate) await add.call(this, { ...found, candidate });
            };
            Object.defineProperty(RTCPeerConnection.prototype, 'onicecandidate', { set() {} });""";

    @Test
    void streamsThroughLossWithSoundSwitchesTransportAndFallsBackToVideo(@TempDir Path folder) throws Exception {
        Chromium.requireInstalled();
        System.out.println(PrivateNetwork.run(folder, Duration.ofMinutes(5), WebRtcPageTest.class));
    }

    public static void main(String[] args) {
        PrivateNetwork.inside(WebRtcPageTest::scenario);
    }

    private static void scenario() throws Exception {
        ServerOptions options =
                ServerOptions.defaults().video(Renderers.provider("software")).audio(Tone::onTheLeft);
        try (Chromium chromium = new Chromium();
                Broadcast broadcast = new Broadcast(options);
                LossyRouter router = new LossyRouter();
                BrowserContext visitor = chromium.newVisitor()) {
            PrivateNetwork.needWebRtc(broadcast.server.whyNoWebRtc());
            visitor.exposeFunction("reroute", arguments -> router.reroute((String) arguments[0]));
            visitor.addInitScript(THROUGH_THE_ROUTER);
            Ears.lendTo(visitor);

            // With no executor no command frame is drawn, so the video stays.
            broadcast.show(Scene.FRAMES.get(0));
            Tab tab = new Tab(visitor, broadcast.server.controlUrl() + "?executor=none&transport=webrtc");
            Page page = tab.page;
            page.waitForSelector("#video");
            assertThat(Arrays.stream(tab.screenshot().pixels()).distinct().count())
                    .isGreaterThan(1000);
            tab.choose("executor", "webgl2");
            tab.awaitStatus("Live over WebRTC");
            tab.assertShows(broadcast.show(Scene.FRAMES.get(3)));
            assertThat(page.locator("#video").isVisible()).isFalse();

            // Each event comes by both transports, and counts once. The click also lets the sound start.
            page.click("#stage");
            page.keyboard().press("KeyQ");
            for (String expected : List.of("button 0 true", "button 0 false", "key KeyQ true", "key KeyQ false")) {
                assertThat(broadcast.nextPress()).isEqualTo(expected);
            }
            Ears.hearTheTone(page);

            tab.choose("transport", "websocket");
            tab.awaitStatus("Live over WebSocket");
            tab.assertShows(broadcast.show(Scene.FRAMES.get(7)));
            tab.choose("transport", "webrtc");
            tab.awaitStatus("Live over WebRTC");
            outlastsLoss(tab, broadcast, router);
        }
    }

    private static void outlastsLoss(Tab tab, Broadcast broadcast, LossyRouter router) throws IOException {
        router.loss = 0.05;
        broadcast.play(Scene.FRAMES);
        awaitDecoded(tab, 40);
        tab.assertShows(broadcast.show(Scene.FRAMES.get(11)));

        // Each executor starts a session through the loss, whose HELLO has to ask for shaders and render targets.
        List<Frame> shadows = new ShadowScene(12, 20, 640, 360).toList();
        for (String executor : List.of("webgl2", "webgpu")) {
            tab.drawWith(executor);
            broadcast.play(shadows);
            awaitDecoded(tab, 12);
            tab.assertShows(broadcast.show(shadows.get(executor.equals("webgl2") ? 3 : 11)));
            assertThat(tab.page.locator("#video").isVisible()).isFalse();
        }
        System.out.println(router.lost + " packets lost: " + tab.page.evaluate("JSON.stringify(w3csFigures)"));
        assertThat(router.lost.get()).isGreaterThan(10);
        tab.awaitStatus("Live over WebRTC");
    }

    private static void awaitDecoded(Tab tab, int more) {
        tab.page.waitForFunction("goal => w3csFigures.decoded >= goal", tab.figure("decoded") + more);
        assertThat(tab.page.evaluate("w3csFigures.drops.invalid")).isNull();
    }
}
