package io.github.w3cs.server;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.frame.Frame;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.websocket.server.ServerWebSocketContainer;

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
    private final Server jetty = new Server();
    private final ServerConnector connector;

    private StreamServer(ServerOptions options, Codec codec) {
        this.options = options;
        access = new Access(options.origins);
        hub = new Hub(options, codec);
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        connector = new ServerConnector(jetty, new HttpConnectionFactory(http));
        connector.setHost(options.host);
        connector.setPort(options.port);
        jetty.addConnector(connector);
        jetty.addBean(new NetworkConnectionLimit(
                Math.clamp(
                        SPARE_CONNECTIONS + (long) options.maxViewers * CONNECTIONS_PER_VIEWER, 0, Integer.MAX_VALUE),
                jetty));
        ServerWebSocketContainer sockets = ServerWebSocketContainer.ensure(jetty);
        sockets.setMaxBinaryMessageSize(Connection.MAX_MESSAGE_BYTES);
        sockets.setMaxTextMessageSize(Connection.MAX_MESSAGE_BYTES);
        sockets.setIdleTimeout(Connection.PATIENCE);
        jetty.setHandler(new Routes(access, hub, sockets));
    }

    /**
     * {@return a server that listens}
     *
     * @throws IOException if it cannot listen on the address
     */
    public static StreamServer start(ServerOptions options, Codec codec) throws IOException {
        StreamServer server = new StreamServer(options, codec);
        try {
            server.jetty.start();
            return server;
        } catch (Exception e) {
            server.close();
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new IOException(
                    "cannot listen on " + options.host + ":" + options.port + ": "
                            + Objects.requireNonNullElse(cause.getMessage(), "the address is unknown"),
                    e);
        }
    }

    /** {@return the address of the page, with the token that lets one watch} */
    public URI viewUrl() {
        return url(access.token(Access.Role.VIEW));
    }

    /** {@return the address of the page, with the token that also lets one send input} */
    public URI controlUrl() {
        return url(access.token(Access.Role.CONTROL));
    }

    private URI url(String token) {
        try {
            return new URI("http", null, options.host, connector.getLocalPort(), "/" + token + "/", null, null);
        } catch (URISyntaxException e) {
            throw new IllegalStateException("the server listens on a host that has no URL", e);
        }
    }

    /** {@return why viewers get WebSocket only, if they do} */
    public Optional<String> whyNoWebRtc() {
        return Optional.ofNullable(hub.whyNoWebRtc);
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
        try (hub) {
            jetty.stop();
        } catch (Exception e) {
            throw new IOException("the server did not stop cleanly", e);
        }
    }
}
