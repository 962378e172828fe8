package io.github.w3cs.fast.v1;

import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The encoder's picture of the decoder's textures. It decides what is created, changed and destroyed. */
public final class TextureTable {
    /** Textures that a frame does not use are destroyed past this share of the storage limit, unless frames need more. */
    private static final int USUAL_SHARE = 4;

    /** Versions that others were derived from are kept up to this size, in case they come back as those of a clip do. */
    private static final long SUPERSEDED_BYTES = 64 << 20;

    /** A texture that the decoder has. */
    public static final class Slot {
        private final int id;
        private final int hint;
        private int generation = 1;
        private Texture content;
        private long usedIn;
        private boolean live = true;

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

        public Texture content() {
            return content;
        }

        /** Returns whether the decoder still has it. */
        public boolean isLive() {
            return live;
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
    private final Set<Slot> superseded = new LinkedHashSet<>();
    private long supersededBytes;
    private boolean roomForBases;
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
        roomForBases = 2 * total <= limits.get(Limit.STORAGE_BYTES)
                && reservedIds + 2L * distinct.size() <= limits.get(Limit.RESOURCES);
    }

    /** Brings the decoder up to date with the checked textures of a frame, and returns the slot of each. */
    public List<Slot> send(List<Texture> textures) {
        begin(textures);
        List<Slot> slots = new ArrayList<>(textures.size());
        for (Texture texture : textures) {
            Slot slot = find(texture);
            slots.add(slot != null ? slot : send(texture));
        }
        return slots;
    }

    /** Starts a frame, and sees to it that those of its checked textures which the decoder has stay there. */
    public void begin(List<Texture> textures) {
        frame++;
        for (Texture texture : textures) {
            Slot slot = byContent.get(texture);
            if (slot != null) {
                slot.content = texture; // equal, but the next lookup is then by identity
                use(slot);
            }
        }
    }

    public @Nullable Slot find(Texture texture) {
        return byContent.get(texture);
    }

    /** Returns whether the frame may {@link #use} one more texture for each of its own. */
    public boolean hasRoomForBases() {
        return roomForBases;
    }

    /** Keeps a slot as it is for this frame. */
    public void use(Slot slot) {
        slot.usedIn = frame;
        byContent.remove(slot.content);
        byContent.put(slot.content, slot);
        supersededBytes -= superseded.remove(slot) ? slot.content.bytes() : 0;
    }

    /** Sends a texture that the decoder lacks, over an earlier version of it if there is one to spare. */
    public Slot send(Texture texture) {
        Slot earlier = earlierVersion(texture);
        if (earlier != null) {
            return overwrite(earlier, texture);
        }
        Slot slot = allocate(texture);
        writeCreation(slot, texture);
        texels.send(slot, null, texture);
        return slot;
    }

    /** Returns whether a slot holds an earlier version of a texture, which this frame does not need. */
    public boolean canOverwrite(Slot slot, Texture texture) {
        return slot.usedIn != frame && slot.hint == texture.id() && slot.content.hasShapeOf(texture);
    }

    public Slot overwrite(Slot slot, Texture texture) {
        Texture previous = slot.content;
        byContent.remove(previous);
        slot.content = texture;
        slot.generation++;
        use(slot);
        texels.send(slot, previous, texture);
        return slot;
    }

    /** Sends a texture as patches of another, which stays for as long as there is room. */
    public Slot derive(Slot base, Texture texture, Output patches) {
        boolean spare = base.usedIn != frame;
        use(base);
        Slot slot = allocate(texture);
        writer.record(Opcode.DERIVE_TEXTURE, patches.size())
                .putInt(slot.id)
                .putInt(slot.generation)
                .putInt(base.id)
                .put(patches);
        if (spare && superseded.add(base)) {
            supersededBytes += base.content.bytes();
        }
        return slot;
    }

    private @Nullable Slot earlierVersion(Texture texture) {
        List<Slot> versions = texture.id() == 0 ? List.of() : byHint.getOrDefault(texture.id(), List.of());
        for (Slot slot : versions) {
            if (canOverwrite(slot, texture)) {
                return slot;
            }
        }
        return null;
    }

    private Slot allocate(Texture texture) {
        bytes += texture.bytes();
        evict(superseded, () -> supersededBytes > SUPERSEDED_BYTES || isCrowded());
        evict(byContent.values(), this::isCrowded);
        Slot slot = new Slot(freeIds.isEmpty() ? reservedIds + byContent.size() + 1 : freeIds.remove(), texture);
        byHint.computeIfAbsent(slot.hint, _ -> new ArrayList<>(1)).add(slot);
        use(slot);
        return slot;
    }

    private void evict(Collection<Slot> oldestFirst, BooleanSupplier needed) {
        while (!oldestFirst.isEmpty() && needed.getAsBoolean()) {
            Slot old = oldestFirst.iterator().next();
            if (old.usedIn == frame) {
                return;
            }
            destroy(old);
        }
    }

    private void writeCreation(Slot slot, Texture texture) {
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
    }

    private boolean isCrowded() {
        int limit = limits.get(Limit.STORAGE_BYTES);
        // A camera that turns comes back to about as much again as it has in view.
        return bytes > Math.min(limit, Math.max(limit / USUAL_SHARE, 2 * mostInView))
                || reservedIds + byContent.size() >= limits.get(Limit.RESOURCES);
    }

    private void destroy(Slot slot) {
        writer.record(Opcode.DESTROY_RESOURCE, 0).putInt(slot.id);
        slot.live = false;
        byContent.remove(slot.content);
        bytes -= slot.content.bytes();
        supersededBytes -= superseded.remove(slot) ? slot.content.bytes() : 0;
        freeIds.add(slot.id);
        byHint.computeIfPresent(slot.hint, (hint, slots) -> slots.remove(slot) && slots.isEmpty() ? null : slots);
    }
}
