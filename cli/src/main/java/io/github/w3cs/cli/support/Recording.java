package io.github.w3cs.cli.support;

import io.github.w3cs.frame.Frame;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The capture of what is being served, if one was asked for. A full disk ends it, and not the game. Thread-safe. */
public final class Recording implements AutoCloseable {
    private final Terminal terminal;
    private @Nullable FrameSink sink;

    Recording(Terminal terminal, @Nullable FrameSink sink) {
        this.terminal = terminal;
        this.sink = sink;
    }

    /** Adds a frame. */
    public synchronized void write(Frame frame) {
        try {
            if (sink != null) {
                sink.write(frame);
            }
        } catch (IOException e) {
            terminal.warn("the stream goes on without a capture: " + Failure.describe(e));
            try (FrameSink _ = sink) {
                sink = null;
            } catch (IOException sameFault) {
                // It has just been told.
            }
        }
    }

    /** Puts the capture in place. Later frames are ignored. */
    public synchronized void finish() {
        try (FrameSink open = sink) {
            sink = null;
            if (open != null) {
                terminal.warn(open.commitIfAny());
            }
        } catch (IOException e) {
            terminal.warn("the capture could not be finished: " + Failure.describe(e));
        }
    }

    @Override
    public void close() {
        finish();
    }
}
