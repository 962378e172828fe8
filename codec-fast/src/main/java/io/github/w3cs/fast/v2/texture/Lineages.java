package io.github.w3cs.fast.v2.texture;

import io.github.w3cs.frame.Texture;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells which earlier texture each one continues: the one with its id, or else one of its shape that has just gone. */
final class Lineages {
    private static final int SWEEP_FRAMES = 16;
    private static final int MOST_CANDIDATES = 16;
    private static final double LEAST_LIKENESS = 0.5;

    private final Map<Integer, Lineage> byHint = new HashMap<>();
    private Map<Texture, Lineage> drawn = new LinkedHashMap<>();

    /** What the last frame drew, and this one has not drawn or continued so far. */
    private Map<Texture, Lineage> gone = new LinkedHashMap<>();

    private long frame;

    void nextFrame() {
        Map<Texture, Lineage> older = gone;
        older.clear();
        gone = drawn;
        drawn = older;
        if (++frame % SWEEP_FRAMES == 0) {
            byHint.values().removeIf(lineage -> lineage.base() == null);
        }
    }

    /** Notes that the frame draws a texture. Those that the decoder has must come before those that are new. */
    Lineage of(Texture texture, boolean isNew) {
        Lineage lineage = drawn.containsKey(texture) ? drawn.get(texture) : gone.get(texture);
        lineage = lineage != null ? lineage : byHint.get(texture.id());
        if (lineage == null || !lineage.latest.hasShapeOf(texture)) {
            lineage = isNew ? likeliest(texture) : null;
        }
        if (lineage == null) {
            lineage = new Lineage(texture, frame);
        }
        gone.remove(lineage.latest);
        if (lineage.latest.id() != texture.id()) {
            byHint.remove(lineage.latest.id(), lineage);
        }
        if (texture.id() != 0) {
            byHint.put(texture.id(), lineage);
        }
        lineage.drawn(texture, frame);
        drawn.put(texture, lineage);
        return lineage;
    }

    /** A texture that lasted one frame is continued by whatever takes its place, however unlike it. */
    private @Nullable Lineage likeliest(Texture texture) {
        Lineage best = null;
        double most = -1;
        int candidates = 0;
        for (Lineage lineage : gone.values()) {
            if (lineage.latest.hasShapeOf(texture)) {
                double likeness = PatchSearch.likeness(lineage.latest, texture);
                if (likeness > most && (likeness >= LEAST_LIKENESS || lineage.bornIn == frame - 1)) {
                    most = likeness;
                    best = lineage;
                }
                if (++candidates == MOST_CANDIDATES) {
                    break;
                }
            }
        }
        return best;
    }
}
