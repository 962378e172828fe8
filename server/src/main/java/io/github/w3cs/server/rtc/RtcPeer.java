package io.github.w3cs.server.rtc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.grack.nanojson.JsonObject;
import dev.onvoid.webrtc.CreateSessionDescriptionObserver;
import dev.onvoid.webrtc.PeerConnectionObserver;
import dev.onvoid.webrtc.RTCDataChannelBuffer;
import dev.onvoid.webrtc.RTCDataChannelObserver;
import dev.onvoid.webrtc.RTCIceCandidate;
import dev.onvoid.webrtc.RTCOfferOptions;
import dev.onvoid.webrtc.RTCPeerConnection;
import dev.onvoid.webrtc.RTCPeerConnectionState;
import dev.onvoid.webrtc.RTCRtpTransceiver;
import dev.onvoid.webrtc.RTCRtpTransceiverDirection;
import dev.onvoid.webrtc.RTCRtpTransceiverInit;
import dev.onvoid.webrtc.RTCSdpType;
import dev.onvoid.webrtc.RTCSessionDescription;
import dev.onvoid.webrtc.SetSessionDescriptionObserver;
import dev.onvoid.webrtc.media.MediaStreamTrack;
import dev.onvoid.webrtc.media.MediaType;
import dev.onvoid.webrtc.media.video.CustomVideoSource;
import io.github.w3cs.stream.Link;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One viewer's peer connection. The server makes the offer. Call it from one thread: that of its executor. */
public final class RtcPeer implements AutoCloseable {
    /** What a peer has to tell. Messages come on the library's thread, and all else on the executor. */
    public interface Listener {
        /** Gives a binary message of any channel. */
        void message(RtcPeer from, byte[] message);

        /** Gives a text message of any channel. */
        void text(String text);

        /** Gives something for the viewer's side of the connection. */
        void signal(String type, Map<String, ?> fields);

        /** Tells that the connection cannot be made, or is lost. */
        void peerFailed(String reason);
    }

    private static final int MOST_SIGNALS = 64;
    private static final List<String> CODECS = List.of("VP8", "rtx"); // which every browser has

    private final RtcEngine engine;
    private final Executor executor;
    private final Listener listener;
    private final Events events = new Events(this);
    private final RTCPeerConnection connection;
    private final DataChannels channels;
    private final List<Runnable> releasers = new ArrayList<>();
    private final @Nullable CustomVideoSource video;
    private int signals;
    private boolean closed;

    /** Starts to make an offer. */
    public RtcPeer(RtcEngine engine, Executor executor, Listener listener) {
        this.engine = engine;
        this.executor = executor;
        this.listener = listener;
        connection = engine.factory.createPeerConnection(engine.configuration(), events);
        releasers.add(Natives.releaserOf(connection));
        channels = new DataChannels(connection, events, events::onFailure);
        video = engine.video == null ? null : new CustomVideoSource();
        if (video != null) {
            send(engine.factory.createVideoTrack("video", video));
        }
        connection.createOffer(new RTCOfferOptions(), events);
    }

    private void send(MediaStreamTrack track) {
        RTCRtpTransceiverInit oneWay = new RTCRtpTransceiverInit();
        oneWay.direction = RTCRtpTransceiverDirection.SEND_ONLY;
        oneWay.streamIds.add(track.getId());
        RTCRtpTransceiver transceiver = connection.addTransceiver(track, oneWay);
        transceiver.setCodecPreferences(engine.factory.getRtpSenderCapabilities(MediaType.VIDEO).getCodecs().stream()
                .filter(codec -> CODECS.contains(codec.getName()))
                .toList());
        releasers.add(Natives.releaserOf(transceiver));
        releasers.add(track::dispose);
    }

    /** {@return the data channels} */
    public Link link() {
        return channels;
    }

    /** Takes the viewer's {@code answer} or one {@code candidate}. */
    public void signal(String type, JsonObject message) {
        try {
            if (++signals > MOST_SIGNALS) {
                return; // each candidate is an address that the server would send packets to
            } else if (type.equals("answer")) {
                String sdp = message.getString("sdp", "");
                channels.limitBy(sdp);
                connection.setRemoteDescription(new RTCSessionDescription(RTCSdpType.ANSWER, sdp), events);
            } else if (!message.getString("candidate", "").isEmpty()) {
                connection.addIceCandidate(new RTCIceCandidate(
                        message.getString("sdpMid", ""),
                        message.getInt("sdpMLineIndex", 0),
                        message.getString("candidate")));
            }
        } catch (RuntimeException | Error e) { // the library reports text that it cannot parse with either
            events.onFailure("the " + type + " cannot be read");
        }
    }

    /** Starts or stops the fallback video. */
    public void showVideo(boolean shown) {
        if (engine.video != null && video != null) {
            engine.video.setWatching(video, shown);
        }
    }

    @Override
    public void close() {
        closed = true;
        events.peer = null;
        showVideo(false);
        channels.stopListening();
        connection.close();
        channels.release();
        releasers.forEach(Natives::release);
        if (video != null) {
            Natives.release(video::dispose);
        }
    }

    /** The library never lets go of an observer, so this one lets go of the peer. */
    private static final class Events
            implements PeerConnectionObserver,
                    RTCDataChannelObserver,
                    CreateSessionDescriptionObserver,
                    SetSessionDescriptionObserver {
        volatile @Nullable RtcPeer peer;

        Events(RtcPeer peer) {
            this.peer = peer;
        }

        private void later(Consumer<RtcPeer> action) {
            RtcPeer target = peer;
            if (target != null) {
                target.executor.execute(() -> {
                    if (!target.closed) {
                        action.accept(target);
                    }
                });
            }
        }

        @Override
        public void onSuccess(RTCSessionDescription offer) {
            later(target -> {
                target.listener.signal(
                        "offer", Map.of("sdp", offer.sdp, "iceServers", target.engine.iceServers.forBrowsers()));
                target.connection.setLocalDescription(offer, this);
            });
        }

        @Override
        public void onSuccess() {}

        @Override
        public void onFailure(String reason) {
            later(target -> target.listener.peerFailed(reason));
        }

        @Override
        public void onIceCandidate(RTCIceCandidate found) {
            later(target -> target.listener.signal(
                    "candidate",
                    Map.of("candidate", found.sdp, "sdpMid", found.sdpMid, "sdpMLineIndex", found.sdpMLineIndex)));
        }

        @Override
        public void onConnectionChange(RTCPeerConnectionState state) {
            if (state == RTCPeerConnectionState.FAILED) {
                onFailure("no route between the viewer and the server works");
            }
        }

        @Override
        public void onMessage(RTCDataChannelBuffer buffer) {
            byte[] message = new byte[buffer.data.remaining()];
            buffer.data.get(message);
            RtcPeer target = peer;
            if (target != null && buffer.binary) {
                target.listener.message(target, message);
            } else if (target != null) {
                target.listener.text(new String(message, UTF_8));
            }
        }

        @Override
        public void onBufferedAmountChange(long sent) {}

        @Override
        public void onStateChange() {}
    }
}
