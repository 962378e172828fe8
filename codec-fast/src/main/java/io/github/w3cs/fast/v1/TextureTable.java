package io.github.w3cs.fast.v1;

import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The encoder's picture of the decoder's textures. It decides what is created, changed and destroyed. */
public final class TextureTable {
    /** Textures that a frame does not use are destroyed past this share of the storage limit, unless frames need more. */
    private static final int USUAL_SHARE = 4;

    /** A texture that the decoder has. */
    public static final class Slot {
        private final int id;
        private final int hint;
        private int generation = 1;
        private Texture content;
        private long usedIn;

        Slot(int id, Texture content) {
            this.id = id;
            this.hint = content.id();
            this.content = content;
        }

        public int id() {
            return id;
        }

        public int generation() {
            return generation;
        }
    }

    /** Writes the texels of a slot. */
    public interface Texels {
        /** Sends all of a texture that has just been created, or what differs from its previous version. */
        void send(Slot slot, @Nullable Texture previous, Texture next);
    }

    private final ReliableWriter writer;
    private final Limits limits;
    private final Texels texels;
    private final int reservedIds;
    private final Map<Texture, Slot> byContent = new LinkedHashMap<>(); // least recently used first
    private final Map<Integer, List<Slot>> byHint = new HashMap<>();
    private final Deque<Integer> freeIds = new ArrayDeque<>();
    private long bytes;
    private long mostInView;
    private long frame;

    /** Makes a table whose ids follow those, from 1, that other resources have. */
    public TextureTable(ReliableWriter writer, Limits limits, Texels texels, int reservedIds) {
        this.writer = writer;
        this.limits = limits;
        this.texels = texels;
        this.reservedIds = reservedIds;
    }

    /** Refuses the textures of a frame if the decoder could not hold them all at once. */
    public void check(List<Texture> textures) throws W3csException {
        Set<Texture> distinct = new HashSet<>(textures);
        long total = 0;
        for (Texture texture : distinct) {
            limits.check(Limit.TEXTURE_SIZE, texture.longestSide());
            total += texture.bytes();
        }
        limits.check(Limit.STORAGE_BYTES, total);
        limits.check(Limit.RESOURCES, (long) reservedIds + distinct.size());
        mostInView = Math.max(mostInView, total);
    }

    /** Brings the decoder up to date with the checked textures of a frame, and returns the slot of each. */
    public List<Slot> send(List<Texture> textures) {
        frame++;
        for (Texture texture : textures) {
            Slot slot = byContent.remove(texture);
            if (slot != null) {
                slot.usedIn = frame;
                slot.content = texture; // equal, but the next lookup is then by identity
                byContent.put(texture, slot);
            }
        }
        List<Slot> slots = new ArrayList<>(textures.size());
        for (Texture texture : textures) {
            Slot slot = byContent.get(texture);
            slots.add(slot != null ? slot : send(texture));
        }
        return slots;
    }

    private Slot send(Texture texture) {
        Slot slot = earlierVersion(texture);
        Texture previous = slot == null ? null : slot.content;
        if (slot == null) {
            slot = create(texture);
        } else {
            byContent.remove(slot.content);
            slot.generation++;
        }
        slot.content = texture;
        slot.usedIn = frame;
        byContent.put(texture, slot);
        texels.send(slot, previous, texture);
        return slot;
    }

    private @Nullable Slot earlierVersion(Texture texture) {
        List<Slot> versions = texture.id() == 0 ? List.of() : byHint.getOrDefault(texture.id(), List.of());
        for (Slot slot : versions) {
            if (slot.usedIn != frame && slot.content.hasShapeOf(texture)) {
                return slot;
            }
        }
        return null;
    }

    private Slot create(Texture texture) {
        bytes += texture.bytes();
        for (Iterator<Slot> oldestFirst = byContent.values().iterator(); oldestFirst.hasNext() && isCrowded(); ) {
            Slot old = oldestFirst.next();
            if (old.usedIn == frame) {
                break;
            }
            oldestFirst.remove();
            destroy(old);
        }
        Slot slot = new Slot(freeIds.isEmpty() ? reservedIds + byContent.size() + 1 : freeIds.remove(), texture);
        byHint.computeIfAbsent(slot.hint, hint -> new ArrayList<>(1)).add(slot);
        Output record = writer.record(texture.isBasic() ? Opcode.CREATE_TEXTURE : Opcode.CREATE_ANY_TEXTURE, 0)
                .putInt(slot.id)
                .putInt(slot.generation)
                .putInt(texture.width())
                .putInt(texture.height())
                .putInt(texture.levels().size())
                .putInt(0)
                .putInt(texture.format().id())
                .putInt(CommandWriter.POOL_MANAGED);
        if (!texture.isBasic()) {
            record.putInt(texture.layers().shape().id()).putInt(texture.layers().depth());
        }
        return slot;
    }

    private boolean isCrowded() {
        int limit = limits.get(Limit.STORAGE_BYTES);
        // A camera that turns comes back to about as much again as it has in view.
        return bytes > Math.min(limit, Math.max(limit / USUAL_SHARE, 2 * mostInView))
                || reservedIds + byContent.size() >= limits.get(Limit.RESOURCES);
    }

    private void destroy(Slot slot) {
        writer.record(Opcode.DESTROY_RESOURCE, 0).putInt(slot.id);
        bytes -= slot.content.bytes();
        freeIds.add(slot.id);
        byHint.computeIfPresent(slot.hint, (hint, slots) -> slots.remove(slot) && slots.isEmpty() ? null : slots);
    }
}
