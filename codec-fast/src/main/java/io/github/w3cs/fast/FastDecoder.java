package io.github.w3cs.fast;

import io.github.w3cs.codec.Decoder;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.DropReason;
import io.github.w3cs.codec.Event;
import io.github.w3cs.fast.bytes.Bytes;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.fast.kernel.Kernels;
import io.github.w3cs.fast.platform.Zstandard;
import io.github.w3cs.fast.resource.Resources;
import io.github.w3cs.fast.transport.Assembled;
import io.github.w3cs.fast.transport.Controls;
import io.github.w3cs.fast.transport.Reassembler;
import io.github.w3cs.fast.transport.Serial;
import io.github.w3cs.fast.transport.Unpacker;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One session: checks envelopes, routes them to their channels, and bounds all that is pending. */
final class FastDecoder implements Decoder {
    private final DecoderOptions options;
    private final Unpacker unpacker;
    private final Reassembler reliablePieces;
    private final Reassembler framePieces;
    private final Reassembler controlPieces;
    private final ReliableChannel reliable;
    private final FrameChannel frames;
    private final List<Event> events = new ArrayList<>();
    private @Nullable Envelope first;
    private int version;
    private int newestReliable;
    private long position;
    private boolean over;
    private boolean closed;

    FastDecoder(DecoderOptions options, Zstandard zstandard, Kernels kernels) {
        Resources resources = new Resources(options.limits());
        this.options = options;
        this.unpacker = new Unpacker(options.limits(), zstandard);
        this.reliablePieces = new Reassembler(options.limits());
        this.framePieces = new Reassembler(options.limits());
        this.controlPieces = new Reassembler(options.limits());
        this.reliable = new ReliableChannel(options, unpacker, resources, reliablePieces, kernels);
        this.frames = new FrameChannel(options, unpacker, resources, reliable, framePieces, kernels);
    }

    @Override
    public List<Event> accept(byte[] envelope, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, envelope.length);
        long at = position;
        position += Envelope.LENGTH_BYTES + length;
        if (isLive()) {
            boolean reliableSpace = false;
            try {
                Envelope header = admit(Envelope.parse(envelope, offset, length, options.limits()));
                reliableSpace = header.kind().space() == MessageKind.Space.RELIABLE;
                route(header, envelope, offset, length, at);
            } catch (W3csException fault) {
                refuse(fault.at(at), reliableSpace && reliablePieces.lostMessage());
            }
            advance(at);
        }
        return takeEvents();
    }

    @Override
    public List<Event> retryBundle() {
        if (isLive()) {
            reliable.retryBundle();
            advance(position);
        }
        return takeEvents();
    }

    @Override
    public List<Event> finish() {
        if (isLive()) {
            pendingFrames().forEach(this::drop);
            List<Assembled> unfinished = reliablePieces.incomplete();
            unfinished.addAll(reliable.waiting());
            if (reliable.hello() == null && unfinished.stream().noneMatch(FastDecoder::isHello)) {
                refuse(new W3csException(Rule.FILE_FRAMING, "the stream has no HELLO").at(position), true);
            } else if (!unfinished.isEmpty()) {
                String detail = "the stream is truncated: a reliable message is incomplete or missing";
                refuse(new W3csException(Rule.TRUNCATED, detail).at(position), true);
            }
            over = true;
        }
        return takeEvents();
    }

    private Envelope admit(Envelope header) throws W3csException {
        first = first == null ? header : first;
        if (header.session() != first.session()) {
            throw new W3csException(
                    Rule.SESSION,
                    "an envelope of session " + Bytes.unsigned(header.session()) + " is in session "
                            + Bytes.unsigned(first.session()));
        }
        if (header.isPlain() && header.kind().space() == MessageKind.Space.CONTROL) {
            return header; // the same in every version
        }
        version = version == 0 ? header.version() : version;
        if (header.version() != version) {
            throw new W3csException(
                    Rule.ENVELOPE_VERSION,
                    "an envelope of version " + header.version() + " is in a session of version " + version);
        }
        return header;
    }

    private void route(Envelope header, byte[] envelope, int offset, int length, long at) throws W3csException {
        switch (header.kind().space()) {
            case RELIABLE -> {
                if (reliable.hasWhole(header.firstSequence())) {
                    reliablePieces.checkRepeat(header, envelope, offset);
                    return;
                }
                Assembled message = reliablePieces.add(header, envelope, offset, length, at);
                if (newestReliable == 0 || Serial.isOlder(newestReliable, header.lastSequence())) {
                    newestReliable = header.lastSequence();
                }
                if (message != null) {
                    reliable.add(message);
                }
            }
            case FRAME -> {
                Assembled frame = framePieces.add(header, envelope, offset, length, at);
                if (frame != null) {
                    frames.add(frame, newestReliable);
                }
            }
            case CONTROL -> {
                Assembled message = controlPieces.add(header, envelope, offset, length, at);
                if (message != null) {
                    Output payload = unpacker.unpack(message);
                    options.inspector().message(Unpacker.describe(message, payload));
                    events.add(new Event.Received(Controls.read(header.kind(), payload)));
                }
            }
        }
    }

    private void advance(long at) {
        try {
            while (!over) {
                frames.release(events);
                if (!reliable.applyNext(events) && !evictOne(at)) {
                    return;
                }
            }
        } catch (W3csException fault) {
            refuse(fault, true);
        }
    }

    /** Returns whether too much was pending, so that something had to go. */
    private boolean evictOne(long at) throws W3csException {
        int messages = reliablePieces.pendingMessages()
                + framePieces.pendingMessages()
                + controlPieces.pendingMessages()
                + reliable.pendingMessages()
                + frames.pendingMessages();
        long bytes = reliablePieces.pendingBytes()
                + framePieces.pendingBytes()
                + controlPieces.pendingBytes()
                + reliable.pendingBytes()
                + frames.pendingBytes();
        try {
            options.limits().check(Limit.PENDING_MESSAGES, messages);
            options.limits().check(Limit.PENDING_BYTES, bytes);
            return false;
        } catch (W3csException full) {
            List<Assembled> candidates = pendingFrames();
            if (candidates.isEmpty()) {
                throw full.at(at);
            }
            drop(candidates.stream()
                    .filter(frame -> frame.header().role() != FrameRole.RECOVERY)
                    .findFirst()
                    .orElse(candidates.get(0)));
            return true;
        }
    }

    private List<Assembled> pendingFrames() {
        List<Assembled> pending = framePieces.incomplete();
        pending.addAll(frames.waiting());
        pending.sort(Comparator.comparingInt(framePieces::newness));
        return pending;
    }

    private void drop(Assembled frame) {
        if (frame.isComplete()) {
            frames.remove(frame);
        } else {
            framePieces.remove(frame);
        }
        if (!frame.hasFailed()) {
            DropReason reason = frame.isComplete() ? DropReason.RESOURCES_LATE : DropReason.INCOMPLETE;
            events.add(new Event.Dropped(frame.header(), reason, frame.offset()));
        }
    }

    private static boolean isHello(Assembled message) {
        return message.header().kind() == MessageKind.HELLO;
    }

    private void refuse(W3csException fault, boolean fatal) {
        events.add(new Event.Refused(fault, fatal));
        over |= fatal;
    }

    private List<Event> takeEvents() {
        List<Event> taken = events.isEmpty() ? List.of() : List.copyOf(events);
        events.clear();
        return taken;
    }

    private boolean isLive() {
        if (closed) {
            throw new IllegalStateException("the decoder is closed");
        }
        return !over;
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            frames.close();
            unpacker.close();
        }
    }
}
