package io.github.w3cs.fast.v2.texture;

import io.github.w3cs.fast.v1.TextureTable;
import io.github.w3cs.frame.Texture;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The versions of what is one texture to the eye, though a game may make each anew, and how fast they follow each other. */
final class Lineage {
    private static final double MEMORY = 0.75;

    /** Three versions in a row that are each drawn in one frame pass this. */
    private static final double HOT = 0.55;

    /** A version that is still drawn after so many frames has settled. */
    private static final int BRIEF_FRAMES = 2;

    private static final int IDLE_FRAMES = 8;
    private static final int MOST_KEPT = 32;

    /** The ids of the versions that frames carried, newest first. */
    final Deque<Integer> kept = new ArrayDeque<>();

    Texture latest;
    long bornIn;
    long usedIn;

    /** The newest version that came reliably. */
    TextureTable.@Nullable Slot reliable;

    /** The share of recent versions that were drawn in one frame only. */
    private double heat;

    Lineage(Texture first, long frame) {
        latest = first;
        bornIn = frame;
        usedIn = frame;
    }

    void drawn(Texture texture, long frame) {
        if (!texture.equals(latest)) {
            boolean brief = usedIn == bornIn && frame - usedIn <= BRIEF_FRAMES;
            heat = frame - bornIn > IDLE_FRAMES ? 0 : MEMORY * heat + (brief ? 1 - MEMORY : 0);
            bornIn = frame;
        }
        latest = texture;
        usedIn = frame;
    }

    void carried(int id) {
        kept.remove(id);
        kept.addFirst(id);
        if (kept.size() > MOST_KEPT) {
            kept.removeLast();
        }
    }

    /** Whether frames should carry it. A version that lasts would be sent again by each frame until one is acknowledged. */
    boolean isHot() {
        return heat > HOT && usedIn - bornIn <= BRIEF_FRAMES;
    }

    /** Returns the reliable version that the latest can be derived from, if the decoder still has one. */
    TextureTable.@Nullable Slot base() {
        return reliable != null && reliable.isLive() ? reliable : null;
    }
}
