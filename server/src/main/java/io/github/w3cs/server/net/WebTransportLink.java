package io.github.w3cs.server.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.w3cs.stream.Channel;
import io.github.w3cs.stream.Link;
import io.github.w3cs.stream.pace.Mark;
import io.github.w3cs.stream.pace.PacedLink;
import io.github.w3cs.stream.support.Micros;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicConnectionPathStats;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.handler.codec.quic.QuicStreamType;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A WebTransport session as a link. The frame channel is datagrams, and the others share one stream. A {@link PacedLink}
 * sets the rate of both. Call it on the thread of the sockets.
 */
@SuppressWarnings("FutureReturnValueIgnored") // a write that fails closes the connection, which is heard of
public final class WebTransportLink implements Link {
    /** What a session has to tell. */
    public interface Listener {
        /** Gives a binary message of any channel. */
        void message(byte[] message);

        /** Gives a text message. */
        void text(String text);

        /** Tells of bytes that meant nothing, which count towards the viewer's limits all the same. */
        void ignored(int bytes);

        /** Tells that there may be room for more. */
        void drained();

        /** Tells that the session is over. */
        void ended();
    }

    static final int PREFIX_BYTES = Integer.BYTES + 1;

    private static final int DATAGRAM_BYTES = 1150; // with QUIC's headers and a mark it fits a packet
    private static final int STREAM_IDS_A_SESSION = 4;

    private final QuicChannel connection;
    private final long sessionId;
    private final PacedLink paced = new PacedLink(new Unpaced());
    private @Nullable Listener listener;
    private @Nullable QuicStreamChannel stream;
    private long unwritten;
    private long nextPump = Micros.NEVER;

    WebTransportLink(QuicChannel connection, long sessionId) {
        this.connection = connection;
        this.sessionId = sessionId;
    }

    void start(Listener hearer) {
        listener = hearer;
        connection
                .createStream(QuicStreamType.UNIDIRECTIONAL, new ChannelInboundHandlerAdapter())
                .addListener(opening -> {
                    if (opening.getNow() instanceof QuicStreamChannel opened) {
                        ByteBuf header = VarInt.write(opened.alloc().buffer(), WebTransportSession.STREAM_TYPE);
                        opened.writeAndFlush(VarInt.write(header, sessionId));
                        stream = opened;
                        pumpAt(now());
                    } else {
                        close();
                    }
                });
    }

    /** {@return the network address of the page} */
    public String peer() {
        return connection.remoteSocketAddress() instanceof InetSocketAddress peer
                ? NetUtil.toAddressString(peer.getAddress())
                : "an unknown address";
    }

    /** {@return what QUIC's own congestion control knows of the path} */
    public Future<QuicConnectionPathStats> pathStatistics() {
        return connection.collectPathStats(0);
    }

    private static long now() {
        return System.nanoTime() / 1000;
    }

    void received(byte[] message) {
        if (listener == null) {
            return;
        }
        Mark mark = Mark.parse(message);
        if (mark != null) {
            boolean waited = paced.buffered() > 0;
            if (!paced.echoed(mark, now())) {
                listener.ignored(message.length);
            } else if (waited) {
                pumpAt(now());
            }
        } else if (message.length > 0 && message[0] == '{') {
            listener.text(new String(message, UTF_8));
        } else {
            listener.message(message);
        }
    }

    void ignored(int bytes) {
        if (listener != null) {
            listener.ignored(bytes);
        }
    }

    void ended() {
        Listener last = listener;
        listener = null;
        if (last != null) {
            last.ended();
        }
    }

    @Override
    public void send(Channel channel, byte[] message) {
        paced.send(channel, message);
        pumpAt(now());
    }

    /** Sends a datagram ahead of all that waits. */
    public void sendAhead(byte[] datagram) {
        paced.sendAhead(datagram);
        pumpAt(now());
    }

    private void pumpAt(long time) {
        if (time < nextPump) {
            nextPump = time;
            Runnable ifStillDue = () -> {
                if (nextPump == time) {
                    pump();
                }
            };
            connection.eventLoop().schedule(ifStillDue, time - now(), TimeUnit.MICROSECONDS);
        }
    }

    private void pump() {
        nextPump = Micros.NEVER;
        if (stream != null && listener != null) {
            long again = paced.pump(now());
            connection.flush();
            pumpAt(again);
            if (listener != null) {
                listener.drained();
            }
        }
    }

    @Override
    public long buffered() {
        return paced.buffered();
    }

    @Override
    public int maxMessageBytes() {
        return PacedLink.MESSAGE_BYTES;
    }

    @Override
    public int maxDatagramBytes() {
        return DATAGRAM_BYTES;
    }

    @Override
    public double loss(double reported) {
        return paced.loss(reported);
    }

    @Override
    public boolean mayLose() {
        return true;
    }

    /** Ends the session, of which the listener hears no more. */
    public void close() {
        listener = null;
        connection.close();
    }

    private final class Unpaced implements Link {
        @Override
        public void send(Channel channel, byte[] message) {
            ByteBuf out = connection.alloc().directBuffer(Long.BYTES + message.length);
            if (!channel.isReliable()) {
                connection.write(
                        VarInt.write(out, sessionId / STREAM_IDS_A_SESSION).writeBytes(message));
            } else if (stream != null) {
                connection.flush(); // a mark must not overtake, or be overtaken by, what it counts
                unwritten += message.length;
                stream.writeAndFlush(out.writeIntLE(message.length)
                                .writeByte(channel.id())
                                .writeBytes(message))
                        .addListener(_ -> unwritten -= message.length);
            }
        }

        @Override
        public long buffered() {
            return unwritten;
        }
    }
}
