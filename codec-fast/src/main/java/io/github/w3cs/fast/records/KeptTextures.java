package io.github.w3cs.fast.records;

import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.DropReason;
import io.github.w3cs.fast.bytes.Bytes;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.fast.kernel.Kernels;
import io.github.w3cs.fast.resource.Resources;
import io.github.w3cs.fast.resource.TextureResource;
import io.github.w3cs.fast.transport.FrameLost;
import io.github.w3cs.fast.v2.format.LevelPatch;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.RecordPlace;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The textures that version 2 frames derive, and that later frames may use. A frame changes them only once it is whole. */
public final class KeptTextures {
    /** What a texture counts on top of its size. */
    public static final int OVERHEAD = 128;

    private static final int OPENER_BYTES = Opcode.HEADER_BYTES + Opcode.FRAME_TEXTURES.fixedBytes();

    /** A texture, and what it and all those that were ever kept before it count. */
    private record Kept(long id, Texture content, long bytesSoFar) {}

    private final Resources resources;
    private final Limits limits;
    private final RecordCursor record;

    /** By rising id: those that are kept, of which the open frame sees all from {@link #first}, and then its own. */
    private final List<Kept> textures = new ArrayList<>();

    private int kept;
    private int first;
    private long position;
    private boolean opened;

    public KeptTextures(Resources resources, DecoderOptions options, Kernels kernels) {
        this.resources = resources;
        limits = options.limits();
        record = new RecordCursor(options, kernels);
        record.setProtocol(Opcode.FRAME_TEXTURES.since());
    }

    /** Reads the textures that a frame starts with, if any, and returns where its unit starts. */
    public int open(Output payload, int start, long required) throws W3csException, FrameLost {
        textures.subList(kept, textures.size()).clear();
        position = required;
        opened = payload.startsWith(start, Opcode.FRAME_TEXTURES);
        if (!opened) {
            return start;
        }
        long room = (long) payload.size() - start - OPENER_BYTES;
        if (room < 0 || Bytes.unsigned(Bytes.getInt(payload.array(), start + OPENER_BYTES - Integer.BYTES)) > room) {
            throw new W3csException(Rule.FRAME_TEXTURES, "the frame ends inside its textures");
        }
        record.open(payload, start, RecordPlace.FRAME);
        try {
            record.next();
            long oldest = record.unsigned(0);
            int end = start + OPENER_BYTES + record.word(1);
            first = placeOf(oldest);
            record.endAt(end);
            while (record.next()) {
                derive(oldest);
            }
            return end;
        } catch (W3csException fault) {
            throw record.place(fault);
        }
    }

    private void derive(long oldest) throws W3csException, FrameLost {
        Kept last = textures.size() > first ? textures.get(textures.size() - 1) : null;
        if (record.opcode() != Opcode.DERIVE_TEXTURE
                || record.unsigned(0) < Math.max(1, last == null ? oldest : last.id() + 1)) {
            throw new W3csException(Rule.FRAME_TEXTURES, "a frame's textures must be derived ones with rising ids");
        }
        Texture base = find(record.word(2));
        if (base == null) {
            throw new FrameLost(DropReason.MISSING_UNIT);
        }
        long bytesSoFar = (last == null ? 0 : last.bytesSoFar()) + cost(base);
        long unseen = last == null
                ? 0
                : textures.get(first).bytesSoFar() - cost(textures.get(first).content());
        limits.check(Limit.HISTORY_BYTES, bytesSoFar - unseen);
        Texture content = LevelPatch.derive(base, record.bytes(), record.tail(), record.tailBytes());
        textures.add(new Kept(record.unsigned(0), content, bytesSoFar));
    }

    private static long cost(Texture texture) {
        return texture.bytes() + OVERHEAD;
    }

    /** Returns whether the frame has FRAME_TEXTURES, so that a texture which it lacks may have been lost. */
    public boolean isOpened() {
        return opened;
    }

    /** Returns the texture that the open frame knows by an id, be it kept or live, or null. */
    public @Nullable Texture find(int id) {
        int place = opened ? placeOf(Bytes.unsigned(id)) : textures.size();
        if (place >= first && place < textures.size() && textures.get(place).id() == Bytes.unsigned(id)) {
            return textures.get(place).content();
        }
        TextureResource live = resources.texture(id, position);
        return live == null ? null : live.at(position);
    }

    /** Returns the place of the first texture whose id is not below this one. */
    private int placeOf(long id) {
        int low = 0;
        for (int high = textures.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (textures.get(middle).id() < id) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Keeps what the open frame sees, now that it has been decoded. */
    public void commit() {
        if (opened) {
            textures.subList(0, first).clear();
            kept = textures.size();
        }
    }
}
