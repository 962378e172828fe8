package io.github.w3cs.tck.rules;

import io.github.w3cs.codec.DropReason;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.tck.harness.Needs;
import io.github.w3cs.tck.harness.Suite;
import io.github.w3cs.tck.streams.Bytes;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.streams.Parcel;
import io.github.w3cs.tck.streams.RawRecord;
import io.github.w3cs.tck.streams.Resources;
import io.github.w3cs.tck.streams.Script;
import io.github.w3cs.tck.streams.Sketch;
import io.github.w3cs.tck.streams.Texels;
import io.github.w3cs.tck.testee.Feature;
import io.github.w3cs.tck.units.Derivation;
import io.github.w3cs.tck.units.Units;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Rules 16.3 and 16.4: textures that are derived from others, reliably and within frames. */
@Needs(
        value = {Feature.DECODE, Feature.PROTOCOL_2},
        capabilities = Capability.DERIVED_TEXTURES)
interface DerivedTextureRules extends Suite {
    @Property(tries = 40)
    default void rule_16_3_anyPatchesGiveTheirTexture(@ForAll Dice dice) {
        Texels base = dice.flip() ? Texels.any(dice, 1) : wide(dice, dice.pick(TextureFormat.BASIC));
        verifyDerived(dice, base, Derivation.ANY);
    }

    @Property(tries = 3)
    default void rule_16_3_eachCodingDecodes(@ForAll Dice dice) {
        Dice lively = Dice.of(dice.word(), 1);
        for (int coding = Derivation.RAW; coding <= Derivation.PALETTE; coding++) {
            for (TextureFormat format : List.of(TextureFormat.A8R8G8B8, TextureFormat.R5G6B5)) {
                Texels base = wide(lively, format);
                verifyDerived(lively, base, coding);
            }
        }
    }

    @Needs(
            value = {Feature.DECODE, Feature.PROTOCOL_2},
            capabilities = {Capability.DERIVED_TEXTURES, Capability.MORE_TEXTURES})
    @Property(tries = 30)
    default void rule_16_3_levelsOfAnyShapeAreTheirImagesStacked(@ForAll Dice dice) {
        Texels base = Texels.layered(dice, 1);
        verifyDerived(dice, base, Derivation.ANY);
    }

    private void verifyDerived(Dice dice, Texels base, int coding) {
        Script script = Script.ofVersion2(dice).apply(base.create(), base.fill(0));
        Derivation derived = new Derivation(dice, 2, base.texture(), coding, false);
        verify(script.apply(derived.record(7))
                .shows(script.frame().bind(0, derived.texture(), 7).clear()));
    }

    @Property(tries = 10)
    default void rule_16_3_textureMayReplaceItsBaseAndThenBeUpdatedApart(@ForAll Dice dice) {
        Texels base = Texels.square(dice, 1, 3);
        Script script = Script.ofVersion2(dice).apply(base.create());
        RawRecord fill = base.fill(0);
        Derivation copy = new Derivation(dice, 2, base.texture(), 0, false);
        script.apply(fill, copy.record(1), base.update());
        Sketch before = script.frame().bind(1, copy.texture(), 1).sample(base);
        Parcel overtaken = before.seal();
        Derivation inPlace = new Derivation(dice, 1, base.texture());
        script.apply(inPlace.record(9)).deliver(overtaken, before.shown());
        verify(script.shows(script.frame().bind(0, inPlace.texture(), 9).clear()));
    }

    @Property(tries = 2)
    default void rule_16_3_badIdBaseOrPatchIsFatal(@ForAll Dice dice) {
        Texels base = Texels.square(dice, 1, 2);
        Texels blocks = new Texels(dice, 3, TextureFormat.DXT1, 4, 4, 1);
        RawRecord raw = new Derivation(dice, 2, base.texture(), Derivation.RAW, false).record(1);
        RawRecord palette = new Derivation(dice, 2, base.texture(), Derivation.PALETTE, false).record(1);
        int patchAt = Opcode.DERIVE_TEXTURE.fixedBytes();
        for (RawRecord bad : List.of(
                raw.with("id", 0),
                raw.with("base", 2),
                raw.resized(patchAt),
                raw.resized(raw.size() - 1),
                raw.resized(raw.size() + 1),
                raw.withPayload(Bytes.with(raw.payload(), patchAt, 1, Derivation.PALETTE + 1)),
                raw.withPayload(Bytes.with(raw.payload(), patchAt + 1, 4, dice.among(2, -1))),
                raw.withPayload(Bytes.with(raw.payload(), patchAt + 5, 4, dice.among(2, -1))),
                raw.withPayload(Bytes.with(raw.payload(), patchAt + 9, 1, dice.among(6, 0x82))),
                palette.resized(palette.size() - 1),
                new Derivation(dice, 2, base.texture(), Derivation.PALETTE, true).record(1),
                new Derivation(dice, 2, blocks.texture(), Derivation.PALETTE, false).record(1))) {
            verify(Script.ofVersion2(dice).apply(base.create(), blocks.create()).endsWith(Rule.DERIVED_TEXTURE, bad));
        }
    }

    @Property(tries = 6)
    default void rule_11_8_derivedTexturesCountAndSoDoesTheirSumInAMessage(@ForAll Dice dice) {
        Texels base = Texels.square(dice, 1, 2);
        RawRecord copy = new Derivation(dice, 2, base.texture(), 0, false).record(1);
        Script script = Script.ofVersion2(dice)
                .limit(Limit.STORAGE_BYTES, 2 * (int) base.texture().bytes());
        script.apply(base.create(), copy, copy).apply(copy);
        verify(
                dice.flip()
                        ? script.endsWith(Rule.LIMIT_STORAGE, copy, copy, copy)
                        : script.endsWith(Rule.LIMIT_STORAGE, copy.with("id", 3)));
    }

