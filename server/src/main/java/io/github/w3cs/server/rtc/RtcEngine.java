package io.github.w3cs.server.rtc;

import dev.onvoid.webrtc.PeerConnectionFactory;
import dev.onvoid.webrtc.RTCBundlePolicy;
import dev.onvoid.webrtc.RTCConfiguration;
import dev.onvoid.webrtc.media.audio.AudioDeviceModule;
import dev.onvoid.webrtc.media.audio.AudioLayer;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.render.RendererProvider;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What all WebRTC peers share: the native library, and the sources of audio and video. It opens no socket itself. */
public final class RtcEngine implements AutoCloseable {
    final PeerConnectionFactory factory;
    final @Nullable AudioFeed audio;
    final @Nullable VideoFeed video;

    // The default device aborts a machine that has none, and the headless one records, which races with our audio.
    private final AudioDeviceModule noSoundCard;
    private final List<URI> iceServers;

    /** Loads the native library, or throws a {@link LinkageError}. */
    public RtcEngine(
            List<URI> iceServers,
            @Nullable Callable<@Nullable InputStream> pcm,
            @Nullable RendererProvider renderer,
            Consumer<String> log) {
        this.iceServers = iceServers;
        noSoundCard = new AudioDeviceModule(AudioLayer.kDummyAudio);
        factory = new PeerConnectionFactory(noSoundCard);
        audio = pcm == null ? null : new AudioFeed(pcm, log);
        video = renderer == null ? null : new VideoFeed(renderer, log);
    }

    /** Gives the fallback video its next frame. It never waits. */
    public void offer(Frame frame) {
        if (video != null) {
            video.offer(frame);
        }
    }

    RTCConfiguration configuration() {
        RTCConfiguration configuration = new RTCConfiguration();
        configuration.bundlePolicy = RTCBundlePolicy.MAX_BUNDLE;
        configuration.portAllocatorConfig.setDisableTcp(true); // the WebSocket is the way over TCP
        iceServers.forEach(
                server -> configuration.iceServers.add(IceServer.parse(server).toNative()));
        return configuration;
    }

    /** Frees the library's threads. Close the peers first. */
    @Override
    public void close() {
        if (audio != null) {
            audio.close();
        }
        if (video != null) {
            video.close();
        }
        Natives.release(factory::dispose);
        Natives.release(noSoundCard::dispose);
    }
}
