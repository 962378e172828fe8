package io.github.w3cs.render.pass;

import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.RenderException.Reason;
import io.github.w3cs.render.pipeline.PixelLayout;
import io.github.w3cs.render.pipeline.Texels;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads one image back: first work brings it into a form that an executor can read, and then that is fetched. */
final class Readback {
    private final Surface readable;

    /** Has the stencil as green, if the executor cannot read that with the depth. */
    private final @Nullable Surface stencil;

    Readback(Copies copies, SurfaceImage image) {
        readable = copies.readable(image);
        boolean stencilApart =
                image.surface().format().hasStencil() && !readable.format().isDepth();
        stencil = stencilApart ? copies.stencilAsGreen(image) : null;
    }

    /** Returns the image in the form that {@link Texels#encode} takes, once the work has run. */
    int[] pixels(BiConsumer<Surface, int[]> executor) {
        int pixels = readable.width() * readable.height();
        int[] words = new int[PixelLayout.of(readable.format()).isBytes() ? pixels : 4 * pixels];
        executor.accept(readable, words);
        if (stencil != null) {
            int[] argb = new int[pixels];
            executor.accept(stencil, argb);
            for (int i = 0; i < pixels; i++) {
                words[4 * i + 1] = Float.floatToRawIntBits(Blits.green(argb[i]));
            }
        }
        return words;
    }

    /** Packs the pixels of each of a surface's images. */
    static Texture texture(Surface surface, Function<SurfaceImage, int[]> pixels) {
        TextureFormat format = surface.format().content();
        List<Blob> levels = new ArrayList<>();
        for (int level = 0; level < surface.levels(); level++) {
            long size = surface.layers().bytes(format, surface.width(), surface.height(), level);
            if (size > PassRenderer.MAX_SURFACE_BYTES) {
                throw new RenderException(Reason.LIMIT, surface + " is too large to read");
            }
            byte[] bytes = new byte[(int) size];
            int faces = surface.layers().count(level);
            for (int face = 0; face < faces; face++) {
                Texels.encode(format, pixels.apply(surface.image(face, level)), bytes, bytes.length / faces * face);
            }
            levels.add(Blob.adopt(bytes));
        }
        return new Texture(surface.id(), format, surface.width(), surface.height(), surface.layers(), levels);
    }
}
