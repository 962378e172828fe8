package io.github.w3cs.tck.rules;

import io.github.w3cs.codec.DropReason;
import io.github.w3cs.fixtures.vectors.Outcome;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.tck.harness.Needs;
import io.github.w3cs.tck.harness.Suite;
import io.github.w3cs.tck.streams.Bytes;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.streams.Meshes;
import io.github.w3cs.tck.streams.Parcel;
import io.github.w3cs.tck.streams.RawRecord;
import io.github.w3cs.tck.streams.Script;
import io.github.w3cs.tck.streams.Sketch;
import io.github.w3cs.tck.testee.Feature;
import io.github.w3cs.tck.units.Unit;
import io.github.w3cs.tck.units.Units;
import io.github.w3cs.wire.Form;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Section 13: the units of version 2, and their history. */
@Needs({Feature.DECODE, Feature.PROTOCOL_2})
interface UnitRules extends Suite {
    @Property(tries = 4)
    default void rule_13_1_captureFormIsFatal(@ForAll Dice dice) {
        Script script = new Script(dice, Form.CAPTURE);
        script.sender().version(2);
        verify(script.endsWith(Rule.UNIT_PLACE, script.hello(script.helloText())));
    }

    @Property(tries = 20)
    default void rule_13_1_definitionUnitsServeTheRecoveryAfterThem(@ForAll Dice dice) {
        Units units = new Units(dice);
        units.send(units.definition());
        units.send(units.definition());
        units.show(units.frame(FrameRole.RECOVERY));
        units.show(units.frame(FrameRole.DEPENDENT));
        verify(units.script());
    }

    @Property(tries = 20)
    default void rule_13_1_definitionWaitsForTheFirstFrameThatSeesIt(@ForAll Dice dice) {
        Units units = opened(dice);
        Units.FrameUnit early = units.frame(FrameRole.DEPENDENT);
        Parcel overtaken = early.sketch().seal();
        units.keep(early.unit());
        units.send(units.definition());
        units.script().deliver(overtaken, early.frame().shown());
        units.frame(FrameRole.DEPENDENT).sketch().seal();
        units.show(units.frame(FrameRole.DEPENDENT));
        verify(units.script());
    }

    @Property(tries = 20)
    default void rule_13_1_definitionOfAnotherEpochIsDiscarded(@ForAll Dice dice) {
        Units units = opened(dice);
        Unit stray = units.definition();
        units.script()
                .apply(stray.with(Unit.Header.EPOCH, stray.get(Unit.Header.EPOCH) + 1)
                        .with(Unit.Header.SERIAL, 0)
                        .with(Unit.Header.BASE_DISTANCE, 0)
                        .with(Unit.Header.KEEP_DISPOSABLE, 0)
                        .with(Unit.Header.KEEP_RELIABLE, 0)
                        .record());
        units.show(units.frame(FrameRole.DEPENDENT));
        verify(units.script());
    }

    @Property(tries = 20)
    default void rule_13_1_badDefinitionCostsOneFrameAndThoseAfterItWait(@ForAll Dice dice) {
        Units units = opened(dice);
        RawRecord bad = units.definition().record();
        units.script().apply(bad.resized(bad.size() + 2));
        units.send(units.definition());
        verify(units.refuses(units.frame(FrameRole.DEPENDENT).sketch(), Rule.CODED_STREAM));
    }

    @Property(tries = 20)
    default void rule_13_1_waitingDefinitionsAreBounded(@ForAll Dice dice) {
        Units units = new Units(dice);
        units.script().sender().plain();
        RawRecord garbage = RawRecord.of(Opcode.DEFINE_UNIT, -1, -1).resized(30_000);
        units.script()
                .limit(Limit.PENDING_BYTES, garbage.size() + Limit.BLOB_OVERHEAD)
                .apply(garbage);
        units.send(units.definition());
        units.show(units.frame(FrameRole.RECOVERY));
        verify(units.script());
    }

    @Property(tries = 20)
    default void rule_13_1_framesOfRecordsAndOfUnitsLeaveEachOtherAlone(@ForAll Dice dice) {
        Units units = opened(dice);
        Script script = units.script();
        Blob content = Meshes.content(dice);
        script.shows(units.records().as(FrameRole.RECOVERY).define(1, content));
        units.show(units.frame(FrameRole.DEPENDENT));
        units.newEpoch().show(units.frame(FrameRole.RECOVERY));
        verify(script.shows(units.records().point(1, content)));
    }

