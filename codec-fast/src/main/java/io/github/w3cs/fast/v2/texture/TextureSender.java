package io.github.w3cs.fast.v2.texture;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.fast.v1.ReliableSide;
import io.github.w3cs.fast.v1.TextureTable;
import io.github.w3cs.fast.v1.TextureTable.Slot;
import io.github.w3cs.fast.v2.texture.CarriedTextures.Carried;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Opcode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gets a frame's textures to the receiver. One that it has is just named. A new version is derived from an earlier one:
 * within the frame if the texture changes in every frame, since a lost reliable message holds up all that follows, and
 * otherwise reliably.
 */
public final class TextureSender {
    private static final int DERIVE_OVERHEAD = Opcode.HEADER_BYTES + Opcode.DERIVE_TEXTURE.fixedBytes();

    /** A smaller edit is made in place, which spares both sides a copy that is not worth keeping. */
    private static final double SMALL_EDIT = 1.0 / 16;

    /** A larger texture is changed in place, a band at a time. */
    private static final long MOST_DERIVED_BYTES = 32 << 20;

    private final ReliableSide side;
    private final TextureTable table;
    private final boolean derives;
    private final int mostRecords;
    private final CarriedTextures carried;
    private final Lineages lineages = new Lineages();
    private final PatchSearch search;
    private final Output records = new Output();
    private int recordCount;
    private boolean usesCarried;

    public TextureSender(EncoderOptions options, ReliableSide side) {
        this.side = side;
        table = side.textures();
        derives = options.capabilities().contains(Capability.DERIVED_TEXTURES);
        mostRecords = options.limits().get(Limit.RECORDS) - 1;
        carried = new CarriedTextures(options.limits().get(Limit.HISTORY_BYTES));
        search = new PatchSearch(side.packer()::packedSize);
    }

    public void acknowledge(int frameNumber) {
        carried.acknowledge(frameNumber);
    }

    /** Sends the checked textures of a frame, appends what precedes its unit, and returns the id of each. */
    public int[] send(List<Texture> textures, int frameNumber, FrameRole role, Output frame) {
        if (!derives) {
            return table.send(textures).stream().mapToInt(Slot::id).toArray();
        }
        table.begin(textures);
        carried.begin(frameNumber, role);
        lineages.nextFrame();
        records.clear();
        recordCount = 0;
        usesCarried = false;
        int[] ids = new int[textures.size()];
        for (int i = 0; i < ids.length; i++) {
            ids[i] = known(textures.get(i));
        }
        for (int i = 0; i < ids.length; i++) {
            ids[i] = ids[i] != 0 ? ids[i] : known(textures.get(i)); // an equal one may have gone just now
            ids[i] = ids[i] != 0 ? ids[i] : sendNew(textures.get(i));
        }
        if (usesCarried) {
            frame.record(Opcode.FRAME_TEXTURES, 0)
                    .putInt(carried.oldest())
                    .putInt(records.size())
                    .put(records);
        }
        return ids;
    }

    /** Returns whether the last frame carried any texels. */
    public boolean hasCarried() {
        return recordCount > 0;
    }

    /** Returns the id under which the receiver has these texels, or 0. */
    private int known(Texture texture) {
        Slot slot = table.find(texture);
        if (slot != null) {
            lineages.of(texture, false).reliable = slot;
            return slot.id();
        }
        Carried kept = carried.find(texture);
        return kept == null ? 0 : use(kept, lineages.of(texture, false));
    }

    private int use(Carried texture, Lineage lineage) {
        usesCarried = true;
        lineage.carried(texture.id);
        return texture.id;
    }

    private int sendNew(Texture texture) {
        Lineage lineage = lineages.of(texture, true);
        Slot base = lineage.base();
        boolean derivable = base != null && table.hasRoomForBases() && texture.bytes() <= MOST_DERIVED_BYTES;
        if (base != null && derivable && lineage.isHot()) {
            Carried inFrame = carry(texture, carried.firstOf(lineage.kept), base);
            if (inFrame != null) {
                return use(inFrame, lineage);
            }
        }
        Slot slot = base != null && derivable ? sendReliably(texture, base) : table.send(texture);
        lineage.reliable = slot;
        lineage.kept.clear();
        return slot.id();
    }

    /** Returns null if the frame has no room; half of it is left for the unit. */
    private @Nullable Carried carry(Texture texture, @Nullable Carried newest, Slot reliable) {
        if (!carried.canCarry(texture) || recordCount == mostRecords) {
            return null;
        }
        Output patches = search.patches(newest == null ? reliable.content() : newest.content, texture);
        if (records.size() + DERIVE_OVERHEAD + patches.size() > side.packer().maxPayload(MessageKind.FRAME) / 2) {
            return null;
        }
        side.display().announce(Capability.DERIVED_TEXTURES);
        table.use(reliable); // even if it is not the base now, it is the one to fall back on
        Carried added = carried.add(texture);
        records.record(Opcode.DERIVE_TEXTURE, patches.size()).putInt(added.id).putInt(0);
        records.putInt(newest == null ? reliable.id() : newest.id).put(patches);
        recordCount++;
        return added;
    }

    private Slot sendReliably(Texture texture, Slot base) {
        if (table.canOverwrite(base, texture) && PatchSearch.changedShare(base.content(), texture) < SMALL_EDIT) {
            return table.overwrite(base, texture);
        }
        Output patches = search.patches(base.content(), texture);
        if (DERIVE_OVERHEAD + patches.size() > side.writer().maxRecordBytes()) {
            return table.send(texture);
        }
        side.display().announce(Capability.DERIVED_TEXTURES);
        return table.derive(base, texture, patches);
    }
}
