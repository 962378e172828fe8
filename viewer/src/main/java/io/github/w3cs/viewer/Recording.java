package io.github.w3cs.viewer;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.FrameReader;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.EnvelopeReader;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.W3csException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A stream in a file, by frame index. Frames rest on earlier ones, so going back means decoding again from the start. */
final class Recording {
    private final Codec codec;
    private final DecoderOptions options;
    private final Supplier<InputStream> file;
    private final Consumer<String> warn;
    private FrameReader reader;
    private int length;
    private int decoded;
    private @Nullable Frame frame;

    /** Opens a file, or says why it has no frame. */
    Recording(Codec codec, DecoderOptions options, Supplier<InputStream> file, Consumer<String> warn)
            throws IOException {
        this.codec = codec;
        this.options = options;
        this.file = file;
        this.warn = warn;
        this.length = countFrames(file.get());
        this.reader = new FrameReader(file.get(), codec, options);
    }

    private static int countFrames(InputStream in) throws IOException {
        EnvelopeReader envelopes = new EnvelopeReader(new BufferedInputStream(in, 1 << 16), Limits.DEFAULT);
        int frames = 0;
        try {
            while (envelopes.next()) {
                Envelope header = Envelope.parse(envelopes.buffer(), 0, envelopes.length(), Limits.DEFAULT);
                frames += header.kind() == MessageKind.FRAME && (header.flags() & Envelope.LAST) != 0 ? 1 : 0;
            }
        } catch (W3csException fault) {
            if (frames == 0) {
                throw fault;
            }
            // The frames before the damage still play, and playing up to it reports it.
        }
        if (frames == 0) {
            throw new IOException("the stream has no frame");
        }
        return frames;
    }

    /** Returns the number of frames, which falls if some turn out not to decode. */
    int length() {
        return length;
    }

    /** Returns the index of {@link #frame}. */
    int position() {
        return decoded - 1;
    }

    @Nullable
    Frame frame() {
        return frame;
    }

    /** Decodes one frame on the way to an index, and returns whether that, or the end, is reached. */
    boolean stepTowards(int index) throws IOException {
        if (index < position()) {
            reader.close();
            reader = new FrameReader(file.get(), codec, options);
            decoded = 0;
        }
        try {
            Frame next = index == position() ? frame : reader.next();
            if (next == null) {
                length = decoded;
                return true;
            }
            decoded += index == position() ? 0 : 1;
            frame = next;
        } catch (W3csException fault) {
            warn.accept(String.valueOf(fault.getMessage()));
        }
        return index == position();
    }

    void close() throws IOException {
        reader.close();
    }
}
