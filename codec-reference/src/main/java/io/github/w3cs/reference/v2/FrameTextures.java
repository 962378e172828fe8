package io.github.w3cs.reference.v2;

import static io.github.w3cs.reference.transport.Checks.present;
import static io.github.w3cs.reference.transport.Checks.require;

import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.DropReason;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.reference.transport.Drop;
import io.github.w3cs.reference.v1.DerivedTextures;
import io.github.w3cs.reference.v1.Resources;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The textures that one frame sees: rule 16.4. */
final class FrameTextures {
    private static final int OPENER_BYTES = Opcode.HEADER_BYTES + Opcode.FRAME_TEXTURES.fixedBytes();
    private static final int OVERHEAD = 128;

    private final Resources.View resources;
    private final NavigableMap<Long, Texture> kept;
    private final NavigableMap<Long, Texture> seen = new TreeMap<>();
    private boolean opened;
    private long bytes;

    FrameTextures(Resources.View resources, NavigableMap<Long, Texture> kept) {
        this.resources = resources;
        this.kept = kept;
    }

    /** Applies the textures at the start of a frame's payload, if there are any. {@return the unit that follows} */
    byte[] read(byte[] body, DecoderOptions options) throws W3csException, Drop {
        opened = UnitDecoder.startsWith(body, Opcode.FRAME_TEXTURES);
        if (!opened) {
            return body;
        }
        require(body.length >= OPENER_BYTES, Rule.FRAME_TEXTURES, "FRAME_TEXTURES is cut short");
        long oldest = Integer.toUnsignedLong(Blob.adopt(body).intAt(Opcode.HEADER_BYTES));
        long end = OPENER_BYTES + Integer.toUnsignedLong(Blob.adopt(body).intAt(Opcode.HEADER_BYTES + Integer.BYTES));
        require(end <= body.length, Rule.FRAME_TEXTURES, "the frame ends inside its textures");
        seen.putAll(kept.tailMap(oldest));
        bytes = seen.values().stream()
                .mapToLong(texture -> texture.bytes() + OVERHEAD)
                .sum();
        DerivedTextures.walk(Blob.copyOf(body, 0, (int) end), options, (id, baseId, patches) -> {
            require(
                    id != 0 && id >= oldest && seen.ceilingKey(id) == null,
                    Rule.FRAME_TEXTURES,
                    "the id of texture " + id + " does not rise");
            Texture base = find(baseId);
            bytes += base.bytes() + OVERHEAD;
            options.limits().check(Limit.HISTORY_BYTES, bytes);
            seen.put(id, PatchReader.derive(base, patches));
        });
        return Arrays.copyOfRange(body, (int) end, body.length);
    }

    /** {@return the texture of an id} Without FRAME_TEXTURES a missing one breaks 8.4, since no loss can explain it. */
    Texture find(long id) throws W3csException, Drop {
        Texture texture = seen.containsKey(id) ? seen.get(id) : resources.texture(id);
        return opened
                ? Drop.unlessPresent(texture, DropReason.MISSING_UNIT)
                : present(texture, Rule.TEXTURE_BINDING, "there is no texture " + id);
    }

    /** {@return what is kept once the frame is decoded} */
    NavigableMap<Long, Texture> keptAfterwards() {
        return opened ? seen : kept;
    }
}
