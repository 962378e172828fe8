package io.github.w3cs.cli.profile;

import io.github.w3cs.cli.support.Backlog;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.FrameWriter;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.stream.support.Distribution;
import io.github.w3cs.wire.W3csException;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** Encodes frames again, and sets the encoding thread's CPU time against the bytes saved on a plain capture. */
public final class EncoderCost implements Closeable {
    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final Distribution nanos = new Distribution();
    private final String name;
    private final FrameWriter wire;
    private final FrameWriter plain;
    private final Backlog backlog = Backlog.inOrder();
    private long savedBytes;

    /** Times a codec with these options. */
    public EncoderCost(Codec codec, EncoderOptions options) {
        name = codec.name() + ", protocol " + options.protocol();
        wire = new FrameWriter(OutputStream.nullOutputStream(), codec, options);
        plain = new FrameWriter(
                OutputStream.nullOutputStream(),
                codec,
                EncoderOptions.plainCapture().withLimits(options.limits()));
    }

    /** Times the next frame on another thread, unless one of the two encoders refuses it. */
    public void encode(Frame frame) throws IOException {
        backlog.add(() -> time(frame));
    }

    private void time(Frame frame) throws IOException {
        try {
            long start = threads.getCurrentThreadCpuTime();
            long wireBytes = wire.write(frame);
            long spent = threads.getCurrentThreadCpuTime() - start;
            savedBytes += plain.write(frame) - wireBytes;
            nanos.add(spent);
        } catch (W3csException tooLarge) {
            // The stream itself is fine; the table says how many frames were timed.
        }
    }

    /** {@return the times, in microseconds, warm-up included} */
    public Table table() throws IOException {
        backlog.finish();
        Table table = new Table(
                "encoder",
                "Encoder CPU, from a cold start",
                "frames",
                "meanMicros",
                "p50Micros",
                "p95Micros",
                "bytesSaved",
                "nanosPerKB");
        long perKilobyte = savedBytes > 0 ? nanos.total() * 1000 / savedBytes : 0;
        table.add(
                name,
                nanos.count(),
                (long) nanos.mean() / 1000,
                nanos.percentile(50) / 1000,
                nanos.percentile(95) / 1000,
                savedBytes,
                perKilobyte);
        return table;
    }

    @Override
    public void close() throws IOException {
        backlog.close();
        try (plain) {
            wire.close();
        }
    }
}
