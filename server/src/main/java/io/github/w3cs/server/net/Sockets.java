package io.github.w3cs.server.net;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.unix.RawUnixChannelOption;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** All of a server's sockets, and the one thread that serves them. On Linux it can choose how TCP sends. */
public final class Sockets implements AutoCloseable {
    private static final boolean LINUX = Epoll.isAvailable();
    private static final int IPPROTO_TCP = 6;
    private static final int TCP_CONGESTION = 13;
    private static final byte[] BBR = "bbr".getBytes(US_ASCII);
    private static final RawUnixChannelOption CONGESTION =
            new RawUnixChannelOption("TCP_CONGESTION", IPPROTO_TCP, TCP_CONGESTION, BBR.length);
    private static final long UNSENT_BYTES = 16 << 10;
    private static final int UDP_BUFFER_BYTES = 1 << 20;

    private final EventLoopGroup group = new MultiThreadIoEventLoopGroup(
            1, new DefaultThreadFactory("w3cs-relay"), LINUX ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());

    /** Starts the thread. */
    public Sockets() {}

    /** {@return the thread} */
    public EventLoop loop() {
        return group.next();
    }

    /** Runs a task on the thread, unless the sockets are closed. */
    public void post(Runnable task) {
        try {
            group.execute(task);
        } catch (RejectedExecutionException _) {
            // Nothing is left for it to act on.
        }
    }

    /** {@return a TCP listener, which gives each new connection to a consumer once it is set to read} */
    public Channel listen(InetSocketAddress address, Consumer<Channel> accepted) throws IOException {
        ServerBootstrap server = new ServerBootstrap()
                .group(group)
                .channel(LINUX ? EpollServerSocketChannel.class : NioServerSocketChannel.class)
                .option(ChannelOption.AUTO_READ, false)
                .childHandler(initializer(connection -> {
                    tune(connection);
                    accepted.accept(connection);
                }));
        return bound(server.bind(address), "", address);
    }

    /** {@return a UDP socket whose packets go to a handler} */
    public Channel receive(InetSocketAddress address, ChannelHandler handler) throws IOException {
        Bootstrap socket = new Bootstrap()
                .group(group)
                .channel(LINUX ? EpollDatagramChannel.class : NioDatagramChannel.class)
                .option(ChannelOption.SO_SNDBUF, UDP_BUFFER_BYTES)
                .option(ChannelOption.SO_RCVBUF, UDP_BUFFER_BYTES)
                .handler(handler);
        return bound(socket.bind(address), "UDP ", address);
    }

    private static Channel bound(ChannelFuture binding, String kind, InetSocketAddress address) throws IOException {
        Throwable cause = binding.awaitUninterruptibly().cause();
        if (cause == null) {
            return binding.channel();
        }
        String why = Objects.requireNonNullElse(cause.getMessage(), "the address is unknown");
        throw new IOException(
                "cannot listen on " + kind + address.getHostString() + ":" + address.getPort() + ": "
                        + why.replaceFirst("^bind\\(\\.\\.\\) failed[^:]*: ", ""),
                cause);
    }

    /**
     * BBR keeps its rate through random loss, where CUBIC, the usual default, does not. With little unsent data in the
     * kernel, the relay sees a backlog at once, and skips frames.
     */
    private static void tune(Channel connection) {
        if (LINUX) {
            connection.config().setOption(EpollChannelOption.TCP_NOTSENT_LOWAT, UNSENT_BYTES);
            try {
                connection.config().setOption(CONGESTION, ByteBuffer.wrap(BBR));
            } catch (ChannelException _) {
                // This kernel lacks BBR, or keeps it from unprivileged programs.
            }
        }
    }

    static <C extends Channel> ChannelInitializer<C> initializer(Consumer<C> setUp) {
        return new ChannelInitializer<>() {
            @Override
            protected void initChannel(C channel) {
                setUp.accept(channel);
            }
        };
    }

    /** Runs what was posted, and closes every socket. */
    @Override
    public void close() {
        group.shutdownGracefully(0, 5, TimeUnit.SECONDS).awaitUninterruptibly();
    }
}
