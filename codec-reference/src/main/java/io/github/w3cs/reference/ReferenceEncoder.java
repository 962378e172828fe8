package io.github.w3cs.reference;

import static io.github.w3cs.reference.transport.Checks.require;

import io.github.w3cs.codec.Control;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Fallbacks;
import io.github.w3cs.frame.Cursor;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.reference.transport.Hellos;
import io.github.w3cs.reference.transport.MessageWriter;
import io.github.w3cs.reference.transport.Serial;
import io.github.w3cs.reference.v1.FrameEncoder;
import io.github.w3cs.reference.v1.LiveResources;
import io.github.w3cs.reference.v1.RecordEncoder;
import io.github.w3cs.reference.v1.ResourceWriter;
import io.github.w3cs.reference.v1.SentBlobs;
import io.github.w3cs.reference.v2.UnitEncoder;
import io.github.w3cs.wire.Form;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes valid streams by the simplest choices, and always exactly: section 12. */
final class ReferenceEncoder implements Encoder {
    private static final String PRODUCER = "w3cs-reference";

    private final EncoderOptions options;
    private final MessageWriter writer;
    private final FrameEncoder records;
    private final FrameEncoder units;
    /** Null when a recovery is wanted, as it is whenever the way of writing changes. */
    private @Nullable FrameEncoder lastUsed;

    private LiveResources live = LiveResources.NONE;
    private @Nullable Frame previous;
    private Control.@Nullable Hello greeting;

    private boolean closed;

    ReferenceEncoder(EncoderOptions options) {
        this.options = options;
        this.writer = new MessageWriter(options);
        SentBlobs blobs = new SentBlobs(options);
        this.records = new RecordEncoder(options, blobs);
        this.units = new UnitEncoder(options, blobs);
    }

    @Override
    public List<Message> encode(Frame source) throws W3csException {
        checkOpen();
        Frame frame = Fallbacks.lower(source, options.capabilities());
        require(
                previous == null || Serial.isOlder(previous.number(), frame.number()),
                Rule.FRAME_NUMBER,
                "the number of frame " + Integer.toUnsignedString(frame.number()) + " does not rise");

        options.limits().check(Limit.DRAWS, frame.draws().size());
        options.limits().checkSurfaces(frame);
        Control.Hello needed = options.hello(PRODUCER, frame, greeting);
        byte[] hello = Hellos.write(needed);
        require(
                hello.length <= writer.capacity(MessageKind.HELLO),
                Rule.LIMIT_MESSAGE,
                "the peer's limits leave no room for a HELLO");

        ResourceWriter resources = new ResourceWriter(writer.capacity(MessageKind.RESOURCE), options.limits());
        resources.changeCursor(previous == null ? Cursor.NONE : previous.cursor(), frame.cursor());
        FrameEncoder frames = options.protocol() > 1 && UnitEncoder.canSay(frame) ? units : records;
        FrameRole role = !frames.equals(lastUsed) || frames.needsRecovery() ? FrameRole.RECOVERY : FrameRole.DEPENDENT;
        int capacity = writer.capacity(MessageKind.FRAME) - (options.form() == Form.WIRE ? Integer.BYTES : 0);
        LiveResources next = live.changeTo(frames.resourcesOf(frame), options.limits(), resources);
        byte[] body = frames.encode(frame, role, next, capacity, resources);

        // The frame fits, so from here on its messages may take sequence numbers.
        List<Message> messages = new ArrayList<>();
        if (!needed.equals(greeting)) {
            greeting = needed;
            messages.add(writer.reliable(MessageKind.HELLO, hello));
        }
        resources.payloads().forEach(payload -> messages.add(writer.reliable(MessageKind.RESOURCE, payload)));
        messages.add(writer.frame(role, frame.number(), body));
        previous = frame;
        live = next;
        lastUsed = frames;
        return messages;
    }

    @Override
    public void acknowledge(int frameNumber) {
        checkOpen(); // no frame rests on another, so there is nothing to learn
    }

    @Override
    public void requestRecovery() {
        checkOpen();
        lastUsed = null;
    }

    @Override
    public void close() {
        closed = true;
    }

    private void checkOpen() {
        if (closed) {
            throw new IllegalStateException("the encoder is closed");
        }
    }
}
