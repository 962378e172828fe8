package io.github.w3cs.cli.support;

import io.github.w3cs.codec.Codec;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A named pipe, which one writer after another can open. It stays open between them, or the next would get SIGPIPE. */
public final class Fifo implements Closeable {
    private static final int FILE_TYPE = 0xF000; // S_IFMT
    private static final int PIPE = 0x1000; // S_IFIFO
    private static final byte[] ZSTANDARD_MAGIC = {0x28, (byte) 0xB5, 0x2F, (byte) 0xFD};
    /** Only opening a pipe waits for a writer; reading one that has none ends at once. */
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(20);

    private final Path path;
    private @Nullable InputStream pipe;
    private InputStream turn = InputStream.nullInputStream();
    private InputStream content = turn;
    private StreamSplitter streams = new StreamSplitter(content);

    /** Reads a named pipe, which is opened when the first writer is awaited. */
    public Fifo(Path path) {
        this.path = path;
    }

    /** {@return whether a path is one} The shell's {@code <(command)} is a pipe too, but has no real path. */
    public static boolean isNamed(Path path) {
        try {
            return !Input.isStandard(path)
                    && ((int) Files.getAttribute(path.toRealPath(), "unix:mode") & FILE_TYPE) == PIPE;
        } catch (IOException | UnsupportedOperationException notOne) {
            return false;
        }
    }

    /** {@return what gives each writer of a named pipe in turn, and any other input once, after which it returns null} */
    public static Callable<@Nullable InputStream> eachWriter(Terminal terminal, Path path) {
        if (isNamed(path)) {
            return new Fifo(path)::awaitWriter;
        }
        AtomicBoolean opened = new AtomicBoolean();
        return () -> opened.getAndSet(true) ? null : Input.open(terminal, path);
    }

    /** {@return the next W3CS stream}, which may follow the last so closely that the pipe never was without a writer */
    public InputStream awaitStream(Codec codec) throws IOException, InterruptedException {
        try {
            if (streams.next()) {
                return streams;
            }
        } catch (IOException alreadyToldByItsReader) {
            // Nothing can be found in damaged Zstandard data.
        }
        turn.transferTo(OutputStream.nullOutputStream());
        content.close();
        PushbackInputStream writer = new PushbackInputStream(awaitWriter(), ZSTANDARD_MAGIC.length);
        byte[] magic = writer.readNBytes(ZSTANDARD_MAGIC.length);
        writer.unread(magic);
        turn = writer;
        content = Arrays.equals(magic, ZSTANDARD_MAGIC) ? codec.openZstandard(writer) : writer;
        streams = new StreamSplitter(content);
        return streams;
    }

    /** Returns what is written until the pipe has no writer again. */
    private InputStream awaitWriter() throws IOException, InterruptedException {
        if (pipe == null) {
            pipe = new FileInputStream(path.toFile());
        }
        int first;
        while ((first = pipe.read()) < 0) {
            Thread.sleep(BETWEEN_LOOKS);
        }
        PushbackInputStream writer = new PushbackInputStream(new Turn(pipe));
        writer.unread(first);
        return writer;
    }

    @Override
    public void close() throws IOException {
        if (pipe != null) {
            pipe.close();
        }
    }

    /** Once it has ended it stays so, and closing it leaves the pipe open. */
    private static final class Turn extends InputStream {
        private InputStream pipe;

        Turn(InputStream pipe) {
            this.pipe = pipe;
        }

        @Override
        public int read() throws IOException {
            return note(pipe.read());
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            return note(pipe.read(into, offset, length));
        }

        private int note(int result) {
            pipe = result < 0 ? nullInputStream() : pipe;
            return result;
        }
    }
}
