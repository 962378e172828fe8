package io.github.w3cs.tck.rules;

import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.fixtures.vectors.Outcome;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.tck.harness.Needs;
import io.github.w3cs.tck.harness.Suite;
import io.github.w3cs.tck.streams.Blobs;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.streams.Meshes;
import io.github.w3cs.tck.streams.RawRecord;
import io.github.w3cs.tck.streams.Resources;
import io.github.w3cs.tck.streams.Script;
import io.github.w3cs.tck.streams.Sketch;
import io.github.w3cs.tck.streams.Texels;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Rules 8.1, 8.2, 8.4, 8.8 and 8.9: state, bindings and clears. */
interface StateRules extends Suite {
    @Property
    default void rule_8_1_frameThatDoesNotStartWithFrameStateIsRefused(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Sketch frame = script.frame();
        frame.records().clear();
        switch (dice.below(4)) {
            case 0 -> frame.clear().restart();
            case 1 -> frame.add(Blobs.raw(1, Blob.EMPTY)).restart();
            case 2 -> frame.add(new RawRecord(200, Opcode.OPTIONAL, 0, new byte[0]));
            default -> {}
        }
        verify(script.refuses(frame, Rule.FRAME_STATE));
    }

    @Property
    default void rule_8_1_otherStateVersionIsRefused(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Sketch frame = script.frame().clear().restart();
        verify(script.refuses(
                frame.change(dice.among(0, -1), r -> r.with("stateVersion", dice.among(2, 0, 257))), Rule.FRAME_STATE));
    }

    @Property
    default void rule_8_1_frameOwesNoStateToAnother(@ForAll Dice dice) {
        Texels texels = Texels.square(dice, 1, 1);
        Script script = Script.open(dice).apply(texels.create());
        script.shows(script.frame()
                .as(dice.pick(FrameRole.class))
                .set(dice.pick(StateKind.BASIC))
                .sample(texels));
        verify(script.shows(script.frame().clear()).shows(script.frame().set(StateKind.RENDER)));
    }

    @Property
    default void rule_8_1_secondFrameStateUnsetsSlotsAndTextures(@ForAll Dice dice) {
        Texels texels = Texels.square(dice, 1, 1);
        Script script = Script.open(dice).apply(texels.create());
        Sketch frame = script.frame();
        StateKind.BASIC.forEach(frame::set);
        verify(script.shows(frame.sample(texels).restart().clear().anything()));
    }

    @Property
    default void rule_8_1_secondFrameStateUnsetsTheGeometry(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Draw mesh = Meshes.indexed(dice);
        Sketch frame = script.frame().draw(mesh).restart().draw(mesh);
        frame.records().remove(frame.records().size() - dice.between(2, 4));
        verify(script.refuses(frame, Rule.DRAW_SETUP));
    }

    @Property
    default void rule_8_2_eachCommandKeepsTheStateOfItsMoment(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Sketch frame = script.frame();
        for (int left = dice.between(2, 5); left > 0; left--) {
            StateKind kind = dice.pick(StateKind.BASIC);
            frame.set(kind, 0).set(kind).anything().set(kind, 0);
        }
        verify(script.shows(frame));
    }

    @Property(tries = 2)
    default void rule_8_2_everySlotKeepsEveryBit(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Sketch frame = script.frame();
        for (StateKind kind : StateKind.BASIC) {
            dice.shuffled(IntStream.range(0, kind.slots()).boxed().toList()).forEach(slot -> frame.set(kind, slot));
            frame.clear();
        }
        verify(script.shows(frame));
    }

    @Property
    default void rule_8_2_slotSetToItsDefaultIsStillSet(@ForAll Dice dice) {
        Script script = Script.open(dice);
        RenderState state = dice.pick(RenderState.class);
        int[] value = {state.defaultValue(0)};
        verify(script.shows(
                script.frame().clear().set(StateKind.RENDER, state.id(), value).clear()));
    }

    @Property(tries = 4)
    default void rule_8_2_slotThatDoesNotExistIsRefused(@ForAll Dice dice) {
        Script script = Script.open(dice);
        refusesSlot(dice, script, Opcode.SET_RENDER_STATE, "state", 256);
        refusesSlot(dice, script, Opcode.SET_TRANSFORM, "state", 512);
        refusesSlot(dice, script, Opcode.SET_TEXTURE_STAGE_STATE, "stage", 8);
        refusesSlot(dice, script, Opcode.SET_TEXTURE_STAGE_STATE, "state", 33);
        refusesSlot(dice, script, Opcode.SET_SAMPLER_STATE, "sampler", 8);
        refusesSlot(dice, script, Opcode.SET_SAMPLER_STATE, "state", 16);
        refusesSlot(dice, script, Opcode.SET_LIGHT, "index", 8);
        refusesSlot(dice, script, Opcode.LIGHT_ENABLE, "index", 8);
        refusesSlot(dice, script, Opcode.SET_TEXTURE, "stage", 8);
        refusesSlot(dice, script, Opcode.SET_STREAM_SOURCE, "stream", 8);
        verify(script);
    }