    @Property(tries = 20)
    default void rule_13_2_headerThatIsCutIsRefused(@ForAll Dice dice) {
        Units units = opened(dice);
        Units.FrameUnit frame = units.frame(FrameRole.DEPENDENT);
        byte[] header = frame.unit().headerBytes();
        verify(units.refuses(
                frame.frame().carrying(Arrays.copyOf(header, dice.below(header.length))), Rule.UNIT_HEADER));
    }

    @Property
    default void rule_13_2_numberOutOfItsRangeIsRefused(@ForAll Dice dice) {
        Units units = opened(dice);
        Units.FrameUnit frame = units.frame(FrameRole.DEPENDENT, null, 1);
        int serial = frame.unit().get(Unit.Header.SERIAL);
        Unit.Header field = dice.pick(List.of(
                Unit.Header.KINDS,
                Unit.Header.BASE_DISTANCE,
                Unit.Header.KEEP_DISPOSABLE,
                Unit.Header.KEEP_RELIABLE,
                Unit.Header.EPOCH));
        frame.unit()
                .with(
                        field,
                        switch (field) {
                            case KINDS -> 21;
                            case BASE_DISTANCE -> serial + 1;
                            case EPOCH -> 1 << 28;
                            default -> serial + 2;
                        });
        verify(units.refuses(frame.sketch(), Rule.UNIT_HEADER));
    }

    @Property(tries = 20)
    default void rule_13_2_serialThatDoesNotRiseIsRefused(@ForAll Dice dice) {
        Units units = new Units(dice);
        int serial = units.show(units.frame(FrameRole.RECOVERY)).get(Unit.Header.SERIAL);
        Units.FrameUnit frame = units.frame(FrameRole.DEPENDENT, null, 0);
        frame.unit()
                .with(Unit.Header.SERIAL, serial)
                .with(Unit.Header.KEEP_DISPOSABLE, serial + 1)
                .with(Unit.Header.KEEP_RELIABLE, serial + 1);
        verify(units.refuses(frame.sketch(), Rule.UNIT_HEADER));
    }

    @Property(tries = 10)
    default void rule_13_2_baseThatIsADefinitionIsRefused(@ForAll Dice dice) {
        Units units = opened(dice);
        verify(units.refuses(
                units.frame(FrameRole.DEPENDENT, units.send(units.definition()), 1)
                        .sketch(),
                Rule.UNIT_HEADER));
    }

    @Property(tries = 20)
    default void rule_13_3_frameWhoseBaseIsLostIsDropped(@ForAll Dice dice) {
        Units units = opened(dice);
        Units.FrameUnit lost = units.frame(dice.flip() ? FrameRole.ANCHOR : FrameRole.DEPENDENT);
        lost.sketch().seal();
        units.script().drops(units.frame(FrameRole.DEPENDENT, lost.unit(), 1).sketch(), DropReason.MISSING_UNIT);
        units.show(units.frame(FrameRole.DEPENDENT));
        verify(units.script());
    }

    @Property(tries = 20)
    default void rule_13_3_frameThatNamesALostUnitIsDropped(@ForAll Dice dice) {
        Units units = opened(dice);
        Unit lost = units.keep(units.frame(FrameRole.DEPENDENT, null, 2).unit());
        for (int i = 0; i < 4; i++) {
            Units.FrameUnit frame = units.frame(FrameRole.DEPENDENT, null, 3);
            Sketch sketch = frame.sketch();
            units.script()
                    .deliver(
                            sketch.seal(),
                            frame.unit().names(lost) ? sketch.dropped(DropReason.MISSING_UNIT) : sketch.shown());
        }
        verify(units.script());
    }

    @Property(tries = 20)
    default void rule_13_3_frameOfAnotherEpochIsDropped(@ForAll Dice dice) {
        Units units = dice.flip() ? opened(dice).newEpoch() : new Units(dice);
        verify(units.script().drops(units.frame(FrameRole.ANCHOR, null, 1).sketch(), DropReason.MISSING_UNIT));
    }

    @Property(tries = 10)
    default void rule_13_3_adoptingABlobThatIsGoneDropsTheFrame(@ForAll Dice dice) {
        Units units = new Units(dice);
        units.send(units.adoption());
        units.script().apply(RawRecord.of(Opcode.RESET_BLOB_CACHE));
        verify(units.script().drops(units.frame(FrameRole.RECOVERY).sketch(), DropReason.MISSING_UNIT));
    }

