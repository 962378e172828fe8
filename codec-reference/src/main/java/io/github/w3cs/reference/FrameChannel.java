package io.github.w3cs.reference;

import static io.github.w3cs.reference.transport.Checks.parse;
import static io.github.w3cs.reference.transport.Checks.require;
import static io.github.w3cs.reference.transport.Checks.stream;

import io.github.w3cs.codec.Control;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.DropReason;
import io.github.w3cs.codec.Event;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Cursor;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.reference.transport.Compression;
import io.github.w3cs.reference.transport.Drop;
import io.github.w3cs.reference.transport.Incoming;
import io.github.w3cs.reference.transport.SequenceSpace;
import io.github.w3cs.reference.transport.Serial;
import io.github.w3cs.reference.v1.FrameBlobs;
import io.github.w3cs.reference.v1.FrameMaker;
import io.github.w3cs.reference.v1.FrameRecordReader;
import io.github.w3cs.reference.v1.FrameSize;
import io.github.w3cs.reference.v1.Resources;
import io.github.w3cs.reference.v1.RetainedFrames;
import io.github.w3cs.reference.v2.UnitDecoder;
import io.github.w3cs.spec.parser.W3csMessage;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Form;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import io.kaitai.struct.KaitaiStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Queues complete frames, and decodes each when its resources are there: rules 3.4 to 3.7. */
final class FrameChannel {
    private final DecoderOptions options;
    private final SequenceSpace space;
    private final ReliableChannel reliable;
    private final Consumer<Event> events;
    private final UnitDecoder units;
    private final RetainedFrames retained = new RetainedFrames();
    /** For each complete frame, what it requires if the stream is a capture. */
    private final Map<Incoming, Integer> impliedRequirement = new HashMap<>();
    /** The frames that have been decompressed at the head of the queue, and still wait. */
    private final Map<Incoming, Compression.Plain> opened = new HashMap<>();

    private @Nullable Envelope lastOut;
    private int lastRequired;
    private @Nullable FrameSize firstSize;

    FrameChannel(DecoderOptions options, SequenceSpace space, ReliableChannel reliable, Consumer<Event> events) {
        this.options = options;
        this.space = space;
        this.reliable = reliable;
        this.events = events;
        this.units = new UnitDecoder(options.limits(), options.inspector());
    }

    void completed(Incoming frame) {
        impliedRequirement.put(frame, reliable.newestArrived());
    }

    /** Handles frames from the head of the queue until one has to wait. */
    void release() {
        Control.Hello hello = reliable.hello();
        if (hello == null) {
            return;
        }
        while (true) {
            Incoming head = space.oldest(Incoming::isComplete).orElse(null);
            Event outcome = head == null ? null : outcomeOf(head, hello);
            if (head == null || outcome == null) {
                return;
            }
            forget(head);
            events.accept(outcome);
        }
    }

    /** {@return whether a pending frame passed the test; the oldest such is dropped} */
    boolean dropOldest(Predicate<Incoming> test) {
        Optional<Incoming> oldest = space.oldest(test);
        oldest.ifPresent(frame -> {
            DropReason reason = frame.isComplete() ? DropReason.RESOURCES_LATE : DropReason.INCOMPLETE;
            forget(frame);
            if (!frame.hasFailed()) {
                events.accept(new Event.Dropped(frame.header(), reason, frame.offset()));
            }
        });
        return oldest.isPresent();
    }

    private void forget(Incoming frame) {
        space.remove(frame);
        impliedRequirement.remove(frame);
        opened.remove(frame);
    }

    private @Nullable Event outcomeOf(Incoming frame, Control.Hello hello) {
        try {
            return decode(frame, hello.form() == Form.WIRE);
        } catch (Drop drop) {
            return new Event.Dropped(frame.header(), drop.reason(), frame.offset());
        } catch (W3csException fault) {
            return new Event.Refused(fault.at(frame.offset()), false);
        }
    }

    /** {@return the decoded frame, or null if it has to wait} */
    private @Nullable Event decode(Incoming message, boolean isWire) throws W3csException, Drop {
        Envelope header = message.header();
        if (lastOut != null) {
            if (!Serial.isOlder(lastOut.sequence(), header.sequence())) {
                throw new Drop(DropReason.STALE);
            }
            require(
                    Serial.isOlder(lastOut.frameNumber(), header.frameNumber()),
                    Rule.FRAME_NUMBER,
                    "frame " + Integer.toUnsignedString(header.frameNumber()) + " follows frame "
                            + Integer.toUnsignedString(lastOut.frameNumber()));
        }
        Compression.Plain plain = open(message);
        KaitaiStream in = stream(plain.payload().backingArray());
        W3csMessage.Frame prefix = parse(
                () -> new W3csMessage.Frame(in, isWire),
                Rule.RECORD_HEADER,
                "the frame is too short for its required sequence");
        int required = reliable.resolve(
                isWire ? prefix.requiredSequence().intValue() : impliedRequirement.getOrDefault(message, 0));
        if (!reliable.hasPassed(required)) {
            return null;
        }
        if (lastOut != null && Serial.isOlder(required, lastRequired)) {
            throw new Drop(DropReason.EXPIRED);
        }
        Resources.View resources = Drop.unlessPresent(reliable.resources().asOf(required), DropReason.EXPIRED);

        options.inspector().message(plain.info());
        int start = in.pos();
        byte[] body = in.readBytesFull();
        FrameMaker maker = (commands, cursor) -> make(header, resources, commands, cursor);
        Frame frame = header.version() > 1 && UnitDecoder.isUnit(body)
                ? units.decode(header, body, resources, maker)
                : readRecords(header, plain.payload(), start, resources, maker);

        // Nothing can fail from here on.
        if (resources.frameSize() == null) {
            firstSize = new FrameSize(frame.width(), frame.height());
        }

        reliable.resources().forgetBefore(resources);
        lastOut = header;
        lastRequired = required;
        return new Event.Decoded(frame, header);
    }

    /** Rules 10.1, 8.16 and 11.10. */
    private Frame make(Envelope header, Resources.View resources, List<Command> commands, Cursor cursor)
            throws W3csException {
        FrameSize size = resources.frameSize();
        if (size == null) {
            size = firstSize == null ? FrameSize.ofViewports(commands) : firstSize;
        }
        try {
            Frame frame = new Frame(header.frameNumber(), size.width(), size.height(), commands, cursor);
            options.limits().checkSurfaces(frame);
            return frame;
        } catch (IllegalArgumentException e) {
            throw new W3csException(Rule.FRAME_CONSISTENCY, String.valueOf(e.getMessage()));
        }
    }

    private Frame readRecords(Envelope header, Blob payload, int start, Resources.View resources, FrameMaker maker)
            throws W3csException, Drop {
        FrameBlobs blobs = new FrameBlobs(options.limits(), retained.seenBy(header.role()), resources);
        Frame frame = new FrameRecordReader(options, resources, blobs).read(payload, start, maker);
        retained.add(header, payload, blobs.own());
        return frame;
    }

    private Compression.Plain open(Incoming message) throws W3csException, Drop {
        Compression.Plain plain = opened.get(message);
        if (plain == null) {
            plain = Compression.open(
                    message,
                    options.limits(),
                    number -> retained.dictionary(message.header().role(), number));
            opened.clear(); // a frame that has lost the head is opened again, so that just one is held
            opened.put(message, plain);
        }
        return plain;
    }
}
