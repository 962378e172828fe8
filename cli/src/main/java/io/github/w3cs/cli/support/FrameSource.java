package io.github.w3cs.cli.support;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Control;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.FrameReader;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Form;
import io.github.w3cs.wire.W3csException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The frames of an input. It tells of each fault and goes on to every frame that can still be decoded. */
public final class FrameSource implements Closeable {
    private final Terminal terminal;
    private final String name;
    private final FrameReader reader;
    private final Faults faults;
    private final Progress progress;
    private @Nullable W3csException untold;
    private FrameRange range = FrameRange.ALL;
    private Consumer<Frame> passed = frame -> {};
    private boolean pastRange;
    private long decoded;
    private long frames;

    /** Opens a file, a FIFO or {@code -}. */
    public FrameSource(Terminal terminal, Path input, Codec codec, DecoderOptions options) throws IOException {
        this(terminal, Input.name(input), Input.open(terminal, input), codec, options);
    }

    /** Reads what is open already, and closes it in the end. */
    public FrameSource(Terminal terminal, String name, InputStream bytes, Codec codec, DecoderOptions options)
            throws IOException {
        this.terminal = terminal;
        this.name = name;
        try {
            reader = new FrameReader(bytes, codec, options);
        } catch (IOException e) {
            bytes.close();
            throw Failure.of(name + ": " + Failure.describe(e));
        }
        faults = new Faults(terminal, name);
        progress = new Progress(terminal);
    }

    /** {@return this source, set to pass over the frames outside a range and to stop at its end} */
    public FrameSource only(FrameRange wanted) {
        range = wanted;
        return this;
    }

    /** {@return this source, set as by {@link #only(FrameRange)} and to hand over each frame that it passes} */
    public FrameSource only(FrameRange wanted, Consumer<Frame> others) {
        passed = others;
        return only(wanted);
    }

    /**
     * {@return the next frame, or null at the end}
     *
     * @throws Failure if the end comes before any frame
     */
    public @Nullable Frame next() throws IOException {
        for (Frame frame; !pastRange && (frame = salvage()) != null; ) {
            decoded++;
            progress.update(() -> name + ": " + Units.count(decoded, "frame") + ", " + Units.bytes(bytes()));
            pastRange = range.endsBy(frame.number());
            if (range.contains(frame.number())) {
                frames++;
                return frame;
            }
            passed.accept(frame);
        }
        progress.close();
        if (untold != null) {
            throw Failure.of(name + ": " + untold.getMessage());
        } else if (frames == 0) {
            throw Failure.of(name + (decoded == 0 ? " has no frames" : " has no frame in the range " + range));
        }
        return null;
    }

    private @Nullable Frame salvage() throws IOException {
        while (true) {
            try {
                Frame frame = reader.next();
                if (frame != null) {
                    tell();
                } else {
                    reader.repeatOffset()
                            .ifPresent(offset -> terminal.warn(name + ": from byte " + offset
                                    + " the stream repeats itself; each frame counts once"));
                }
                return frame;
            } catch (W3csException fault) {
                // Before the first frame a fault is held back, since it may be the one line that ends the run.
                tell();
                untold = fault;
                if (decoded > 0) {
                    tell();
                }
            }
        }
    }

    private void tell() {
        if (untold != null) {
            faults.add(untold);
            untold = null;
        }
    }

    /** {@return the name to use in messages} */
    public String name() {
        return name;
    }

    /** {@return the stream's HELLO; ask once a frame has come} */
    public Control.Hello hello() {
        return Objects.requireNonNull(reader.hello());
    }

    /** {@return the form, size and length of what was read; ask once a frame has come} */
    public String describe() {
        return (hello().form() == Form.CAPTURE ? "capture" : "wire stream") + ", protocol " + hello().protocol() + ", "
                + Units.count(frames, "frame") + ", " + Units.bytes(bytes());
    }

    /** {@return how many frames were returned} */
    public long frames() {
        return frames;
    }

    /** {@return how many bytes were read, after any outer Zstandard is undone} */
    public long bytes() {
        return reader.position();
    }

    /** {@return what was wrong so far} */
    public Faults faults() {
        return faults;
    }

    /** {@return the status of a verb that had no other trouble} */
    public Status status() {
        return Status.of(faults.count() == 0);
    }

    @Override
    public void close() throws IOException {
        progress.close();
        reader.close();
    }
}
