package io.github.w3cs.fast;

import io.github.w3cs.codec.Control;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.DropReason;
import io.github.w3cs.codec.Event;
import io.github.w3cs.fast.bytes.Bytes;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.fast.kernel.Kernels;
import io.github.w3cs.fast.records.FrameDecoder;
import io.github.w3cs.fast.records.FrameRecords;
import io.github.w3cs.fast.records.RecoveryGraph;
import io.github.w3cs.fast.resource.Display;
import io.github.w3cs.fast.resource.Resources;
import io.github.w3cs.fast.transport.Assembled;
import io.github.w3cs.fast.transport.FrameLost;
import io.github.w3cs.fast.transport.Reassembler;
import io.github.w3cs.fast.transport.Serial;
import io.github.w3cs.fast.transport.Unpacker;
import io.github.w3cs.fast.v2.V2Decoder;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Cursor;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.Viewport;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Form;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Releases complete frames in sequence, each once the reliable messages that it requires have been applied. */
final class FrameChannel implements AutoCloseable {
    private static final Rect DEFAULT_SIZE = new Rect(0, 0, 640, 480);

    private static final class Waiting {
        final Assembled message;
        final int newestReliable;
        long position; // 0 until the payload has been looked at

        Waiting(Assembled message, int newestReliable) {
            this.message = message;
            this.newestReliable = newestReliable;
        }
    }

    private final DecoderOptions options;
    private final Unpacker unpacker;
    private final Resources resources;
    private final ReliableChannel reliable;
    private final Reassembler reassembler;
    private final Kernels kernels;
    private final RecoveryGraph graph = new RecoveryGraph();
    private final FrameDecoder records;
    private final List<Waiting> queue = new ArrayList<>();
    private @Nullable FrameDecoder units;
    private long queuedBytes;
    private @Nullable Envelope shown;
    private @Nullable Rect inferredSize;

    FrameChannel(
            DecoderOptions options,
            Unpacker unpacker,
            Resources resources,
            ReliableChannel reliable,
            Reassembler reassembler,
            Kernels kernels) {
        this.options = options;
        this.unpacker = unpacker;
        this.resources = resources;
        this.reliable = reliable;
        this.reassembler = reassembler;
        this.kernels = kernels;
        this.records = new FrameRecords(resources, graph, options, kernels);
    }

    /** Queues a frame; {@code newestReliable} is the sequence that it requires if the stream is a capture. */
    void add(Assembled frame, int newestReliable) {
        queue.add(new Waiting(frame, newestReliable));
        queuedBytes += frame.wireBytes();
    }

    List<Assembled> waiting() {
        return queue.stream().map(waiting -> waiting.message).toList();
    }

    int pendingMessages() {
        return queue.size();
    }

    long pendingBytes() {
        return queuedBytes;
    }

    void remove(Assembled frame) {
        queue.removeIf(waiting -> waiting.message.equals(frame));
        queuedBytes -= frame.wireBytes();
    }

    /** Decodes, drops or refuses frames until one has to wait. */
    void release(List<Event> events) {
        Control.Hello hello = reliable.hello();
        if (queue.size() > 1) {
            queue.sort(Comparator.comparingInt(waiting -> reassembler.newness(waiting.message)));
        }
        while (hello != null && !queue.isEmpty() && queue.get(0).position <= resources.now()) {
            Waiting head = queue.get(0);
            Assembled message = head.message;
            try {
                Frame frame = decode(head, hello.form());
                if (frame == null) {
                    return;
                }
                events.add(new Event.Decoded(frame, message.header()));
                // This frame may have overtaken one that waits, and changed what becomes of it.
                queue.forEach(waiting -> waiting.position = 0);
            } catch (FrameLost lost) {
                events.add(new Event.Dropped(message.header(), lost.reason(), message.offset()));
            } catch (W3csException fault) {
                events.add(new Event.Refused(fault.at(message.offset()), false));
            }
            remove(message);
            reassembler.recycle(message);
        }
    }

