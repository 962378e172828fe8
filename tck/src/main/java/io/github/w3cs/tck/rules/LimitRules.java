package io.github.w3cs.tck.rules;

import io.github.w3cs.codec.DropReason;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.fixtures.vectors.Outcome;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.tck.harness.Needs;
import io.github.w3cs.tck.harness.Suite;
import io.github.w3cs.tck.streams.Blobs;
import io.github.w3cs.tck.streams.Bytes;
import io.github.w3cs.tck.streams.Compression;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.streams.Meshes;
import io.github.w3cs.tck.streams.Parcel;
import io.github.w3cs.tck.streams.RawRecord;
import io.github.w3cs.tck.streams.Resources;
import io.github.w3cs.tck.streams.Script;
import io.github.w3cs.tck.streams.Sketch;
import io.github.w3cs.tck.streams.Texels;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Section 11. Each limit is tried at its value and one past it, mostly with a small value so that streams stay small. */
interface LimitRules extends Suite {
    @Property(tries = 2)
    default void rule_11_1_fragmentMayFill60KibAndNoMore(@ForAll Dice dice) {
        int most = Limit.FRAGMENT_BYTES.baseline();
        Script script = Script.plain(dice).apply(filler(most));
        byte[] tooLarge = Parcel.withPayload(script.resource().first(), RawRecord.join(List.of(filler(most + 1))));
        verify(script.deliver(tooLarge, new Outcome.Refused(Rule.LIMIT_FRAGMENT, false)));
    }

    @Property
    default void rule_11_1_claimPastTheLimitIsRefused(@ForAll Dice dice) {
        int most = dice.between(100, 200);
        Script script = Script.plain(dice).limit(Limit.FRAGMENT_BYTES, most).apply(filler(most));
        byte[] claim =
                Bytes.with(script.resource().first(), Parcel.SIZE_AT, 4, dice.among(most + 1, -1, Integer.MIN_VALUE));
        verify(script.deliver(claim, new Outcome.Refused(Rule.LIMIT_FRAGMENT, false)));
    }

    @Property
    default void rule_11_2_compressionHeaderThatClaimsTwoGibibytesIsRefused(@ForAll Dice dice) {
        Script script = Script.open(dice);
        int claim = dice.among(Integer.MIN_VALUE, Integer.MAX_VALUE, -1, Limit.RESOURCE_BYTES.baseline() + 1);
        byte[] body = Compression.header(claim, dice.between(1, 3)).u32(0).toArray();
        script.refuses(script.frame().sealCompressed(body), Rule.LIMIT_MESSAGE);
        verify(script.endsWith(
                Rule.LIMIT_MESSAGE, script.sender().send(MessageKind.RESOURCE, Envelope.COMPRESSED, 0, body)));
    }

    @Property
    default void rule_11_2_frameMayFillItsLimitAndNoMore(@ForAll Dice dice) {
        int most = dice.between(200, 300);
        Script script = Script.plain(dice).limit(Limit.FRAME_BYTES, most).apply(filler(most + 1));
        for (int excess = 0; excess <= 1; excess++) {
            Sketch frame = script.frame();
            byte[] payload =
                    frame.add(filler(most + excess - frame.payload().length)).payload();
            script.sender().nextIn(dice.between(1, 3));
            Parcel sealed = dice.flip()
                    ? frame.sealCompressed(Compression.payload(dice, Compression.ZSTANDARD, payload))
                    : frame.seal();
            script.deliver(sealed, excess == 0 ? frame.shown() : new Outcome.Refused(Rule.LIMIT_MESSAGE, false));
        }
        verify(script);
    }

