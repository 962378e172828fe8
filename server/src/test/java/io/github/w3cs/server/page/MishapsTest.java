package io.github.w3cs.server.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.render.Renderers;
import io.github.w3cs.server.ServerOptions;
import io.github.w3cs.server.rig.Chromium;
import io.github.w3cs.server.rig.PrivateNetwork;
import io.github.w3cs.server.rig.Scene;
import io.github.w3cs.server.rig.Tab;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** What goes wrong around a page that is open, and what the page then says and does. */
@ExtendWith(Chromium.Shared.class)
class MishapsTest {
    private static final Clear RED = new Clear(State.DEFAULT, Clear.TARGET, 0xFFFF0000, 1, 0);
    private static final Frame STILL = new Frame(1, 320, 180, List.of(RED));

    /** A call that fails validation, which a device reports later and otherwise survives. */
    private static final String BREAK_WEBGPU = """
            () => {
              const submit = GPUQueue.prototype.submit;
              GPUQueue.prototype.submit = function (buffers) {
                submit.call(this, [...buffers, ...buffers]);
              };
            }""";

    private static ServerOptions on(int port) {
        return ServerOptions.defaults().webRtc(false).maxViewers(1).address("127.0.0.1", port);
    }

    @Test
    void aFullStreamAFailingGpuASilentCutAndRestarts(Chromium chromium) throws Exception {
        String token = "a-token-that-lasts";
        Broadcast first = new Broadcast(on(0).tokens(token, null));
        URI address = first.server.viewUrl();
        try (BrowserContext visitor = chromium.newVisitor();
                TcpRouter router = new TcpRouter(address)) {
            Tab tab;
            try (first) {
                WebSocket earlier = takeThePlace(address);
                tab = new Tab(visitor, router.address());
                tab.page.waitForSelector("#card-title:text-is('The stream is full')");
                earlier.abort();
                first.show(STILL);
                tab.awaitStatus("Live over WebSocket");

                tab.page.waitForSelector("body[data-executor=webgpu]");
                tab.page.workers().getFirst().evaluate(BREAK_WEBGPU);
                tab.page.waitForSelector("body[data-executor=webgl2][data-frame]");
                tab.assertShows(first.show(Scene.FRAMES.getFirst()));
                tab.assertShows(first.show(STILL)); // only a clear, which fills the canvas

                router.bytesASecond = 0;
                tab.awaitStatus("The connection is lost");
                assertThat(tab.page.getAttribute("#status", "data-tone")).isEqualTo("bad");
                router.bytesASecond = Long.MAX_VALUE;
                tab.awaitStatus("Live over WebSocket");
            }
            tab.awaitStatus("Reconnecting");
            try (Broadcast again = new Broadcast(on(address.getPort()).tokens(token, null))) {
                again.show(STILL);
                tab.awaitStatus("Live over WebSocket");
            }
            try (var _ = new Broadcast(on(address.getPort()))) {
                tab.page.waitForSelector("#card:not([hidden]) #card-title:text-is('This address has expired')");
            }
        }
    }

    private static WebSocket takeThePlace(URI address) throws Exception {
        CompletableFuture<WebSocket> welcomed = new CompletableFuture<>();
        WebSocket.Listener listener = new WebSocket.Listener() {
            @Override
            public CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
                welcomed.complete(socket);
                socket.request(1);
                return null;
            }
        };
        HttpClient http =
                HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
        http.newWebSocketBuilder()
                .buildAsync(URI.create("ws://" + address.getAuthority() + address.getPath() + "socket"), listener)
                .get();
        return welcomed.get();
    }

    @Test
    void aCutSceneThatTheLinkCannotCarryComesAsVideo(@TempDir Path folder) throws Exception {
        PrivateNetwork.run(folder, Duration.ofMinutes(4), MishapsTest.class);
    }

    public static void main(String[] args) {
        PrivateNetwork.inside(() -> {
            try (Chromium chromium = new Chromium();
                    Broadcast broadcast = new Broadcast(
                            ServerOptions.defaults().webTransport(false).video(Renderers.provider("software")));
                    TcpRouter router = new TcpRouter(broadcast.server.viewUrl());
                    BrowserContext visitor = chromium.newVisitor()) {
                PrivateNetwork.needWebRtc(broadcast.server.whyNoWebRtc());
                broadcast.play(List.of(STILL));
                Tab tab = new Tab(visitor, router.address() + "?executor=webgl2&transport=websocket");
                tab.awaitStatus("Live over WebSocket");
                router.bytesASecond = 300_000;
                broadcast.play(
                        IntStream.rangeClosed(1, 23).mapToObj(MishapsTest::film).toList());
                tab.awaitStatus("Showing video, since this scene is too much");
                tab.page.waitForSelector("#video");
                broadcast.play(List.of(STILL));
                tab.awaitStatus("Live over WebSocket");
                assertThat(tab.page.locator("#video").isVisible()).isFalse();
            }
        });
    }

    private static Frame film(int number) {
        byte[] texels = new byte[256 * 256 * 4];
        new Random(number).nextBytes(texels);
        State screen = State.builder()
                .texture(0, new Texture(1, TextureFormat.A8R8G8B8, 256, 256, List.of(Blob.adopt(texels))))
                .build();
        Draw draw = new Draw(screen, PrimitiveType.POINTLIST, VertexLayout.of(Fvf.XYZ), Blob.adopt(new byte[12]));
        return new Frame(number, 320, 180, List.of(RED, draw));
    }
}
