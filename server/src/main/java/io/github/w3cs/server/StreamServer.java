package io.github.w3cs.server;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.server.net.Tls;
import io.netty.channel.Channel;
import io.netty.util.NetUtil;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Streams frames to browsers. Thread-safe.
 *
 * {@snippet :
 * try (StreamServer server = StreamServer.start(ServerOptions.defaults(), Codec.preferred())) {
 *     System.out.println(server.viewUrl());
 *     frames.forEach(server::offer);
 * }
 * }
 */
public final class StreamServer implements Closeable {
    private static final int CONNECTIONS_PER_VIEWER = 8;
    private static final int SPARE_CONNECTIONS = 256;

    private final ServerOptions options;
    private final Access access;
    private final Hub hub;
    private final List<String> hosts;
    private final @Nullable Tls tls;
    private final int port;
    private final OptionalInt metricsPort;

    private StreamServer(ServerOptions options, Access access, Hub hub) throws IOException {
        this.options = options;
        this.access = access;
        this.hub = hub;
        InetAddress bound = resolve(options);
        List<InetAddress> reachable = Addresses.behind(bound);
        hosts = bound.isAnyLocalAddress()
                ? reachable.stream().map(NetUtil::toAddressString).toList()
                : List.of(options.host);
        tls = options.certificate != null && options.key != null
                ? Tls.from(options.certificate, options.key, hub::log)
                : options.selfSigned ? Tls.selfSigned(reachable, hub::log) : null;
        Routes routes = new Routes(access, hub);
        // Each port counts its own connections, so that strangers on the public one cannot shut out a health probe.
        Set<Channel> visitors = new HashSet<>();
        Set<Channel> monitors = new HashSet<>();
        Channel listener = hub.sockets.listen(
                new InetSocketAddress(bound, options.port), socket -> accept(socket, visitors, routes, tls));
        port = portOf(listener);
        hub.openWebTransport(bound, port, routes::open);
        listener.config().setAutoRead(true); // only now, so that the first viewer is told of every transport
        if (options.metricsPort == null) {
            metricsPort = OptionalInt.empty();
        } else {
            Channel monitor = hub.sockets.listen(
                    new InetSocketAddress(bound, options.metricsPort),
                    socket -> accept(socket, monitors, monitoring(), null));
            monitor.config().setAutoRead(true);
            metricsPort = OptionalInt.of(portOf(monitor));
        }
        Thread.startVirtualThread(PageFiles::prepare);
    }

    private static InetAddress resolve(ServerOptions options) throws IOException {
        try {
            return InetAddress.getByName(options.host);
        } catch (UnknownHostException e) {
            throw new IOException(
                    "cannot listen on " + options.host + ":" + options.port + ": the address is unknown", e);
        }
    }

    private static int portOf(Channel listener) {
        return ((InetSocketAddress) listener.localAddress()).getPort();
    }

    private HttpConnection.Site monitoring() {
        return (path, _, _) -> switch (path) {
            case "/metrics" -> hub.metrics::scrape;
            case Routes.HEALTH -> Answer::healthy;
            default -> Answer::notFound;
        };
    }

    @SuppressWarnings("FutureReturnValueIgnored") // nothing waits for a connection to close
    private void accept(Channel socket, Set<Channel> open, HttpConnection.Site site, @Nullable Tls secured) {
        open.add(socket);
        socket.closeFuture().addListener(_ -> open.remove(socket));
        if (open.size() > SPARE_CONNECTIONS + (long) options.maxViewers * CONNECTIONS_PER_VIEWER) {
            socket.close();
            return;
        }
        if (secured != null) {
            socket.pipeline().addLast(secured.newHandler(socket.alloc()));
        }
        HttpConnection.serve(socket, site, hub::log);
    }

    /**
     * {@return a server that listens}
     *
     * @throws IOException if it cannot listen on the address, or cannot use the certificate
     */
    public static StreamServer start(ServerOptions options, Codec codec) throws IOException {
        Access access = new Access(options.viewToken, options.controlToken, options.origins);
        Hub hub = new Hub(options, codec);
        try {
            return new StreamServer(options, access, hub);
        } catch (IOException | RuntimeException e) {
            hub.close();
            throw e;
        }
    }

    /** {@return the address of the page, with the token that lets one watch} */
    public URI viewUrl() {
        return viewUrls().getFirst();
    }

    /** {@return the address of the page, with the token that also lets one send input} */
    public URI controlUrl() {
        return controlUrls().getFirst();
    }

    /** {@return {@link #viewUrl} and, if the server listens on every interface, its like on each of the others} */
    public List<URI> viewUrls() {
        return urls(Access.Role.VIEW);
    }

    /** {@return {@link #controlUrl} and, if the server listens on every interface, its like on each of the others} */
    public List<URI> controlUrls() {
        return urls(Access.Role.CONTROL);
    }

    /** {@return the address of the Prometheus metrics, if the options ask for them} */
    public Optional<URI> metricsUrl() {
        return metricsPort.stream()
                .mapToObj(number -> url("http", hosts.getFirst(), number, "/metrics"))
                .findFirst();
    }

    private List<URI> urls(Access.Role role) {
        return hosts.stream()
                .map(host -> url(tls == null ? "http" : "https", host, port, "/" + access.token(role) + "/"))
                .toList();
    }

    private static URI url(String scheme, String host, int port, String path) {
        try {
            return new URI(scheme, null, host, port, path, null, null);
        } catch (URISyntaxException e) {
            throw new IllegalStateException("the server listens on a host that has no URL", e);
        }
    }

    /** {@return why viewers get no WebRTC, and so no fallback video, if they do not} */
    public Optional<String> whyNoWebRtc() {
        return Optional.ofNullable(hub.whyNoWebRtc);
    }

    /** {@return why viewers get no WebTransport, if they do not} */
    public Optional<String> whyNoWebTransport() {
        return Optional.ofNullable(hub.whyNoWebTransport);
    }

    /** Takes the next frame, whose number must be higher than the last. It never waits. */
    public void offer(Frame frame) {
        hub.offer(frame);
    }

    /** Tells viewers that the source has ended. Its last frame stays on show, until another is offered. */
    public void end() {
        hub.end();
    }

    /** Waits until a viewer is connected, for a source that can pause. */
    public void awaitViewer() throws InterruptedException {
        hub.awaitViewer();
    }

    /** Ends every session and stops listening. */
    @Override
    public void close() throws IOException {
        hub.close();
    }
}
