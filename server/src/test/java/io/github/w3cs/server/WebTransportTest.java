package io.github.w3cs.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.grack.nanojson.JsonObject;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.server.net.Sockets;
import io.github.w3cs.server.net.WebTransportLink;
import io.github.w3cs.server.net.WebTransportServer;
import io.github.w3cs.server.rig.LossyRouter;
import io.github.w3cs.server.rig.Needs;
import io.github.w3cs.server.rig.Tone;
import io.github.w3cs.stream.Channel;
import io.github.w3cs.stream.pace.PacedLink;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(90)
class WebTransportTest {
    private static final int POLICY_VIOLATION = 1008;
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    @AutoClose
    private final LossyRouter router = new LossyRouter();

    private final List<String> log = new CopyOnWriteArrayList<>();
    private Game game;
    private Client client;
    private JsonObject terms;
    private String origin;
    private String path;

    @BeforeEach
    void start() throws Exception {
        game = new Game(ServerOptions.defaults()
                .webRtc(false)
                .webTransport(true)
                .audio(Tone::onTheLeft)
                .log(log::add));
        URI page = game.server.controlUrl();
        client = new Client(page);
        terms = client.next("welcome").getObject("webTransport");
        origin = "http://" + page.getAuthority();
        path = page.getPath() + "transport/" + terms.getString("ticket");
    }

    @AfterEach
    void stop() throws IOException {
        client.close();
        game.close();
    }

    private QuicClient connect(String toPath, String fromOrigin) throws Exception {
        int port = router.portTo(new InetSocketAddress(
                LOOPBACK, terms.getInt("port", game.server.viewUrl().getPort())));
        QuicClient quic = new QuicClient(port, terms.getString("certificate"), toPath, fromOrigin);
        quic.receiver = (channel, message) -> client.deliver(quic, channel, message);
        return quic;
    }

    @Test
    void streamsThroughLossWithSoundAndInputAndGoesBackToTheSocket() throws Exception {
        client.watch().awaitFrames(3);
        try (QuicClient quic = connect(path, origin)) {
            client.watch(quic).awaitFrames(10);
            client.awaitSoundOnTheLeft();
            quic.send(Channel.FRAME, "{\"type\":\"button\",\"seq\":1,\"button\":2,\"down\":true}".getBytes(UTF_8));
            Needs.await("input", () -> game.input.contains("button 2 true"));
            router.loss = 0.05;
            client.awaitFrames(80);
            assertThat(router.lost.get()).isGreaterThan(10);
        }
        client.watch().awaitFrames(3);
        client.awaitSoundOnTheLeft();
    }

    @Test
    void needsTheSocketsTokenTicketAndOrigin() throws Exception {
        String control = game.server.controlUrl().getPath();
        for (String wrong : List.of(
                "/",
                control + "transport/" + "0".repeat(32),
                path.replace(control, "/" + "0".repeat(32) + "/"),
                path.replace(control, game.server.viewUrl().getPath()))) {
            try (QuicClient quic = connect(wrong, origin)) {
                assertThat(quic.status).as(wrong).isEqualTo(403);
            }
        }
        try (QuicClient quic = connect(path, "https://other.example")) {
            assertThat(quic.status).isEqualTo(403);
        }
        try (QuicClient quic = connect(path, origin)) {
            assertThat(quic.status).isEqualTo(200);
            client.close();
            quic.connection.closeFuture().sync();
        }
        try (QuicClient quic = connect(path, origin)) {
            assertThat(quic.status).as("once the socket is gone").isEqualTo(403);
        }
        assertThat(log).contains("a request from 127.0.0.1 was refused for its origin");
        assertThat(log.toString()).doesNotContain(control.replace("/", ""), terms.getString("ticket"));
    }

    @ParameterizedTest
    @ValueSource(ints = {60_000, 70_000})
    void hasTheLimitsOfTheSocket(int bytes) throws Exception {
        try (QuicClient quic = connect(path, origin)) {
            for (int i = 0; i < (bytes > Connection.MAX_MESSAGE_BYTES ? 1 : 200); i++) {
                quic.send(Channel.CONTROL, ("{}" + " ".repeat(bytes)).getBytes(UTF_8));
            }
            assertThat(client.closeStatus.get()).isEqualTo(POLICY_VIOLATION);
            quic.connection.closeFuture().sync();
        }
    }

    @Test
    void aUdpPortInUseIsNamed() throws IOException {
        try (DatagramSocket taken = new DatagramSocket(0, LOOPBACK)) {
            ServerOptions options = ServerOptions.defaults().webRtc(false).udpPort(taken.getLocalPort());
            assertThatThrownBy(() -> StreamServer.start(options, Codec.preferred()))
                    .hasMessageContaining("cannot listen on UDP 127.0.0.1:" + taken.getLocalPort());
        }
    }

    /** Nothing documents that quiche's BBR keeps its first window as a floor, and the relay's own rate rests on it. */
    @Test
    void lossNeverTakesQuicsWindowBelowTheRelays() throws Exception {
        CompletableFuture<WebTransportLink> opened = new CompletableFuture<>();
        try (Sockets sockets = new Sockets()) {
            var server = new WebTransportServer(sockets, new InetSocketAddress(LOOPBACK, 0), 1, 1000, (_, _, link) -> {
                opened.complete(link);
                return new Deaf();
            });
            int port = router.portTo(new InetSocketAddress(LOOPBACK, server.port()));
            try (QuicClient quic = new QuicClient(port, server.certificateHash(), "/", origin)) {
                AtomicInteger received = new AtomicInteger();
                quic.receiver = (_, _) -> received.incrementAndGet();
                router.loss = 0.1;
                WebTransportLink link = opened.get();
                for (int round = 1; round <= 20; round++) {
                    int goal = 10 * round;
                    for (int i = 0; i < 10; i++) {
                        sockets.post(() -> link.send(Channel.RESOURCE, new byte[8000]));
                    }
                    Needs.await("the messages", () -> received.get() == goal);
                    assertThat(link.pathStatistics().get().cwnd()).isGreaterThanOrEqualTo(PacedLink.LARGEST_WINDOW);
                }
                assertThat(router.lost.get()).isGreaterThan(50);
            }
        }
    }

    private static final class Deaf implements WebTransportLink.Listener {
        @Override
        public void message(byte[] message) {}

        @Override
        public void text(String text) {}

        @Override
        public void ignored(int bytes) {}

        @Override
        public void drained() {}

        @Override
        public void ended() {}
    }
}
