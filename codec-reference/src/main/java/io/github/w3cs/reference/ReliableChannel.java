package io.github.w3cs.reference;

import static io.github.w3cs.reference.transport.Checks.require;
import static io.github.w3cs.reference.transport.Checks.stream;

import com.grack.nanojson.JsonWriter;
import io.github.w3cs.codec.Control;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.Event;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.reference.transport.Compression;
import io.github.w3cs.reference.transport.Hellos;
import io.github.w3cs.reference.transport.Incoming;
import io.github.w3cs.reference.transport.SequenceSpace;
import io.github.w3cs.reference.transport.Serial;
import io.github.w3cs.reference.v1.FrameSize;
import io.github.w3cs.reference.v1.ResourceReader;
import io.github.w3cs.reference.v1.Resources;
import io.github.w3cs.reference.v2.PatchReader;
import io.github.w3cs.spec.parser.W3csMessage;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Digest;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Form;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Applies reliable messages in their order: rule 3.3, and the handshake and bundles of sections 9 and 10. */
final class ReliableChannel {
    private final DecoderOptions options;
    private final SequenceSpace space;
    private final Consumer<Event> events;
    private final Resources resources;
    private Control.@Nullable Hello hello;
    private long sinceHello;
    private int applied;
    private int newestArrived;
    private boolean waitsForBundle;

    ReliableChannel(DecoderOptions options, SequenceSpace space, Consumer<Event> events) {
        this.options = options;
        this.space = space;
        this.events = events;
        this.resources = new Resources(options.limits());
    }

    /** {@return the first HELLO, once it has been applied} */
    Control.@Nullable Hello hello() {
        return hello;
    }

    Resources resources() {
        return resources;
    }

    /** {@return whether the messages through this sequence have been applied} */
    boolean hasPassed(int sequence) {
        return hello != null && !Serial.isOlder(applied, sequence);
    }

    /** {@return whether the message with this first sequence has been applied, or is complete and waits} */
    boolean hasWhole(int first) {
        return hasPassed(first)
                || space.oldest(message ->
                                message.isComplete() && message.header().sequence() == first)
                        .isPresent();
    }

    /** {@return the sequence that a required sequence stands for} */
    int resolve(int required) {
        // Counted back from the newest message, since a session can outlast half of the numbers.
        boolean isBeforeHello = (long) (applied - required) > sinceHello;
        return required == 0 || isBeforeHello ? applied - (int) Math.min(sinceHello, Integer.MAX_VALUE) : required;
    }

    /** {@return the last sequence of the newest message of which a fragment has arrived, or 0} */
    int newestArrived() {
        return newestArrived;
    }

    void arrived(Envelope fragment) {
        int last = fragment.lastSequence();
        if (newestArrived == 0 || Serial.isOlder(newestArrived, last)) {
            newestArrived = last;
        }
    }

    void retryBundle() {
        waitsForBundle = false;
    }

    /** {@return whether a message had its turn, and was applied} */
    boolean applyNext() throws W3csException {
        Incoming message = waitsForBundle ? null : space.oldest(this::isNext).orElse(null);
        if (message == null) {
            return false;
        }
        boolean isFirst = hello == null;
        try {
            apply(message);
        } catch (W3csException fault) {
            throw fault.at(message.offset());
        }
        if (waitsForBundle) {
            return false;
        }
        sinceHello += isFirst ? 0 : message.header().lastSequence() - applied;
        applied = message.header().lastSequence();
        resources.endMessage(applied);
        space.remove(message);
        return true;
    }

    private boolean isNext(Incoming message) {
        Envelope header = message.header();
        return message.isComplete()
                && (hello == null
                        ? header.kind() == MessageKind.HELLO
                        : header.sequence() == Serial.next(applied, header.fragmentCount()));
    }

    private void apply(Incoming message) throws W3csException {
        Compression.Plain plain = Compression.open(message, options.limits());
        options.inspector().message(plain.info());
        Blob payload = plain.payload();
        int version = message.header().version();
        switch (message.header().kind()) {
            case HELLO -> applyHello(Hellos.read(payload.backingArray()), message.header());
            case RESOURCE_BUNDLE -> applyBundle(payload, version);
            case RESOURCE_REFERENCE -> applyReference(payload, version);
            default ->
                new ResourceReader(options, resources, PatchReader::derive)
                        .read(payload, 0, version, MessageKind.RESOURCE);
        }
    }

    /** Rules 10.1 and 10.2. */
    private void applyHello(Control.Hello said, Envelope header) throws W3csException {
        require(
                said.protocol() == header.version(),
                Rule.HELLO,
                "a HELLO of protocol " + said.protocol() + " is in an envelope of version " + header.version());
        require(hello == null || said.form() == hello.form(), Rule.HELLO, "a later HELLO changes the form");
        require(said.protocol() == 1 || said.form() == Form.WIRE, Rule.UNIT_PLACE, "version 2 has the wire form only");
        for (String key : said.capabilities()) {
            require(
                    Arrays.stream(Capability.values()).map(Capability::key).anyMatch(key::equals),
                    Rule.CAPABILITY,
                    "the stream needs the unknown capability " + JsonWriter.string(key));
        }
        hello = hello == null ? said : hello;
        if (said.width() != 0) {
            resources.setFrameSize(new FrameSize(said.width(), said.height()));
        }
        events.accept(new Event.Received(said));
    }

    /** Rules 9.1 and 9.2. */
    private void applyBundle(Blob payload, int version) throws W3csException {
        require(payload.size() >= Digest.BYTES, Rule.BUNDLE_CONTENT, "the bundle is shorter than its digest");
        Digest digest = new Digest(Blob.adopt(new W3csMessage.ResourceBundle(stream(payload.backingArray())).digest()));
        Blob records = Blob.copyOf(payload.backingArray(), Digest.BYTES, payload.size() - Digest.BYTES);
        require(Digest.of(records).equals(digest), Rule.BUNDLE_DIGEST, "the bundle does not match its SHA-256");
        new ResourceReader(options, resources, PatchReader::derive)
                .read(payload, Digest.BYTES, version, MessageKind.RESOURCE_BUNDLE);
        options.bundles().put(digest, records);
    }

    /** Rule 9.3. */
    private void applyReference(Blob payload, int version) throws W3csException {
        int size = Digest.BYTES + Integer.BYTES;
        require(
                payload.size() == size,
                Rule.BUNDLE_REFERENCE,
                "a reference has " + size + " bytes, not " + payload.size());
        W3csMessage.ResourceReference reference = new W3csMessage.ResourceReference(stream(payload.backingArray()));
        options.limits().check(Limit.RESOURCE_BYTES, reference.byteSize());
        Digest digest = new Digest(Blob.adopt(reference.digest()));
        Blob records = options.bundles().get(digest);
        if (records != null
                && records.size() == reference.byteSize()
                && Digest.of(records).equals(digest)) {
            new ResourceReader(options, resources, PatchReader::derive)
                    .read(records, 0, version, MessageKind.RESOURCE_BUNDLE);
        } else {
            waitsForBundle = true;
            events.accept(new Event.BundleNeeded(digest, (int) reference.byteSize()));
        }
    }
}
