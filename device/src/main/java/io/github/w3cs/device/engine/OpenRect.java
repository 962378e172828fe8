package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.device.core.DeviceCaps;
import io.github.w3cs.device.core.Lock;
import io.github.w3cs.device.core.LockedRect;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.frame.Rect;
import org.jspecify.annotations.Nullable;

/** A lock of an image. Windows XP takes any rectangle, and programs rely on it. */
final class OpenRect {
    private final Rect asked;
    private final Rect area;
    private final int flags;
    private @Nullable Level memory;

    /** Stands in for a rectangle that overhangs the image, so that the program can write all of it. */
    private @Nullable Level lent;

    OpenRect(Level image, @Nullable Rect rect, int flags) {
        this.flags = flags;
        Rect all = image.bounds();
        Rect wanted = rect == null ? all : rect;
        if (wanted.isEmpty()) {
            wanted = new Rect(
                    Math.clamp(wanted.left(), 0, all.right() - 1),
                    Math.clamp(wanted.top(), 0, all.bottom() - 1),
                    all.right(),
                    all.bottom());
        }
        long longest = Math.max((long) wanted.right() - wanted.left(), (long) wanted.bottom() - wanted.top());
        check(
                longest <= DeviceCaps.MAX_TEXTURE_SIZE || wanted.intersect(all).equals(wanted),
                "the rectangle is larger than any texture");
        asked = wanted;
        area = wanted.intersect(all).isEmpty() ? new Rect(0, 0, 0, 0) : image.blocksAround(wanted);
    }

    /** Returns whether the program has said that it writes. */
    boolean announces() {
        return (flags & Lock.READONLY) == 0;
    }

    /** Returns what the lock makes dirty, which may be empty. */
    Rect dirtied() {
        return announces() && (flags & Lock.NO_DIRTY_UPDATE) == 0 ? area : new Rect(0, 0, 0, 0);
    }

    /** Returns the view of an image in memory. */
    LockedRect open(Level image) {
        memory = image;
        if (asked.intersect(area).equals(asked)) {
            return image.view(area);
        }
        int edge = image.format().blockEdge();
        lent = MipChain.createSurface(
                asked.width() + Math.floorMod(asked.left(), edge),
                asked.height() + Math.floorMod(asked.top(), edge),
                image.format(),
                Pool.SCRATCH);
        if (!area.isEmpty()) {
            lent.copyBlocks(image, area, place(edge).left(), place(edge).top());
        }
        return lent.view(lent.bounds());
    }

    void close() {
        if (memory != null && lent != null && !area.isEmpty()) {
            memory.copyBlocks(lent, place(lent.format().blockEdge()), area.left(), area.top());
        }
    }

    /** Returns where the area lies in what was lent. */
    private Rect place(int edge) {
        int left = area.left() - Math.floorDiv(asked.left(), edge) * edge;
        int top = area.top() - Math.floorDiv(asked.top(), edge) * edge;
        return new Rect(left, top, left + area.width(), top + area.height());
    }
}
