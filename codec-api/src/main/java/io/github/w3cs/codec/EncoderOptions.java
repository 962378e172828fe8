package io.github.w3cs.codec;

import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Tolerance;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Digest;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Form;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How to encode. Immutable: start from {@link #defaults} or {@link #plainCapture} and use the {@code with} methods. */
public final class EncoderOptions {
    private static final int WIRE_FRAGMENT_BYTES = 16 << 10;

    private Form form = Form.WIRE;
    private int protocol = Envelope.NEWEST_VERSION;
    private Fidelity fidelity = Fidelity.POSITIONS;
    private int session = 1;
    private Limits limits = Limits.DEFAULT;
    private int maxEnvelopeBytes = Integer.MAX_VALUE;
    private Set<Capability> capabilities = Set.of(Capability.values());
    private BlobHash hash = BlobHash.STANDARD;
    private BundleStore bundles = BundleStore.NONE;
    private Predicate<Digest> heldByPeer = digest -> false;
    private int ackDelay = 5;

    private EncoderOptions() {}

    /** {@return the options of a wire stream in the newest version, for a peer that has every capability} */
    public static EncoderOptions defaults() {
        return new EncoderOptions();
    }

    /**
     * {@return the options of a plain capture} That is version 1, exact, with no compression, delta or compact transform,
     * and no capability that something can stand in for.
     */
    public static EncoderOptions plainCapture() {
        EncoderOptions options = new EncoderOptions();
        options.form = Form.CAPTURE;
        options.protocol = 1;
        options.fidelity = Fidelity.EXACT;
        options.capabilities = Fallbacks.IRREPLACEABLE;
        return options;
    }

    /** {@return these options, cut to the version, capabilities and limits that a receiver's HELLO offers} */
    public EncoderOptions negotiatedWith(Control.Hello peer) {
        EncoderOptions copy = withProtocol(Math.min(protocol, peer.protocol()));
        copy.capabilities = Set.copyOf(capabilities.stream().filter(peer::has).toList());
        copy.limits = limits.within(peer.limits());
        return copy;
    }

    /**
     * {@return the HELLO that must be in force for a frame} It has to be sent unless it equals the last one. It lists
     * a capability from the first frame that needs it, so that a stream which never does stays open to every decoder.
     */
    public Control.Hello hello(String producer, Frame frame, Control.@Nullable Hello last) {
        Set<String> keys = new HashSet<>(last == null ? Set.of() : last.capabilities());
        Fallbacks.neededBy(frame).forEach(capability -> keys.add(capability.key()));
        return new Control.Hello(producer, protocol, form, frame.width(), frame.height(), keys, limits);
    }

    /** {@return the form of the stream} */
    public Form form() {
        return form;
    }

    /** {@return the protocol version} */
    public int protocol() {
        return protocol;
    }

    /** {@return these options with another protocol version; a capture has version 1 only} */
    public EncoderOptions withProtocol(int value) {
        if (value < 1 || value > (form == Form.CAPTURE ? 1 : Envelope.NEWEST_VERSION)) {
            throw new IllegalArgumentException("there is no protocol version " + value + " of this form");
        }
        EncoderOptions copy = copy();
        copy.protocol = value;
        return copy;
    }

    /** {@return whether normals, texture coordinates and point sizes keep every bit, as all else does} */
    public boolean exact() {
        return fidelity == Fidelity.EXACT;
    }

    /** {@return these options, exact or within the version's tolerance} */
    public EncoderOptions withExact(boolean value) {
        return withFidelity(value ? Fidelity.EXACT : exact() ? Fidelity.POSITIONS : fidelity);
    }

    /** {@return what the encoder promises of the decoded frames} */
    public Fidelity fidelity() {
        return fidelity;
    }

    /** {@return these options with another promise; a capture is always exact} */
    public EncoderOptions withFidelity(Fidelity value) {
        EncoderOptions copy = copy();
        copy.fidelity = form == Form.CAPTURE ? Fidelity.EXACT : value;
        return copy;
    }

    /** {@return a check that the decoded frames of one stream keep what these options promise} */
    public Fidelity.Check newCheck() {
        return fidelity.newCheck(protocol);
    }

    /** {@return how far decoded frames may be from the originals, unless the fidelity is that of the picture} */
    public Tolerance tolerance() {
        return exact() ? Tolerance.EXACT : Tolerance.ofProtocol(protocol);
    }

    /** {@return the session id} */
    public int session() {
        return session;
    }

    /** {@return these options with another session id} */
    public EncoderOptions withSession(int value) {
        EncoderOptions copy = copy();
        copy.session = value;
        return copy;
    }

    /** {@return the limits of the peer's decoder} */
    public Limits limits() {
        return limits;
    }

    /** {@return these options for a peer with other limits} */
    public EncoderOptions withLimits(Limits value) {
        EncoderOptions copy = copy();
        copy.limits = value;
        return copy;
    }

    /** {@return the payload of a full fragment} */
    public int fragmentBytes() {
        int usual = form == Form.WIRE ? WIRE_FRAGMENT_BYTES : Limit.FRAGMENT_BYTES.defaultValue();
        return Math.min(usual, Math.min(limits.get(Limit.FRAGMENT_BYTES), maxEnvelopeBytes - Envelope.HEADER_BYTES));
    }

    /** {@return these options for a transport that takes at most this many bytes in a message, header included} */
    public EncoderOptions withMaxEnvelopeBytes(int value) {
        if (value <= Envelope.HEADER_BYTES) {
            throw new IllegalArgumentException("an envelope of " + value + " bytes has no room for a payload");
        }
        EncoderOptions copy = copy();
        copy.maxEnvelopeBytes = value;
        return copy;
    }

    /** {@return what the encoder may use} */
    public Set<Capability> capabilities() {
        return capabilities;
    }

    /** {@return these options for a peer that has just these capabilities} */
    public EncoderOptions withCapabilities(Set<Capability> value) {
        EncoderOptions copy = copy();
        copy.capabilities = Set.copyOf(value);
        return copy;
    }

    /** {@return the hash that identifies blobs} */
    public BlobHash hash() {
        return hash;
    }

    /** {@return these options with another blob hash} */
    public EncoderOptions withHash(BlobHash value) {
        EncoderOptions copy = copy();
        copy.hash = value;
        return copy;
    }

    /** {@return the store that is offered each bundle, sent or referred to, so that it can be served again} */
    public BundleStore bundles() {
        return bundles;
    }

    /** {@return which bundles go as references} */
    public Predicate<Digest> heldByPeer() {
        return heldByPeer;
    }

    /** {@return these options with a store for the bundles made, and a test, asked each time, of those the peer holds} */
    public EncoderOptions withBundles(BundleStore made, Predicate<Digest> held) {
        EncoderOptions copy = copy();
        copy.bundles = made;
        copy.heldByPeer = held;
        return copy;
    }

    /** {@return how many frames later a {@link FrameWriter} acknowledges each frame; 0 for never} */
    public int ackDelay() {
        return ackDelay;
    }

    /** {@return these options with another acknowledgement delay for files} */
    public EncoderOptions withAckDelay(int frames) {
        if (frames < 0) {
            throw new IllegalArgumentException("an acknowledgement cannot come " + frames + " frames late");
        }
        EncoderOptions copy = copy();
        copy.ackDelay = frames;
        return copy;
    }

    private EncoderOptions copy() {
        EncoderOptions copy = new EncoderOptions();
        copy.form = form;
        copy.protocol = protocol;
        copy.fidelity = fidelity;
        copy.session = session;
        copy.limits = limits;
        copy.maxEnvelopeBytes = maxEnvelopeBytes;
        copy.capabilities = capabilities;
        copy.hash = hash;
        copy.bundles = bundles;
        copy.heldByPeer = heldByPeer;
        copy.ackDelay = ackDelay;
        return copy;
    }
}
