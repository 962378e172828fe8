package io.github.w3cs.fast.v2.format;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides which vertices stay in memory twice, as planes and as bytes: those of the newest frame, and some that have come
 * back once, as the poses of a looping animation do.
 */
final class DrawnBlobs {
    private static final int RETURNED_BYTES = 8 << 20;

    private final List<VertexEntry> newest = new ArrayList<>();
    private final ArrayDeque<VertexEntry> returned = new ArrayDeque<>();
    private long returnedBytes;

    /** Takes note of a unit that has been coded, and is still open. */
    void after(Unit unit) {
        if (unit.isFrame()) {
            for (VertexEntry entry : newest) {
                if (!entry.isInOpenUnit()) {
                    retire(entry);
                }
            }
            newest.clear();
        }
        for (int index = 0; index < unit.size(Parts.VERTICES); index++) {
            VertexEntry entry = (VertexEntry) unit.entry(Parts.VERTICES, index);
            if (unit.isFrame()) {
                newest.add(entry);
            } else {
                entry.dropBlob();
            }
        }
    }

    private void retire(VertexEntry entry) {
        if (entry.timesMade < 2) {
            entry.dropBlob();
        } else if (!entry.isKept) {
            entry.isKept = true;
            returned.addLast(entry);
            returnedBytes += entry.charge();
            while (returnedBytes > RETURNED_BYTES) {
                VertexEntry oldest = returned.removeFirst();
                returnedBytes -= oldest.charge();
                oldest.isKept = false;
                oldest.dropBlob();
            }
        }
    }
}
