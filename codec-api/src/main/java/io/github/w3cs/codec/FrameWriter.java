package io.github.w3cs.codec;

import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Message;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;

/** Writes frames to a file or FIFO. The same frames and options give the same bytes. */
public final class FrameWriter implements Closeable {
    private static final int BUFFER_BYTES = 1 << 16;

    private final OutputStream out;
    private final Encoder encoder;
    private final int ackDelay;
    private final Deque<Integer> unacknowledged = new ArrayDeque<>();

    /** Writes a wire stream with the preferred codec. Closing the writer closes the stream. */
    public FrameWriter(OutputStream out) {
        this(out, Codec.preferred(), EncoderOptions.defaults());
    }

    /** Writes with a codec and options. Closing the writer closes the stream. */
    public FrameWriter(OutputStream out, Codec codec, EncoderOptions options) {
        this(out, codec.newEncoder(options), options);
    }

    private FrameWriter(OutputStream out, Encoder encoder, EncoderOptions options) {
        this.out = new BufferedOutputStream(out, BUFFER_BYTES);
        this.encoder = encoder;
        this.ackDelay = options.ackDelay();
    }

    /** {@return a writer of a wire stream with the preferred codec, inside Zstandard if the name ends in {@code .zst}} */
    public static FrameWriter create(Path file) throws IOException {
        return create(file, Codec.preferred(), EncoderOptions.defaults());
    }

    /** {@return a writer of a new or emptied file, inside Zstandard if the name ends in {@code .zst}} */
    public static FrameWriter create(Path file, Codec codec, EncoderOptions options) throws IOException {
        Encoder encoder = codec.newEncoder(options); // first, so that options which it refuses cost no file
        OutputStream out = null;
        try {
            out = Files.newOutputStream(file);
            return new FrameWriter(
                    file.toString().endsWith(".zst") ? codec.createZstandard(out) : out, encoder, options);
        } catch (IOException e) {
            encoder.close();
            if (out != null) {
                out.close();
            }
            throw e;
        }
    }

    /**
     * Writes and flushes one frame, with all that it needs.
     *
     * @return the size of its envelopes
     * @throws io.github.w3cs.wire.W3csException as {@link Encoder#encode} does
     */
    public long write(Frame frame) throws IOException {
        long bytes = 0;
        for (Message message : encoder.encode(frame)) {
            message.writeTo(out);
            bytes += message.bytes();
        }
        out.flush();
        if (ackDelay > 0) {
            unacknowledged.add(frame.number());
            if (unacknowledged.size() == ackDelay) {
                encoder.acknowledge(unacknowledged.remove());
            }
        }
        return bytes;
    }

    @Override
    public void close() throws IOException {
        encoder.close();
        out.close();
    }
}
