package io.github.w3cs.server;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonWriter;
import io.github.w3cs.stream.Channel;
import io.github.w3cs.stream.Link;
import io.github.w3cs.stream.pace.PacedLink;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** All four channels on one WebSocket, each message behind its channel's number, and JSON as text beside them. */
@SuppressWarnings("FutureReturnValueIgnored") // a write that fails closes the socket, which is heard of
final class SocketLink extends SimpleChannelInboundHandler<WebSocketFrame> implements Link {
    /** The relay stops far short of this. Only a peer that never reads gets here. */
    private static final long MOST_BUFFERED = 8 << 20;

    private static final int FRAME_OVERHEAD = 64; // so that empty messages count too
    private static final int GOODBYE_SECONDS = 2;

    private final io.netty.channel.Channel socket;
    private final Hub hub;
    private final Connection connection;
    private long buffered;
    private boolean closing;

    private SocketLink(io.netty.channel.Channel socket, Hub hub, Connection.Visitor visitor) {
        this.socket = socket;
        this.hub = hub;
        connection = new Connection(hub, this, visitor);
    }

    /** Turns an HTTP connection into a viewer's socket, with no extension: the stream is compressed already. */
    static void upgrade(io.netty.channel.Channel socket, FullHttpRequest request, Hub hub, Access.Role role) {
        var visitor = new Connection.Visitor(
                role, Addresses.of(socket), request.headers().get(HttpHeaderNames.HOST));
        SocketLink link = new SocketLink(socket, hub, visitor);
        new WebSocketServerHandshaker13(request.uri(), null, false, Connection.MAX_MESSAGE_BYTES)
                .handshake(socket, request)
                .addListener(shaken -> hub.post(shaken.isSuccess() ? link.connection::opened : socket::close));
        socket.pipeline().addLast(new WebSocketFrameAggregator(Connection.MAX_MESSAGE_BYTES), link);
        socket.closeFuture().addListener(_ -> hub.post(link.connection::closed));
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, WebSocketFrame frame) {
        ByteBuf content = frame.content();
        switch (frame) {
            case BinaryWebSocketFrame _ -> // the relay need not know the channel
                connection.message(
                        Transport.WEBSOCKET, ByteBufUtil.getBytes(content.skipBytes(content.isReadable() ? 1 : 0)));
            case TextWebSocketFrame text -> connection.text(text.text());
            case CloseWebSocketFrame _ -> {
                close(WebSocketCloseStatus.NORMAL_CLOSURE, "");
                socket.close();
            }
            default -> {
                if (connection.heard(content.readableBytes()) && frame instanceof PingWebSocketFrame) {
                    write(new PongWebSocketFrame(content.retain()));
                }
            }
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof TooLongFrameException) {
            close(WebSocketCloseStatus.MESSAGE_TOO_BIG, "it sends too much");
        } else {
            socket.close();
        }
    }

    @Override
    public void send(Channel channel, byte[] message) {
        ByteBuf tagged = socket.alloc().ioBuffer(1 + message.length);
        write(new BinaryWebSocketFrame(tagged.writeByte(channel.id()).writeBytes(message)));
    }

    void say(String type, Map<String, ?> fields) {
        JsonObject object = new JsonObject(fields);
        object.put("type", type);
        write(new TextWebSocketFrame(JsonWriter.string(object)));
    }

    void ping() {
        write(new PingWebSocketFrame());
    }

    private void write(WebSocketFrame frame) {
        if (closing) {
            frame.release();
            return;
        }
        int bytes = FRAME_OVERHEAD + frame.content().readableBytes();
        buffered += bytes;
        ChannelFuture writing = socket.writeAndFlush(frame);
        boolean waits = !writing.isDone();
        writing.addListener(_ -> {
            buffered -= bytes;
            if (waits) {
                hub.pumpSoon();
            }
        });
        if (buffered > MOST_BUFFERED) {
            socket.close();
        }
    }

    @Override
    public long buffered() {
        return buffered;
    }

    /** As on WebTransport, so that the viewers of both can share an encoder. */
    @Override
    public int maxMessageBytes() {
        return PacedLink.MESSAGE_BYTES;
    }

    /** Says why, and gives the page a moment to read that and to hang up. */
    void close(WebSocketCloseStatus status, String reason) {
        write(new CloseWebSocketFrame(status, reason));
        if (!closing) {
            closing = true;
            socket.eventLoop().schedule(() -> socket.close(), GOODBYE_SECONDS, TimeUnit.SECONDS);
        }
    }
}