    @Property(tries = 1)
    default void rule_11_2_frameMayFillFourMebibytesAndNoMore(@ForAll Dice dice) {
        Script script = Script.plain(dice);
        for (int excess = 0; excess <= 1; excess++) {
            Sketch frame = script.frame();
            frame.add(filler(Limit.FRAME_BYTES.baseline() + excess - frame.payload().length));
            Parcel sealed = frame.sealCompressed(Compression.payload(dice, Compression.ZSTANDARD, frame.payload()));
            script.deliver(sealed, excess == 0 ? frame.shown() : new Outcome.Refused(Rule.LIMIT_MESSAGE, false));
        }
        verify(script);
    }

    @Property
    default void rule_11_2_resourceFailsAsSoonAsItsFragmentsAreTooMany(@ForAll Dice dice) {
        Script script = Script.plain(dice).limit(Limit.RESOURCE_BYTES, 100).apply(filler(100));
        script.sender().nextIn(4);
        List<byte[]> order = dice.shuffled(script.resource(filler(200)).envelopes());
        verify(script.deliver(order.subList(0, 2))
                .deliver(order.get(2), new Outcome.Refused(Rule.LIMIT_MESSAGE, true)));
    }

    @Property(tries = 2)
    default void rule_11_3_staleFirstFragmentsMakeRoomForARecovery(@ForAll Dice dice) {
        Script script = Script.plain(dice);
        List<Outcome> waiting = new ArrayList<>();
        for (int i = 0; i <= Limit.PENDING_MESSAGES.baseline(); i++) {
            Sketch frame = script.frame();
            waiting.add(frame.dropped(DropReason.INCOMPLETE));
            script.sender().nextIn(2);
            boolean excess = i == Limit.PENDING_MESSAGES.baseline();
            script.deliver(frame.seal().first(), excess ? new Outcome[] {waiting.removeFirst()} : new Outcome[0]);
        }
        script.shows(script.frame().as(FrameRole.RECOVERY).clear());
        verify(script.atEnd(waiting.toArray(Outcome[]::new)));
    }

    @Property
    default void rule_11_3_oldestFrameIsEvictedAndRecoveriesLast(@ForAll Dice dice) {
        Script script = Script.wire(dice).limit(Limit.PENDING_MESSAGES, 2);
        script.sender().plain();
        Parcel resource = script.resource();
        Sketch recovery = script.frame().as(FrameRole.RECOVERY).clear();
        Sketch older = script.frame().clear();
        Sketch newer = script.frame().clear();
        List<Parcel> order = dice.shuffled(List.of(recovery.seal(), older.seal(), newer.seal()));
        script.deliver(order.get(0))
                .deliver(order.get(1))
                .deliver(order.get(2), older.dropped(DropReason.RESOURCES_LATE));
        verify(script.deliver(resource, recovery.shown(), newer.shown()));
    }

    @Property
    default void rule_11_3_pendingBytesCountWholeEnvelopes(@ForAll Dice dice) {
        Script script = Script.plain(dice);
        Sketch older = script.frame().clear();
        script.sender().nextIn(2);
        byte[] first = older.seal().first();
        Sketch newer = script.frame().clear();
        script.sender().nextIn(2);
        byte[] second = newer.seal().first();
        Outcome evicted = older.dropped(DropReason.INCOMPLETE);
        if (dice.flip()) {
            script.limit(Limit.PENDING_BYTES, first.length + second.length)
                    .deliver(first)
                    .deliver(second)
                    .atEnd(evicted);
        } else {
            script.limit(Limit.PENDING_BYTES, first.length + second.length - 1)
                    .deliver(first)
                    .deliver(second, evicted);
        }
        verify(script.atEnd(newer.dropped(DropReason.INCOMPLETE)));
    }

    @Property
    default void rule_11_3_excessWithNoFrameToEvictIsFatal(@ForAll Dice dice) {
        int most = dice.between(1, 4);
        Script script = Script.plain(dice).limit(Limit.PENDING_MESSAGES, most);
        script.resource();
        for (int i = 0; i < most; i++) {
            script.apply();
        }
        verify(script.endsWith(Rule.LIMIT_PENDING));
    }

