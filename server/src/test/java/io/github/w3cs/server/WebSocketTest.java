package io.github.w3cs.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.grack.nanojson.JsonObject;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.server.rig.Needs;
import io.github.w3cs.stream.Channel;
import io.github.w3cs.wire.Digest;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class WebSocketTest {
    private static final int POLICY_VIOLATION = 1008;
    private static final int TRY_AGAIN_LATER = 1013;

    private Game game;
    private URI view;

    @BeforeEach
    void start() throws IOException {
        game = new Game(
                ServerOptions.defaults().webRtc(false).maxViewers(2).origins(List.of("https://Games.example/")));
        view = game.server.viewUrl();
    }

    @AfterEach
    void stop() throws IOException {
        game.close();
    }

    @Test
    void streamsFramesAndServesTheirBundles() throws Exception {
        try (Client client = new Client(view).watch()) {
            JsonObject welcome = client.texts.take();
            assertThat(welcome)
                    .containsEntry("type", "welcome")
                    .containsEntry("control", false)
                    .containsEntry("webrtc", false)
                    .containsKey("reason");
            client.awaitFrames(10);
            assertThat(client.shown).isSorted();
            Digest digest = client.bundles.digests().getFirst();
            assertThat(get(view.resolve("bundles/" + digest)).body())
                    .isEqualTo(client.bundles.get(digest).toByteArray());
        }
    }

    @Test
    void tellsWhenTheSourceEndsAndComesAgain() throws Exception {
        game.stall();
        try (Client client = new Client(view)) {
            client.next("source");
            for (int number = 1000; number < 1002; number++) {
                game.server.end();
                Needs.await("the end", () -> client.texts.removeIf(text -> "ended".equals(text.get("state"))));
                game.server.offer(Game.frame(number));
                assertThat(client.next("source")).containsEntry("state", "playing");
            }
        }
    }

    @Test
    void tellsAViewerOfAFrameThatItCannotDraw() throws Exception {
        game.stall();
        try (Client client = new Client(view)) {
            client.capabilities = Set.of();
            client.watch();
            Draw draw = Game.frame(1).draws().getFirst();
            State clipped = draw.state().toBuilder()
                    .setVectors(StateKind.CLIP_PLANE, 0, 1, 0, 0, 0)
                    .build();
            game.server.offer(new Frame(1000, 320, 240, List.of(draw.withState(clipped))));
            assertThat(client.next("unencodable")).containsEntry("frame", 1000);
        }
    }

    @Test
    void servesThePageOnLoopbackUnderItsTokenOnly() throws Exception {
        assertThat(view.getHost()).isEqualTo("127.0.0.1");
        HttpResponse<byte[]> page = get(view);
        assertThat(page.body()).asString(UTF_8).contains("<title>");
        assertThat(page.headers().firstValue("Referrer-Policy")).hasValue("no-referrer");
        assertThat(get(view.resolve("pack")).body()).asString(UTF_8).isEqualTo("[]");
        assertThat(get(URI.create(view.toString().replaceFirst("/$", ""))).statusCode())
                .isEqualTo(302);
        for (String path : List.of("/", "/index.html", "/pack", "/" + "0".repeat(32) + "/", "/socket")) {
            assertThat(get(view.resolve(path)).statusCode()).as(path).isEqualTo(403);
        }
        for (String name :
                List.of("missing.js", "socket", "bundles/" + "0".repeat(64), "%2e%2e/%2e%2e/server/Hub.class")) {
            assertThat(get(URI.create(view + name)).statusCode()).as(name).isIn(400, 403, 404);
        }
        assertThatThrownBy(() -> new Client(view.resolve("/wrong/"))).isInstanceOf(ExecutionException.class);
    }

    @Test
    void checksTheOrigin() throws Exception {
        assertThat(get(view, "Origin", "http://" + view.getAuthority()).statusCode())
                .isEqualTo(200);
        assertThat(get(view, "Origin", "https://games.example").statusCode()).isEqualTo(200);
        assertThat(get(view, "Origin", "null").statusCode()).isEqualTo(403);
        var foreign = Client.HTTP.newWebSocketBuilder().header("Origin", "https://other.example");
        assertThatThrownBy(() -> foreign.buildAsync(Client.socketOf(view), new java.net.http.WebSocket.Listener() {})
                        .get())
                .hasRootCauseMessage("Unexpected HTTP response status code 403");
    }

    @Test
    void turnsAwayAViewerTooMany() throws Exception {
        try (Client first = new Client(view);
                Client second = new Client(view)) {
            first.texts.take();
            second.texts.take();
            try (Client third = new Client(view)) {
                assertThat(third.closeStatus.get()).isEqualTo(TRY_AGAIN_LATER);
            }
        }
    }

    @Test
    void aViewerThatStopsReadingHoldsUpNoOther() throws Exception {
        try (Client stuck = new Client(view).watch();
                Client other = new Client(view).watch()) {
            stuck.awaitFrames(2);
            stuck.reading = false;
            other.awaitFrames(40);
            stuck.reading = true;
            stuck.socket.request(1);
            int present = other.shown.getLast();
            Needs.await("the present", () -> stuck.shown.getLast() > present);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "nesting", "hellos", "flood", "size"})
    void closesTheSocketOfAViewerPastALimit(String kind) throws Exception {
        try (Client client = new Client(view)) {
            switch (kind) {
                case "text" -> client.say("not JSON");
                case "nesting" -> client.say("{\"a\":" + "[".repeat(60_000));
                case "hellos" -> IntStream.range(0, 30).forEach(_ -> client.watch());
                case "flood" -> IntStream.range(0, 100).forEach(_ -> client.say("{}" + " ".repeat(60_000)));
                default -> client.sendBinary(Channel.CONTROL, new byte[70_000]);
            }
            assertThat(client.closeStatus.get())
                    .isIn(POLICY_VIOLATION, 1009, 1006, -1); // a sender may see only the reset
        }
        try (Client next = new Client(view).watch()) {
            next.awaitFrames(1);
        }
    }

    @Test
    void inputNeedsTheControlTokenAndTakesEffectOnceAndInOrder() throws Exception {
        try (Client watcher = new Client(view);
                Client player = new Client(game.server.controlUrl())) {
            watcher.say("{\"type\":\"key\",\"seq\":1,\"code\":\"KeyZ\",\"down\":true}");
            watcher.watch().awaitFrames(1);
            String move = "{\"type\":\"pointer\",\"seq\":1,\"x\":0.5,\"y\":7}";
            String wheel = "{\"type\":\"wheel\",\"seq\":2,\"steps\":-1}";
            String key = "{\"type\":\"key\",\"seq\":3,\"code\":\"KeyA\",\"down\":true}";
            List.of(move, key, move, wheel, wheel, key).forEach(player::say);
            Needs.await("the key", () -> game.input.size() >= 3);
        }
        Needs.await("the release", () -> game.input.size() >= 4);
        assertThat(game.input).containsExactly("pointer 0.50 1.00", "wheel -1", "key KeyA true", "key KeyA false");
    }

    @Test
    void aPortInUseIsNamed() {
        ServerOptions same = ServerOptions.defaults().webRtc(false).address("127.0.0.1", view.getPort());
        assertThatThrownBy(() -> StreamServer.start(same, Codec.preferred()))
                .hasMessageContaining("cannot listen on 127.0.0.1:" + view.getPort());
    }

    private static HttpResponse<byte[]> get(URI address, String... headers) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(address);
        return Client.HTTP.send(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofByteArray());
    }
}
