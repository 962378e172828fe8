package io.github.w3cs.tck.rules;

import io.github.w3cs.codec.DropReason;
import io.github.w3cs.fixtures.vectors.Outcome;
import io.github.w3cs.fixtures.vectors.Scenario;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.tck.harness.Needs;
import io.github.w3cs.tck.harness.Suite;
import io.github.w3cs.tck.streams.Bytes;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.streams.Parcel;
import io.github.w3cs.tck.streams.Resources;
import io.github.w3cs.tck.streams.Script;
import io.github.w3cs.tck.streams.Sketch;
import io.github.w3cs.tck.testee.Feature;
import io.github.w3cs.wire.Form;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Section 1: files, and the end of a stream. */
@Needs(Feature.FILES)
interface FileRules extends Suite {
    @Property
    default void rule_1_1_everyFrameOfAFileIsRead(@ForAll Dice dice) {
        Script script = stored(dice);
        List<Outcome> frames = new ArrayList<>();
        for (int left = dice.between(1, 3); left > 0; left--) {
            Sketch frame = script.frame().anything();
            script.shows(frame);
            frames.add(frame.shown());
        }
        verifyFile(script.scenario().stream().backingArray(), frames);
    }

    @Property(tries = 1)
    default void rule_1_1_emptyFileIsRefused(@ForAll Dice dice) {
        verifyFile(new byte[0], List.of(fault(Rule.FILE_FRAMING)));
    }

    @Property
    default void rule_1_1_lengthBelowAnEnvelopeIsRefused(@ForAll Dice dice) {
        byte[] tail = new Bytes().u32(dice.between(0, 31)).raw(new byte[32]).toArray();
        verifyFile(
                Bytes.join(stored(dice).scenario().stream().backingArray(), tail), List.of(fault(Rule.FILE_FRAMING)));
    }

    @Needs(Feature.DECODE)
    @Property
    default void rule_1_1_streamWithoutHelloIsFatal(@ForAll Dice dice) {
        Script script = new Script(dice, Form.WIRE);
        script.deliver(script.sender().send(MessageKind.REPAIR, new byte[4]));
        verify(script.atEnd(new Outcome.Refused(Rule.FILE_FRAMING, true)));
    }

    @Property(tries = 2)
    default void rule_1_2_fileCutAtAnyByteGivesItsWholeFrames(@ForAll Dice dice) {
        Script script = stored(dice);
        List<Integer> cleanEnds = new ArrayList<>(List.of(script.position()));
        TreeMap<Integer, Outcome> frames = new TreeMap<>();
        for (int i = 0; i < 2; i++) {
            script.sender().nextIn(dice.between(1, 2));
            script.apply(Resources.destroy(1));
            cleanEnds.add(script.position());
            Sketch frame = script.frame().clear();
            script.sender().nextIn(dice.between(1, 3));
            frames.put(script.shows(frame).position(), frame.shown());
            cleanEnds.add(script.position());
        }
        for (int cut = script.position() - 1; cut > 0; cut--) {
            List<Outcome> expected = new ArrayList<>(frames.headMap(cut, true).values());
            if (!cleanEnds.contains(cut)) {
                expected.add(fault(Rule.TRUNCATED));
            }
            verifyFile(Arrays.copyOf(script.scenario().stream().backingArray(), cut), expected);
        }
    }

    @Needs(Feature.DECODE)
    @Property
    default void rule_1_2_endDropsFramesOldestFirstAndThenIsFatal(@ForAll Dice dice) {
        Script script = Script.wire(dice);
        script.sender().nextIn(2);
        Parcel resource = script.resource(Resources.destroy(1));
        Sketch incomplete = script.frame().clear();
        script.sender().nextIn(2);
        byte[] piece = incomplete.seal().last();
        Sketch waiting = script.frame().clear();
        script.deliver(waiting.seal()).deliver(piece).deliver(dice.pick(resource.envelopes()));
        verify(script.atEnd(
                incomplete.dropped(DropReason.INCOMPLETE),
                waiting.dropped(DropReason.RESOURCES_LATE),
                new Outcome.Refused(Rule.TRUNCATED, true)));
    }

    @Needs(Feature.DECODE)
    @Property
    default void rule_1_2_endAfterAGapInReliableMessagesIsFatal(@ForAll Dice dice) {
        Script script = Script.open(dice);
        script.resource(Resources.destroy(1));
        verify(script.apply(Resources.destroy(2)).atEnd(new Outcome.Refused(Rule.TRUNCATED, true)));
    }

    @Property
    default void rule_1_3_missingFrameIsReportedAndTheRestIsRead(@ForAll Dice dice) {
        Script script = stored(dice);
        Sketch before = script.frame().clear();
        script.shows(before).frame().clear().seal();
        Sketch after = script.frame().clear();
        byte[] file = script.shows(after).scenario().stream().backingArray();
        verifyFile(file, List.of(before.shown(), fault(Rule.FRAME_GAP), after.shown()));
    }

    @Property(tries = 1)
    default void rule_11_1_fileThatClaimsTwoGibibytesIsRefused(@ForAll Dice dice) {
        verifyFile(new Bytes().u32(Integer.MAX_VALUE).toArray(), List.of(fault(Rule.LIMIT_FRAGMENT)));
    }

    /** A session as a file has it, with its frames from sequence 1, after a HELLO in one envelope. */
    private static Script stored(Dice dice) {
        Script script = new Script(dice, dice.pick(Form.class));
        script.sender().startAt(MessageKind.Space.FRAME, 1).nextIn(1);
        return script.greet();
    }

    private static Outcome fault(Rule rule) {
        return new Outcome.Refused(rule, false);
    }

    private void verifyFile(byte[] file, List<Outcome> expected) {
        verify(new Scenario(Blob.adopt(file), true, Limits.BASELINE, List.of(), List.of(), expected));
    }
}
