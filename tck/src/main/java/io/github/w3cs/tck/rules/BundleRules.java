package io.github.w3cs.tck.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.DropReason;
import io.github.w3cs.fixtures.vectors.Outcome;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.tck.harness.Suite;
import io.github.w3cs.tck.streams.Blobs;
import io.github.w3cs.tck.streams.Bytes;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.streams.Meshes;
import io.github.w3cs.tck.streams.Parcel;
import io.github.w3cs.tck.streams.RawRecord;
import io.github.w3cs.tck.streams.Resources;
import io.github.w3cs.tck.streams.Script;
import io.github.w3cs.tck.streams.Sketch;
import io.github.w3cs.tck.testee.Testee;
import io.github.w3cs.wire.Digest;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Section 9: bundles and references to them. */
interface BundleRules extends Suite {
    @Property
    default void rule_9_1_bundleDefinesReliableBlobs(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Blob first = Meshes.content(dice);
        Blob second = Meshes.content(dice);
        script.deliver(bundle(script, records(Blobs.raw(1, first), Blobs.raw(2, second))));
        verify(script.shows(
                script.frame().as(FrameRole.RECOVERY).point(1, first).point(2, second)));
    }

    @Property
    default void rule_9_1_anyOtherRecordIsFatal(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Blob content = Meshes.content(dice);
        RawRecord other = dice.pick(List.of(
                Resources.destroy(1),
                Blobs.xor(2, content, 1, content),
                new RawRecord(200, Opcode.OPTIONAL, 0, new byte[0])));
        verify(script.endsWith(Rule.BUNDLE_CONTENT, bundle(script, records(Blobs.raw(1, content), other))));
    }

    @Property
    default void rule_9_1_bundleWithoutRecordsIsFatal(@ForAll Dice dice) {
        Script script = Script.open(dice);
        byte[] payload = Bytes.grown(digest(Blob.EMPTY), -dice.among(0, 1, Digest.BYTES));
        verify(script.endsWith(Rule.BUNDLE_CONTENT, script.sender().send(MessageKind.RESOURCE_BUNDLE, payload)));
    }

    @Property
    default void rule_9_2_anyFlippedBitIsFatalBeforeTheRecordsAreRead(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Blob records = records(Blobs.raw(1, Blob.adopt(dice.bytes(8))));
        byte[] payload = Bytes.join(digest(records), records.backingArray());
        byte[] damaged = Bytes.flipped(payload, dice.below(8 * payload.length));
        verify(script.endsWith(Rule.BUNDLE_DIGEST, script.sender().send(MessageKind.RESOURCE_BUNDLE, damaged)));
    }

    @Property
    default void rule_9_3_referenceActsAsTheHeldBundle(@ForAll Dice dice) {
        Blob content = Meshes.content(dice);
        Blob records = records(Blobs.raw(1, content));
        Script script = Script.open(dice).holding(records);
        verify(script.deliver(reference(script, records, records.size()))
                .shows(script.frame().point(1, content)));
    }

    @Property
    default void rule_9_3_heldBundleIsCheckedLikeASentOne(@ForAll Dice dice) {
        Blob records = records(Resources.destroy(1));
        Script script = Script.open(dice).holding(records);
        verify(script.endsWith(Rule.BUNDLE_CONTENT, reference(script, records, records.size())));
    }

    @Property
    default void rule_9_3_referenceOfAnotherLengthIsFatal(@ForAll Dice dice) {
        Script script = Script.open(dice);
        byte[] payload = new byte[dice.among(35, 37, 32, 0)];
        verify(script.endsWith(Rule.BUNDLE_REFERENCE, script.sender().send(MessageKind.RESOURCE_REFERENCE, payload)));
    }

    @Property
    default void rule_9_3_bundleThatIsNotHeldIsAskedForOnce(@ForAll Dice dice) {
        Blob records = records(Blobs.raw(1, Meshes.content(dice)));
        boolean heldAtAnotherSize = dice.flip();
        Script script = heldAtAnotherSize ? Script.open(dice).holding(records) : Script.open(dice);
        int size = records.size() + (heldAtAnotherSize ? 1 : 0);
        script.deliver(reference(script, records, size), new Outcome.BundleNeeded(Digest.of(records), size))
                .apply();
        Sketch frame = script.frame().clear();
        verify(script.deliver(frame.seal())
                .atEnd(frame.dropped(DropReason.RESOURCES_LATE), new Outcome.Refused(Rule.TRUNCATED, true)));
    }

    @Property
    default void rule_9_3_fetchedBundleReleasesWhatWaited(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Blob base = Meshes.content(dice);
        Blob content = Blobs.changed(dice, base);
        Blob records = records(Blobs.raw(1, base));
        script.deliver(reference(script, records, records.size())).apply(Blobs.delta(dice, 2, content, 1, base));
        Sketch frame = script.frame().point(2, content);
        try (Testee.Decoding decoder = testee().newDecoder(Limits.BASELINE, List.of())) {
            script.deliver(frame.seal()).scenario().envelopes().forEach(decoder::accept);
            assertThat(decoder.supply(records(Blobs.raw(1, content))))
                    .as("after some other bundle was fetched")
                    .containsExactly(new Outcome.BundleNeeded(Digest.of(records), records.size()));
            assertThat(decoder.supply(records))
                    .as("after the bundle was fetched")
                    .containsExactly(frame.shown());
            assertThat(decoder.supply(records)).as("when no bundle is needed").isEmpty();
        }
    }

    @Property
    default void rule_11_2_referenceToTooLargeABundleIsFatal(@ForAll Dice dice) {
        Script script = Script.open(dice);
        int size = dice.among(Limit.RESOURCE_BYTES.baseline() + 1, -1);
        verify(script.endsWith(Rule.LIMIT_MESSAGE, reference(script, Blob.EMPTY, size)));
    }

    static Blob records(RawRecord... records) {
        return Blob.adopt(RawRecord.join(List.of(records)));
    }

    static Parcel bundle(Script script, Blob records) {
        return script.sender().send(MessageKind.RESOURCE_BUNDLE, Bytes.join(digest(records), records.backingArray()));
    }

    static Parcel reference(Script script, Blob records, int size) {
        return script.sender()
                .send(
                        MessageKind.RESOURCE_REFERENCE,
                        new Bytes().raw(digest(records)).u32(size).toArray());
    }

    private static byte[] digest(Blob records) {
        return Digest.of(records).bytes().backingArray();
    }
}
