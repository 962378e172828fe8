package io.github.w3cs.cli.support;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.FrameWriter;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.W3csException;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/** Writes frames to an {@link Output}, on a thread of its own so that the next frames are read meanwhile. */
public final class FrameSink implements Closeable {
    private final String name;
    private final Output output;
    private final FrameWriter writer;
    private final Faults faults;
    private final Backlog backlog = Backlog.inOrder();
    private final AtomicLong frames = new AtomicLong();
    private final AtomicLong bytes = new AtomicLong();

    /** Starts a stream, inside Zstandard if its name ends in {@code .zst}. It may not replace one of the inputs. */
    public FrameSink(Terminal terminal, Path path, Codec codec, EncoderOptions options, Path... inputs)
            throws IOException {
        name = Output.name(path);
        faults = new Faults(terminal, name);
        output = Output.open(terminal, path, inputs);
        try {
            OutputStream out = output.stream();
            writer = new FrameWriter(name.endsWith(".zst") ? codec.createZstandard(out) : out, codec, options);
        } catch (IllegalArgumentException e) {
            output.close();
            throw Failure.usage("the " + codec.name() + " codec: " + e.getMessage());
        }
    }

    /** Adds a frame. One that the encoder refuses is left out, and counts as a fault. */
    public void write(Frame frame) throws IOException {
        backlog.add(() -> {
            try {
                bytes.addAndGet(writer.write(frame));
                frames.incrementAndGet();
            } catch (W3csException refused) {
                faults.add(refused);
            }
        });
    }

    /**
     * Finishes the stream and puts it in place.
     *
     * @throws Failure if it has no frame
     */
    public void commit() throws IOException {
        backlog.finish();
        if (frames() == 0) {
            throw Failure.of("no frame could be written to " + name);
        }
        writer.close();
        output.commit();
    }

    /** {@return what became of the stream, in words} One without a frame is dropped, and any older file stays. */
    public String commitIfAny() throws IOException {
        backlog.finish();
        if (frames() == 0) {
            return name + " was not written, since no frame came";
        }
        commit();
        return describe();
    }

    /** {@return the name, length and size of what was written} */
    public String describe() {
        return name + ": " + Units.count(frames(), "frame") + " in " + Units.bytes(bytes());
    }

    /** {@return how many frames were written} */
    public long frames() {
        return frames.get();
    }

    /** {@return the size of their envelopes} */
    public long bytes() {
        return bytes.get();
    }

    /** {@return the frames that the encoder refused} */
    public Faults faults() {
        return faults;
    }

    @Override
    public void close() throws IOException {
        backlog.close();
        try (output) {
            writer.close();
        }
    }
}
