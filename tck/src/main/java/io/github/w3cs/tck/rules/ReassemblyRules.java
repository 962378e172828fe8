package io.github.w3cs.tck.rules;

import io.github.w3cs.codec.DropReason;
import io.github.w3cs.fixtures.vectors.Outcome;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.tck.harness.Suite;
import io.github.w3cs.tck.streams.Blobs;
import io.github.w3cs.tck.streams.Bytes;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.streams.Meshes;
import io.github.w3cs.tck.streams.Parcel;
import io.github.w3cs.tck.streams.Resources;
import io.github.w3cs.tck.streams.Script;
import io.github.w3cs.tck.streams.Sketch;
import io.github.w3cs.tck.streams.Texels;
import io.github.w3cs.wire.Form;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Rules 3.1 to 3.3: how envelopes become messages, and in which order those apply. */
interface ReassemblyRules extends Suite {
    @Property
    default void rule_3_1_fragmentsJoinInAnyOrderWithRepeats(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Sketch frame = script.frame().anything();
        script.sender().nextIn(dice.between(2, 9));
        List<byte[]> order = dice.shuffled(frame.seal().envelopes());
        for (int i = 0; i < order.size() - 1; i++) {
            script.deliver(dice.flip() ? List.of(order.get(i), order.get(dice.below(i + 1))) : List.of(order.get(i)));
        }
        verify(script.deliver(order.getLast(), frame.shown()));
    }

    @Property(tries = 10)
    default void rule_3_1_oneByteFragmentsJoin(@ForAll Dice dice) {
        Script script = new Script(dice, dice.pick(Form.class));
        script.sender().plain().nextIn(script.helloText().length());
        Sketch frame = script.greet().frame().clear();
        script.sender().nextIn(frame.payload().length);
        verify(script.deliver(dice.shuffled(frame.seal().envelopes()), frame.shown()));
    }

    @Property
    default void rule_3_1_emptyAndUnevenFragmentsJoin(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Sketch frame = script.frame().anything();
        byte[] payload = frame.payload();
        int cut = dice.between(1, payload.length);
        byte[] none = {};
        List<byte[]> fragments = List.of(
                none, Arrays.copyOf(payload, cut), none, Arrays.copyOfRange(payload, cut, payload.length), none);
        Parcel parcel = script.sender().sendFragments(MessageKind.FRAME, 0, frame.number(), fragments);
        verify(script.deliver(dice.shuffled(parcel.envelopes()), frame.shown()));
    }

    @Property
    default void rule_3_1_fragmentsOfSeveralMessagesMayMix(@ForAll Dice dice) {
        Script script = Script.wire(dice);
        List<byte[]> mixed = new ArrayList<>();
        Blob content = Meshes.content(dice);
        script.sender().nextIn(3);
        Parcel resource = script.resource(Blobs.raw(1, content));
        mixed.addAll(resource.allButFirst());
        Sketch first = script.frame().point(1, content);
        mixed.addAll(first.seal().envelopes());
        Sketch second = script.frame().anything();
        mixed.addAll(second.seal().envelopes());
        verify(script.deliver(dice.shuffled(mixed)).deliver(resource.first(), first.shown(), second.shown()));
    }

    @Property
    default void rule_3_1_repeatOfAFinishedMessageIsIgnored(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Texels texels = Texels.square(dice, 1, 2);
        Parcel create = script.resource(texels.create());
        script.deliver(create).apply(texels.fill(0));
        Sketch frame = script.frame().sample(texels);
        Parcel sealed = frame.seal();
        script.deliver(sealed, frame.shown()).deliver(sealed).deliver(create);
        verify(script.shows(script.frame().sample(texels)));
    }

    @Property(tries = 1)
    default void rule_3_1_repeatsAreRememberedForAThousandSequences(@ForAll Dice dice) {
        Script script = Script.plain(dice);
        Parcel oldest = script.resource(Resources.destroy(1));
        Sketch frame = script.deliver(oldest).frame().clear();
        Parcel sealed = frame.seal();
        script.deliver(sealed, frame.shown()).sender().nextIn(1020);
        script.shows(script.frame().clear()).deliver(sealed).sender().nextIn(3000);
        verify(script.apply().deliver(oldest).shows(script.frame().clear()));
    }

    @Property
    default void rule_3_1_frameThatNeverCompletesIsDropped(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Sketch frame = script.frame().anything();
        script.sender().nextIn(dice.between(2, 5));
        List<byte[]> order = dice.shuffled(frame.seal().envelopes());
        verify(script.deliver(order.subList(1, order.size())).atEnd(frame.dropped(DropReason.INCOMPLETE)));
    }

    @Property
    default void rule_3_2_conflictingRepeatFailsAnIncompleteFrame(@ForAll Dice dice) {
        Script script = Script.open(dice);
        script.sender().nextIn(2);
        byte[] piece = dice.pick(script.frame().clear().seal().envelopes());
        verify(script.deliver(piece)
                .deliver(otherPayload(piece), conflict(false))
                .shows(script.frame().clear()));
    }

    @Property
    default void rule_3_2_conflictingRepeatOfAnIncompleteResourceIsFatal(@ForAll Dice dice) {
        Script script = Script.open(dice);
        script.sender().nextIn(2);
        byte[] piece = dice.pick(script.resource(Resources.destroy(1)).envelopes());
        verify(script.deliver(piece).deliver(otherPayload(piece), conflict(true)));
    }

