package io.github.w3cs.viewer.file;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Control;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.FrameReader;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.inspect.Cost;
import io.github.w3cs.inspect.CostMeter;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.W3csException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stream in a file, by frame index. One decoder goes through it once, finds what is damaged and what each frame cost,
 * and only ever moves on. Going back is served from a cache, or else by a {@link Seeker}.
 */
public final class Recording {
    /** Costs are kept for so many commands, which is 64 MiB. */
    private static final int MOST_COSTS = 1 << 24;

    private static final int MOST_LOSSES = 12;

    private final StreamIndex index;
    private final Consumer<String> warn;
    private final FrameCache cache;
    private final Seeker seeker;
    private final @Nullable CostMeter meter;

    /** The frames that have decoded, and then those that are whole and yet to be tried. */
    private final List<Envelope> frames;

    /** One for each frame that has decoded. */
    private final List<@Nullable Cost> costs = new ArrayList<>();

    private @Nullable FrameReader firstReading;
    private Control.@Nullable Hello hello;
    private long commandsSeen;
    private int position = -1;
    private int standInFor = -1;
    private @Nullable Frame frame;

    /**
     * Opens a file, or says why it has no frame.
     *
     * @param cacheBytes the room for decoded frames; with 0 it does nothing but decode, and knows no costs
     * @param warn is told of each fault once
     */
    public Recording(Codec codec, DecoderOptions options, FileBytes file, long cacheBytes, Consumer<String> warn)
            throws IOException {
        this.warn = warn;
        index = new StreamIndex(file, options.limits());
        frames = new ArrayList<>(index.frames);
        cache = new FrameCache(cacheBytes);
        seeker = new Seeker(codec, options, index);
        meter = cacheBytes == 0 ? null : new CostMeter();
        firstReading =
                new FrameReader(index.stream(_ -> true), codec, meter == null ? options : options.withInspector(meter));
        index.faults.forEach(fault -> warn.accept(String.valueOf(fault.getMessage())));
    }

    /** Returns the number of frames, which falls if some turn out not to decode. */
    public int length() {
        return frames.size();
    }

    /** Returns the index of {@link #frame}. */
    public int position() {
        return position;
    }

    public @Nullable Frame frame() {
        return frame;
    }

    /** Returns the frame of an index if it is at hand. */
    public @Nullable Frame cached(int at) {
        return cache.get(at);
    }

    /** Returns, once for each seek, a frame near its index to show while that is decoded again; and else null. */
    public @Nullable Frame standIn(int at) {
        boolean isNew = standInFor != at;
        standInFor = at;
        return isNew && at < costs.size() ? cache.nearest(at) : null;
    }

    /** Returns what {@link #frame} took on the wire, if that is known. */
    public @Nullable Cost cost() {
        return position < 0 ? null : costs.get(position);
    }

    /** Returns the stream's HELLO, once a frame has been decoded. */
    public Control.Hello hello() {
        return Objects.requireNonNull(hello);
    }

    public int numberAt(int at) {
        return frames.get(at).frameNumber();
    }

    /** Returns the index of the frame of a number, or else of the first after it, which may be the length. */
    public int indexOf(int number) {
        int low = 0;
        for (int high = frames.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (numberAt(middle) - number < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Decodes at most one frame on the way to an index, and returns whether that, or the end, is reached. */
    public boolean stepTowards(int wanted) throws IOException {
        int goal = Math.min(wanted, frames.size() - 1);
        if (goal >= 0 && goal != position && cache.get(goal) == null) {
            if (goal >= costs.size()) {
                readOn(goal);
            } else {
                Frame again = seeker.stepTowards(frames, goal);
                if (again != null) {
                    cache.put(indexOf(again.number()), again, goal);
                }
            }
        }
        Frame found = goal == position ? frame : cache.get(goal);
        if (found != null) {
            frame = found;
            position = goal;
            standInFor = -1;
        }
        return found != null || frames.isEmpty();
    }

    /** Goes to the frame of a number, however long that takes, and returns it; or null if the file lacks it. */
    public @Nullable Frame seek(int number) throws IOException {
        for (int at = indexOf(number); at < length() && numberAt(at) == number; at = indexOf(number)) {
            if (stepTowards(at) && frame != null && frame.number() == number) {
                return frame;
            }
        }
        return null;
    }

    private void readOn(int goal) throws IOException {
        Frame next = nextFirstTime();
        int at = next == null ? frames.size() : indexOf(next.number());
        if (next != null && (at < costs.size() || at == frames.size() || numberAt(at) != next.number())) {
            return; // its envelopes contradict each other, which the index did not sort out as the decoder did
        }
        frames.subList(costs.size(), at).clear();
        if (next != null) {
            cache.put(costs.size(), next, goal);
            commandsSeen += next.commands().size();
            costs.add(meter == null || commandsSeen > MOST_COSTS ? null : meter.take(next));
        }
        // What follows the last frame may have faults too.
        while (costs.size() == frames.size() && firstReading != null) {
            nextFirstTime();
        }
    }

    private @Nullable Frame nextFirstTime() throws IOException {
        for (FrameReader reader = firstReading; reader != null; reader = firstReading) {
            try {
                Frame next = reader.next();
                hello = reader.hello();
                if (next != null) {
                    return next;
                }
                reader.close();
                firstReading = null;
            } catch (W3csException fault) {
                warn.accept(String.valueOf(index.inFile(fault).getMessage()));
            }
        }
        return null;
    }

    /** Returns the first few runs of frames that are known to be lost, such as {@code 30} and {@code 33–35}. */
    public List<String> losses() {
        List<String> losses = new ArrayList<>();
        Envelope before = null;
        for (int at = 0; at < frames.size() && losses.size() < MOST_LOSSES; at++) {
            Envelope next = frames.get(at);
            // Frame numbers may skip in a sound stream, but sequence numbers do not.
            if (next.firstSequence()
                            - Envelope.sequenceAfter(before == null ? 0 : before.lastSequence(), next.fragmentCount())
                    > 0) {
                losses.add(
                        before == null
                                ? "those before " + text(next.frameNumber())
                                : run(before.frameNumber() + 1, next.frameNumber() - 1));
            }
            before = next;
        }
        if (before != null && losses.size() < MOST_LOSSES && endsEarly(before)) {
            losses.add("any after " + text(before.frameNumber()));
        }
        return losses.size() < MOST_LOSSES
                ? losses
                : Stream.concat(losses.stream(), Stream.of("and perhaps more")).toList();
    }

    private boolean endsEarly(Envelope lastFrame) {
        StreamIndex.Piece last = index.pieces.getLast();
        return last.offset() + last.bytes() < index.file.size()
                || index.pieces.stream()
                        .anyMatch(piece -> piece.header().kind() == MessageKind.FRAME
                                && piece.header().frameNumber() - lastFrame.frameNumber() > 0);
    }

    private static String run(int first, int last) {
        return last - first > 0 ? text(first) + "–" + text(last) : text(first);
    }

    private static String text(int number) {
        return Integer.toUnsignedString(number);
    }

    public void close() throws IOException {
        seeker.close();
        if (firstReading != null) {
            firstReading.close();
        }
    }
}
