package io.github.w3cs.tck.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.w3cs.codec.BlobHash;
import io.github.w3cs.codec.BundleStore;
import io.github.w3cs.codec.Decoder;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Event;
import io.github.w3cs.codec.FrameReader;
import io.github.w3cs.fixtures.vectors.Outcome;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.tck.harness.Needs;
import io.github.w3cs.tck.harness.Referee;
import io.github.w3cs.tck.harness.Suite;
import io.github.w3cs.tck.streams.Blobs;
import io.github.w3cs.tck.streams.Compression;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.streams.Meshes;
import io.github.w3cs.tck.streams.Movie;
import io.github.w3cs.tck.streams.RawRecord;
import io.github.w3cs.tck.streams.Script;
import io.github.w3cs.tck.streams.Sketch;
import io.github.w3cs.tck.testee.Feature;
import io.github.w3cs.wire.Digest;
import io.github.w3cs.wire.Form;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.io.ByteArrayInputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** What the Java interfaces promise on top of the specification, each under the rule that it serves. */
@Needs({Feature.JAVA, Feature.DECODE})
interface JavaRules extends Suite {
    @Property
    default void rule_1_1_faultsGiveTheirOffsetInTheStreamAndTheMessage(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Sketch frame = script.frame().anything();
        int recordAt = frame.payload().length;
        int messageAt = script.position();
        int envelopeAt =
                script.deliver(frame.add(RawRecord.of(Opcode.SET_FVF)).seal()).position();
        assertThat(faults(script.deliver(new byte[3]), DecoderOptions.defaults()))
                .map(fault -> List.of(fault.offset(), fault.payloadOffset()))
                .containsExactly(
                        List.of((long) messageAt, (long) recordAt),
                        List.of((long) envelopeAt, W3csException.NO_OFFSET));
    }

    @Property(tries = 4)
    default void rule_1_2_cutFileSaysWhereItsLastWholeEnvelopeEnds(@ForAll Dice dice) {
        Script script = Script.open(dice);
        int whole = script.position();
        byte[] file = Arrays.copyOf(script.apply().scenario().stream().backingArray(), whole + dice.between(1, 35));
        assertThatThrownBy(() -> {
                    try (FrameReader reader =
                            new FrameReader(new ByteArrayInputStream(file), javaCodec(), DecoderOptions.defaults())) {
                        reader.next();
                    }
                })
                .isInstanceOfSatisfying(
                        W3csException.class, fault -> assertThat(fault.offset()).isEqualTo(whole));
    }

    @Property(tries = 10)
    default void rule_1_2_zstandardFileIsReadAsFarAsItGoes(@ForAll Dice dice) {
        Script script = new Script(dice, Form.CAPTURE);
        script.sender().startAt(MessageKind.Space.FRAME, 1);
        Sketch frame = script.greet().frame().anything();
        byte[] file = Compression.zstandard(
                script.shows(frame).scenario().stream().backingArray(), zstd -> zstd.setChecksum(true));
        assertThat(testee().read(Blob.adopt(file), Limits.BASELINE)).containsExactly(frame.shown());
        Blob cut = Blob.adopt(Arrays.copyOf(file, dice.between(4, file.length - 1)));
        assertThat(testee().read(cut, Limits.BASELINE)).last().isEqualTo(new Outcome.Refused(Rule.TRUNCATED, false));
    }

    @Property(tries = 1)
    default void rule_3_7_closedDecoderThrowsAPlainException(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Sketch anchor = script.frame().as(FrameRole.ANCHOR).clear();
        Decoder decoder = javaCodec().newDecoder(DecoderOptions.defaults());
        script.shows(anchor).scenario().envelopes().forEach(decoder::accept);
        decoder.close();
        decoder.close();
        byte[] dependent = script.frame().clear().against(anchor).seal().first();
        assertThatIllegalStateException().isThrownBy(() -> decoder.accept(dependent));
        assertThatIllegalStateException().isThrownBy(decoder::retryBundle);
        assertThatIllegalStateException().isThrownBy(decoder::finish);
    }

