package io.github.w3cs.tck.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.DropReason;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.tck.harness.Needs;
import io.github.w3cs.tck.harness.Suite;
import io.github.w3cs.tck.streams.Bytes;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.testee.Feature;
import io.github.w3cs.tck.units.Bound;
import io.github.w3cs.tck.units.Unit;
import io.github.w3cs.tck.units.Units;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Sections 14 and 15: the coded stream of a unit, and what it holds. */
@Needs({Feature.DECODE, Feature.PROTOCOL_2})
interface CodingRules extends Suite {
    /** Far more than it takes to reach the rarest bound. */
    int MOST_UNITS = 400;

    @Property(tries = 20)
    default void rule_14_1_streamThatIsCutOrPaddedIsRefused(@ForAll Dice dice) {
        Units units = UnitRules.opened(dice);
        Units.FrameUnit frame = units.frame(FrameRole.DEPENDENT);
        verify(units.refuses(
                frame.frame().carrying(Bytes.grown(frame.unit().bytes(), dice.among(2, 1, -1, -2))),
                Rule.CODED_STREAM));
    }

    @Property(tries = 10)
    default void rule_14_1_stateThatDoesNotEndAtItsStartIsRefused(@ForAll Dice dice) {
        Units units = UnitRules.opened(dice);
        Units.FrameUnit frame = units.frame(FrameRole.DEPENDENT);
        verify(units.refuses(
                frame.frame().carrying(frame.unit().bytesEndingOffBy(dice.among(1, 1 << 20))), Rule.CODED_STREAM));
    }

    @Property(tries = 10)
    default void rule_14_1_stateThatStartsTooLowIsRefused(@ForAll Dice dice) {
        Units units = UnitRules.opened(dice);
        Units.FrameUnit frame = units.frame(FrameRole.DEPENDENT);
        byte[] low =
                Bytes.with(frame.unit().bytes(), frame.unit().headerBytes().length + Integer.BYTES, Short.BYTES, 0);
        verify(units.refuses(frame.frame().carrying(low), Rule.CODED_STREAM));
    }

    @Property(tries = 2)
    default void rule_14_2_eachBoundIsChecked(@ForAll Dice dice) {
        checkEach(
                dice,
                EnumSet.complementOf(EnumSet.of(
                        Bound.DONOR,
                        Bound.BASIS,
                        Bound.LITERAL_COUNT,
                        Bound.COPY_DISTANCE,
                        Bound.COPY_OFFSET,
                        Bound.COPY_LENGTH,
                        Bound.COPIED_INDEX)),
                UnitRules::opened);
    }

    @Needs(
            value = {Feature.DECODE, Feature.PROTOCOL_2},
            capabilities = {Capability.SHADERS, Capability.CLIP_PLANES})
    @Property(tries = 2)
    default void rule_14_2_boundsOfShaderConstantsAreChecked(@ForAll Dice dice) {
        checkEach(
                dice,
                EnumSet.of(Bound.DONOR, Bound.BASIS),
                lively -> UnitRules.opened(lively).furnished(testee().features()));
    }

    @Needs(
            value = {Feature.DECODE, Feature.PROTOCOL_2},
            capabilities = Capability.INDEX_COPIES)
    @Property(tries = 2)
    default void rule_15_2_boundsOfCopiesAreChecked(@ForAll Dice dice) {
        checkEach(
                dice,
                EnumSet.range(Bound.LITERAL_COUNT, Bound.COPIED_INDEX),
                lively -> UnitRules.opened(lively).copyingIndices());
    }

    @Needs(
            value = {Feature.DECODE, Feature.PROTOCOL_2},
            capabilities = Capability.INDEX_COPIES)
    @Property(tries = 40)
    default void rule_15_2_copiesOfEarlierIndicesDecode(@ForAll Dice dice) {
        Units units = new Units(Dice.of(dice.word(), 1)).copyingIndices();
        Unit base = units.show(units.frame(FrameRole.RECOVERY, null, 2));
        units.send(units.definition());
        units.show(units.frame(FrameRole.DEPENDENT, base, 2));
        verify(units.script());
    }

    private void checkEach(Dice dice, Set<Bound> bounds, Function<Dice, Units> session) {
        for (Bound bound : bounds) {
            Dice lively = Dice.of(dice.word() + bound.name().hashCode(), 1); // plain choices reach few bounds
            assertThat(IntStream.range(0, MOST_UNITS / 4).anyMatch(attempt -> breaks(session.apply(lively), bound)))
                    .as("the kit reaches %s", bound)
                    .isTrue();
        }
    }

    private boolean breaks(Units units, Bound bound) {
        units.breaking(bound);
        for (int i = 0; i < 2; i++) {
            boolean broken = units.send(units.definition()).isBroken();
            Units.FrameUnit frame = units.frame(FrameRole.DEPENDENT, broken ? null : units.anyBase(), broken ? 0 : 3);
            if (broken || frame.unit().isBroken()) {
                verify(units.script().deliver(frame.sketch().seal(), UnitRules.refusal(Rule.CODED_VALUE)));
                return true;
            }
            units.show(frame);
        }
        return false;
    }

