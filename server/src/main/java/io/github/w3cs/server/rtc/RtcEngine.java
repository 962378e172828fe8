package io.github.w3cs.server.rtc;

import dev.onvoid.webrtc.PeerConnectionFactory;
import dev.onvoid.webrtc.RTCBundlePolicy;
import dev.onvoid.webrtc.RTCConfiguration;
import dev.onvoid.webrtc.media.audio.AudioDeviceModule;
import dev.onvoid.webrtc.media.audio.AudioLayer;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.render.RendererProvider;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What all WebRTC peers share: the native library, and the source of video. It opens no socket itself. */
public final class RtcEngine implements AutoCloseable {
    final PeerConnectionFactory factory;
    final IceServers iceServers;
    final @Nullable VideoFeed video;

    // The default device aborts a machine that has none.
    private final AudioDeviceModule noSoundCard;
    private final int firstPort;
    private final int lastPort;

    /** Loads the native library, or throws a {@link LinkageError}. Ports of 0 leave the choice to the system. */
    public RtcEngine(
            IceServers iceServers,
            int firstPort,
            int lastPort,
            @Nullable RendererProvider renderer,
            Consumer<String> log) {
        this.iceServers = iceServers;
        this.firstPort = firstPort;
        this.lastPort = lastPort;
        noSoundCard = new AudioDeviceModule(AudioLayer.kDummyAudio);
        factory = new PeerConnectionFactory(noSoundCard);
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
        configuration.portAllocatorConfig.minPort = firstPort;
        configuration.portAllocatorConfig.maxPort = lastPort;
        configuration.iceServers.addAll(iceServers.forLibrary());
        return configuration;
    }

    /** Frees the library's threads. Close the peers first. */
    @Override
    public void close() {
        if (video != null) {
            video.close();
        }
        Natives.release(factory::dispose);
        Natives.release(noSoundCard::dispose);
    }
}
