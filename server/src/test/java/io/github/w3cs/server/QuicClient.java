package io.github.w3cs.server;

import io.github.w3cs.stream.Channel;
import io.github.w3cs.stream.Link;
import io.github.w3cs.stream.pace.Mark;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.http3.DefaultHttp3HeadersFrame;
import io.netty.handler.codec.http3.Http3;
import io.netty.handler.codec.http3.Http3ClientConnectionHandler;
import io.netty.handler.codec.http3.Http3Headers;
import io.netty.handler.codec.http3.Http3HeadersFrame;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.handler.codec.quic.QuicStreamType;
import io.netty.handler.ssl.util.FingerprintTrustManagerFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/** The page's side of WebTransport, as the protocol's page describes it. It trusts just the certificate that it is told. */
@SuppressWarnings("FutureReturnValueIgnored")
final class QuicClient implements Link, AutoCloseable {
    final QuicChannel connection;
    final int status;

    volatile BiConsumer<Channel, byte[]> receiver = (_, _) -> {};

    private final EventLoopGroup thread = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private QuicStreamChannel stream;

    QuicClient(int port, String certificate, String path, String origin) throws Exception {
        var codec = Http3.newQuicClientCodecBuilder()
                .sslContext(QuicSslContextBuilder.forClient()
                        .trustManager(FingerprintTrustManagerFactory.builder("SHA-256")
                                .fingerprints(certificate)
                                .build())
                        .endpointIdentificationAlgorithm(null)
                        .applicationProtocols(Http3.supportedApplicationProtocols())
                        .build())
                .datagram(4096, 4096)
                .initialMaxData(16 << 20)
                .initialMaxStreamDataUnidirectional(8 << 20)
                .initialMaxStreamDataBidirectionalLocal(1 << 20)
                .initialMaxStreamsUnidirectional(8)
                .build();
        InetAddress loopback = InetAddress.getLoopbackAddress();
        var socket = new Bootstrap()
                .group(thread)
                .channel(NioDatagramChannel.class)
                .handler(codec)
                .bind(loopback, 0);
        connection = QuicChannel.newBootstrap(socket.sync().channel())
                .handler(new Http3ClientConnectionHandler(null, null, _ -> new Messages(), null, true))
                .remoteAddress(new InetSocketAddress(loopback, port))
                .connect()
                .get();
        connection.pipeline().addLast(new Datagrams());
        CompletableFuture<Integer> answer = new CompletableFuture<>();
        Http3HeadersFrame request = new DefaultHttp3HeadersFrame();
        Http3Headers headers = request.headers().method("CONNECT").protocol("webtransport");
        headers.scheme("https").authority("127.0.0.1:" + port).path(path).set("origin", origin);
        Http3.newRequestStream(connection, new SimpleChannelInboundHandler<Http3HeadersFrame>() {
                    @Override
                    protected void channelRead0(ChannelHandlerContext context, Http3HeadersFrame frame) {
                        answer.complete(
                                Integer.parseInt(frame.headers().status().toString()));
                    }
                })
                .get()
                .writeAndFlush(request);
        status = answer.get();
        if (status == 200) {
            stream = connection
                    .createStream(QuicStreamType.UNIDIRECTIONAL, new ChannelInboundHandlerAdapter())
                    .get();
            stream.writeAndFlush(Unpooled.wrappedBuffer(new byte[] {0x40, 0x54, 0}));
        }
    }

    @Override
    public void send(Channel channel, byte[] message) {
        if (channel == Channel.FRAME) {
            connection.writeAndFlush(Unpooled.buffer().writeByte(0).writeBytes(message));
        } else {
            stream.writeAndFlush(Unpooled.buffer()
                    .writeIntLE(message.length)
                    .writeByte(channel.id())
                    .writeBytes(message));
        }
    }

    @Override
    public void close() {
        connection.close().awaitUninterruptibly();
        thread.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    private final class Datagrams extends SimpleChannelInboundHandler<ByteBuf> {
        private int count;

        @Override
        protected void channelRead0(ChannelHandlerContext context, ByteBuf datagram) {
            byte[] message = ByteBufUtil.getBytes(datagram.skipBytes(1));
            count++;
            Mark mark = Mark.parse(message);
            if (mark != null) {
                send(Channel.FRAME, new Mark(mark.serial(), count).toBytes());
            } else {
                receiver.accept(Channel.FRAME, message);
            }
        }
    }

    private final class Messages extends ByteToMessageDecoder {
        private boolean pastSessionId;

        @Override
        protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
            if (!pastSessionId) {
                pastSessionId = true;
                in.skipBytes(1);
            } else if (in.isReadable(5) && in.isReadable(5 + in.getIntLE(in.readerIndex()))) {
                byte[] message = new byte[in.readIntLE()];
                Channel channel = Channel.find(in.readByte());
                in.readBytes(message);
                receiver.accept(channel, message);
            }
        }
    }
}
