package io.github.w3cs.fast.v2.texture;

import io.github.w3cs.fast.records.KeptTextures;
import io.github.w3cs.fast.transport.Serial;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.wire.FrameRole;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The encoder's account of the textures that frames have carried: which are kept, and which the receiver surely has. */
final class CarriedTextures {
    /** Far above the ids of live textures. */
    private static final int FIRST_ID = 1 << 30;

    /** Room for a short clip, so that its second round costs nothing. */
    private static final long USUAL_BYTES = 64 << 20;

    private static final int MOST_TEXTURES = 4096;

    /** The frames that must fit, so that an acknowledged one is still there. */
    private static final int LEAST_FRAMES = 12;

    static final class Carried {
        final int id;
        final Texture content;
        final int frameNumber;
        boolean acknowledged;

        Carried(int id, Texture content, int frameNumber) {
            this.id = id;
            this.content = content;
            this.frameNumber = frameNumber;
        }
    }

    private final long limit;
    private final NavigableMap<Integer, Carried> byId = new TreeMap<>();
    private final Map<Texture, List<Carried>> byContent = new HashMap<>();
    private int nextId = FIRST_ID;
    private long bytes;
    private long frameBytes;
    private int frameNumber;
    private FrameRole role = FrameRole.RECOVERY;
    private boolean hasAcknowledgement;

    /** The last anchor, until a later frame is acknowledged: then it is either acknowledged too, or lost. */
    private @Nullable Integer anchor;

    CarriedTextures(long limit) {
        this.limit = limit;
    }

    /** Starts a frame, with room for as much as the last one carried. */
    void begin(int number, FrameRole newRole) {
        frameNumber = number;
        role = newRole;
        anchor = role == FrameRole.DEPENDENT ? anchor : role == FrameRole.ANCHOR ? Integer.valueOf(number) : null;
        long budget = Math.min(limit, Math.max(USUAL_BYTES, LEAST_FRAMES * frameBytes)) - frameBytes;
        while (!byId.isEmpty() && (role == FrameRole.RECOVERY || bytes > budget || byId.size() > MOST_TEXTURES)) {
            Carried oldest = byId.pollFirstEntry().getValue();
            bytes -= cost(oldest.content);
            byContent.computeIfPresent(oldest.content, (_, all) -> all.remove(oldest) && all.isEmpty() ? null : all);
        }
        frameBytes = 0;
    }

    void acknowledge(int number) {
        hasAcknowledgement = true;
        anchor = anchor != null && Serial.isOlder(anchor, number) ? null : anchor;
        for (Carried carried : byId.descendingMap().values()) {
            if (Serial.isOlder(carried.frameNumber, number)) {
                return;
            }
            carried.acknowledged |= carried.frameNumber == number;
        }
    }

    /** Returns the lowest id that the receiver must keep. */
    int oldest() {
        return byId.isEmpty() ? nextId : byId.firstKey();
    }

    /** Without acknowledgements, each anchor would have to start again from the last reliable version. */
    boolean canCarry(Texture texture) {
        return role != FrameRole.RECOVERY
                && hasAcknowledgement
                && nextId < Integer.MAX_VALUE
                && bytes + cost(texture) <= limit
                && LEAST_FRAMES * (frameBytes + cost(texture)) <= limit;
    }

    Carried add(Texture texture) {
        Carried carried = new Carried(nextId++, texture, frameNumber);
        byId.put(carried.id, carried);
        byContent.computeIfAbsent(texture, _ -> new ArrayList<>(1)).add(carried);
        bytes += cost(texture);
        frameBytes += cost(texture);
        return carried;
    }

    /** Returns a texture with these texels that the frame may use, or null. */
    @Nullable
    Carried find(Texture texture) {
        return byContent.getOrDefault(texture, List.of()).stream()
                .filter(this::isSure)
                .findFirst()
                .orElse(null);
    }

    /** Returns the first of some textures that the frame may use, or null. */
    @Nullable
    Carried firstOf(Iterable<Integer> ids) {
        for (int id : ids) {
            Carried carried = byId.get(id);
            if (carried != null && isSure(carried)) {
                return carried;
            }
        }
        return null;
    }

    private boolean isSure(Carried carried) {
        return carried.acknowledged
                || carried.frameNumber == frameNumber
                || (anchor != null && carried.frameNumber == anchor);
    }

    private static long cost(Texture texture) {
        return texture.bytes() + KeptTextures.OVERHEAD;
    }
}
