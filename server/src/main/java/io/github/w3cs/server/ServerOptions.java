package io.github.w3cs.server;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.render.RendererProvider;
import io.github.w3cs.server.input.InputSink;
import io.github.w3cs.server.rtc.IceServers;
import io.github.w3cs.stream.pack.Pack;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How to serve. Each setter changes these options and returns them; do not change them once a server has started. */
public final class ServerOptions {
    private static final Pattern TOKEN = Pattern.compile("[A-Za-z0-9_-]{16,128}");
    private static final Pattern SITE = Pattern.compile("https?://((\\*\\.)?[A-Za-z0-9.-]+)(:\\d{1,5})?");

    String host = "127.0.0.1";
    int port;
    int udpPort;
    int firstWebRtcPort;
    int lastWebRtcPort;
    boolean selfSigned;
    List<String> embedders = List.of();
    int maxViewers = 16;
    EncoderOptions encoding = EncoderOptions.defaults();
    Set<String> origins = Set.of();
    boolean webRtc = true;
    List<URI> iceServers = List.of();
    Consumer<String> log = line -> {};

    @Nullable
    Boolean webTransport;

    @Nullable
    Integer metricsPort;

    @Nullable
    Path certificate;

    @Nullable
    Path key;

    @Nullable
    String viewToken;

    @Nullable
    String controlToken;

    @Nullable
    String turnSecret;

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
        port = checkedPort(number);
        host = name;
        return this;
    }

    private static int checkedPort(int number) {
        if (number < 0 || number > 0xFFFF) {
            throw new IllegalArgumentException("a port is from 0 to 65535, not " + number);
        }
        return number;
    }

    /** {@return these options, to serve HTTPS with a certificate chain and its key, as PEM files that may be renewed} */
    public ServerOptions tls(Path certificateFile, Path keyFile) {
        certificate = certificateFile;
        key = keyFile;
        return this;
    }

    /** {@return these options, to serve HTTPS with a new certificate, of which browsers warn} */
    public ServerOptions selfSignedTls() {
        selfSigned = true;
        return this;
    }

    /**
     * {@return these options with tokens of one's own, so that the addresses survive a restart}
     *
     * @param view 16 to 128 letters, digits, {@code -} and {@code _}, or null for a random one
     * @param control likewise, for the address that also takes input
     */
    public ServerOptions tokens(@Nullable String view, @Nullable String control) {
        if ((view != null && !TOKEN.matcher(view).matches())
                || (control != null && !TOKEN.matcher(control).matches())) {
            throw new IllegalArgumentException("a token is 16 to 128 letters, digits, hyphens and underscores");
        } else if (view != null && view.equals(control)) {
            throw new IllegalArgumentException("the view token and the control token must differ");
        }
        viewToken = view;
        controlToken = control;
        return this;
    }

    /** {@return these options, to let pages of sites such as {@code https://games.example} show the viewer in a frame} */
    public ServerOptions embedIn(Collection<String> sites) {
        List<String> clean =
                sites.stream().map(site -> site.strip().replaceFirst("/$", "")).toList();
        for (String site : clean) {
            if (!SITE.matcher(site).matches()) {
                throw new IllegalArgumentException(
                        "a site is written as https://HOST or https://HOST:PORT, not " + site);
            }
        }
        embedders = clean;
        return this;
    }

    /** {@return these options, to serve Prometheus metrics, with no token and no TLS, on a port of their own} */
    public ServerOptions metricsPort(int number) {
        metricsPort = checkedPort(number);
        return this;
    }

    /** {@return these options, with or without WebTransport; unless this is said, it is on where WebRTC is} */
    public ServerOptions webTransport(boolean enabled) {
        webTransport = enabled;
        return this;
    }

    boolean hasWebTransport() {
        return webTransport == null ? webRtc || udpPort != 0 : webTransport;
    }

    /** {@return these options with a UDP port for WebTransport; 0, the default, takes the number of the TCP port} */
    public ServerOptions udpPort(int number) {
        udpPort = checkedPort(number);
        return this;
    }

    /** {@return these options, to keep WebRTC to a range of UDP ports; each peer takes one} */
    public ServerOptions webRtcPorts(int first, int last) {
        if (checkedPort(first) == 0 || checkedPort(last) < first) {
            throw new IllegalArgumentException(
                    "a range of ports runs from 1 or more upwards, not from " + first + " to " + last);
        }
        firstWebRtcPort = first;
        lastWebRtcPort = last;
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

    /** {@return these options, with or without WebRTC; without it and a word on WebTransport, no UDP port opens} */
    public ServerOptions webRtc(boolean enabled) {
        webRtc = enabled;
        return this;
    }

    /** {@return these options with servers such as {@code stun:host:3478} or {@code turn:user:password@host}} */
    public ServerOptions iceServers(List<URI> servers) {
        return iceServers(servers, null);
    }

    /**
     * {@return these options with STUN and TURN servers, for which each viewer gets credentials that last a day}
     *
     * @param secret what servers such as {@code turn:host}, with no password, share with this one, as coturn's
     *     {@code static-auth-secret}
     */
    public ServerOptions iceServers(List<URI> servers, @Nullable String secret) {
        IceServers.check(servers, secret);
        iceServers = List.copyOf(servers);
        turnSecret = secret;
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

    /** {@return these options, to tell of viewers and faults; any thread may call it, and no line holds a token} */
    public ServerOptions log(Consumer<String> lines) {
        log = lines;
        return this;
    }
}
