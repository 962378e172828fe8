package io.github.w3cs.reference;

import static io.github.w3cs.reference.transport.Checks.require;

import io.github.w3cs.codec.Decoder;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.Event;
import io.github.w3cs.reference.transport.Compression;
import io.github.w3cs.reference.transport.ControlMessages;
import io.github.w3cs.reference.transport.Fragment;
import io.github.w3cs.reference.transport.Incoming;
import io.github.w3cs.reference.transport.SequenceSpace;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes the envelopes of a session, and decides when each message has its turn: section 3 and rule 11.3. */
final class ReferenceDecoder implements Decoder {
    private final DecoderOptions options;
    private final SequenceSpace reliableSpace;
    private final SequenceSpace frameSpace;
    private final SequenceSpace controlSpace;
    private final List<Event> events = new ArrayList<>();
    private final ReliableChannel reliable;
    private final FrameChannel frames;
    private @Nullable Envelope firstEnvelope;
    private int version;
    private long position;
    private boolean ended;
    private boolean closed;

    ReferenceDecoder(DecoderOptions options) {
        this.options = options;
        reliableSpace = new SequenceSpace(options.limits());
        frameSpace = new SequenceSpace(options.limits());
        controlSpace = new SequenceSpace(options.limits());
        reliable = new ReliableChannel(options, reliableSpace, events::add);
        frames = new FrameChannel(options, frameSpace, reliable, events::add);
    }

    @Override
    public List<Event> accept(byte[] envelope, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, envelope.length);
        return step(() -> {
            long start = position;
            position += Envelope.LENGTH_BYTES + length;
            receive(Arrays.copyOfRange(envelope, offset, offset + length), start);
            release();
            enforcePendingLimits(start);
        });
    }

    @Override
    public List<Event> retryBundle() {
        return step(() -> {
            reliable.retryBundle();
            release();
        });
    }

    /** Rules 1.1 and 1.2. */
    @Override
    public List<Event> finish() {
        return step(() -> {
            ended = true;
            while (frames.dropOldest(frame -> true)) {
                // Each call drops one.
            }
            if (reliable.hello() == null
                    && reliableSpace
                            .oldest(message -> message.header().kind() == MessageKind.HELLO)
                            .isEmpty()) {
                throw new W3csException(Rule.FILE_FRAMING, "the stream has no HELLO").at(position);
            } else if (!reliableSpace.pending().isEmpty()) {
                throw new W3csException(Rule.TRUNCATED, "the stream is truncated: a reliable message cannot be applied")
                        .at(position);
            }
        });
    }

    @Override
    public void close() {
        closed = true;
    }

    /** Work of which every fault that escapes is fatal: rule 3.7. */
    private interface Step {
        void run() throws W3csException;
    }

    private List<Event> step(Step step) {
        if (closed) {
            throw new IllegalStateException("the decoder is closed");
        }
        events.clear();
        try {
            if (!ended) {
                step.run();
            }
        } catch (W3csException fault) {
            ended = true;
            events.add(new Event.Refused(fault, true));
        }
        return List.copyOf(events);
    }

    private void receive(byte[] bytes, long offset) throws W3csException {
        boolean isReliable = false;
        try {
            Fragment fragment = Fragment.read(bytes, options.limits());
            checkSession(fragment.header());
            isReliable = fragment.header().kind().space() == MessageKind.Space.RELIABLE;
            join(fragment, offset);
        } catch (W3csException fault) {
            events.add(new Event.Refused(fault.offset() < 0 ? fault.at(offset) : fault, false));
        } catch (SequenceSpace.MessageLost lost) {
            if (isReliable) {
                throw lost.fault().at(offset);
            }
            events.add(new Event.Refused(lost.fault().at(offset), false));
        }
    }

    /** Rules 2.9 and 2.2. */
    private void checkSession(Envelope header) throws W3csException {
        if (firstEnvelope == null) {
            firstEnvelope = header;
        }
        require(header.session() == firstEnvelope.session(), Rule.SESSION, "the envelope is of another session");
        if (!(header.isPlain() && header.kind().space() == MessageKind.Space.CONTROL)) {
            version = version == 0 ? header.version() : version;
            require(
                    header.version() == version,
                    Rule.ENVELOPE_VERSION,
                    "the session is of version " + version + ", not " + header.version());
        }
    }

    private void join(Fragment fragment, long offset) throws W3csException, SequenceSpace.MessageLost {
        Envelope header = fragment.header();
        switch (header.kind().space()) {
            case RELIABLE -> {
                if (reliable.hasWhole(header.firstSequence())) {
                    reliableSpace.isRepeat(fragment); // ignored, unless it is known to differ
                } else {
                    reliableSpace.add(fragment, offset);
                    reliable.arrived(header);
                }
            }
            case FRAME -> {
                Incoming frame = frameSpace.add(fragment, offset);
                if (frame != null) {
                    frames.completed(frame);
                }
            }
            case CONTROL -> {
                Incoming message = controlSpace.add(fragment, offset);
                if (message != null) {
                    readControl(message);
                }
            }
        }
    }

    private void readControl(Incoming message) throws W3csException {
        controlSpace.remove(message);
        try {
            Compression.Plain plain = Compression.open(message, options.limits());
            options.inspector().message(plain.info());
            events.add(new Event.Received(ControlMessages.read(
                    message.header().kind(), plain.payload().backingArray())));
        } catch (W3csException fault) {
            throw fault.at(message.offset());
        }
    }

    /** Rule 3.4: the frames that a reliable message releases go before the next one. */
    private void release() throws W3csException {
        do {
            frames.release();
        } while (reliable.applyNext());
    }

    /** Rule 11.3. */
    private void enforcePendingLimits(long offset) throws W3csException {
        while (true) {
            List<Incoming> pending = Stream.of(reliableSpace, frameSpace, controlSpace)
                    .flatMap(space -> space.pending().stream())
                    .toList();
            try {
                options.limits().check(Limit.PENDING_MESSAGES, pending.size());
                options.limits()
                        .check(
                                Limit.PENDING_BYTES,
                                pending.stream()
                                        .mapToLong(Incoming::envelopeBytes)
                                        .sum());
                return;
            } catch (W3csException excess) {
                if (!frames.dropOldest(frame -> frame.header().role() != FrameRole.RECOVERY)
                        && !frames.dropOldest(frame -> true)) {
                    throw excess.at(offset);
                }
                frames.release();
            }
        }
    }
}
