package io.github.w3cs.device.engine;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.passes.Plane;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Rect;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The device's side of a colour {@link Level} that is drawn into. A lock lends the program a copy. */
final class TargetImage {
    /** What an image held at one moment. Nothing is rendered for it until its texels are asked for. */
    final class Download {
        private final Plane content;

        private Download(Plane content) {
            this.content = content;
        }

        Rect bounds() {
            return image.bounds();
        }

        /** Returns the content in the image's format, or as A8R8G8B8. */
        Level texels(Format wanted) {
            Format stored = Objects.requireNonNull(
                    D3dValue.find(Format.values(), drawn.surface.format().id()));
            Level texels = MipChain.createSurface(image.width(), image.height(), stored, Pool.SYSTEMMEM);
            texels.unpack(VideoMemory.rendering(() -> drawn.memory.journal.read(content)));
            return texels.as(image.format()).as(wanted);
        }

        void release() {
            content.release();
        }
    }

    final Drawn drawn;
    final Plane plane;

    private final Level image;
    private @Nullable Level lent;
    private @Nullable Blob beforeLock;
    private @Nullable Level staging;

    TargetImage(Level image, Drawn drawn, Plane plane) {
        this.image = image;
        this.drawn = drawn;
        this.plane = plane;
    }

    /** Returns whether the program sees no alpha in it, although frames have some: the back buffer's is always there. */
    boolean hidesAlpha() {
        return drawn.surface.isBack() && !image.format().hasAlpha();
    }

    /** Returns what its plane, or a snapshot of that, holds now. */
    Download download(Plane content) {
        drawn.memory.journal.endPass(); // later draws must not join what it holds
        return new Download(content.snapshot());
    }

    /** Returns its content in memory. */
    Level read() {
        return new Download(plane).texels(image.format());
    }

    void upload(Level source, Rect from, Rect to, TextureFilter filter, Palette palette) {
        drawn.memory.painter.upload(source.version(palette), from, plane, to, filter);
    }

    /** Returns a copy for a lock. */
    Level lend(boolean writes) {
        lent = read();
        beforeLock = writes ? lent.packed() : null;
        return lent;
    }

    /** Takes back what was written. Programs lock all of a back buffer to set a few pixels, so only those travel. */
    void takeBack() {
        Level written = Objects.requireNonNull(lent);

        Rect changed = beforeLock == null ? null : changes(beforeLock, written.packed());
        lent = null;
        beforeLock = null;
        if (changed != null) {
            if (staging == null || staging.width() != changed.width() || staging.height() != changed.height()) {
                staging = MipChain.createSurface(changed.width(), changed.height(), image.format(), Pool.SYSTEMMEM);
            }
            staging.copy(written, changed, 0, 0);
            upload(staging, staging.bounds(), changed, TextureFilter.POINT, Palette.BLACK);
        }
    }

    /** Returns the least rectangle that holds every texel that differs, or null if none does. */
    private @Nullable Rect changes(Blob before, Blob after) {
        int size = image.format().blockBytes();
        int row = size * image.width();
        byte[] old = before.backingArray();
        byte[] now = after.backingArray();
        Rect box = null;
        for (int y = 0, start = 0; y < image.height(); y++, start += row) {
            int first = Arrays.mismatch(old, start, start + row, now, start, start + row);
            if (first >= 0) {
                int last = row - 1;
                while (old[start + last] == now[start + last]) {
                    last--;
                }
                box = box == null
                        ? new Rect(first / size, y, last / size + 1, y + 1)
                        : new Rect(
                                Math.min(box.left(), first / size),
                                box.top(),
                                Math.max(box.right(), last / size + 1),
                                y + 1);
            }
        }
        return box;
    }
}