    @Property
    default void rule_11_4_skippedRecordsCountToo(@ForAll Dice dice) {
        int most = dice.among(3, 9, Limit.RECORDS.baseline());
        Script script = Script.open(dice).limit(Limit.RECORDS, most);
        RawRecord[] skipped =
                Collections.nCopies(most, filler(Opcode.HEADER_BYTES)).toArray(RawRecord[]::new);
        script.apply(skipped).shows(script.frame().add(Arrays.copyOf(skipped, most - 1)));
        verify(script.refuses(script.frame().add(skipped), Rule.LIMIT_RECORDS));
    }

    @Property(tries = 10)
    default void rule_11_5_frameMayHaveItsDrawsAndNoMore(@ForAll Dice dice) {
        int most = dice.among(1, 3, Limit.DRAWS.baseline());
        Draw mesh = Meshes.point(Meshes.content(dice));
        Script script = Script.open(dice).limit(Limit.DRAWS, most).apply(Blobs.raw(1, mesh.vertices()));
        for (int excess = 0; excess <= 1; excess++) {
            Sketch frame = script.frame().clear().draw(mesh, 1, 0);
            for (int draws = 1; draws < most + excess; draws++) {
                frame.drawOnly(mesh, 1, 0);
            }
            script.deliver(frame.seal(), excess == 0 ? frame.shown() : new Outcome.Refused(Rule.LIMIT_DRAWS, false));
        }
        verify(script);
    }

    @Property
    default void rule_11_6_bufferMayHaveItsSizeAndNoMore(@ForAll Dice dice) {
        int most = dice.among(Limit.BUFFER_BYTES.baseline(), 100);
        Script script = Script.open(dice).limit(Limit.BUFFER_BYTES, most).apply(Resources.vertexBuffer(1, most));
        verify(script.endsWith(Rule.LIMIT_BUFFER, Resources.vertexBuffer(2, dice.among(most + 1, -1))));
    }

    @Property
    default void rule_11_7_textureMayHaveItsSideAndNoMore(@ForAll Dice dice) {
        int most = dice.among(Limit.TEXTURE_SIZE.baseline(), 5, Texture.MAX_SIZE - 1);
        String side = dice.flip() ? "height" : "width";
        RawRecord create = Texels.square(dice, 1, 1).create();
        Script script = Script.open(dice).limit(Limit.TEXTURE_SIZE, most).apply(create.with(side, most));
        verify(script.endsWith(Rule.LIMIT_TEXTURE_SIZE, create.with(side, most + 1)));
    }

    @Property
    default void rule_11_8_storageCountsEveryLevelOfLiveTextures(@ForAll Dice dice) {
        Texels texels = Texels.any(dice, 1);
        RawRecord create = texels.create();
        int slack = dice.below(2);
        Script script = Script.open(dice)
                .limit(Limit.STORAGE_BYTES, 2 * (int) texels.texture().bytes() + slack);
        script.apply(create, create.with("id", 2), create, Resources.vertexBuffer(4, 1000));
        script.apply(Resources.destroy(2), create.with("id", 3));
        verify(script.endsWith(Rule.LIMIT_STORAGE, new Texels(dice, 2, TextureFormat.R5G6B5, 1, 1, 1).create()));
    }

    @Property(tries = 2)
    default void rule_11_8_largestTextureWithMipsIsRefusedBeforeAllocation(@ForAll Dice dice) {
        RawRecord create =
                Texels.square(dice, 1, 1).create().with("width", 8192).with("height", 8192);
        verify(Script.open(dice).endsWith(Rule.LIMIT_STORAGE, create.with("mipLevels", 2)));
    }

