package io.github.w3cs.server.page;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;

/** Forwards TCP to a server on loopback, at a rate that a test can lower, or cut to nothing without a word. */
final class TcpRouter implements AutoCloseable {
    volatile long bytesASecond = Long.MAX_VALUE;

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final URI server;

    TcpRouter(URI server) throws IOException {
        this.server = server;
        Thread.ofPlatform().daemon().start(() -> {
            while (!listener.isClosed()) {
                try {
                    Socket page = listener.accept();
                    try {
                        Socket far = new Socket(server.getHost(), server.getPort());
                        far.setReceiveBufferSize(32 << 10);
                        forward(page, far);
                        forward(far, page);
                    } catch (IOException _) {
                        page.close();
                    }
                } catch (IOException _) {
                    // The test is over.
                }
            }
        });
    }

    /** Returns the server's address by way of the router. */
    String address() {
        return "http://127.0.0.1:" + listener.getLocalPort() + server.getPath();
    }

    private void forward(Socket from, Socket to) {
        Thread.ofPlatform().daemon().start(() -> {
            try (from;
                    to) {
                byte[] chunk = new byte[8 << 10];
                for (int count; (count = from.getInputStream().read(chunk)) > 0; ) {
                    while (bytesASecond == 0 && !listener.isClosed()) {
                        Thread.sleep(20);
                    }
                    Thread.sleep(1000L * count / Math.max(1, bytesASecond));
                    to.getOutputStream().write(chunk, 0, count);
                }
            } catch (IOException | InterruptedException _) {
                // One side has hung up, and so does the other.
            }
        });
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
