package io.github.w3cs.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.grack.nanojson.JsonObject;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.server.net.Identity;
import io.github.w3cs.server.rig.Needs;
import io.github.w3cs.server.rig.PrivateNetwork;
import java.io.ByteArrayInputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.KeyStore;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPInputStream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class OperatorTest {
    private static final String VIEW = "watch-0123456789";
    private static final String CONTROL = "play-01234567890";

    private final List<String> log = new CopyOnWriteArrayList<>();
    private final ServerOptions options = ServerOptions.defaults().webRtc(false).log(log::add);

    @Test
    void servesACertificateFromFilesAndTakesItsRenewal(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("server.pem");
        Identity first = write(file);
        try (StreamServer server = StreamServer.start(options.tls(file, file), Codec.preferred())) {
            assertThat(server.viewUrl()).hasScheme("https");
            assertThat(get(trusting(first), server.viewUrl()).statusCode()).isEqualTo(200);
            Files.writeString(file, "half written");
            assertThat(get(trusting(first), server.viewUrl()).statusCode()).isEqualTo(200);
            Identity second = write(file);
            Files.setLastModifiedTime(file, FileTime.from(Instant.now().plusSeconds(5)));
            assertThat(get(trusting(second), server.viewUrl()).statusCode()).isEqualTo(200);
        }
    }

    @Test
    void namesACertificateOrKeyThatIsWrong(@TempDir Path folder) throws Exception {
        Path one = folder.resolve("one.pem");
        Path other = folder.resolve("other.pem");
        write(one);
        write(other);
        Path text = Files.writeString(folder.resolve("notes.txt"), "notes");
        assertThatThrownBy(() -> StreamServer.start(options.tls(one, other), Codec.preferred()))
                .hasMessageContaining("other.pem is not the key of");
        assertThatThrownBy(() -> StreamServer.start(options.tls(text, one), Codec.preferred()))
                .hasMessageContaining("notes.txt holds no certificate");
        assertThatThrownBy(() -> StreamServer.start(options.tls(one, text), Codec.preferred()))
                .hasMessageContaining("notes.txt holds no private key");
    }

    @Test
    void countsAndLogsVisitsWithoutTheirTokens() throws Exception {
        try (Game game = new Game(options.tokens(VIEW, CONTROL).metricsPort(0))) {
            URI view = game.server.viewUrl();
            assertThat(view).hasPath("/" + VIEW + "/");
            try (Client client = new Client(game.server.controlUrl()).watch()) {
                client.awaitFrames(3);
            }
            assertThat(get(Client.HTTP, view.resolve("/" + CONTROL + "x/")).body())
                    .asString(UTF_8)
                    .contains("<title>This address is wrong or has expired");
            Needs.await("the end of the visit", () -> log.toString().contains("viewer 1 left after"));
            assertThat(log)
                    .contains(
                            "viewer 1 joined from 127.0.0.1 to play",
                            "a request from 127.0.0.1 was refused for its token");
            assertThat(log.toString()).doesNotContain(VIEW, CONTROL);
            assertThat(get(Client.HTTP, view.resolve("/healthz")).statusCode()).isEqualTo(200);
            assertThat(get(Client.HTTP, view.resolve("/metrics")).statusCode()).isEqualTo(403);
            assertThat(get(Client.HTTP, game.server.metricsUrl().orElseThrow()).body())
                    .asString(UTF_8)
                    .contains("w3cs_visits_total 1.0", "w3cs_refusals_total{reason=\"token\"} 2.0")
                    .containsPattern("w3cs_frames_decoded_total\\{transport=\"websocket\"} [1-9]");
        }
        assertThatIllegalArgumentException().isThrownBy(() -> options.tokens("short", null));
        assertThatIllegalArgumentException().isThrownBy(() -> options.tokens(VIEW, VIEW));
    }

    @Test
    void aCrowdOnThePublicPortDoesNotShutOutTheHealthProbe() throws Exception {
        List<Socket> crowd = new ArrayList<>();
        try (StreamServer server = StreamServer.start(options.metricsPort(0), Codec.preferred())) {
            while (crowd.size() < 400) {
                crowd.add(new Socket(
                        InetAddress.getLoopbackAddress(), server.viewUrl().getPort()));
            }
            assertThat(crowd.getLast().getInputStream().read())
                    .as("the port is full")
                    .isEqualTo(-1);
            assertThat(get(Client.HTTP, server.metricsUrl().orElseThrow().resolve("/healthz"))
                            .statusCode())
                    .isEqualTo(200);
        } finally {
            for (Socket socket : crowd) {
                socket.close();
            }
        }
    }

    @Test
    void compressesThePageAndLetsItBeCachedAndEmbedded() throws Exception {
        try (StreamServer server =
                StreamServer.start(options.embedIn(List.of("https://games.example/")), Codec.preferred())) {
            URI script = server.viewUrl().resolve("page.js");
            HttpResponse<byte[]> plain = get(Client.HTTP, script);
            byte[] packed =
                    get(Client.HTTP, script, "Accept-Encoding", "br, gzip").body();
            assertThat(packed.length).isLessThan(plain.body().length / 2);
            assertThat(new GZIPInputStream(new ByteArrayInputStream(packed))).hasBinaryContent(plain.body());
            String tag = plain.headers().firstValue("ETag").orElseThrow();
            assertThat(get(Client.HTTP, script, "If-None-Match", tag).statusCode())
                    .isEqualTo(304);
            assertThat(get(Client.HTTP, script, "If-None-Match", "W/\"0\"").statusCode())
                    .isEqualTo(200);
            assertThat(plain.headers().firstValue("Content-Security-Policy").orElseThrow())
                    .endsWith("frame-ancestors https://games.example");
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> options.embedIn(List.of("https://a.example; script-src *")));
    }

    @Test
    void turnCredentialsExpireAndKeepTheSecret() throws Exception {
        try (Game game = new Game(options.iceServers(List.of(URI.create("turn:turn.example:3478")), "hush"));
                Client client = new Client(game.server.viewUrl())) {
            JsonObject welcome = client.next("welcome");
            JsonObject turn = welcome.getArray("iceServers").getObject(0);
            String user = turn.getString("username");
            assertThat(Instant.ofEpochSecond(Long.parseLong(user.substring(0, user.indexOf(':')))))
                    .isBetween(
                            Instant.now().plus(Duration.ofHours(23)),
                            Instant.now().plus(Duration.ofHours(24)));
            Mac mac = Mac.getInstance("HmacSHA1");
            mac.init(new SecretKeySpec("hush".getBytes(UTF_8), "HmacSHA1"));
            assertThat(Base64.getDecoder().decode(turn.getString("credential")))
                    .isEqualTo(mac.doFinal(user.getBytes(UTF_8)));
            assertThat(welcome.toString()).doesNotContain("hush");
        }
    }

    @Test
    void onEveryInterfaceItGivesAnAddressThatOthersCanOpenAndKeepsToItsPorts(@TempDir Path folder) throws Exception {
        PrivateNetwork.run(folder, Duration.ofMinutes(2), OperatorTest.class);
    }

    public static void main(String[] args) {
        PrivateNetwork.inside(() -> {
            Game game =
                    new Game(ServerOptions.defaults().address("0.0.0.0", 8080).webRtcPorts(50_000, 50_003));
            PrivateNetwork.needWebRtc(game.server.whyNoWebRtc());
            assertThat(game.server.viewUrls()).singleElement().asString().startsWith("http://192.0.2.1:8080/");
            Client client = new Client(game.server.viewUrl());
            client.say("{\"type\":\"webrtc\"}");
            assertThat(client.next("candidate").getString("candidate")).containsPattern(" 5000[0-3] typ host");
        });
    }

    private static Identity write(Path file) throws Exception {
        Identity identity = Identity.selfSigned(List.of(InetAddress.getLoopbackAddress()), Duration.ofDays(2));
        Base64.Encoder lines = Base64.getMimeEncoder();
        Files.writeString(
                file,
                "-----BEGIN CERTIFICATE-----\n"
                        + lines.encodeToString(identity.chain().getFirst().getEncoded())
                        + "\n-----END CERTIFICATE-----\n-----BEGIN PRIVATE KEY-----\n"
                        + lines.encodeToString(identity.key().getEncoded()) + "\n-----END PRIVATE KEY-----\n");
        return identity;
    }

    private static HttpClient trusting(Identity identity) throws Exception {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        store.setCertificateEntry("server", identity.chain().getFirst());
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, trust.getTrustManagers(), null);
        return HttpClient.newBuilder()
                .proxy(HttpClient.Builder.NO_PROXY)
                .sslContext(tls)
                .build();
    }

    private static HttpResponse<byte[]> get(HttpClient client, URI address, String... headers) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(address);
        return client.send(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofByteArray());
    }
}
