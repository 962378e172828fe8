package io.github.w3cs.tck.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.w3cs.codec.DropReason;
import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.fixtures.vectors.Outcome;
import io.github.w3cs.fixtures.vectors.OutcomeJson;
import io.github.w3cs.fixtures.vectors.Scenario;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Cursor;
import io.github.w3cs.wire.Form;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Rule;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * One session being written: what is delivered to a decoder, and what that must answer at each point. The dice choose
 * whatever a property leaves open, such as the form, sequence numbers, compression and fragments.
 */
public final class Script {
    private static final int FIRST_MADE_ID = 1000;

    final Dice dice;
    final Form form;
    int width;
    int height;
    Cursor cursor = Cursor.NONE;

    private final Sender sender;
    private final Bytes stream = new Bytes();
    private final List<Scenario.Step> steps = new ArrayList<>();
    private final List<Outcome> atEnd = new ArrayList<>();
    private final List<Blob> bundles = new ArrayList<>();
    private final Map<IndexFormat, Integer> indexBuffers = new EnumMap<>(IndexFormat.class);
    private Limits limits = Limits.BASELINE;
    private int frameNumber;
    private int madeIds = FIRST_MADE_ID;

    /** A session in which nothing has been sent, not even HELLO. */
    public Script(Dice dice, Form form) {
        this.dice = dice;
        this.form = form;
        this.sender = new Sender(dice);
        sized(dice.among(640, 1, 16384), dice.among(480, 1, 16384));
    }

    /** A session of either form, after its HELLO. */
    public static Script open(Dice dice) {
        return new Script(dice, dice.pick(Form.class)).greet();
    }

    /** A wire stream, after its HELLO. */
    public static Script wire(Dice dice) {
        return new Script(dice, Form.WIRE).greet();
    }

    /** A session of version 2, after its HELLO. */
    public static Script ofVersion2(Dice dice) {
        Script script = new Script(dice, Form.WIRE);
        script.sender.version(2);
        return script.greet();
    }

    /** A session of either form whose messages are neither compressed nor cut, after its HELLO. */
    public static Script plain(Dice dice) {
        Script script = new Script(dice, dice.pick(Form.class));
        script.sender.plain();
        return script.greet();
    }

    public Sender sender() {
        return sender;
    }

    public Script limit(Limit limit, int value) {
        limits = limits.with(limit, value);
        return this;
    }

    /** Puts a bundle's records in the decoder's store. */
    public Script holding(Blob bundle) {
        bundles.add(bundle);
        return this;
    }

    /** Sets the size that later HELLOs give and later frames have. */
    public Script sized(int newWidth, int newHeight) {
        width = newWidth;
        height = newHeight;
        return this;
    }

    public Script numberNextFrame(int number) {
        frameNumber = number - 1;
        return this;
    }

    /** An id that no other call gave, above those that properties choose. */
    public int newId() {
        return madeIds++;
    }

    // Messages that are made, and not yet delivered.

    public String helloText() {
        return "{\"protocol\":" + sender.version() + ",\"form\":\"" + OutcomeJson.key(form) + "\",\"width\":" + width
                + ",\"height\":" + height + "}";
    }

    public Parcel hello(String json) {
        return sender.send(MessageKind.HELLO, json.getBytes(UTF_8));
    }

    public Parcel resource(RawRecord... records) {
        return sender.send(MessageKind.RESOURCE, RawRecord.join(List.of(records)));
    }

    /** The next frame, with its FRAME_STATE. */
    public Sketch frame() {
        return new Sketch(this, ++frameNumber).restart();
    }

    // Deliveries, each with what it must cause.

    public Script greet() {
        return deliver(hello(helloText()));
    }

    public Script apply(RawRecord... records) {
        return deliver(resource(records));
    }

    public Script setCursor(Cursor lasting) {
        cursor = lasting;
        return apply(Resources.setCursor(lasting), Resources.showCursor(lasting));
    }

    public Script shows(Sketch frame) {
        return deliver(frame.seal(), frame.shown());
    }

    public Script drops(Sketch frame, DropReason reason) {
        return deliver(frame.seal(), frame.dropped(reason));
    }

    /** Also checks that the session goes on. */
    public Script refuses(Sketch frame, Rule rule) {
        return refuses(frame.seal(), rule);
    }

    public Script refuses(Parcel message, Rule rule) {
        return deliver(message, new Outcome.Refused(rule, false)).shows(frame().clear());
    }

    /** Also checks that the decoder then ignores a good frame. */
    public Script endsWith(Rule rule, RawRecord... records) {
        return endsWith(rule, resource(records));
    }

    public Script endsWith(Rule rule, Parcel message) {
        return deliver(message, new Outcome.Refused(rule, true))
                .deliver(frame().clear().seal());
    }

    public Script deliver(Parcel message, Outcome... expected) {
        return deliver(message.envelopes(), expected);
    }

    public Script deliver(byte[] envelope, Outcome... expected) {
        return deliver(List.of(envelope), expected);
    }

    public Script deliver(List<byte[]> envelopes, Outcome... expected) {
        envelopes.forEach(envelope -> stream.u32(envelope.length).raw(envelope));
        steps.add(new Scenario.Step(envelopes.size(), List.of(expected)));
        return this;
    }

    public Script atEnd(Outcome... expected) {
        atEnd.addAll(List.of(expected));
        return this;
    }

    /** The size of what has been delivered, as a file. */
    public int position() {
        return stream.size();
    }

    public Scenario scenario() {
        return new Scenario(Blob.adopt(stream.toArray()), false, limits, bundles, steps, atEnd);
    }

    /** Makes the buffer on first use. */
    int indexBuffer(IndexFormat format) {
        Integer id = indexBuffers.get(format);
        if (id == null) {
            id = newId();
            indexBuffers.put(format, id);
            apply(Resources.indexBuffer(id, 1 << 16, format));
        }
        return id;
    }
}
