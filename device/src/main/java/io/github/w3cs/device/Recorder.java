package io.github.w3cs.device;

import io.github.w3cs.codec.FrameWriter;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.render.memory.Footprint;
import io.github.w3cs.wire.W3csException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Encodes and writes frames on a thread of its own, so that the presenting thread never compresses or waits for I/O.
 *
 * <p>When the writer falls behind by more than the queue holds, the oldest waiting frames are dropped whole. No
 * resource is lost with them: a frame holds the texture versions that it draws, and the encoder sends whichever it has
 * not sent yet.
 */
public final class Recorder implements FrameSink, Closeable {
    /** The size of the queue unless another is given. */
    public static final long QUEUE_BYTES = 32 << 20;

    private record Waiting(Frame frame, long bytes) {}

    private final FrameWriter writer;
    private final long capacity;
    private final Thread thread = new Thread(this::writeAll, "w3cs-recorder");
    private final Footprint footprint = new Footprint();
    private final Deque<Waiting> queue = new ArrayDeque<>(); // also the lock of the fields below
    private long queuedBytes;
    private long dropped;
    private boolean closed;
    private boolean stopped;
    private @Nullable IOException failure;

    private Recorder(FrameWriter writer, long capacity) {
        this.writer = writer;
        this.capacity = capacity;
    }

    /** {@return a running recorder, which closes the writer when it is closed} */
    public static Recorder start(FrameWriter writer) {
        return start(writer, QUEUE_BYTES);
    }

    /** {@return a running recorder whose queue holds so many bytes, or one frame that is larger} */
    public static Recorder start(FrameWriter writer, long queueBytes) {
        var recorder = new Recorder(writer, queueBytes);
        recorder.thread.setDaemon(true);
        recorder.thread.start();
        return recorder;
    }

    /**
     * {@inheritDoc}
     *
     * @throws IllegalStateException after {@link #close}
     */
    @Override
    public void accept(Frame frame) {
        synchronized (queue) {
            if (closed) {
                throw new IllegalStateException("the recorder is closed");
            }
            if (stopped) {
                dropped++;
                return;
            }
            var waiting = new Waiting(frame, footprint.of(frame));
            while (!queue.isEmpty() && queuedBytes + waiting.bytes() > capacity) {
                queuedBytes -= queue.remove().bytes();
                dropped++;
            }
            queue.add(waiting);
            queuedBytes += waiting.bytes();
            queue.notifyAll();
        }
    }

    /** {@return how many frames were accepted and will not be written} */
    public long droppedFrames() {
        synchronized (queue) {
            return dropped;
        }
    }

    /** {@return the first failure so far, which {@link #close} throws, or null} */
    public @Nullable IOException failure() {
        synchronized (queue) {
            return failure;
        }
    }

    /**
     * Waits until the queue is written, and closes the writer. A second call does nothing.
     *
     * @throws IOException if writing failed, or the encoder refused a frame
     */
    @Override
    public void close() throws IOException {
        synchronized (queue) {
            if (closed) {
                return;
            }
            closed = true;
            queue.notifyAll();
        }
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted before the recording was complete");
        }
        IOException first = failure();
        if (first != null) {
            throw first;
        }
    }

    private void writeAll() {
        try (writer) {
            for (Frame frame = take(); frame != null; frame = take()) {
                try {
                    writer.write(frame);
                } catch (W3csException refusal) {
                    fail(refusal, false);
                }
            }
        } catch (IOException e) {
            fail(e, true);
        } catch (InterruptedException | RuntimeException | Error e) {
            fail(new IOException("the recorder stopped: " + e, e), true);
        }
    }

    private @Nullable Frame take() throws InterruptedException {
        synchronized (queue) {
            while (queue.isEmpty() && !closed) {
                queue.wait();
            }
            Waiting next = queue.poll();
            if (next == null) {
                return null;
            }
            queuedBytes -= next.bytes();
            return next.frame();
        }
    }

    private void fail(IOException cause, boolean fatal) {
        synchronized (queue) {
            failure = failure == null ? cause : failure;
            dropped++;
            if (fatal) {
                stopped = true;
                dropped += queue.size();
                queue.clear();
            }
        }
    }
}