    @Property(tries = 80)
    default void rule_14_2_anyLegalUnitsDecode(@ForAll Dice dice) {
        Units units = new Units(dice).furnished(testee().features());
        units.show(units.frame(FrameRole.RECOVERY));
        for (int left = dice.between(1, 6); left > 0; left--) {
            if (dice.oneIn(4)) {
                units.send(units.definition());
            }
            units.show(units.frame(dice.oneIn(4) ? FrameRole.ANCHOR : FrameRole.DEPENDENT));
        }
        verify(units.script());
    }

    @Needs(
            value = {Feature.DECODE, Feature.PROTOCOL_2},
            capabilities = {Capability.SHADERS, Capability.CLIP_PLANES})
    @Property(tries = 30)
    default void rule_14_2_shaderConstantsDecodeInEveryWay(@ForAll Dice dice) {
        Units units = new Units(Dice.of(dice.word(), 1)).furnished(testee().features());
        Unit base = units.show(units.frame(FrameRole.RECOVERY, null, 2));
        units.show(units.frame(FrameRole.DEPENDENT, base, 3));
        verify(units.script());
    }

    @Property(tries = 1)
    default void rule_14_2_contextsAgeOverALongChainOfBases(@ForAll Dice dice) {
        Units units = new Units(Dice.of(dice.word(), 1));
        Unit base = units.show(units.frame(FrameRole.RECOVERY, null, 4));
        for (int i = 0; i < 150; i++) {
            Units.FrameUnit frame = units.frame(FrameRole.DEPENDENT, base, 4);
            frame.unit()
                    .with(
                            Unit.Header.KEEP_DISPOSABLE,
                            Math.min(300, frame.unit().get(Unit.Header.SERIAL)));
            base = units.show(frame);
        }
        verify(units.script());
    }

    @Property(tries = 2)
    default void rule_15_1_callThatIsNoCommandIsRefused(@ForAll Dice dice) {
        int draw = Opcode.DRAW_PRIMITIVE.id();
        for (List<Integer> call : List.of(
                List.of(200),
                List.of(0),
                List.of(Opcode.DRAW_INDEXED_PRIMITIVE.id(), 1, Fvf.XYZ, 12, 0),
                List.of(Opcode.CLEAR_RECTANGLES.id(), 0),
                List.of(Opcode.CLEAR_RECTANGLES.id(), Clear.MAX_RECTANGLES + 1),
                List.of(draw, 7, Fvf.XYZ, 12, 0),
                List.of(draw, 1, 0, 12, 0),
                List.of(draw, 1, Fvf.XYZRHW, 12, 0),
                List.of(draw, 1, 0, 12, 0, VertexElement.MAX_COUNT + 1),
                List.of(draw, 1, 0, 12, 0, 1, 12))) {
            refusesOdd(dice, call, Map.of(), Rule.COMMAND_CALL);
        }
    }

    @Property(tries = 10)
    default void rule_15_1_drawWhosePartsDoNotFitIsRefused(@ForAll Dice dice) {
        Dice lively = Dice.of(dice.word(), 1);
        List<Integer> call = List.of(Opcode.DRAW_PRIMITIVE.id(), PrimitiveType.TRIANGLEFAN.id(), Fvf.XYZ, 16, 0);
        Units units = new Units(lively);
        verify(units.script().deliver(units.odd(call, Map.of()).sketch().seal(), UnitRules.refusal(Rule.COMMAND_CALL)));
    }

    @Property(tries = 10)
    default void rule_15_1_bindingOfASlotThatDoesNotExistIsRefused(@ForAll Dice dice) {
        refusesOdd(
                dice, List.of(Opcode.CLEAR.id()), Map.of(dice.among(State.SAMPLERS + 2, 1023), 1), Rule.COMMAND_CALL);
    }

    @Property(tries = 10)
    default void rule_8_4_unitThatBindsNoLiveTextureIsRefused(@ForAll Dice dice) {
        refusesOdd(
                dice,
                List.of(Opcode.CLEAR.id()),
                Map.of(dice.below(State.STAGES), dice.among(3, -1)),
                Rule.TEXTURE_BINDING);
    }

    @Needs(
            value = {Feature.DECODE, Feature.PROTOCOL_2},
            capabilities = Capability.SHADERS)
    @Property(tries = 4)
    default void rule_13_3_unitThatBindsNoReliableBlobAsAShaderIsDropped(@ForAll Dice dice) {
        Units units = new Units(dice);
        Units.FrameUnit frame = units.odd(List.of(Opcode.CLEAR.id()), Map.of(State.SAMPLERS + dice.below(2), 7));
        verify(units.script().drops(frame.sketch(), DropReason.MISSING_UNIT));
    }

    private void refusesOdd(Dice dice, List<Integer> call, Map<Integer, Integer> bindings, Rule rule) {
        Units units = new Units(dice).furnished(Set.of());
        verify(units.script().deliver(units.odd(call, bindings).sketch().seal(), UnitRules.refusal(rule)));
    }
}
