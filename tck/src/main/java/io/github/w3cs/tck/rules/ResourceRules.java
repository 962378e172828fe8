package io.github.w3cs.tck.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.DropReason;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Cursor;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.tck.harness.Needs;
import io.github.w3cs.tck.harness.Suite;
import io.github.w3cs.tck.streams.Blobs;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.streams.Meshes;
import io.github.w3cs.tck.streams.Parcel;
import io.github.w3cs.tck.streams.RawRecord;
import io.github.w3cs.tck.streams.Resources;
import io.github.w3cs.tck.streams.Script;
import io.github.w3cs.tck.streams.Sketch;
import io.github.w3cs.tck.streams.Texels;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Section 7: buffers, textures and the cursor. */
interface ResourceRules extends Suite {
    @Property
    default void rule_7_1_usagePoolAndVertexFormatAreNotChecked(@ForAll Dice dice) {
        RawRecord buffer = Resources.vertexBuffer(dice.among(1, -1), dice.among(0, 64));
        Script script = Script.open(dice)
                .apply(buffer.with("usage", dice.word())
                        .with("pool", dice.word())
                        .with("format", dice.word()));
        verify(script.shows(script.frame().clear()));
    }

    @Property
    default void rule_7_1_badIdKindOrIndexFormatIsFatal(@ForAll Dice dice) {
        RawRecord good = Resources.indexBuffer(1, 64, dice.pick(IndexFormat.class));
        RawRecord bad = dice.pick(List.of(
                good.with("id", 0),
                good.with("kind", dice.among(0, 3, 0x81)),
                good.with("format", dice.among(0, 100, 103))));
        verify(Script.open(dice).endsWith(Rule.BUFFER_CREATE, bad));
    }

    @Needs(capabilities = Capability.BUFFER_CONTENT)
    @Property
    default void rule_7_2_updatesWriteIntoZeros(@ForAll Dice dice) {
        byte[] content = new byte[48];
        Script script = Script.open(dice).apply(Resources.vertexBuffer(1, content.length));
        for (int i = 0; i < 3; i++) {
            Sketch frame = script.frame()
                    .add(RawRecord.of(Opcode.SET_FVF, Fvf.XYZ), RawRecord.of(Opcode.SET_STREAM_SOURCE, 0, 1, 1, 0, 48));
            frame.drawOnly(Meshes.point(Blob.copyOf(content)), 0, 0).changeLast(draw -> draw.with("startVertex", 0));
            int offset = dice.between(0, content.length);
            byte[] bytes = dice.bytes(content.length - offset - dice.between(0, content.length - offset));
            System.arraycopy(bytes, 0, content, offset, bytes.length);
            script.shows(frame).apply(Resources.updateBuffer(1, offset, Blob.adopt(bytes)));
        }
        verify(script);
    }

    @Needs(capabilities = Capability.BUFFER_CONTENT)
    @Property
    default void rule_7_2_updateOutsideALiveBufferIsFatal(@ForAll Dice dice) {
        Script script = Script.open(dice)
                .apply(Resources.vertexBuffer(1, 16), Texels.square(dice, 2, 4).create());
        RawRecord good = Resources.updateBuffer(1, 8, Blob.adopt(dice.bytes(8)));
        RawRecord bad = dice.flip()
                ? good.with("id", dice.among(3, 2, 0))
                : good.with("offset", dice.among(9, -4, Integer.MAX_VALUE));
        verify(script.endsWith(Rule.BUFFER_UPDATE, bad));
    }

    @Property(tries = 4)
    default void rule_7_3_textureOfEachFormatStartsAsZeros(@ForAll Dice dice) {
        Script script = Script.open(dice);
        for (TextureFormat format : TextureFormat.BASIC) {
            Texels texels = Texels.any(dice, script.newId(), format);
            script.apply(texels.create()).shows(script.frame().sample(texels));
        }
        verify(script);
    }

    @Property
    default void rule_7_3_badIdSizeFormatOrLevelsIsFatal(@ForAll Dice dice) {
        RawRecord good = new Texels(dice, 1, dice.pick(TextureFormat.BASIC), 15, 4, 4).create();
        RawRecord bad = dice.pick(List.of(
                good.with("id", 0),
                good.with("mipLevels", 1).with(dice.flip() ? "width" : "height", 0),
                good.with("format", dice.among(0, 20, 27, 101)),
                good.with("mipLevels", dice.among(5, 0, -1, 33))));
        verify(Script.open(dice).endsWith(Rule.TEXTURE_CREATE, bad));
    }

    @Property
    default void rule_7_4_anyRegionPitchAndPaddingIsWritten(@ForAll Dice dice) {
        Texels texels = Texels.any(dice, 1);
        Script script = Script.open(dice).apply(texels.create());
        for (int left = dice.between(1, 3); left > 0; left--) {
            script.apply(texels.update(), texels.update()).shows(script.frame().sample(texels));
        }
        verify(script);
    }

