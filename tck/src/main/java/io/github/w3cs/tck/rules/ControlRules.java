package io.github.w3cs.tck.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.Control;
import io.github.w3cs.fixtures.vectors.Outcome;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.tck.harness.Needs;
import io.github.w3cs.tck.harness.Suite;
import io.github.w3cs.tck.streams.Bytes;
import io.github.w3cs.tck.streams.Compression;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.streams.Parcel;
import io.github.w3cs.tck.streams.Script;
import io.github.w3cs.tck.testee.Feature;
import io.github.w3cs.tck.testee.Testee;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Digest;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Form;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Rule;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Rule 10.3: what a receiver says, as a decoder reports it and as a sender reads it. */
interface ControlRules extends Suite {
    @Property
    default void rule_10_3_controlMessagesAreReportedWithoutWaiting(@ForAll Dice dice) {
        Script script = new Script(dice, Form.WIRE);
        for (int left = dice.between(1, 3); left > 0; left--) {
            Control control = any(dice, left == 1);
            script.deliver(send(script, control), new Outcome.Received(control));
        }
        verify(script.greet());
    }

    @Needs({Feature.DECODE, Feature.PROTOCOL_2})
    @Property
    default void rule_2_2_plainControlIsTheSameInEveryVersion(@ForAll Dice dice) {
        Script script = new Script(dice, Form.WIRE);
        Control early = any(dice, false);
        Control late = any(dice, true);
        script.deliver(send(script, early), new Outcome.Received(early));
        script.sender().version(2);
        script.greet().shows(script.frame().clear()).sender().version(1);
        verify(script.deliver(send(script, late), new Outcome.Received(late)));
    }

    @Needs({Feature.DECODE, Feature.PROTOCOL_2})
    @Property(tries = 10)
    default void rule_2_2_otherControlHasTheVersionOfItsSession(@ForAll Dice dice) {
        Script script = Script.ofVersion2(dice);
        script.sender().version(1);
        verify(script.deliver(
                notSingleAndPlain(dice, script).first(), new Outcome.Refused(Rule.ENVELOPE_VERSION, false)));
    }

    @Property
    default void rule_10_3_malformedPayloadIsRefusedAndNotFatal(@ForAll Dice dice) {
        Script script = Script.open(dice);
        verify(script.refuses(malformed(dice, script), Rule.CONTROL));
    }

    @Needs(Feature.CONTROL)
    @Property
    default void rule_10_3_controlIsWrittenAndReadByteForByte(@ForAll Dice dice) {
        Script script = new Script(dice, Form.WIRE);
        Control control = any(dice, true);
        Parcel expected = send(script, control);
        assertThat(testee().readControl(expected.first())).isEqualTo(new Outcome.Received(control));
        assertThat(testee().writeControl(
                                control,
                                expected.header().session(),
                                expected.header().sequence()))
                .as("the envelope of %s", control)
                .isEqualTo(expected.first());
    }

    @Needs(Feature.CONTROL)
    @Property
    default void rule_10_3_senderRefusesAnythingButPlainControl(@ForAll Dice dice) {
        Script script = new Script(dice, Form.WIRE);
        Parcel bad = dice.pick(List.of(malformed(dice, script), notSingleAndPlain(dice, script), script.resource()));
        assertThat(testee().readControl(bad.first())).isEqualTo(new Outcome.Refused(Rule.CONTROL, false));
    }

    @Needs(Feature.CONTROL)
    @Property
    default void rule_10_2_receiversHelloMayListUnknownCapabilitiesAndVersions(@ForAll Dice dice) {
        Limits limits = Limits.BASELINE.with(dice.pick(Limit.class), dice.between(1, Limits.MAX_VALUE));
        int side = dice.among(0, 800);
        Set<String> capabilities = Set.of("telepathy", Capability.BUFFER_CONTENT.key());
        Control hello = new Control.Hello(
                "\"viewer\"\n\u00e9", dice.among(1, 2, 99), Form.WIRE, side, side, capabilities, limits);
        Testee peer = setup().peer();
        assertThat(testee().readControl(peer.writeControl(hello, 1, 1))).isEqualTo(new Outcome.Received(hello));
        assertThat(peer.readControl(testee().writeControl(hello, 1, 1))).isEqualTo(new Outcome.Received(hello));
    }

    @Property
    default void rule_10_3_decoderTakesCompressedOrFragmentedControl(@ForAll Dice dice) {
        Script script = Script.open(dice);
        verify(script.deliver(notSingleAndPlain(dice, script), new Outcome.Received(new Control.Repair(0))));
    }

    private static Control any(Dice dice, boolean mayEnd) {
        return switch (dice.below(mayEnd ? 3 : 2)) {
            case 0 ->
                new Control.Ack(
                        Stream.generate(dice::word).limit(dice.below(4)).toList(),
                        Stream.generate(() -> new Digest(Blob.adopt(dice.bytes(Digest.BYTES))))
                                .limit(dice.below(3))
                                .toList());
            case 1 -> new Control.Repair(dice.word());
            default -> new Control.Failure(dice.flip() ? "11.2" : "", dice.flip() ? "too l\u00e5rge \ud83d\ude00" : "");
        };
    }

    private static Parcel send(Script script, Control control) {
        Bytes payload = new Bytes();
        MessageKind kind = switch (control) {
            case Control.Ack ack -> {
                payload.u32(ack.frames().size());
                ack.frames().forEach(payload::u32);
                payload.u32(ack.bundles().size());
                ack.bundles().forEach(digest -> payload.raw(digest.bytes().backingArray()));
                yield MessageKind.ACK;
            }
            case Control.Repair repair -> {
                payload.u32(repair.frameNumber());
                yield MessageKind.REPAIR;
            }
            case Control.Failure failure -> {
                payload.u8(failure.rule().length()).raw((failure.rule() + failure.message()).getBytes(UTF_8));
                yield MessageKind.ERROR;
            }
            case Control.Hello hello -> throw new IllegalArgumentException("JSON has no one spelling: " + hello);
        };
        return script.sender().send(kind, payload.toArray());
    }

    private static Parcel malformed(Dice dice, Script script) {
        List<String> acks = List.of(
                "",
                "00000000",
                "0000000000000000ff",
                "0100000000000000",
                "ffffffff00000000",
                "0000004000000000",
                "0000000000000008",
                "0000000001000000");
        List<String> errors = List.of("", "02", "04312e", "01e9", "00c0");
        MessageKind kind = dice.pick(List.of(MessageKind.ACK, MessageKind.REPAIR, MessageKind.ERROR));
        List<String> payloads = kind == MessageKind.ACK
                ? acks
                : kind == MessageKind.ERROR ? errors : List.of("", "000000", "0000000000");
        return script.sender().send(kind, HexFormat.of().parseHex(dice.pick(payloads)));
    }

    private static Parcel notSingleAndPlain(Dice dice, Script script) {
        byte[] payload = new byte[Integer.BYTES];
        return dice.flip()
                ? script.sender().nextIn(2).send(MessageKind.REPAIR, payload)
                : script.sender()
                        .send(
                                MessageKind.REPAIR,
                                Envelope.COMPRESSED,
                                0,
                                Compression.payload(dice, Compression.DEFLATE, payload));
    }
}