    @Property
    default void rule_3_2_conflictWithAFinishedMessageHasNoEffect(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Parcel resource = script.resource(Resources.destroy(1));
        Sketch frame = script.deliver(resource).frame().clear();
        Parcel sealed = frame.seal();
        script.deliver(sealed, frame.shown());
        script.deliver(otherPayload(resource.last()), conflict(false))
                .deliver(otherPayload(sealed.last()), conflict(false));
        verify(script.shows(script.frame().clear()));
    }

    @Property
    default void rule_3_2_fragmentsThatDisagreeFailTheirFrame(@ForAll Dice dice) {
        Script script = Script.plain(dice);
        script.sender().nextIn(5);
        Parcel frame = script.frame().clear().seal();
        int flags = 8 * Parcel.FLAGS_AT;
        int bit = dice.among(8 * Parcel.FRAME_AT + 1, flags, flags + 1, flags + 3, 8 * Parcel.COUNT_AT);
        verify(script.deliver(frame.first())
                .deliver(Bytes.flipped(frame.envelopes().get(1), bit), conflict(false)));
    }

    @Property
    default void rule_3_2_fragmentsOfDifferentKindsAreFatal(@ForAll Dice dice) {
        Script script = Script.plain(dice);
        script.sender().nextIn(2);
        Parcel resource = script.resource(Resources.destroy(1));
        byte[] stranger = Bytes.with(resource.last(), Parcel.KIND_AT, 1, MessageKind.RESOURCE_BUNDLE.id());
        verify(script.deliver(resource.first()).deliver(stranger, conflict(true)));
    }

    @Property
    default void rule_3_3_sequencesWrapAndSkipZero(@ForAll Dice dice) {
        Script script = new Script(dice, dice.pick(Form.class));
        script.sender()
                .startAt(MessageKind.Space.RELIABLE, -dice.between(1, 12))
                .nextIn(1);
        script.sender().startAt(MessageKind.Space.FRAME, -dice.between(1, 12));
        script.greet();
        for (int id = 1; id <= 4; id++) {
            Blob content = Meshes.content(dice);
            script.apply(Blobs.raw(id, content)).shows(script.frame().point(id, content));
        }
        verify(script);
    }

    @Property
    default void rule_3_3_reliableMessagesApplyInSequenceOrder(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Texels texels = Texels.square(dice, 1, 2);
        Parcel create = script.resource(texels.create());
        List<byte[]> later = new ArrayList<>(script.resource(texels.fill(0)).envelopes());
        later.addAll(script.resource(texels.fill(0)).envelopes());
        verify(script.deliver(dice.shuffled(later))
                .deliver(create)
                .shows(script.frame().sample(texels)));
    }

    @Property
    default void rule_3_3_everythingWaitsForTheHello(@ForAll Dice dice) {
        Script script = new Script(dice, Form.WIRE);
        Parcel hello = script.hello(script.helloText());
        Blob content = Meshes.content(dice);
        List<byte[]> early =
                new ArrayList<>(script.resource(Blobs.raw(1, content)).envelopes());
        Sketch frame = script.frame().point(1, content);
        early.addAll(frame.seal().envelopes());
        verify(script.deliver(dice.shuffled(early)).deliver(hello, frame.shown()));
    }

    @Property
    default void rule_3_3_spacesAreNumberedApart(@ForAll Dice dice) {
        Script script = new Script(dice, dice.pick(Form.class));
        for (MessageKind.Space space : MessageKind.Space.values()) {
            script.sender().startAt(space, 1);
        }
        script.greet().deliver(script.sender().send(MessageKind.REPAIR, new byte[4]));
        script.shows(script.frame().clear()).frame().clear().seal();
        verify(script.apply().shows(script.frame().clear()));
    }

    @Property
    default void rule_3_2_restOfAFailedFrameIsIgnored(@ForAll Dice dice) {
        Script script = Script.open(dice);
        script.sender().nextIn(3);
        Parcel frame = script.frame().clear().seal();
        script.deliver(frame.first()).deliver(otherPayload(frame.first()), conflict(false));
        verify(script.deliver(frame.allButFirst()).shows(script.frame().clear()));
    }

    @Property(tries = 4)
    default void rule_3_2_failedFrameGivesUpAllItsBytes(@ForAll Dice dice) {
        Script script = Script.plain(dice);
        script.sender().nextIn(3);
        Parcel failed = script.frame().clear().seal();
        script.sender().nextIn(2);
        Sketch next = script.frame().clear();
        Parcel halves = next.seal();
        script.limit(Limit.PENDING_BYTES, halves.first().length);
        script.deliver(failed.first()).deliver(otherPayload(failed.first()), conflict(false));
        // Had the failed frame counted, it would have had to go, and its rest would start it anew.
        verify(script.deliver(halves.first()).deliver(failed.allButFirst()).deliver(halves.last(), next.shown()));
    }

    private static byte[] otherPayload(byte[] envelope) {
        return Parcel.withPayload(envelope, Bytes.flipped(Parcel.payloadOf(envelope), 0));
    }

    private static Outcome conflict(boolean fatal) {
        return new Outcome.Refused(Rule.FRAGMENT_CONFLICT, fatal);
    }
}
