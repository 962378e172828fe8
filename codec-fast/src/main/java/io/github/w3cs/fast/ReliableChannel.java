package io.github.w3cs.fast;

import io.github.w3cs.codec.BundleStore;
import io.github.w3cs.codec.Control;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.Event;
import io.github.w3cs.fast.bytes.Bytes;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.fast.kernel.Kernels;
import io.github.w3cs.fast.records.ResourceRecords;
import io.github.w3cs.fast.resource.Display;
import io.github.w3cs.fast.resource.Resources;
import io.github.w3cs.fast.transport.Assembled;
import io.github.w3cs.fast.transport.Controls;
import io.github.w3cs.fast.transport.Reassembler;
import io.github.w3cs.fast.transport.Serial;
import io.github.w3cs.fast.transport.Unpacker;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Cursor;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Digest;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Form;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Applies complete reliable messages in sequence, from the first HELLO on. */
final class ReliableChannel {
    private final DecoderOptions options;
    private final Unpacker unpacker;
    private final Resources resources;
    private final ResourceRecords records;
    private final Reassembler reassembler;
    private final Map<Integer, Assembled> waiting = new HashMap<>();
    private long waitingBytes;
    private Control.@Nullable Hello hello;
    private int applied;
    private long helloPosition;
    private boolean needsBundle;

    ReliableChannel(
            DecoderOptions options, Unpacker unpacker, Resources resources, Reassembler reassembler, Kernels kernels) {
        this.options = options;
        this.unpacker = unpacker;
        this.resources = resources;
        this.reassembler = reassembler;
        this.records = new ResourceRecords(resources, options, kernels);
    }

    /** Returns the first HELLO, or null before it. */
    Control.@Nullable Hello hello() {
        return hello;
    }

    /** Returns whether the message with this first sequence has been applied, or is complete and waits. */
    boolean hasWhole(int first) {
        return (hello != null && !Serial.isOlder(applied, first)) || waiting.containsKey(first);
    }

    /** Returns the position of a frame's required sequence, which may lie ahead. */
    long positionOf(int required) {
        return required == 0 ? helloPosition : Math.max(helloPosition, resources.now() - (applied - required));
    }

    List<Assembled> waiting() {
        return new ArrayList<>(waiting.values());
    }

    int pendingMessages() {
        return waiting.size();
    }

    long pendingBytes() {
        return waitingBytes;
    }

    void add(Assembled message) {
        waiting.put(message.header().sequence(), message);
        waitingBytes += message.wireBytes();
    }

    void retryBundle() {
        needsBundle = false;
    }

    /** Applies the next message if it is there, and returns whether it was. */
    boolean applyNext(List<Event> events) throws W3csException {
        Assembled message = needsBundle ? null : next();
        if (message == null) {
            return false;
        }
        try {
            apply(message, events);
        } catch (W3csException fault) {
            throw fault.at(message.offset());
        }
        if (!needsBundle) {
            applied = message.header().lastSequence();
            waiting.remove(message.header().sequence());
            waitingBytes -= message.wireBytes();
            reassembler.recycle(message);
        }
        return !needsBundle;
    }

    private @Nullable Assembled next() {
        if (hello == null) {
            return waiting.values().stream()
                    .filter(message -> message.header().kind() == MessageKind.HELLO)
                    .findAny()
                    .orElse(null);
        }
        Assembled following = waiting.get(applied + 1);
        Assembled wrapped = waiting.get(1);
        boolean wraps = wrapped != null
                && Envelope.sequenceAfter(applied, wrapped.header().fragmentCount()) == 1;
        return following == null && wraps ? wrapped : following;
    }

    private void apply(Assembled message, List<Event> events) throws W3csException {
        MessageKind kind = message.header().kind();
        Output payload = unpacker.unpack(message);
        Output referenced = kind == MessageKind.RESOURCE_REFERENCE ? lookUp(payload, events) : payload;
        if (referenced == null) {
            needsBundle = true;
            return;
        }
        options.inspector().message(Unpacker.describe(message, payload));
        resources.advance(
                resources.now() + (hello == null ? 1 : message.header().lastSequence() - applied));
        switch (kind) {
            case HELLO -> events.add(new Event.Received(greet(message.header(), payload)));
            case RESOURCE_BUNDLE -> applyBundle(payload);
            case RESOURCE_REFERENCE -> records.applyBundle(referenced, 0);
            default -> records.apply(payload);
        }
    }

    private Control.Hello greet(Envelope header, Output payload) throws W3csException {
        Control.Hello said = (Control.Hello) Controls.read(MessageKind.HELLO, payload);
        if (said.protocol() != header.version()) {
            throw new W3csException(
                    Rule.HELLO, "HELLO names protocol " + said.protocol() + " in an envelope of " + header.version());
        }
        if (hello != null && said.form() != hello.form()) {
            throw new W3csException(Rule.HELLO, "a later HELLO changes the form of the stream");
        }
        if (said.protocol() > 1 && said.form() != Form.WIRE) {
            throw new W3csException(Rule.UNIT_PLACE, "a version 2 stream must have the wire form");
        }
        Set<String> unknown = new TreeSet<>(said.capabilities());
        Arrays.stream(Capability.values()).map(Capability::key).forEach(unknown::remove);
        if (!unknown.isEmpty()) {
            throw new W3csException(
                    Rule.CAPABILITY, "the stream needs capabilities that this decoder lacks: " + unknown);
        }
        if (said.width() != 0) {
            Cursor cursor = resources.display(resources.now()).cursor();
            resources.setDisplay(new Display(said.width(), said.height(), cursor));
        }
        if (hello == null) {
            hello = said;
            records.setProtocol(said.protocol());
            helloPosition = resources.now();
        }
        return said;
    }

    private void applyBundle(Output payload) throws W3csException {
        int size = payload.size() - Digest.BYTES;
        if (size < 0) {
            throw new W3csException(Rule.BUNDLE_CONTENT, "a bundle is shorter than its digest");
        }
        Digest stated = statedDigest(payload);
        if (!stated.equals(Digest.of(payload.array(), Digest.BYTES, size))) {
            throw new W3csException(Rule.BUNDLE_DIGEST, "bundle " + stated + " does not match its SHA-256");
        }
        records.applyBundle(payload, Digest.BYTES);
        if (!options.bundles().equals(BundleStore.NONE)) {
            options.bundles().put(stated, Blob.copyOf(payload.array(), Digest.BYTES, size));
        }
    }

    /** Returns the records that a reference stands for, or asks for them and returns null. */
    private @Nullable Output lookUp(Output reference, List<Event> events) throws W3csException {
        if (reference.size() != Digest.BYTES + Integer.BYTES) {
            throw new W3csException(Rule.BUNDLE_REFERENCE, "a reference cannot be " + reference.size() + " bytes long");
        }
        Digest digest = statedDigest(reference);
        int size = Bytes.getInt(reference.array(), Digest.BYTES);
        options.limits().check(Limit.RESOURCE_BYTES, Bytes.unsigned(size));
        Blob held = options.bundles().get(digest);
        if (held == null || held.size() != size || !Digest.of(held).equals(digest)) {
            events.add(new Event.BundleNeeded(digest, size));
            return null;
        }
        return new Output().put(held);
    }

    private static Digest statedDigest(Output payload) {
        return new Digest(Blob.copyOf(payload.array(), 0, Digest.BYTES));
    }
}