    @Property(tries = 20)
    default void rule_13_4_wrongCheckIsRefusedAndLeavesTheHistory(@ForAll Dice dice) {
        Units units = opened(dice);
        Units.FrameUnit frame = units.frame(FrameRole.DEPENDENT);
        int bit = 8 * frame.unit().with(Unit.Header.KEEP_RELIABLE, 0).headerBytes().length - dice.between(1, 32);
        verify(units.refuses(frame.frame().carrying(Bytes.flipped(frame.unit().bytes(), bit)), Rule.UNIT_CHECK));
    }

    @Property(tries = 20)
    default void rule_13_5_evictedUnitsAreGoneAndNoOthers(@ForAll Dice dice) {
        Units units = new Units(dice);
        List<Unit> made = new ArrayList<>(List.of(units.show(units.frame(FrameRole.RECOVERY))));
        for (int i = 0; i < 6; i++) {
            Unit base = dice.pick(made);
            Units.FrameUnit frame = units.frame(FrameRole.DEPENDENT, base, 1);
            int distance =
                    frame.unit().get(Unit.Header.SERIAL) - dice.pick(made).get(Unit.Header.SERIAL);
            frame.unit()
                    .with(
                            dice.oneIn(4) ? Unit.Header.KEEP_RELIABLE : Unit.Header.KEEP_DISPOSABLE,
                            dice.among(distance, distance + 1, 0));
            if (units.holds(base)) {
                made.add(units.show(frame));
            } else {
                units.script().drops(frame.sketch(), DropReason.MISSING_UNIT);
            }
        }
        verify(units.script());
    }

    @Property(tries = 20)
    default void rule_13_5_historyMayFillItsBudgetAndNoMore(@ForAll Dice dice) {
        Units units = opened(dice);
        units.send(units.definition());
        Units.FrameUnit frame = units.frame(FrameRole.DEPENDENT);
        units.keep(frame.unit());
        Script script = units.script();
        if (dice.flip()) {
            verify(script.limit(Limit.HISTORY_BYTES, units.historyBytes()).shows(frame.sketch()));
        } else {
            script.limit(Limit.HISTORY_BYTES, units.historyBytes() - 1)
                    .deliver(frame.sketch().seal(), refusal(Rule.HISTORY_BUDGET));
            script.drops(units.frame(FrameRole.DEPENDENT, null, 0).sketch(), DropReason.MISSING_UNIT);
            units.newEpoch().show(units.frame(FrameRole.RECOVERY));
            verify(script);
        }
    }

    @Property
    default void rule_13_6_unitMayDefineItsLimitAndNoMore(@ForAll Dice dice) {
        Units units = new Units(dice);
        Units.FrameUnit frame = units.frame(FrameRole.RECOVERY, null, dice.between(1, 3));
        int excess = dice.below(2);
        Script script = units.script().limit(Limit.BLOB_BYTES, frame.unit().spent() - 1 + excess);
        verify(script.deliver(
                frame.sketch().seal(),
                excess == 0 ? refusal(Rule.LIMIT_UNIT) : frame.frame().shown()));
    }

    @Property(tries = 20)
    default void rule_11_4_unitMayHaveAsManyCommandsAsRecords(@ForAll Dice dice) {
        Units units = new Units(dice);
        units.script().limit(Limit.RECORDS, 2);
        units.show(units.frame(FrameRole.RECOVERY, null, 2));
        verify(units.script()
                .deliver(units.frame(FrameRole.DEPENDENT, null, 3).sketch().seal(), refusal(Rule.LIMIT_RECORDS)));
    }

    @Property(tries = 20)
    default void rule_11_5_unitMayHaveItsDrawsAndNoMore(@ForAll Dice dice) {
        Units units = new Units(dice);
        Units.FrameUnit frame = units.frame(FrameRole.RECOVERY, null, dice.between(2, 4));
        boolean tooMany =
                ((Outcome.Shown) frame.frame().shown()).frame().draws().size() > 2;
        verify(units.script()
                .limit(Limit.DRAWS, 2)
                .deliver(
                        frame.sketch().seal(),
                        tooMany ? refusal(Rule.LIMIT_DRAWS) : frame.frame().shown()));
    }

    /** A session after its first recovery. */
    static Units opened(Dice dice) {
        Units units = new Units(dice);
        units.show(units.frame(FrameRole.RECOVERY));
        return units;
    }

    static Outcome refusal(Rule rule) {
        return new Outcome.Refused(rule, false);
    }
}