    @Property(tries = 20)
    default void rule_16_4_framesKeepTheirTexturesUntilOneLetsThemGo(@ForAll Dice dice) {
        Units units = new Units(dice);
        Texture live = live(dice, units);
        int id = dice.among(10, Integer.MAX_VALUE, -3);
        Derivation first = new Derivation(dice, id, live);
        Derivation second = new Derivation(dice, id + 1, first.texture());
        Derivation third = new Derivation(dice, id + 2, first.texture());
        Script script = units.script();
        script.shows(units.binding(textures(0, first.record(0), second.record(0)), second.texture()));
        script.shows(units.binding(new byte[0], live));
        script.shows(units.binding(textures(id, third.record(0)), third.texture()));
        script.apply(Resources.destroy(live.id())).shows(units.binding(textures(id + 1), second.texture()));
        script.drops(units.binding(textures(0), first.texture()), DropReason.MISSING_UNIT);
        verify(refuses(units, units.binding(new byte[0], second.texture()), Rule.TEXTURE_BINDING));
    }

    @Property(tries = 10)
    default void rule_16_4_keptTextureHidesALiveOneOfItsId(@ForAll Dice dice) {
        Units units = new Units(dice);
        Texture live = live(dice, units);
        Derivation same = new Derivation(dice, live.id(), live, Derivation.RAW, false);
        units.script().shows(units.binding(textures(0, same.record(0)), same.texture()));
        verify(units.script().shows(units.binding(textures(live.id() + 1), live)));
    }

    @Property(tries = 10)
    default void rule_16_4_frameThatFailsNeitherKeepsNorEvicts(@ForAll Dice dice) {
        Units units = new Units(dice);
        Texture live = live(dice, units);
        Derivation kept = new Derivation(dice, 10, live);
        Derivation lost = new Derivation(dice, 11, live);
        Derivation orphan = new Derivation(dice, 12, lost.texture());
        Script script = units.script();
        script.shows(units.binding(textures(0, kept.record(0)), kept.texture()));
        script.drops(units.binding(textures(11, lost.record(0)), orphan.texture()), DropReason.MISSING_UNIT);
        script.drops(units.binding(textures(0, orphan.record(0)), orphan.texture()), DropReason.MISSING_UNIT);
        verify(script.shows(units.binding(textures(0), kept.texture())));
    }

    @Property(tries = 2)
    default void rule_16_4_otherRecordsAndIdsThatDoNotRiseAreRefused(@ForAll Dice dice) {
        Units units = new Units(dice);
        Texture live = live(dice, units);
        RawRecord ten = new Derivation(dice, 10, live, 0, false).record(0);
        for (byte[] bad : List.of(
                textures(0, ten, ten),
                textures(11, ten),
                textures(0, ten.with("id", 0)),
                textures(0, RawRecord.of(Opcode.SHOW_CURSOR, 1)),
                textures(0, RawRecord.of(Opcode.FRAME_TEXTURES, 0, 0)),
                RawRecord.join(List.of(RawRecord.of(Opcode.FRAME_TEXTURES, 0, dice.among(1 << 20, -1)))))) {
            refuses(units, units.binding(bad, live), Rule.FRAME_TEXTURES);
        }
        verify(refuses(units, units.binding(textures(0, ten.resized(ten.size() + 1)), live), Rule.DERIVED_TEXTURE));
    }

    @Property(tries = 2)
    default void rule_13_5_keptTexturesHaveABudgetOfTheirOwn(@ForAll Dice dice) {
        Units units = new Units(dice);
        Texels base = Texels.square(dice, 1, 128);
        int each = (int) base.texture().bytes() + 128;
        Script script = units.script().limit(Limit.HISTORY_BYTES, 2 * each).apply(base.create());
        RawRecord copy = new Derivation(dice, 10, base.texture(), 0, false).record(0);
        Texture small = live(dice, units, 2);
        script.shows(units.binding(textures(0, copy, copy.with("id", 11)), small));
        refuses(units, units.binding(textures(10, copy.with("id", 12)), small), Rule.HISTORY_BUDGET);
        verify(script.shows(units.binding(textures(11, copy.with("id", 12)), small)));
    }

    private static Script refuses(Units units, Sketch frame, Rule rule) {
        return units.script().deliver(frame.seal(), UnitRules.refusal(rule));
    }

    /** Three tiles wide and two high, of which the last are cut. */
    private static Texels wide(Dice dice, TextureFormat format) {
        return new Texels(dice, 1, format, 33 * format.blockEdge(), 17 * format.blockEdge(), 1);
    }

    private static Texture live(Dice dice, Units units) {
        return live(dice, units, 1);
    }

    private static Texture live(Dice dice, Units units, int id) {
        Texels texels = Texels.square(dice, id, 3);
        units.script().apply(texels.create(), texels.fill(0));
        return texels.texture();
    }

    private static byte[] textures(int oldest, RawRecord... records) {
        byte[] derived = RawRecord.join(List.of(records));
        return Bytes.join(
                RawRecord.join(List.of(RawRecord.of(Opcode.FRAME_TEXTURES, oldest, derived.length))), derived);
    }
}