    @Needs(capabilities = Capability.BUFFER_CONTENT)
    @Property
    default void rule_11_8_bufferCountsOnceItIsUpdated(@ForAll Dice dice) {
        Blob one = Blob.adopt(dice.bytes(1));
        Script script = Script.open(dice).limit(Limit.STORAGE_BYTES, 100);
        script.apply(Resources.vertexBuffer(1, 100), Resources.vertexBuffer(2, 1), Resources.updateBuffer(1, 0, one));
        script.apply(
                Resources.updateBuffer(1, 1, one), Resources.vertexBuffer(1, 100), Resources.updateBuffer(2, 0, one));
        verify(script.endsWith(Rule.LIMIT_STORAGE, Resources.updateBuffer(1, 0, one)));
    }

    @Property
    default void rule_11_8_liveResourcesAreCounted(@ForAll Dice dice) {
        RawRecord texture = Texels.square(dice, 1, 1).create();
        RawRecord buffer = Resources.vertexBuffer(2, 0);
        Script script = Script.open(dice).limit(Limit.RESOURCES, 2).apply(texture, buffer, buffer.with("id", 1));
        script.apply(Resources.destroy(2), Resources.destroy(2), texture.with("id", 3));
        verify(script.endsWith(Rule.LIMIT_STORAGE, (dice.flip() ? texture : buffer).with("id", 4)));
    }

    @Property
    default void rule_11_9_reliableBlobsHaveABudgetUntilReset(@ForAll Dice dice) {
        Blob content = Meshes.content(dice);
        Script script = Script.open(dice)
                .limit(Limit.BLOB_BYTES, 2 * (content.size() + Limit.BLOB_OVERHEAD) + dice.among(0, 63));
        script.apply(Blobs.raw(1, content), Blobs.raw(2, content)).apply(Blobs.raw(1, content));
        script.apply(
                RawRecord.of(Opcode.RESET_BLOB_CACHE),
                Blobs.raw(3, content),
                Blobs.delta(dice, 4, content, 3, content));
        verify(script.endsWith(Rule.LIMIT_BLOBS, Blobs.raw(5, Blob.EMPTY)));
    }

    @Property
    default void rule_11_9_eachFrameHasABudgetOfItsOwn(@ForAll Dice dice) {
        Blob content = Meshes.content(dice);
        Script script = Script.open(dice)
                .limit(Limit.BLOB_BYTES, content.size() + Limit.BLOB_OVERHEAD)
                .apply(Blobs.raw(1, content));
        script.shows(script.frame().as(FrameRole.RECOVERY).define(2, content).define(2, content));
        Sketch frame = script.frame().add(Blobs.delta(dice, 3, content, 1, content), Blobs.raw(4, Blob.EMPTY));
        verify(script.refuses(frame, Rule.LIMIT_BLOBS));
    }

    @Needs(capabilities = Capability.BUFFER_CONTENT)
    @Property
    default void rule_11_9_slicesReadFromBuffersCount(@ForAll Dice dice) {
        Draw mesh = Meshes.point(Blob.adopt(new byte[Meshes.POINT_BYTES]));
        Script script = Script.open(dice).limit(Limit.BLOB_BYTES, Meshes.POINT_BYTES + Limit.BLOB_OVERHEAD);
        script.apply(Resources.vertexBuffer(1, 1 << 16));
        RawRecord[] setup = {
            RawRecord.of(Opcode.SET_FVF, Fvf.XYZ),
            RawRecord.of(Opcode.SET_STREAM_SOURCE, 0, 1, 1, 0, Meshes.POINT_BYTES)
        };
        script.shows(script.frame().add(setup).drawOnly(mesh, 0, 0));
        Sketch two = script.frame().add(setup).drawOnly(mesh, 0, 0);
        verify(script.refuses(two.add(two.records().getLast().plus("startVertex", 1)), Rule.LIMIT_BLOBS));
    }

    /** A skipped record that takes this many bytes with its header. */
    private static RawRecord filler(int bytes) {
        return new RawRecord(200, Opcode.OPTIONAL, 0, new byte[bytes - Opcode.HEADER_BYTES]);
    }
}
