package io.github.w3cs.tck.harness;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Control;
import io.github.w3cs.codec.Decoder;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Fallbacks;
import io.github.w3cs.codec.Fidelity;
import io.github.w3cs.codec.Inspector;
import io.github.w3cs.fixtures.vectors.Outcome;
import io.github.w3cs.fixtures.vectors.Scenario;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.tck.streams.Bytes;
import io.github.w3cs.tck.streams.Parcel;
import io.github.w3cs.tck.testee.Feature;
import io.github.w3cs.tck.testee.JavaTestee;
import io.github.w3cs.tck.testee.Testee;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Form;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An encoder's session, with decoders at the far end that check each frame and acknowledge it. It throws {@link
 * Mismatch} as soon as the encoder breaks a rule of section 12.
 */
public final class Link implements AutoCloseable {
    private final List<Testee> readers;
    private final EncoderOptions options;
    private final int ackDelay;
    private final Encoder encoder;
    private final List<Fidelity.Check> checks;
    private final List<Testee.Decoding> decoders = new ArrayList<>();
    private final List<Message> delivered = new ArrayList<>();
    private final List<Integer> decoded = new ArrayList<>();
    private final Deque<Optional<Integer>> acknowledgements = new ArrayDeque<>();
    private final Set<String> announced = new HashSet<>();
    private @Nullable Frame lastShown;
    private boolean anchorLost;
    private boolean recoveryDue;

    /** With an {@code ackDelay} of 0 the link acknowledges nothing. It uses the capabilities that all sides have. */
    public Link(Testee writer, List<Testee> readers, EncoderOptions options, int ackDelay) {
        this.readers = readers;
        this.options = options.withCapabilities(options.capabilities().stream()
                .filter(capability -> Stream.concat(Stream.of(writer), readers.stream())
                        .allMatch(side -> side.features().contains(capability.key())))
                .collect(Collectors.toSet()));
        this.ackDelay = ackDelay;
        checks = readers.stream().map(_ -> options.newCheck()).toList();
        this.encoder = writer.newEncoder(this.options);
        openDecoders();
    }

    /** From the testee to those of itself and the peer that can read it. */
    public static Link from(Setup setup, EncoderOptions options, int ackDelay) {
        List<Testee> readers = Stream.of(setup.peer(), setup.testee())
                .filter(reader -> reader.features().contains(Feature.DECODE) && speaks(reader, options))
                .toList();
        if (readers.isEmpty()) {
            throw new AssertionError("neither the testee nor its peer decodes protocol " + options.protocol());
        }
        return new Link(setup.testee(), readers, options, ackDelay);
    }

    /** A plain capture, and the wire form in each version that a testee has. */
    public static List<EncoderOptions> forms(Testee testee) {
        return Stream.of(
                        EncoderOptions.plainCapture(),
                        EncoderOptions.defaults().withProtocol(1),
                        EncoderOptions.defaults())
                .filter(options -> speaks(testee, options))
                .toList();
    }

    public static boolean speaks(Testee testee, EncoderOptions options) {
        return options.protocol() == 1 || testee.features().contains(Feature.protocol(options.protocol()));
    }

    public Encoder encoder() {
        return encoder;
    }

    /** The numbers of the frames that have come out. */
    public List<Integer> decoded() {
        return decoded;
    }

    /** The frame that came out last. */
    public Frame lastShown() {
        return Objects.requireNonNull(lastShown, "no frame has come out");
    }

    /** The roles of the frames that were delivered. */
    public List<FrameRole> roles() {
        return delivered.stream()
                .map(Message::header)
                .filter(header -> header.kind() == MessageKind.FRAME)
                .map(Envelope::role)
                .toList();
    }

    public void send(Frame frame) {
        send(frame, false);
    }

    /** Encodes a frame and delivers it, unless it is to be lost and is disposable. */
    public void send(Frame frame, boolean lose) {
        List<Message> messages = encode(frame);
        Message own = messages.getLast();
        boolean lost = lose && own.isDisposable();
        require(!recoveryDue || !own.isDisposable(), "a recovery was asked for, but the next frame is none");
        recoveryDue = false;
        anchorLost = own.header().role() == FrameRole.DEPENDENT ? anchorLost : lost;
        boolean out = deliver(
                asThePeerGetsIt(frame),
                lost ? messages.subList(0, messages.size() - 1) : messages,
                !lost && !anchorLost);
        if (out) {
            decoded.add(frame.number());
        }
        acknowledgements.add(out ? Optional.of(frame.number()) : Optional.empty());
        if (acknowledgements.size() == ackDelay) {
            acknowledgements.remove().ifPresent(encoder::acknowledge);
        }
    }

    public void refuses(Frame frame, Rule rule) {
        try {
            encoder.encode(frame);
            throw mismatch("the encoder should refuse frame " + frame.number() + " under rule " + rule.number(), null);
        } catch (W3csException fault) {
            require(
                    fault.rule() == rule,
                    "the encoder should name rule " + rule.number() + " in: " + fault.getMessage());
        }
    }

    /** From now on the decoders are ones that have had the reliable messages and no frame, so a recovery must follow. */
    public void replaceReceiversWithLateJoiners() {
        decoders.forEach(Testee.Decoding::close);
        decoders.clear();
        openDecoders();
        delivered.removeIf(message -> message.header().kind() == MessageKind.FRAME);
        decoders.forEach(
                decoder -> delivered.forEach(message -> message.envelopes().forEach(decoder::accept)));
        recoveryDue = true;
    }

