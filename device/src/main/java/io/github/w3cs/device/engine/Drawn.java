package io.github.w3cs.device.engine;

import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.device.passes.DepthSurface;
import io.github.w3cs.device.passes.DrawnSurface;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.render.bytecode.Assembler;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The content of a texture or surface that the device owns: colour, or else depth and stencil. */
final class Drawn {
    private static final Blob GREY_FROM_RED =
            Assembler.assemble("ps_2_0\ndcl t0\ndcl_2d s0\ntexld r0, t0, s0\nmov oC0, r0.x");

    final VideoMemory memory;
    final Surface surface;

    private final @Nullable DrawnSurface color;
    private final @Nullable DepthSurface depth;
    private long changesAtMips;

    private long changesAtSpread;

    boolean isLuminance;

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

    /** Returns what a sampler reads. A draw cannot sample the depth that it is {@code tested} against, so that is a copy. */
    DrawnSurface forSampling(boolean tested) {
        if (depth != null) {
            return tested ? depth.copyForSampling() : depth.whole();
        }
        spreadLuminance();
        return color();
    }

    /** A luminance target is drawn as colour, of which red counts. This gives green and blue its value. */
    void spreadLuminance() {
        if (isLuminance && changesAtSpread != color().changes()) {
            for (SurfaceImage image : surface.images()) {
                memory.painter.shade(color().plane(image.face(), image.level()), GREY_FROM_RED);
            }
            changesAtSpread = color().changes();
        }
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