    @Needs({Feature.JAVA, Feature.ENCODE})
    @Property(tries = 1)
    default void rule_12_1_closedEncoderThrowsAPlainException(@ForAll Dice dice) {
        Encoder encoder = javaCodec().newEncoder(EncoderOptions.defaults().withProtocol(1));
        encoder.close();
        encoder.close();
        assertThatIllegalStateException()
                .isThrownBy(() -> encoder.encode(new Movie(dice).frames(1).getFirst()));
        assertThatIllegalStateException().isThrownBy(() -> encoder.acknowledge(1));
        assertThatIllegalStateException().isThrownBy(encoder::requestRecovery);
    }

    @Property(tries = 4)
    default void rule_5_3_refusalNamesTheOpcode(@ForAll Dice dice) {
        Script script = Script.open(dice);
        script.deliver(script.frame().add(new RawRecord(200, 0, 0, new byte[0])).seal());
        assertThat(faults(script, DecoderOptions.defaults()))
                .singleElement()
                .satisfies(fault -> assertThat(fault.detail()).contains("200"));
    }

    @Property(tries = 10)
    default void rule_6_2_foreignHashesAreExplainedAndCanBeImported(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Blob content = Meshes.content(dice);
        Sketch frame =
                script.frame().add(Blobs.raw(1, content).plus("hashA", 1)).point(1, content);
        script.shows(frame);
        assertThat(faults(script, DecoderOptions.defaults()))
                .singleElement()
                .satisfies(fault -> assertThat(fault.detail()).contains(BlobHash.MISMATCH_ADVICE));
        BlobHash foreign = new BlobHash() {
            @Override
            public long hashA(Blob blob) {
                return (BlobHash.STANDARD.hashA(blob) & ~0xFFFFFFFFL) | Integer.toUnsignedLong(blob.crc32() + 1);
            }

            @Override
            public long hashB(Blob blob) {
                return BlobHash.STANDARD.hashB(blob);
            }
        };
        assertThat(outcomes(script, DecoderOptions.defaults().withHash(foreign)))
                .containsExactly(frame.shown());
        assertThat(outcomes(script, DecoderOptions.defaults().withRecomputedIdentities(true)))
                .containsExactly(frame.shown());
    }

    @Property(tries = 10)
    default void rule_9_2_onlyAnAppliedBundleIsKept(@ForAll Dice dice) {
        Blob good = BundleRules.records(Blobs.raw(1, Meshes.content(dice)));
        Blob bad = BundleRules.records(Blobs.raw(0, Blob.EMPTY));
        Script script = Script.open(dice);
        BundleStore store = BundleStore.in(new HashMap<>());
        script.deliver(BundleRules.bundle(script, good)).deliver(BundleRules.bundle(script, bad));
        events(script, DecoderOptions.defaults().withBundles(store));
        assertThat(store.get(Digest.of(good))).isEqualTo(good);
        assertThat(store.get(Digest.of(bad))).isNull();
    }

    @Property(tries = 10)
    default void rule_9_3_damagedEntryOfTheStoreCountsAsMissing(@ForAll Dice dice) {
        Blob records = BundleRules.records(Blobs.raw(1, Meshes.content(dice)));
        BundleStore store = BundleStore.in(new HashMap<>());
        store.put(Digest.of(records), Blobs.changed(dice, records));
        Script script = Script.open(dice);
        script.deliver(BundleRules.reference(script, records, records.size()));
        assertThat(outcomes(script, DecoderOptions.defaults().withBundles(store)))
                .containsExactly(new Outcome.BundleNeeded(Digest.of(records), records.size()));
    }

    private List<Event> events(Script script, DecoderOptions options) {
        try (Decoder decoder = javaCodec().newDecoder(options)) {
            return script.scenario().envelopes().stream()
                    .flatMap(envelope -> decoder.accept(envelope).stream())
                    .toList();
        }
    }

    private List<Outcome> outcomes(Script script, DecoderOptions options) {
        return Referee.withoutReports(
                events(script, options).stream().map(Outcome::of).toList());
    }

    private List<W3csException> faults(Script script, DecoderOptions options) {
        return events(script, options).stream()
                .filter(Event.Refused.class::isInstance)
                .map(event -> ((Event.Refused) event).fault())
                .toList();
    }
}