    @Property(tries = 2)
    default void rule_7_4_smallDxtLevelsAreWholeBlocks(@ForAll Dice dice) {
        Texels texels = new Texels(dice, 1, TextureFormat.DXT1, 8, 8, 4);
        Script script = Script.open(dice).apply(texels.create());
        List<RawRecord> levels = IntStream.range(0, 4).mapToObj(texels::fill).toList();
        assertThat(levels).map(level -> level.get("byteSize")).containsExactly(32, 8, 8, 8);
        verify(script.apply(levels.toArray(RawRecord[]::new))
                .shows(script.frame().sample(texels)));
    }

    @Property
    default void rule_7_4_texelsFromABlobOutlastTheBlob(@ForAll Dice dice) {
        Texels texels = Texels.any(dice, 1);
        Script script = Script.open(dice).apply(texels.create());
        RawRecord update = texels.update();
        script.apply(Blobs.raw(7, Texels.contentOf(update)), Texels.fromBlob(update, 7));
        verify(script.apply(RawRecord.of(Opcode.RESET_BLOB_CACHE))
                .shows(script.frame().sample(texels)));
    }

    @Property
    default void rule_7_4_updateLeavesTheBlobAndItsOtherTextures(@ForAll Dice dice) {
        Texels texels = Texels.square(dice, 1, 4);
        RawRecord create = texels.create();
        RawRecord fill = texels.fill(0);
        Blob content = Texels.contentOf(fill);
        Texture twin = new Texture(2, TextureFormat.A8R8G8B8, 4, 4, List.of(content));
        int generation = texels.generation();
        RawRecord fromBlob = Texels.fromBlob(fill, 7);
        Script script = Script.open(dice).apply(Blobs.raw(7, content), create, fromBlob, texels.update());
        script.apply(create.with("id", 2), fromBlob.with("id", 2), texels.update());
        verify(script.shows(
                script.frame().bind(1, twin, generation).sample(texels).point(7, content)));
    }

    @Property
    default void rule_7_4_updateOfNoSuchLevelOrFormatIsFatal(@ForAll Dice dice) {
        refusesUpdate(
                dice,
                dice.pick(TextureFormat.BASIC),
                good -> dice.pick(List.of(
                        good.with("id", dice.among(3, 2, 0)),
                        good.with("mipLevel", dice.among(1, -1, 32)),
                        good.with("format", dice.among(0, good.get("format") == 21 ? 22 : 21)))));
    }

    @Property
    default void rule_7_4_regionOutsideTheLevelIsFatal(@ForAll Dice dice) {
        refusesUpdate(
                dice,
                dice.pick(TextureFormat.BASIC),
                good -> good.with(dice.flip() ? "x" : "y", dice.among(12, 16, -4, Integer.MAX_VALUE - 3)));
    }

    @Property
    default void rule_7_4_emptyRegionIsFatal(@ForAll Dice dice) {
        refusesUpdate(
                dice,
                dice.pick(TextureFormat.BASIC),
                good -> good.with(dice.flip() ? "width" : "height", 0)
                        .with("pitch", 0)
                        .with("byteSize", 0)
                        .resized(Opcode.UPDATE_TEXTURE.fixedBytes()));
    }

    @Property
    default void rule_7_4_dxtRegionOffItsBlocksIsFatal(@ForAll Dice dice) {
        refusesUpdate(
                dice,
                dice.flip() ? TextureFormat.DXT1 : TextureFormat.DXT5,
                good -> dice.flip()
                        ? good.plus(dice.flip() ? "x" : "y", dice.between(1, 3))
                        : good.plus(dice.flip() ? "width" : "height", -dice.between(1, 3)));
    }

    @Property
    default void rule_7_4_pitchOrSizeThatDoesNotFitIsFatal(@ForAll Dice dice) {
        refusesUpdate(dice, dice.pick(TextureFormat.BASIC), good -> {
            int step = dice.among(1, -1);
            return dice.flip()
                    ? good.with("pitch", dice.among(good.get("pitch") - 1, 0, Integer.MIN_VALUE, -1))
                    : good.plus("byteSize", step).resized(good.size() + step);
        });
    }

    @Property
    default void rule_7_4_blobOfAnotherSizeIsFatal(@ForAll Dice dice) {
        Texels texels = Texels.square(dice, 1, 2);
        Script script =
                Script.open(dice).apply(texels.create(), Blobs.raw(7, Blob.adopt(dice.bytes(dice.among(15, 17)))));
        verify(script.endsWith(Rule.TEXTURE_UPDATE, Texels.fromBlob(texels.fill(0), 7)));
    }

    @Property
    default void rule_7_5_creatingALiveIdReplacesIt(@ForAll Dice dice) {
        Texels old = Texels.any(dice, 1);
        Script script = Script.open(dice).apply(old.create(), old.fill(0));
        if (dice.flip()) {
            script.apply(Resources.vertexBuffer(1, 16)).refuses(script.frame().sample(old), Rule.TEXTURE_BINDING);
        }
        Texels fresh = Texels.any(dice, 1);
        verify(script.apply(fresh.create(), Resources.destroy(dice.among(2, 0)))
                .shows(script.frame().sample(fresh)));
    }

