package io.github.w3cs.viewer.file;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.FrameReader;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.W3csException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decodes frames again that are known to be sound. On the way to one it leaves out all that no later frame rests on:
 * whatever precedes its recovery, and in version 1 every dependent frame.
 */
final class Seeker {
    /** So many frames before the goal are decoded too, since the next step is often another one back. */
    private static final int LEAD = 12;

    private final Codec codec;
    private final DecoderOptions options;
    private final StreamIndex index;
    private @Nullable FrameReader reader;
    private boolean skips = true;

    // Frame numbers.
    private int last;
    private int recovery;
    private int firstWanted;

    Seeker(Codec codec, DecoderOptions options, StreamIndex index) {
        this.codec = codec;
        this.options = options;
        this.index = index;
    }

    /** Returns the next frame on the way to one of a list, or null if this step gave none. */
    @Nullable
    Frame stepTowards(List<Envelope> frames, int goal) throws IOException {
        int number = frames.get(goal).frameNumber();
        int start = goal;
        while (start > 0 && frames.get(start).role() != FrameRole.RECOVERY) {
            start--;
        }
        recovery = frames.get(start).frameNumber();
        firstWanted = frames.get(Math.max(start, goal - LEAD)).frameNumber();
        if (reader == null || last - number >= 0) {
            close();
            reader = new FrameReader(index.stream(this::isNeeded), codec, options);
            last = frames.getFirst().frameNumber() - 1;
        }
        try {
            Frame frame = reader.next();
            if (frame != null && frame.number() - number <= 0) {
                last = frame.number();
                return frame;
            } else if (!skips) {
                throw new IOException("frame " + Integer.toUnsignedString(number) + " no longer decodes");
            }
            skips = false; // another encoder's frames may rest on more than their roles say
            close();
        } catch (W3csException toldBefore) {
            // It is a gap that was made here, or a fault that the first reading met.
        }
        return null;
    }

    private boolean isNeeded(Envelope header) {
        // Version 2 predicts from acknowledged frames of any role.
        int from = header.role() == FrameRole.DEPENDENT && header.version() == 1 ? firstWanted : recovery;
        return !skips || header.kind() != MessageKind.FRAME || header.frameNumber() - from >= 0;
    }

    void close() throws IOException {
        if (reader != null) {
            reader.close();
            reader = null;
        }
    }
}