    /** The opcodes of all that was delivered, as a reader in this JVM sees them. */
    public Set<Opcode> opcodesUsed() {
        Set<Opcode> used = EnumSet.noneOf(Opcode.class);
        Inspector inspector = new Inspector() {
            @Override
            public void record(int opcode, int flags, Blob payload) {
                Optional.ofNullable(Opcode.find(opcode)).ifPresent(used::add);
            }
        };
        Codec codec = ((JavaTestee) readers.getFirst()).codec();
        try (Decoder decoder = codec.newDecoder(DecoderOptions.defaults().withInspector(inspector))) {
            delivered.forEach(message -> message.envelopes().forEach(decoder::accept));
        }
        return used;
    }

    private Frame asThePeerGetsIt(Frame frame) {
        try {
            return Fallbacks.lower(frame, options.capabilities());
        } catch (W3csException e) {
            throw mismatch("the encoder should have refused a frame: " + e.getMessage(), e);
        }
    }

    private void openDecoders() {
        readers.forEach(reader -> decoders.add(reader.newDecoder(options.limits(), List.of())));
    }

    private List<Message> encode(Frame frame) {
        List<Message> messages;
        try {
            messages = encoder.encode(frame);
        } catch (W3csException | RuntimeException e) {
            throw mismatch("the encoder failed on frame " + Integer.toUnsignedString(frame.number()) + " with " + e, e);
        }
        require(
                !messages.isEmpty() && messages.getLast().header().kind() == MessageKind.FRAME,
                "the frame is not the last message");
        for (Message message : messages) {
            for (byte[] envelope : message.envelopes()) {
                ByteBuffer header = Bytes.view(envelope);
                require(
                        envelope.length - Envelope.HEADER_BYTES <= options.fragmentBytes(),
                        "an envelope has " + envelope.length + " bytes, but a fragment may have "
                                + options.fragmentBytes());
                require(header.get(Parcel.VERSION_AT) == options.protocol(), "an envelope has another version");
                require(header.getInt(Parcel.SESSION_AT) == options.session(), "an envelope has another session id");
                require(
                        options.form() == Form.WIRE || (header.get(Parcel.FLAGS_AT) & Envelope.COMPRESSED) == 0,
                        "a plain capture is compressed");
            }
        }
        return messages;
    }

    /** Returns whether every reader gave the frame. */
    private boolean deliver(Frame frame, List<Message> messages, boolean mustDecode) {
        delivered.addAll(messages);
        boolean everywhere = true;
        for (int i = 0; i < readers.size(); i++) {
            Testee reader = readers.get(i);
            String moment = "reading frame " + Integer.toUnsignedString(frame.number()) + ", " + reader.name();
            boolean out = false;
            for (Outcome outcome : feed(decoders.get(i), messages, moment)) {
                switch (outcome) {
                    case Outcome.Shown shown -> {
                        checks.get(i)
                                .difference(frame, shown.frame())
                                .ifPresent(difference -> require(false, moment + " finds that " + difference));
                        require(
                                Fallbacks.neededBy(frame).stream()
                                        .map(Capability::key)
                                        .allMatch(announced::contains),
                                moment + " needs a capability that no HELLO has listed");
                        lastShown = shown.frame();
                        out = true;
                    }
                    case Outcome.Received received -> checkHello(received.control());
                    case Outcome.Dropped dropped -> require(!mustDecode, moment + " has " + dropped);
                    default -> throw mismatch(moment + " answers with " + outcome + ": " + reader.lastRemark(), null);
                }
            }
            require(out || !mustDecode, moment + " gives no frame");
            everywhere &= out;
        }
        return everywhere;
    }

    private List<Outcome> feed(Testee.Decoding decoder, List<Message> messages, String moment) {
        List<Outcome> outcomes = new ArrayList<>();
        try {
            messages.forEach(
                    message -> message.envelopes().forEach(envelope -> outcomes.addAll(decoder.accept(envelope))));
        } catch (RuntimeException crash) {
            throw mismatch(moment + " threw " + crash, crash);
        }
        return outcomes;
    }

    private void checkHello(Control control) {
        List<String> allowed =
                options.capabilities().stream().map(Capability::key).toList();
        require(
                control instanceof Control.Hello hello
                        && hello.form() == options.form()
                        && allowed.containsAll(hello.capabilities()),
                "the encoder was not asked to say " + control);
        announced.addAll(((Control.Hello) control).capabilities());
    }

    private void require(boolean condition, String otherwise) {
        if (!condition) {
            throw mismatch(otherwise, null);
        }
    }

    private Mismatch mismatch(String what, @Nullable Throwable cause) {
        Bytes file = new Bytes();
        delivered.forEach(message -> message.envelopes()
                .forEach(envelope -> file.u32(envelope.length).raw(envelope)));
        Scenario stream =
                new Scenario(Blob.adopt(file.toArray()), false, options.limits(), List.of(), List.of(), List.of());
        return new Mismatch(
                "in protocol " + options.protocol() + (options.exact() ? ", exact: " : ": ") + what, stream, cause);
    }

    @Override
    public void close() {
        encoder.close();
        decoders.forEach(Testee.Decoding::close);
    }
}