    /** Returns null if the frame has to wait. */
    private @Nullable Frame decode(Waiting frame, Form form) throws W3csException, FrameLost {
        Envelope header = frame.message.header();
        checkOrder(header);
        graph.begin(header.role());
        Output payload = unpacker.unpack(frame.message, graph::dictionary);
        int start = form == Form.WIRE ? Integer.BYTES : 0;
        if (payload.size() < start) {
            throw new W3csException(Rule.RECORD_HEADER, "the frame is too short for its required sequence");
        }
        frame.position = reliable.positionOf(start == 0 ? frame.newestReliable : Bytes.getInt(payload.array(), 0));
        if (frame.position > resources.now()) {
            return null;
        }
        if (!resources.remembers(frame.position)) {
            throw new FrameLost(DropReason.EXPIRED);
        }
        options.inspector().message(Unpacker.describe(frame.message, payload));
        boolean isUnit = header.version() > 1 && !V2Decoder.isRecords(payload, start);
        FrameDecoder decoder = isUnit ? units() : records;
        Display display = resources.display(frame.position);
        Frame decoded = decoder.decode(
                header, payload, start, frame.position, (commands, cursor) -> make(header, display, commands, cursor));
        if (!isUnit && header.role() != FrameRole.DEPENDENT) {
            graph.keep(header.frameNumber(), unpacker.dictionary(payload));
        }
        if (display.width() == 0 && inferredSize == null) {
            inferredSize = new Rect(0, 0, decoded.width(), decoded.height());
        }
        resources.forgetBefore(frame.position);
        shown = header;
        return decoded;
    }

    private Frame make(Envelope header, Display display, List<Command> commands, Cursor cursor) throws W3csException {
        Rect size = size(display, commands);
        try {
            Frame frame = new Frame(header.frameNumber(), size.right(), size.bottom(), commands, cursor);
            options.limits().checkSurfaces(frame);
            return frame;
        } catch (IllegalArgumentException e) {
            throw new W3csException(Rule.FRAME_CONSISTENCY, String.valueOf(e.getMessage()));
        }
    }

    private FrameDecoder units() {
        units = units == null ? new V2Decoder(resources, options, kernels) : units;
        return units;
    }

    private void checkOrder(Envelope header) throws W3csException, FrameLost {
        if (shown != null && !Serial.isOlder(shown.sequence(), header.sequence())) {
            throw new FrameLost(DropReason.STALE);
        }
        if (shown != null && !Serial.isOlder(shown.frameNumber(), header.frameNumber())) {
            throw new W3csException(
                    Rule.FRAME_NUMBER,
                    "frame " + Bytes.unsigned(header.frameNumber()) + " follows frame "
                            + Bytes.unsigned(shown.frameNumber()));
        }
    }

    private Rect size(Display display, List<Command> commands) {
        if (display.width() != 0) {
            return new Rect(0, 0, display.width(), display.height());
        }
        return inferredSize != null ? inferredSize : largestViewport(commands);
    }

    private static Rect largestViewport(List<Command> commands) {
        Rect largest = DEFAULT_SIZE;
        double largestArea = -1;
        for (Command command : commands) {
            Viewport viewport = command.state().viewport(0, 0);
            double area = (double) Bytes.unsigned(viewport.width()) * (double) Bytes.unsigned(viewport.height());
            if (command.state().table(StateKind.VIEWPORT).size() > 0 && area > largestArea) {
                largestArea = area;
                largest = new Rect(
                        0,
                        0,
                        side(viewport.bounds().right()),
                        side(viewport.bounds().bottom()));
            }
        }
        return largest;
    }

    private static int side(int extent) {
        return Math.max(1, Math.min(Frame.MAX_SIZE, extent));
    }

    @Override
    public void close() {
        graph.close();
    }
}
