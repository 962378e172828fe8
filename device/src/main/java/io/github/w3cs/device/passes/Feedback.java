package io.github.w3cs.device.passes;

import io.github.w3cs.frame.Clear;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * Handles targets that feed on their last frame, as trails and ripples do. Reading one back in every frame costs the host
 * a rendering and the stream a texture. So a frame loads the last texels that were read back, which viewers have
 * already, and repeats the passes since. It still stands alone, and encoders find the repeats in the frame before.
 */
final class Feedback {
    /** What a viewer draws again, at most. The host renders as much at once when it next reads the target back. */
    private static final int MOST_COMMANDS = 1024;

    private static final long MOST_PIXELS = 8 << 20;
    private static final int MOST_FRAMES_UNCHECKED = 64;

    private final Set<DrawnSurface> showing = Collections.newSetFromMap(new WeakHashMap<>());
    private int framesUnchecked;
    private long nextCheck;

    /** Returns whether the earlier pixels of some surfaces have lately been seen in the picture. */
    boolean isKnownToShow(List<DrawnSurface> surfaces, Epoch now) {
        return now.number() < nextCheck && hasShown(surfaces);
    }

    boolean hasShown(List<DrawnSurface> surfaces) {
        return showing.containsAll(surfaces);
    }

    /** Notes whether they showed. Each time in a row that they do doubles the frames until the next look. */
    void compared(List<DrawnSurface> surfaces, Epoch now, boolean shows) {
        if (shows) {
            showing.addAll(surfaces);
        } else {
            surfaces.forEach(showing::remove);
        }
        framesUnchecked = shows ? Math.clamp(2L * framesUnchecked, 1, MOST_FRAMES_UNCHECKED) : 0;
        nextCheck = now.number() + framesUnchecked;
    }

    /** Returns a plan that repeats earlier passes in place of new texels, or the same plan if that would cost too much. */
    static Plan repeating(Plan plan) {
        Set<Pass> earlier = new HashSet<>();
        long readBack = 0; // the last epoch that has left texels; nothing before it can be repeated after their load
        long commands = 0;
        long pixels = 0;
        for (Deque<Pass> open = new ArrayDeque<>(plan.passes); !open.isEmpty(); ) {
            Pass pass = open.pop();
            if (!pass.epoch.equals(plan.epoch)) {
                if (!earlier.add(pass)) {
                    continue;
                }
                commands += pass.commands.size();
                pixels += pixels(pass);
                if (commands > MOST_COMMANDS || pixels > MOST_PIXELS || !canRepeat(pass, plan.epoch)) {
                    return plan;
                }
                open.addAll(pass.sources);
            }
            for (Version input : pass.inputs) {
                Pass maker = input.pending();
                if (maker == null) {
                    readBack = Math.max(readBack, input.epoch.number());
                } else {
                    open.add(maker);
                }
            }
        }
        return Plan.since(readBack, plan);
    }

    private static long pixels(Pass pass) {
        return pass.writes.stream()
                .filter(version -> version.plane.aspect == Clear.TARGET)
                .mapToLong(version -> (long) version.rect.width() * version.rect.height())
                .sum();
    }

    /** Passes give the same pixels in one frame as in several, unless a flip or a reset came between them. */
    private static boolean canRepeat(Pass pass, Epoch now) {
        return pass.epoch.width() == now.width()
                && pass.epoch.height() == now.height()
                && pass.writes.stream().noneMatch(version -> version.plane.exchanged);
    }
}
