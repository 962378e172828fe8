package io.github.w3cs.device.engine;

import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.device.passes.DepthSurface;
import io.github.w3cs.device.passes.DrawnSurface;
import io.github.w3cs.frame.Surface;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The content of a texture or surface that the device owns: colour, or else depth and stencil. */
final class Drawn {
    final VideoMemory memory;
    final Surface surface;

    private final @Nullable DrawnSurface color;
    private final @Nullable DepthSurface depth;
    private long changesAtMips;

    Drawn(VideoMemory memory, Surface surface) {
        this.memory = memory;
        this.surface = surface;
        color = surface.format().isDepth() ? null : memory.journal.create(surface);
        depth = surface.format().isDepth() ? new DepthSurface(memory.journal, surface) : null;
    }

    DrawnSurface color() {
        return Objects.requireNonNull(color);
    }

    DepthSurface depth() {
        return Objects.requireNonNull(depth);
    }

    /** Makes the smaller levels again, if the first has changed. */
    void refreshMips() {
        if (changesAtMips != color().changes()) {
            memory.painter.generateMips(color(), TextureFilter.LINEAR);
            changesAtMips = color().changes();
        }
    }

    void release() {
        memory.release(this);
        if (color != null) {
            color.release();
        } else {
            depth().release();
        }
    }
}
