package io.github.w3cs.tck.rules;

import io.github.w3cs.tck.harness.Suite;
import io.github.w3cs.tck.streams.Bytes;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.streams.RawRecord;
import io.github.w3cs.tck.streams.Script;
import io.github.w3cs.tck.streams.Sketch;
import io.github.w3cs.tck.streams.Specimens;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.RecordPlace;
import io.github.w3cs.wire.Rule;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Section 5: records, for every row of {@link Opcode} that the testee has. */
interface RecordRules extends Suite {
    @Property
    default void rule_5_1_payloadCutInsideARecordIsRefused(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Sketch frame = script.frame().anything();
        int cut = dice.between(1, Opcode.HEADER_BYTES + Opcode.CLEAR.fixedBytes() - 1);
        verify(script.refuses(frame.sealAs(0, Bytes.grown(frame.payload(), -cut)), Rule.RECORD_HEADER));
    }

    @Property
    default void rule_5_1_bytesAfterTheLastRecordAreRefused(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Sketch frame = script.frame().clear();
        verify(script.refuses(frame.sealAs(0, Bytes.grown(frame.payload(), dice.between(1, 7))), Rule.RECORD_HEADER));
    }

    @Property
    default void rule_5_1_hugeBodySizeIsRefused(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Sketch frame = script.frame().clear();
        Bytes record = new Bytes()
                .u8(dice.among(Opcode.DEFINE_BLOB.id(), 200), Opcode.OPTIONAL)
                .u16(0);
        record.u32(dice.among(-1, -8, Integer.MAX_VALUE, Integer.MIN_VALUE));
        verify(script.refuses(frame.sealAs(0, Bytes.join(frame.payload(), record.toArray())), Rule.RECORD_HEADER));
    }

    @Property
    default void rule_5_1_reservedFieldThatIsNotZeroIsRefused(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Sketch frame =
                script.frame().anything().change(dice.below(9), record -> record.withHeader(0, 1 << dice.below(16)));
        verify(script.refuses(frame, Rule.RECORD_HEADER));
    }

    @Property
    default void rule_5_1_wireFrameWithoutItsWholePrefixIsRefused(@ForAll Dice dice) {
        Script script = Script.wire(dice);
        verify(script.refuses(script.frame().sealAs(0, new byte[dice.below(4)]), Rule.RECORD_HEADER));
    }

    @Property(tries = 4)
    default void rule_5_2_recordOfEachOpcodeIsAccepted(@ForAll Dice dice) {
        for (Opcode opcode : opcodes()) {
            Script script = Script.open(dice);
            Specimens specimens = new Specimens(dice, script);
            if (opcode.place() != RecordPlace.RESOURCE) {
                script.shows(specimens.frameEndingIn(opcode));
            }
            if (opcode.place() != RecordPlace.FRAME) {
                script.apply(specimens.record(opcode));
            }
            verify(script);
        }
    }

    @Property(tries = 1)
    default void rule_5_2_everyStrictPrefixAndTrailingByteIsRefused(@ForAll Dice dice) {
        for (Opcode opcode : opcodes()) {
            int whole = new Specimens(Dice.of(0, 1), Script.plain(dice))
                    .record(opcode)
                    .size();
            for (int size = whole + 1; size >= 0; size--) {
                if (size != whole) {
                    refusesAtSize(dice, opcode, size);
                }
            }
        }
    }

    private void refusesAtSize(Dice dice, Opcode opcode, int size) {
        boolean masked = opcode == Opcode.DEFINE_BLOB_XOR_MASK || opcode == Opcode.DEFINE_BLOB_FLOAT16_DELTA;
        Rule rule = masked && size >= opcode.fixedBytes() ? Rule.BLOB_MASK : Rule.RECORD_SIZE;
        Script script = Script.plain(dice);
        Specimens specimens = new Specimens(Dice.of(0, 1), script); // the same record each time
        verify(
                opcode.place() == RecordPlace.RESOURCE
                        ? script.endsWith(rule, specimens.record(opcode).resized(size))
                        : script.refuses(specimens.frameEndingIn(opcode).changeLast(r -> r.resized(size)), rule));
    }

    @Property
    default void rule_5_2_tailThatDisagreesWithItsByteSizeIsRefused(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Opcode opcode = dice.pick(List.of(Opcode.DEFINE_BLOB, Opcode.DEFINE_BLOB_XOR));
        Sketch frame = new Specimens(dice, script).frameEndingIn(opcode);
        verify(script.refuses(
                frame.changeLast(record -> record.resized(record.size() + dice.among(1, -1))), Rule.RECORD_SIZE));
    }

    @Property
    default void rule_5_3_unknownOpcodeIsSkippedOnlyIfOptional(@ForAll Dice dice) {
        Script script = Script.open(dice);
        RawRecord optional = new RawRecord(
                dice.among(200, 0, 15, 255, Opcode.DEFINE_UNIT.id()), Opcode.OPTIONAL, 0, dice.bytes(dice.below(9)));
        Sketch skipping = script.apply(optional).frame().clear().add(optional).clear();
        skipping.records().addFirst(optional);
        RawRecord required = optional.withHeader(dice.among(0, 0xFE), 0);
        script.shows(skipping).refuses(script.frame().add(required), Rule.UNKNOWN_OPCODE);
        verify(script.endsWith(Rule.UNKNOWN_OPCODE, required));
    }

    @Property
    default void rule_5_3_flagsChangeNothingForAKnownOpcode(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Sketch frame = script.frame().anything();
        frame.records().replaceAll(record -> record.withHeader(dice.among(Opcode.OPTIONAL, 0x80, 0xFF), 0));
        verify(script.shows(frame));
    }

    @Property(tries = 2)
    default void rule_5_4_opcodeInTheWrongKindOfMessageIsRefused(@ForAll Dice dice) {
        for (Opcode opcode : opcodes()) {
            Script script = Script.plain(dice);
            Specimens specimens = new Specimens(dice, script);
            if (opcode.place() == RecordPlace.RESOURCE) {
                verify(script.refuses(specimens.frameEndingIn(opcode), Rule.RECORD_PLACE));
            } else if (opcode.place() == RecordPlace.FRAME) {
                verify(script.endsWith(Rule.RECORD_PLACE, specimens.record(opcode)));
            }
        }
    }

    private List<Opcode> opcodes() {
        return Stream.of(Opcode.values())
                .filter(opcode -> {
                    Capability needed = opcode.capability();
                    return opcode.since() == 1
                            && (needed == null || testee().features().contains(needed.key()));
                })
                .toList();
    }
}
