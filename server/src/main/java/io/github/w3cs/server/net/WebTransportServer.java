package io.github.w3cs.server.net;

import io.github.w3cs.stream.pace.PacedLink;
import io.netty.channel.ChannelHandler;
import io.netty.handler.codec.http3.Http3;
import io.netty.handler.codec.quic.Quic;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicCongestionControlAlgorithm;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * WebTransport over HTTP/3, on one UDP port. It signs its own certificate, and pages are given its hash. That works
 * whether the page's own certificate is public, private or a proxy's.
 */
public final class WebTransportServer {
    /** Decides who comes in. */
    @FunctionalInterface
    public interface Door {
        /** {@return what is to hear of a new session, or null to refuse it} */
        WebTransportLink.@Nullable Listener open(String path, @Nullable String origin, WebTransportLink link);
    }

    static final int PACKET_BYTES = 1232; // what every IPv6 path carries

    private static final Duration VALIDITY = Duration.ofDays(13); // browsers take a hash for under 14 days only
    private static final Duration RENEWAL = Duration.ofDays(6);
    private static final Duration IDLE = Duration.ofSeconds(20);
    private static final int QUEUED_DATAGRAMS = 1024;
    private static final int STREAMS = 8;
    private static final int STREAM_WINDOW = 256 << 10;

    private record Certificate(String hash, QuicSslContext context, Instant renewal) {
        static Certificate make() {
            Identity identity = Identity.selfSigned(List.of(), VALIDITY);
            QuicSslContext context = QuicSslContextBuilder.forServer(
                            identity.key(), null, identity.chain().getFirst())
                    .applicationProtocols(Http3.supportedApplicationProtocols())
                    .earlyData(false)
                    .build();
            return new Certificate(
                    identity.fingerprint(), context, Instant.now().plus(RENEWAL));
        }
    }

    private final int port;
    private volatile Certificate certificate;
    private int connections;

    /**
     * Listens, or throws a {@link LinkageError} if the native library does not load.
     *
     * @param mostConnections more are closed at once
     * @param mostMessageBytes a larger message from a page ends its session
     */
    public WebTransportServer(
            Sockets sockets, InetSocketAddress address, int mostConnections, int mostMessageBytes, Door door)
            throws IOException {
        Quic.ensureAvailability();
        certificate = Certificate.make();
        ChannelHandler codec = Http3.newQuicServerCodecBuilder()
                .sslEngineProvider(connection -> certificate.context.newEngine(connection.alloc()))
                .tokenHandler(new RetryTokens())
                .maxIdleTimeout(IDLE.toSeconds(), TimeUnit.SECONDS)
                .maxSendUdpPayloadSize(PACKET_BYTES)
                .datagram(QUEUED_DATAGRAMS, QUEUED_DATAGRAMS)
                .initialMaxData(2 * STREAM_WINDOW)
                .initialMaxStreamDataBidirectionalRemote(STREAM_WINDOW)
                .initialMaxStreamDataUnidirectional(STREAM_WINDOW)
                .initialMaxStreamsBidirectional(STREAMS)
                .initialMaxStreamsUnidirectional(STREAMS)
                // quiche's BBR never goes below its first window, so this leaves the rate to the PacedLink.
                .congestionControlAlgorithm(QuicCongestionControlAlgorithm.BBR)
                .initialCongestionWindowPackets(2 * PacedLink.LARGEST_WINDOW / PACKET_BYTES)
                .handler(Sockets.<QuicChannel>initializer(connection -> {
                    boolean hasRoom = ++connections <= mostConnections;
                    connection.closeFuture().addListener(_ -> connections--);
                    new WebTransportSession(connection, mostMessageBytes, door).start(hasRoom);
                }))
                .build();
        port = ((InetSocketAddress) sockets.receive(address, codec).localAddress()).getPort();
    }

    /** {@return the UDP port} */
    public int port() {
        return port;
    }

    /** {@return the SHA-256 of the certificate that new connections get, in hexadecimal} */
    public String certificateHash() {
        if (Instant.now().isAfter(certificate.renewal)) {
            certificate = Certificate.make();
        }
        return certificate.hash;
    }
}