    @Property
    default void rule_7_5_overtakenFrameKeepsWhatWasDestroyedOrReset(@ForAll Dice dice) {
        Texels texels = Texels.any(dice, 1);
        Blob content = Meshes.content(dice);
        Script script = Script.wire(dice).apply(texels.create(), texels.fill(0), Blobs.raw(1, content));
        Sketch frame = script.frame().sample(texels).point(1, content);
        Parcel overtaken = frame.seal();
        script.apply(Resources.destroy(1))
                .apply(RawRecord.of(Opcode.RESET_BLOB_CACHE), Blobs.raw(1, Blobs.changed(dice, content)));
        script.apply(Texels.any(dice, 1).create()).setCursor(Resources.cursor(dice));
        verify(script.deliver(overtaken, frame.shown()));
    }

    @Property
    default void rule_7_5_frameBeyondTheWindowIsExpired(@ForAll Dice dice) {
        Texels texels = Texels.square(dice, 1, 16);
        Script script = Script.wire(dice).limit(Limit.WINDOW_BYTES, 16).apply(texels.create(), texels.fill(0));
        Sketch frame = script.frame().sample(texels);
        Parcel overtaken = frame.seal();
        script.apply(dice.flip() ? Resources.destroy(1) : texels.fill(0));
        verify(script.deliver(overtaken, frame.dropped(DropReason.EXPIRED))
                .shows(script.frame().clear()));
    }

    @Property
    default void rule_7_5_frameThatRequiresLessThanOneThatIsOutIsExpired(@ForAll Dice dice) {
        Script script = Script.wire(dice);
        int before = script.sender().last(MessageKind.Space.RELIABLE);
        script.apply().shows(script.frame().clear());
        verify(script.drops(script.frame().clear().requiring(dice.among(before, 0)), DropReason.EXPIRED));
    }

    @Property
    default void rule_7_6_reliableCursorLastsAndAFramesOwnDoesNot(@ForAll Dice dice) {
        Script script = Script.open(dice).setCursor(Resources.cursor(dice));
        script.shows(script.frame().clear()).shows(script.frame().clear().cursor(Resources.cursor(dice)));
        verify(script.shows(script.frame().as(FrameRole.RECOVERY).clear()));
    }

    @Property
    default void rule_7_6_anyHotSpotAndVisibilityIsKept(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Sketch frame =
                script.frame().cursor(new Cursor(dice.word(), dice.word(), 0, dice.among(0, 256), Blob.EMPTY, true));
        verify(script.shows(frame.change(-2, show -> show.with("visible", dice.among(2, 256, -1)))));
    }

    @Property
    default void rule_7_6_badFormatSideOrPitchIsRefused(@ForAll Dice dice) {
        RawRecord good = Resources.setCursor(new Cursor(0, 0, 2, 2, Blob.adopt(dice.bytes(16)), false));
        RawRecord empty = Resources.setCursor(Cursor.NONE);
        RawRecord bad = dice.pick(List.of(
                good.with("format", TextureFormat.X8R8G8B8.id()),
                good.with("width", 1),
                good.with("height", dice.among(1, 3)),
                empty.with("height", dice.among(257, -1)),
                empty.with("width", 257).with("pitch", 4 * 257),
                empty.with("width", 1 << 30)));
        Script script = Script.open(dice);
        verify(
                dice.flip()
                        ? script.endsWith(Rule.CURSOR, bad)
                        : script.refuses(script.frame().add(bad), Rule.CURSOR));
    }

    @Property(tries = 6)
    default void rule_7_3_sidePast32768IsFatalWhateverTheLimit(@ForAll Dice dice) {
        RawRecord create = Texels.square(dice, 1, 1).create();
        String side = dice.flip() ? "height" : "width";
        Script script = Script.open(dice).limit(Limit.TEXTURE_SIZE, Limits.MAX_VALUE);
        script.apply(create.with(side, Texture.MAX_SIZE));
        verify(script.endsWith(Rule.TEXTURE_CREATE, create.with(side, Texture.MAX_SIZE + 1)));
    }

    /** Spoils an update of the 8x8 texels at (4, 4) of texture 1, which is 16x16. Id 2 is a buffer. */
    private void refusesUpdate(Dice dice, TextureFormat format, UnaryOperator<RawRecord> spoil) {
        Texels texels = new Texels(dice, 1, format, 16, 16, 1);
        Script script = Script.open(dice).apply(texels.create(), Resources.vertexBuffer(2, 1024));
        verify(script.endsWith(Rule.TEXTURE_UPDATE, spoil.apply(texels.update(0, 4, 4, 8, 8, 0, 0))));
    }
}
