package io.github.w3cs.server;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonWriter;
import dev.onvoid.webrtc.CreateSessionDescriptionObserver;
import dev.onvoid.webrtc.PeerConnectionFactory;
import dev.onvoid.webrtc.PeerConnectionObserver;
import dev.onvoid.webrtc.RTCAnswerOptions;
import dev.onvoid.webrtc.RTCConfiguration;
import dev.onvoid.webrtc.RTCDataChannel;
import dev.onvoid.webrtc.RTCDataChannelBuffer;
import dev.onvoid.webrtc.RTCDataChannelObserver;
import dev.onvoid.webrtc.RTCIceCandidate;
import dev.onvoid.webrtc.RTCPeerConnection;
import dev.onvoid.webrtc.RTCRtpTransceiver;
import dev.onvoid.webrtc.RTCSdpType;
import dev.onvoid.webrtc.RTCSessionDescription;
import dev.onvoid.webrtc.SetSessionDescriptionObserver;
import dev.onvoid.webrtc.media.audio.HeadlessAudioDeviceModule;
import dev.onvoid.webrtc.media.video.I420Buffer;
import dev.onvoid.webrtc.media.video.VideoFrame;
import dev.onvoid.webrtc.media.video.VideoTrack;
import io.github.w3cs.server.rig.LossyRouter;
import io.github.w3cs.server.rig.Needs;
import io.github.w3cs.stream.Channel;
import io.github.w3cs.stream.Link;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The browser's side of a peer connection. It knows the server only through a {@link LossyRouter}. */
final class RtcClient
        implements PeerConnectionObserver, CreateSessionDescriptionObserver, SetSessionDescriptionObserver, Link {
    final Map<String, RTCDataChannel> channels = new ConcurrentHashMap<>();
    final AtomicInteger redPictures = new AtomicInteger();
    final LossyRouter router = new LossyRouter();

    private final Client client;
    private final RTCPeerConnection connection;
    private final CompletableFuture<RTCSessionDescription> answer = new CompletableFuture<>();

    RtcClient(Client client) throws Exception {
        this.client = client;
        HeadlessAudioDeviceModule speakers = new HeadlessAudioDeviceModule();
        connection = new PeerConnectionFactory(speakers).createPeerConnection(new RTCConfiguration(), this);
        client.say("{\"type\":\"webrtc\"}");
        connection.setRemoteDescription(
                new RTCSessionDescription(RTCSdpType.OFFER, client.next("offer").getString("sdp")), this);
        connection.createAnswer(new RTCAnswerOptions(), this);
        String sdp = answer.get().sdp;
        connection.setLocalDescription(new RTCSessionDescription(RTCSdpType.ANSWER, sdp), this);
        client.say(JsonWriter.string(Map.of("type", "answer", "sdp", sdp)));
        JsonObject candidate;
        String rerouted;
        do {
            candidate = client.next("candidate");
            rerouted = router.reroute(candidate.getString("candidate"));
        } while (rerouted == null);
        connection.addIceCandidate(
                new RTCIceCandidate(candidate.getString("sdpMid"), candidate.getInt("sdpMLineIndex"), rerouted));
        Needs.await("the channels", () -> channels.size() == Channel.values().length);
    }

    @Override
    public void send(Channel channel, byte[] message) {
        send(channel, message, true);
    }

    void send(Channel channel, byte[] message, boolean binary) {
        try {
            channels.get(channel.label()).send(new RTCDataChannelBuffer(ByteBuffer.wrap(message), binary));
        } catch (Exception e) {
            client.faults.add(e.toString());
        }
    }

    @Override
    public void onDataChannel(RTCDataChannel opened) {
        Channel channel = Channel.valueOf(opened.getLabel().toUpperCase(Locale.ROOT));
        opened.registerObserver(new RTCDataChannelObserver() {
            @Override
            public void onMessage(RTCDataChannelBuffer buffer) {
                byte[] message = new byte[buffer.data.remaining()];
                buffer.data.get(message);
                client.deliver(RtcClient.this, channel, message);
            }

            @Override
            public void onBufferedAmountChange(long sent) {}

            @Override
            public void onStateChange() {}
        });
        channels.put(channel.label(), opened);
    }

    @Override
    public void onTrack(RTCRtpTransceiver transceiver) {
        ((VideoTrack) transceiver.getReceiver().getTrack()).addSink(this::look);
    }

    private void look(VideoFrame frame) {
        I420Buffer picture = frame.buffer.toI420();
        if ((picture.getDataV().get(0) & 0xFF) > 220 && (picture.getDataU().get(0) & 0xFF) < 110) {
            redPictures.incrementAndGet();
        }
    }

    @Override
    public void onIceCandidate(RTCIceCandidate own) {}

    @Override
    public void onSuccess(RTCSessionDescription description) {
        answer.complete(description);
    }

    @Override
    public void onSuccess() {}

    @Override
    public void onFailure(String reason) {
        answer.completeExceptionally(new AssertionError(reason));
    }
}
