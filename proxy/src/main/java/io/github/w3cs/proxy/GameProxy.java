package io.github.w3cs.proxy;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.github.w3cs.device.FrameSink;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The other end of the {@linkplain Architecture#dll DLLs}. It listens on a loopback port, replays the calls of each game
 * that connects on the devices, and hands on the frames.
 *
 * <p>No frame is dropped. While the sink is busy the game draws one more frame, and then waits in {@code Present}. The
 * sink and the listener are called on threads of the proxy, one call at a time. Frames are numbered from 1, across all
 * devices and all processes, such as a launcher and its game.
 */
public final class GameProxy implements Closeable {
    private static final int TOKEN_BYTES = 16;
    private static final int MOST_CONNECTIONS = 64;

    /** Hears what happens beside the frames. */
    public interface Listener {
        /** A process has started Direct3D of a version, 8 or 9. */
        default void connected(int direct3dVersion) {}

        /** The next frame is shown at another place or in another size than the last, or is the first. */
        default void window(Window window) {}

        /** A call could not be recorded, and the game went on without it. Each name is reported once. */
        default void leftOut(String call, String reason) {}

        /**
         * A process has gone, or has been left to run on with no picture.
         *
         * @param cause null if the process ended or the proxy was closed, or else what failed, such as the sink
         */
        default void disconnected(@Nullable Exception cause) {}
    }

    /**
     * Where a game's frames belong on its screen.
     *
     * @param x the left edge of the window's client area
     * @param y its top edge
     * @param width its width
     * @param height its height
     * @param frameWidth the width of the frames, which Direct3D stretches to the client area
     * @param frameHeight their height
     * @param fullScreen whether the game has asked for the whole screen
     */
    public record Window(int x, int y, int width, int height, int frameWidth, int frameHeight, boolean fullScreen) {}

    private final ServerSocket server;
    private final String token;
    private final Outlet outlet;
    private final Map<Socket, Thread> connections = new ConcurrentHashMap<>();

    private GameProxy(ServerSocket server, Outlet outlet) {
        this.server = server;
        this.outlet = outlet;
        byte[] secret = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(secret);
        token = HexFormat.of().formatHex(secret);
    }

    /** {@return a proxy that listens on a free loopback port} */
    public static GameProxy listen(FrameSink sink, Listener listener) throws IOException {
        // The DLLs speak IPv4.
        var server = new ServerSocket(0, MOST_CONNECTIONS, InetAddress.ofLiteral("127.0.0.1"));
        var proxy = new GameProxy(server, new Outlet(sink, listener));
        Thread.ofPlatform().name("w3cs-proxy").daemon().start(proxy::acceptAll);
        return proxy;
    }

    /** {@return the variables that a game must be started with} They hold a secret, which keeps other users out. */
    public Map<String, String> environment() {
        return Map.of("W3CS_PROXY", server.getLocalPort() + ":" + token);
    }

    /** Holds games to a frame rate in {@code Present}, as vertical sync would. With 0, the default, they run free. */
    public void pace(double framesPerSecond) {
        if (!(framesPerSecond >= 0)) {
            throw new IllegalArgumentException("a frame rate cannot be " + framesPerSecond);
        }
        outlet.pace(framesPerSecond);
    }

    /**
     * Waits until no process is connected. After a game has ended, that is when its last frame has reached the sink.
     *
     * @return whether that came about in time
     */
    public boolean awaitDisconnect(Duration timeout) throws InterruptedException {
        long start = System.nanoTime();
        for (Thread thread : connections.values()) {
            if (!thread.join(timeout.minusNanos(System.nanoTime() - start))) {
                return false;
            }
        }
        return true;
    }

    /** Stops listening, and hands on no more frames. A game that is still running goes on with no picture. */
    @Override
    public void close() throws IOException {
        outlet.close();
        server.close();
        for (Socket socket : connections.keySet()) {
            socket.close();
        }
    }

    private void acceptAll() {
        try (server) {
            while (true) {
                Socket socket = server.accept();
                Thread thread = Thread.ofPlatform().name("w3cs-game").daemon().unstarted(() -> serve(socket));
                synchronized (connections) {
                    if (connections.size() < MOST_CONNECTIONS) {
                        thread.start();
                        connections.put(socket, thread);
                    } else {
                        socket.close();
                    }
                }
            }
        } catch (IOException e) {
            if (!outlet.isClosed()) {
                outlet.disconnected(e);
            }
        }
    }

    private void serve(Socket socket) {
        try {
            Connection.serve(socket, token.getBytes(US_ASCII), outlet);
        } finally {
            synchronized (connections) {
                connections.remove(socket);
            }
        }
    }
}
