package io.github.w3cs.codec;

import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.EnvelopeReader;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Reads the frames of a file or FIFO: a capture or a wire stream of any version, plain or inside Zstandard.
 *
 * {@snippet :
 * try (FrameReader reader = FrameReader.open(Path.of("game.w3cs"))) {
 *     for (Frame frame; (frame = reader.next()) != null; ) {
 *         System.out.println(frame.draws().size() + " draws");
 *     }
 * }
 * }
 */
public final class FrameReader implements Closeable {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final byte[] ZSTANDARD_MAGIC = {0x28, (byte) 0xB5, 0x2F, (byte) 0xFD};
    private static final byte[] SKIPPABLE_MAGIC = {0x50, 0x2A, 0x4D, 0x18}; // how pzstd starts a file

    private final InputStream in;
    private final EnvelopeReader envelopes;
    private final Decoder decoder;
    private final Deque<Event> events = new ArrayDeque<>();
    private final Seam seam = new Seam();
    private Control.@Nullable Hello hello;
    private @Nullable Envelope lastFrame;
    private boolean lossReported;
    private boolean ended;

    /** Reads with a codec and options. Closing the reader closes the stream. */
    public FrameReader(InputStream source, Codec codec, DecoderOptions options) throws IOException {
        InputStream buffered = new BufferedInputStream(source, BUFFER_BYTES);
        buffered.mark(ZSTANDARD_MAGIC.length);
        byte[] magic = buffered.readNBytes(ZSTANDARD_MAGIC.length);
        buffered.reset();
        boolean compressed = Arrays.equals(magic, ZSTANDARD_MAGIC) || Arrays.equals(magic, SKIPPABLE_MAGIC);
        in = compressed ? codec.openZstandard(buffered) : buffered;
        envelopes = new EnvelopeReader(in, options.limits());
        decoder = codec.newDecoder(options);
    }

    /** {@return a reader of a file, with the preferred codec and the default options} */
    public static FrameReader open(Path file) throws IOException {
        return open(file, Codec.preferred(), DecoderOptions.defaults());
    }

    /** {@return a reader of a file} */
    public static FrameReader open(Path file, Codec codec, DecoderOptions options) throws IOException {
        InputStream source = new FileInputStream(file.toFile()); // a channel's stream seeks, which a FIFO cannot
        try {
            return new FrameReader(source, codec, options);
        } catch (IOException | RuntimeException e) {
            source.close();
            throw e;
        }
    }

    /**
     * Reads the next frame.
     *
     * @return the frame, or null at the end
     * @throws W3csException for each fault, cut and lost frame. To salvage a damaged stream, call again: every frame
     *     that can be decoded still comes, and then null.
     */
    public @Nullable Frame next() throws IOException {
        while (!seam.endsTheStream() && (!events.isEmpty() || !ended)) {
            Event event = events.poll();
            if (event == null) {
                readEnvelope();
            } else if (event instanceof Event.Decoded decoded) {
                return checkForGap(decoded);
            } else {
                handle(event);
            }
        }
        return null;
    }

    /** {@return the stream's latest HELLO, or null if none has been read} */
    public Control.@Nullable Hello hello() {
        return hello;
    }

    /** {@return how many bytes of the stream have been read, after any outer Zstandard is undone} */
    public long position() {
        return envelopes.position();
    }

    /** {@return the offset from which the file has only repeated itself, which is legal and gives no frame twice} */
    public OptionalLong repeatOffset() {
        return seam.repeatOffset();
    }

    private void readEnvelope() throws IOException {
        ended = true;
        try {
            long start = envelopes.position();
            if (envelopes.next()) {
                seam.see(envelopes.buffer(), start);
                events.addAll(decoder.accept(envelopes.buffer(), 0, envelopes.length()));
                ended = false;
            } else {
                finish();
            }
        } catch (W3csException fault) {
            // What the cut left incomplete is part of the same fault.
            decoder.finish().stream().filter(Event.Decoded.class::isInstance).forEach(events::add);
            events.add(new Event.Refused(fault, true));
        }
    }

    private void finish() {
        List<Event> last = decoder.finish();
        for (Event event : last) {
            boolean cut = event instanceof Event.Dropped dropped
                    && dropped.reason() == DropReason.INCOMPLETE
                    && (lastFrame == null || dropped.header().sequence() - lastFrame.sequence() > 0);
            String detail = "the stream is truncated inside a frame";
            events.add(cut ? new Event.Refused(fault(Rule.TRUNCATED, detail), true) : event);
        }
    }

    private void handle(Event event) throws W3csException {
        if (event instanceof Event.Refused refused) {
            lossReported = true;
            if (refused.fatal()) {
                ended = true;
                events.removeIf(later -> !(later instanceof Event.Decoded));
            }
            seam.report(refused.fault());
        } else if (event instanceof Event.Dropped dropped) {
            lossReported = true;
            String detail = "frame " + Integer.toUnsignedString(dropped.header().frameNumber()) + " is lost: "
                    + dropped.reason().description();
            seam.report(new W3csException(dropped.reason().rule(), detail).at(dropped.offset()));
        } else if (event instanceof Event.BundleNeeded needed) {
            ended = true;
            throw fault(Rule.BUNDLE_REFERENCE, "the stream needs bundle " + needed.digest() + ", which is not at hand");
        } else if (event instanceof Event.Received received) {
            if (received.control() instanceof Control.Hello said) {
                hello = said;
            } else if (received.control() instanceof Control.Failure failure) {
                throw fault(Rule.CONTROL, "the sender ended the stream with an error: " + failure.message());
            }
        }
    }

    private Frame checkForGap(Event.Decoded decoded) throws W3csException {
        Envelope header = decoded.header();
        int expected = Envelope.sequenceAfter(lastFrame == null ? 0 : lastFrame.lastSequence(), header.fragmentCount());
        if (header.sequence() - expected > 0 && !lossReported) {
            lossReported = true;
            events.addFirst(decoded);
            String number = Integer.toUnsignedString(header.frameNumber());
            throw fault(Rule.FRAME_GAP, "one or more frames before frame " + number + " are missing");
        }
        seam.frameDecoded();
        lastFrame = header;
        lossReported = false;
        return decoded.frame();
    }

    private W3csException fault(Rule rule, String detail) {
        return new W3csException(rule, detail).at(position());
    }

    @Override
    public void close() throws IOException {
        decoder.close();
        in.close();
    }
}
