package io.github.w3cs.cli.support;

import io.github.w3cs.server.ServerOptions;
import io.github.w3cs.server.StreamServer;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a server listens, and whom it lets in. A secret may come from the environment, where other users cannot see it. */
final class NetworkOptions {
    private static final Pattern PORT_RANGE = Pattern.compile("(\\d{1,5})(?:-(\\d{1,5}))?");

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "Where to listen; 0.0.0.0 is every interface (default: ${DEFAULT-VALUE}).")
    String host = "127.0.0.1";

    @Option(names = "--port", paramLabel = "N", description = "The port (default: any that is free).")
    int port;

    @Option(names = "--udp-port", paramLabel = "N", description = "WebTransport's port (default: the same number).")
    int udpPort;

    @Option(names = "--webrtc-ports", paramLabel = "FIRST-LAST", description = "WebRTC's UDP ports (default: any).")
    @Nullable
    String webRtcPorts;

    @Option(names = "--no-webtransport", description = "Do not offer WebTransport.")
    boolean noWebTransport;

    @Option(names = "--no-webrtc", description = "Serve WebSocket only, and open no UDP port but for a --udp-port.")
    boolean noWebRtc;

    @Option(names = "--tls-cert", paramLabel = "PEM", description = "Serve HTTPS with this certificate chain.")
    @Nullable
    Path certificate;

    @Option(names = "--tls-key", paramLabel = "PEM", description = "Its private key (default: in the same file).")
    @Nullable
    Path key;

    @Option(names = "--self-signed", description = "Serve HTTPS with a new certificate, for a first try on a LAN.")
    boolean selfSigned;

    @Option(
            names = "--view-token",
            paramLabel = "TOKEN",
            description = "The token that lets one watch (default: W3CS_VIEW_TOKEN, or else random).")
    @Nullable
    String viewToken;

    @Option(
            names = "--control-token",
            paramLabel = "TOKEN",
            description = "The token that lets one play (default: W3CS_CONTROL_TOKEN, or else random).")
    @Nullable
    String controlToken;

    @Option(
            names = "--ice-server",
            paramLabel = "URL",
            description = "stun:HOST[:PORT] or turn:[USER:PASSWORD@]HOST[:PORT]. None by default.")
    List<URI> iceServers = new ArrayList<>();

    @Option(
            names = "--turn-secret",
            paramLabel = "SECRET",
            description = "Make TURN credentials that last a day from this (default: W3CS_TURN_SECRET).")
    @Nullable
    String turnSecret;

    @Option(
            names = "--origin",
            paramLabel = "ORIGIN",
            description = "Let in pages of another origin, such as a proxy's.")
    List<String> origins = new ArrayList<>();

    @Option(names = "--embed-in", paramLabel = "SITE", description = "Let this site show the viewer in a frame.")
    List<String> embedders = new ArrayList<>();

    @Option(
            names = "--max-viewers",
            paramLabel = "N",
            description = "How many may watch at once (default: ${DEFAULT-VALUE}).")
    int maxViewers = 16;

    @Option(names = "--metrics-port", paramLabel = "N", description = "Serve Prometheus metrics on this port.")
    @Nullable
    Integer metricsPort;

    /** Throws an {@link IllegalArgumentException} that names what is wrong, if anything is. */
    ServerOptions toServerOptions() {
        ServerOptions options = ServerOptions.defaults()
                .address(host, port)
                .udpPort(udpPort)
                .webRtc(!noWebRtc)
                .tokens(secret(viewToken, "W3CS_VIEW_TOKEN"), secret(controlToken, "W3CS_CONTROL_TOKEN"))
                .iceServers(iceServers, secret(turnSecret, "W3CS_TURN_SECRET"))
                .origins(origins)
                .embedIn(embedders)
                .maxViewers(maxViewers);
        if (noWebTransport) {
            options.webTransport(false);
        }
        if (metricsPort != null) {
            options.metricsPort(metricsPort);
        }
        if (webRtcPorts != null) {
            Matcher range = PORT_RANGE.matcher(webRtcPorts);
            if (!range.matches()) {
                throw new IllegalArgumentException("--webrtc-ports is a range such as 50000-50031, not " + webRtcPorts);
            }
            options.webRtcPorts(
                    Integer.parseInt(range.group(1)), Integer.parseInt(range.group(range.group(2) == null ? 1 : 2)));
        }
        return secured(options);
    }

    private ServerOptions secured(ServerOptions options) {
        if (certificate == null && key != null) {
            throw new IllegalArgumentException("--tls-key needs --tls-cert");
        } else if (certificate != null && selfSigned) {
            throw new IllegalArgumentException("give --tls-cert or --self-signed, not both");
        } else if (certificate != null) {
            return options.tls(certificate, key == null ? certificate : key);
        }
        return selfSigned ? options.selfSignedTls() : options;
    }

    /** A secret that was made with {@code echo} ends in a line break. */
    private static @Nullable String secret(@Nullable String given, String variable) {
        String value = given == null ? System.getenv(variable) : given;
        return value == null || (given == null && value.isBlank()) ? null : value.strip();
    }

    void warnOfLacks(Terminal terminal, StreamServer server) {
        if (noWebRtc) {
            return;
        }
        server.whyNoWebRtc().ifPresent(why -> terminal.warn("WebRTC and the fallback video are off, since " + why));
        if (!noWebTransport) {
            server.whyNoWebTransport().ifPresent(why -> terminal.warn("WebTransport is off, since " + why));
        }
        if (!host.matches("localhost|127\\..*|::1") && certificate == null && !selfSigned && origins.isEmpty()) {
            terminal.warn("without HTTPS the tokens travel in the clear, and browsers allow neither WebTransport nor"
                    + " WebGPU; try --self-signed");
        }
    }
}