    @Property
    default void rule_8_4_stagesBindAndUnbindApart(@ForAll Dice dice) {
        Texels first = Texels.square(dice, 1, 2);
        Texels second = Texels.square(dice, -1, 1);
        Script script = Script.open(dice).apply(first.create(), first.fill(0), second.create(), second.fill(0));
        int stage = State.STAGES - 1 - dice.below(State.STAGES);
        Sketch frame = script.frame()
                .bind(stage, first)
                .bind(dice.below(State.STAGES), second)
                .clear();
        verify(script.shows(frame.bind(stage, null, dice.word()).clear()));
    }

    @Property
    default void rule_8_4_olderGenerationGivesThePresentContent(@ForAll Dice dice) {
        Texels texels = Texels.square(dice, 1, 2);
        Script script = Script.open(dice).apply(texels.create(), texels.fill(0)).apply(texels.fill(0));
        verify(script.shows(script.frame()
                .bind(0, texels.texture(), texels.generation() - dice.among(1, 2, 1 << 30))
                .clear()));
    }

    @Property
    default void rule_8_4_generationThatHasNotComeIsRefused(@ForAll Dice dice) {
        Texels texels = Texels.square(dice, 1, 1);
        Script script = Script.open(dice).apply(texels.create(), texels.fill(0));
        Sketch frame = script.frame().bind(0, texels.texture(), texels.generation() + dice.among(1, 1 << 30));
        verify(script.refuses(frame, Rule.TEXTURE_BINDING));
    }

    @Property
    default void rule_8_4_textureThatIsNotLiveIsRefusedAtOnce(@ForAll Dice dice) {
        Texels texels = Texels.square(dice, 1, 1);
        Script script = Script.open(dice);
        if (dice.flip()) {
            script.apply(texels.create()).shows(script.frame().sample(texels)).apply(Resources.destroy(1));
        }
        verify(script.refuses(script.frame().bind(0, texels), Rule.TEXTURE_BINDING));
    }

    @Property
    default void rule_8_8_clearKeepsItsFlagsAndIgnoresTheRectangleCount(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Sketch frame = script.frame()
                .set(StateKind.VIEWPORT)
                .set(StateKind.SCISSOR)
                .clear()
                .clear();
        verify(script.shows(frame.changeLast(clear -> clear.with("rectangles", dice.among(1, -1)))));
    }

    @Needs(capabilities = Capability.CLEAR_RECTANGLES)
    @Property
    default void rule_8_9_rectanglesAreKeptAsTheyAre(@ForAll Dice dice) {
        Script script = Script.open(dice);
        List<Rect> rectangles = Meshes.rectangles(dice, dice.among(2, 1, Clear.MAX_RECTANGLES));
        verify(script.shows(script.frame().anything().clear(rectangles).clear()));
    }

    @Needs(capabilities = Capability.CLEAR_RECTANGLES)
    @Property
    default void rule_8_9_noRectangleOrTooManyAreRefused(@ForAll Dice dice) {
        Script script = Script.open(dice);
        int count = dice.among(0, Clear.MAX_RECTANGLES + 1);
        RawRecord clear = RawRecord.of(Opcode.CLEAR_RECTANGLES, count).resized(Opcode.CLEAR.fixedBytes() + 16 * count);
        verify(script.refuses(script.frame().add(clear), Rule.CLEAR_RECTANGLES));
    }

    @Needs(capabilities = Capability.CLEAR_RECTANGLES)
    @Property
    default void rule_5_2_rectangleCountThatOverflowsIsRefused(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Sketch frame = script.frame().clear(Meshes.rectangles(dice, 1));
        verify(script.refuses(
                frame.changeLast(clear -> clear.plus("rectangles", 1 << dice.between(28, 31))), Rule.RECORD_SIZE));
    }

    private static void refusesSlot(Dice dice, Script script, Opcode opcode, String field, int count) {
        RawRecord setter = RawRecord.of(opcode).resized(opcode.fixedBytes());
        for (int value : new int[] {count, dice.among(-1, Integer.MIN_VALUE, 1 << 16)}) {
            script.deliver(
                    script.frame().add(setter.with(field, value)).seal(), new Outcome.Refused(Rule.STATE_SLOT, false));
        }
    }
}
