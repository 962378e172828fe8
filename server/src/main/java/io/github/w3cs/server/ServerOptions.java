package io.github.w3cs.server;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.render.RendererProvider;
import io.github.w3cs.server.input.InputSink;
import io.github.w3cs.server.rtc.IceServer;
import io.github.w3cs.stream.pack.Pack;
import java.io.InputStream;
import java.net.URI;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How to serve. Each setter changes these options and returns them; do not change them once a server has started. */
public final class ServerOptions {
    String host = "127.0.0.1";
    int port;
    int maxViewers = 16;
    EncoderOptions encoding = EncoderOptions.defaults();
    Set<String> origins = Set.of();
    boolean webRtc = true;
    List<URI> iceServers = List.of();
    Consumer<String> log = line -> {};

    @Nullable
    Pack pack;

    @Nullable
    InputSink input;

    @Nullable
    RendererProvider video;

    @Nullable
    Callable<@Nullable InputStream> audio;

    private ServerOptions() {}

    /** {@return options for a free port on loopback, 16 viewers, and no input, audio or video} */
    public static ServerOptions defaults() {
        return new ServerOptions();
    }

    /** {@return these options, to listen on an address and a port; 0 takes any free port} */
    public ServerOptions address(String name, int number) {
        if (number < 0 || number > 0xFFFF) {
            throw new IllegalArgumentException("a port is from 0 to 65535, not " + number);
        }
        host = name;
        port = number;
        return this;
    }

    /** {@return these options, to turn away viewers beyond a number} */
    public ServerOptions maxViewers(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("a server needs room for at least one viewer");
        }
        maxViewers = count;
        return this;
    }

    /** {@return these options, to encode in this way; the server chooses session ids and keeps the bundles} */
    public ServerOptions encoding(EncoderOptions value) {
        encoding = value;
        return this;
    }

    /** {@return these options, to let in pages of other origins than the server's own, such as a proxy's} */
    public ServerOptions origins(Collection<String> others) {
        origins = Set.copyOf(others);
        return this;
    }

    /** {@return these options, with or without WebRTC} */
    public ServerOptions webRtc(boolean enabled) {
        webRtc = enabled;
        return this;
    }

    /** {@return these options with servers such as {@code stun:host:3478} or {@code turn:user:password@host}} */
    public ServerOptions iceServers(List<URI> servers) {
        servers.forEach(IceServer::parse);
        iceServers = List.copyOf(servers);
        return this;
    }

    /** {@return these options, to offer a pack's bundles to viewers in advance} */
    public ServerOptions pack(@Nullable Pack value) {
        pack = value;
        return this;
    }

    /** {@return these options, to pass on the input of viewers that have the control token} */
    public ServerOptions input(@Nullable InputSink sink) {
        input = sink;
        return this;
    }

    /** {@return these options, to send video from this renderer to viewers that cannot draw the commands yet} */
    public ServerOptions video(@Nullable RendererProvider renderer) {
        video = renderer;
        return this;
    }

    /**
     * {@return these options, to send 48 kHz 16-bit little-endian stereo}
     *
     * @param opener called again each time its stream ends, until it returns null; it may block, as a FIFO does
     */
    public ServerOptions audio(@Nullable Callable<@Nullable InputStream> opener) {
        audio = opener;
        return this;
    }

    /** {@return these options, to tell of viewers and faults; any thread may call it, with a viewer's own words} */
    public ServerOptions log(Consumer<String> lines) {
        log = lines;
        return this;
    }
}
