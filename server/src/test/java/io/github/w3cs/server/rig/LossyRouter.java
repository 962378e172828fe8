package io.github.w3cs.server.rig;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** Forwards UDP between one client and a server, and loses a share of the packets each way. */
public final class LossyRouter implements AutoCloseable {
    // The words of an ICE candidate.
    private static final int ADDRESS = 4;
    private static final int PORT = 5;

    public final AtomicInteger lost = new AtomicInteger();

    public volatile double loss;

    private final List<DatagramSocket> sockets = new CopyOnWriteArrayList<>();

    /** Returns an ICE candidate that leads to the server's through the router, or null for one of IPv6. */
    public String reroute(String candidate) {
        String[] words = candidate.split(" ", -1);
        if (words[ADDRESS].contains(":")) {
            return null;
        }
        words[PORT] = Integer.toString(portTo(new InetSocketAddress(words[ADDRESS], Integer.parseInt(words[PORT]))));
        return String.join(" ", words);
    }

    /** Returns a port, at the server's address, that leads to the server through the router. */
    public int portTo(InetSocketAddress server) {
        try {
            DatagramSocket socket = new DatagramSocket(0, server.getAddress());
            sockets.add(socket);
            Thread.ofPlatform().daemon().start(() -> forward(socket, server));
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void forward(DatagramSocket socket, SocketAddress server) {
        Random random = new Random(1);
        SocketAddress client = null;
        try {
            while (true) {
                DatagramPacket packet = new DatagramPacket(new byte[2048], 2048);
                socket.receive(packet);
                boolean down = packet.getSocketAddress().equals(server);
                client = down ? client : packet.getSocketAddress();
                packet.setSocketAddress(down ? client : server);
                if (random.nextDouble() < loss) {
                    lost.incrementAndGet();
                } else {
                    socket.send(packet);
                }
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    @Override
    public void close() {
        sockets.forEach(DatagramSocket::close);
    }
}
