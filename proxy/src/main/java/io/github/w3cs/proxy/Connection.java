package io.github.w3cs.proxy;

import io.github.w3cs.binding.Value;
import io.github.w3cs.proxy.table.MethodTable;
import io.github.w3cs.proxy.table.PipeInput;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pipe from one DLL in one process. {@code pipe.c} is its other end. */
final class Connection {
    private static final int MAGIC = 0x53433357; // "W3CS"
    private static final int GREETING_MILLIS = 30_000;

    private final Socket socket;
    private final PipeInput in;

    private Connection(Socket socket) throws IOException {
        this.socket = socket;
        in = new PipeInput(socket.getInputStream());
    }

    /** Serves a socket to its end, and closes it. One that does not bring the token is dropped without a word. */
    static void serve(Socket socket, byte[] token, Outlet outlet) {
        boolean isGame = false;
        Exception cause = null;
        try (socket) {
            var connection = new Connection(socket);
            isGame = connection.brings(token);
            if (isGame) {
                connection.replayAll(outlet);
            }
        } catch (EOFException | SocketException _) {
            // The process has ended, perhaps within a call.
        } catch (IOException | RuntimeException e) {
            cause = e;
        } catch (OutOfMemoryError e) {
            cause = new IOException("the game's resources do not fit in the JVM's memory; raise it with -Xmx", e);
        }
        if (isGame) {
            outlet.disconnected(cause);
        }
    }

    private boolean brings(byte[] token) throws IOException {
        socket.setSoTimeout(GREETING_MILLIS);
        return in.word() == MAGIC && MessageDigest.isEqual(token, in.bytes(token.length));
    }

    private void replayAll(Outlet outlet) throws IOException {
        int version = in.word();
        MethodTable table = MethodTable.VERSIONS.contains(version) ? new MethodTable(version) : null;
        if (table == null || in.word() != table.checksum()) {
            throw new ProtocolException("the game has loaded a d3d" + version + ".dll of another release of W3CS");
        }
        socket.setSoTimeout(0);
        socket.setTcpNoDelay(true);
        outlet.connected(version);
        answer(Formats.table());
        try (var replay = new Replay(table, outlet)) {
            List<Replay.Handler> handlers = replay.handlers();
            while (!outlet.isClosed()) {
                int row = in.word();
                if (row < 0 || row >= handlers.size()) {
                    throw new ProtocolException(
                            "the DLL sent an unknown call, so the game may have overwritten its memory");
                }
                Value[] arguments = in.arguments(table.methods().get(row));
                answer(handlers.get(row).handle(arguments));
            }
        }
    }

    private void answer(byte @Nullable [] bytes) throws IOException {
        if (bytes == null) {
            return;
        }
        ByteBuffer message = ByteBuffer.allocate(Integer.BYTES + bytes.length).order(ByteOrder.LITTLE_ENDIAN);
        try {
            socket.getOutputStream()
                    .write(message.putInt(bytes.length).put(bytes).array());
        } catch (SocketException _) {
            // The process has ended, and what it sent before is still to be read.
        }
    }
}
