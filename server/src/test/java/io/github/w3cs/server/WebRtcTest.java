package io.github.w3cs.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.render.Renderers;
import io.github.w3cs.server.rig.NativeMemory;
import io.github.w3cs.server.rig.Needs;
import io.github.w3cs.server.rig.PrivateNetwork;
import io.github.w3cs.server.rig.Tone;
import io.github.w3cs.stream.Channel;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebRtcTest {
    private static final int PEERS = 9;

    @Test
    void streamsThroughLossWithAudioVideoAndInput(@TempDir Path folder) throws Exception {
        assertThat(PrivateNetwork.run(folder, Duration.ofMinutes(2), WebRtcTest.class))
                .contains("viewer 1 left");
    }

    public static void main(String[] args) {
        PrivateNetwork.inside(WebRtcTest::scenario);
    }

    private static void scenario() throws Throwable {
        ServerOptions options = ServerOptions.defaults()
                .video(Renderers.provider("software"))
                .audio(Tone::onTheLeft)
                .log(System.out::println);
        try (Game game = new Game(options);
                Client client = new Client(game.server.controlUrl())) {
            PrivateNetwork.needWebRtc(game.server.whyNoWebRtc());
            RtcClient peer = new RtcClient(client);
            assertThat(peer.channels.get("frame").isOrdered()).isFalse();
            assertThat(peer.channels.get("frame").getMaxPacketLifeTime()).isEqualTo(250);
            assertThat(peer.channels.get("recovery").isReliable()).isTrue();
            Needs.await("video", () -> peer.redPictures.get() > 3);

            client.watch().awaitFrames(5);
            client.watch(peer).awaitFrames(20);
            client.awaitSoundOnTheLeft();
            client.say("{\"type\":\"video\",\"on\":false}");
            byte[] click = "{\"type\":\"button\",\"seq\":1,\"button\":2,\"down\":true}".getBytes(UTF_8);
            peer.send(Channel.CONTROL, click, false);
            Needs.await("input", () -> game.input.contains("button 2 true"));
            client.awaitFrames(40);

            int pictures = peer.redPictures.get();
            peer.router.loss = 0.05;
            client.awaitFrames(120);
            assertThat(peer.router.lost.get()).isGreaterThan(10);
            assertThat(peer.redPictures.get()).as("the video has stopped").isEqualTo(pictures);

            client.say("{\"type\":\"video\",\"on\":true}");
            Needs.await("video again", () -> peer.redPictures.get() > pictures);
            client.watch().awaitFrames(5);
            client.say("{\"type\":\"answer\",\"sdp\":\"nonsense\"}");
            Needs.await(
                    "the refusal",
                    () -> client.texts.stream()
                            .anyMatch(text -> text.getString("type").equals("webrtc-failed")));
            client.awaitFrames(5);
            peer.router.close();
            game.stall();
            peersThatLeaveAreFreed(game);
        }
    }

    private static void peersThatLeaveAreFreed(Game game) throws Throwable {
        long least = Long.MAX_VALUE; // of three tries, since the JVM's compilers allocate too
        for (int visitor = 0; visitor < 3; visitor++) {
            try (Client client = new Client(game.server.viewUrl())) {
                long before = 0;
                for (int peer = 0; peer <= PEERS; peer++) {
                    client.say("{\"type\":\"webrtc\"}"); // in place of the last one
                    client.next("offer");
                    before = peer == 0 ? NativeMemory.inUse() : before;
                }
                least = Math.min(least, NativeMemory.inUse() - before);
            }
        }
        assertThat(least / PEERS).as("native bytes for each peer").isLessThan(50_000);
    }
}
