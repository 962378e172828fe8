package io.github.w3cs.fidelity;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells animated vertices from those that merely came into view. Only animated ones are worth moving, since the rest
 * are sent once. New vertices are animated if they take the room of short-lived ones of the same kind.
 */
final class Motion {
    /** A pose lasts at most this many frames. Games may animate more slowly than they draw. */
    private static final int LONGEST_POSE = 4;

    /** How many of the vanished are tried, round the one whose turn it is. */
    private static final int TRIES = 24;

    /** The vanished vertices of one kind, in the order in which they were drawn. */
    private static final class Vanished {
        final List<Geometry> all = new ArrayList<>();
        int turn;

        boolean hasOneNear(Extent box) {
            int count = all.size();
            for (int tried = 0; tried < Math.min(TRIES, count); tried++) {
                int index = Math.floorMod(turn + (tried % 2 == 0 ? -tried / 2 : (tried + 1) / 2), count);
                if (all.get(index).extent().isNear(box)) {
                    turn = index + 1;
                    return true;
                }
            }
            turn++;
            return false;
        }
    }

    private Motion() {}

    /** Marks those of a frame's new vertices that are animated. */
    static void mark(List<Geometry> before, List<Geometry> now, int frame) {
        Map<Long, Vanished> kinds = new HashMap<>();
        for (Geometry geometry : before) {
            if (geometry.lastDrawn != frame
                    && geometry.hasPositions()
                    && (geometry.animated || frame - geometry.arrived <= LONGEST_POSE)) {
                kinds.computeIfAbsent(geometry.kind, _ -> new Vanished()).all.add(geometry);
            }
        }
        for (Geometry geometry : now) {
            Vanished vanished = geometry.arrived == frame ? kinds.get(geometry.kind) : null;
            geometry.animated |= vanished != null && geometry.hasPositions() && vanished.hasOneNear(geometry.extent());
        }
    }
}
