package io.github.w3cs.server.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http3.DefaultHttp3HeadersFrame;
import io.netty.handler.codec.http3.DefaultHttp3SettingsFrame;
import io.netty.handler.codec.http3.Http3DataFrame;
import io.netty.handler.codec.http3.Http3Headers;
import io.netty.handler.codec.http3.Http3HeadersFrame;
import io.netty.handler.codec.http3.Http3RequestStreamInboundHandler;
import io.netty.handler.codec.http3.Http3ServerConnectionHandler;
import io.netty.handler.codec.http3.Http3Settings;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicStreamChannel;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What a page sends on one QUIC connection: one CONNECT request, and then datagrams and a stream of messages. */
@SuppressWarnings("FutureReturnValueIgnored") // a write that fails closes the connection, which is heard of
final class WebTransportSession extends SimpleChannelInboundHandler<ByteBuf> {
    static final int STREAM_TYPE = 0x54;

    /** What enables WebTransport in drafts 2, 7 and 13. Browsers differ in the one that they follow. */
    private static final Set<Long> ENABLE_WEBTRANSPORT = Set.of(0x2b603742L, 0xc671706aL, 0x14e9cd29L);

    private static final Duration TIME_TO_ASK = Duration.ofSeconds(15);
    private static final int MOST_HEADER_BYTES = 8 << 10;

    private final QuicChannel connection;
    private final int mostMessageBytes;
    private final WebTransportServer.Door door;
    private @Nullable WebTransportLink link;
    private boolean asked;

    WebTransportSession(QuicChannel connection, int mostMessageBytes, WebTransportServer.Door door) {
        this.connection = connection;
        this.mostMessageBytes = mostMessageBytes;
        this.door = door;
    }

    void start(boolean hasRoom) {
        Http3Settings.NonStandardHttp3SettingsValidator known = (id, _) -> ENABLE_WEBTRANSPORT.contains(id);
        Http3Settings settings = new Http3Settings(known)
                .enableConnectProtocol(true)
                .enableH3Datagram(true)
                .maxFieldSectionSize(MOST_HEADER_BYTES);
        ENABLE_WEBTRANSPORT.forEach(id -> settings.put(id, 1L));
        ChannelHandler requests = Sockets.<QuicStreamChannel>initializer(
                stream -> stream.pipeline().addLast(new Request(stream.streamId())));
        connection
                .pipeline()
                .addLast(
                        new Http3ServerConnectionHandler(
                                requests,
                                null,
                                type -> new Messages(type == STREAM_TYPE),
                                new DefaultHttp3SettingsFrame(settings),
                                true,
                                known),
                        this);
        Runnable closeIfUnknown = () -> {
            if (link == null) {
                connection.close();
            }
        };
        connection.eventLoop().schedule(closeIfUnknown, hasRoom ? TIME_TO_ASK.toSeconds() : 0, TimeUnit.SECONDS);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf datagram) {
        if (link != null && VarInt.skip(datagram)) { // the session's id, of which there is only one
            link.received(ByteBufUtil.getBytes(datagram));
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        if (link != null) {
            link.ended();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        connection.close();
    }

    /** The session lasts as long as its request stays open. */
    private final class Request extends Http3RequestStreamInboundHandler {
        private final long id;

        Request(long id) {
            this.id = id;
        }

        @Override
        protected void channelRead(ChannelHandlerContext context, Http3HeadersFrame frame) {
            if (asked) {
                connection.close();
                return;
            }
            asked = true;
            Http3Headers headers = frame.headers();
            WebTransportLink candidate = new WebTransportLink(connection, id);
            WebTransportLink.Listener listener = "webtransport".equals(String.valueOf(headers.protocol()))
                    ? door.open(
                            String.valueOf(headers.path()), Objects.toString(headers.get("origin"), null), candidate)
                    : null;
            Http3HeadersFrame answer = new DefaultHttp3HeadersFrame();
            answer.headers()
                    .status((listener == null ? HttpResponseStatus.FORBIDDEN : HttpResponseStatus.OK).codeAsText());
            if (listener == null) {
                context.writeAndFlush(answer).addListener(QuicStreamChannel.SHUTDOWN_OUTPUT);
            } else {
                context.writeAndFlush(answer);
                link = candidate;
                candidate.start(listener);
            }
        }

        @Override
        protected void channelRead(ChannelHandlerContext context, Http3DataFrame capsules) {
            ignore(capsules.content());
            capsules.release();
        }

        @Override
        protected void channelInputClosed(ChannelHandlerContext context) {
            connection.close();
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            connection.close();
        }
    }

    private void ignore(ByteBuf bytes) {
        if (link != null) {
            link.ignored(bytes.readableBytes());
        }
        bytes.skipBytes(bytes.readableBytes());
    }

    /** A stream from the page: the session's id, and then each message behind its length and its channel. */
    private final class Messages extends ByteToMessageDecoder {
        private final boolean isWebTransport;
        private boolean pastId;

        Messages(boolean isWebTransport) {
            this.isWebTransport = isWebTransport;
        }

        @Override
        protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
            if (!isWebTransport || link == null) {
                ignore(in);
            } else if (!pastId) {
                pastId = VarInt.skip(in);
            } else if (in.readableBytes() >= WebTransportLink.PREFIX_BYTES) {
                long length = in.getUnsignedIntLE(in.readerIndex());
                if (length > mostMessageBytes) {
                    link.ignored((int) Math.min(length, Integer.MAX_VALUE));
                    in.skipBytes(in.readableBytes());
                    connection.close();
                } else if (in.readableBytes() >= WebTransportLink.PREFIX_BYTES + length) {
                    byte[] message = new byte[(int) length];
                    in.skipBytes(WebTransportLink.PREFIX_BYTES).readBytes(message);
                    link.received(message);
                }
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            connection.close();
        }
    }
}
