package io.github.w3cs.render.software;

import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.pipeline.BoundImage;
import io.github.w3cs.render.pipeline.PixelLayout;
import io.github.w3cs.render.software.raster.Pixels;
import io.github.w3cs.render.software.raster.Tiles;
import io.github.w3cs.render.software.texture.TexelImage;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The memory of surfaces: tiles to draw into, and for those that are sampled a copy in rows. */
final class Surfaces {
    private static final long MAX_BYTES = 3L << 29;

    private final Map<Surface, Stored> all = new HashMap<>();
    private int[] rows = new int[0];
    private long bytes;

    /** A band across an image. */
    record Rows(int top, int bottom) {
        static final Rows NONE = new Rows(Integer.MAX_VALUE, 0);

        Rows and(int otherTop, int otherBottom) {
            return otherTop >= top && otherBottom <= bottom
                    ? this
                    : new Rows(Math.min(top, otherTop), Math.max(bottom, otherBottom));
        }
    }

    private static final class Stored {
        final Map<SurfaceImage, Pixels> images = new HashMap<>();

        /** Where the copy does not have the images as they are now. */
        final Map<SurfaceImage, Rows> changed = new HashMap<>();

        @Nullable
        TexelImage copy;

        long bytes;
    }

    Pixels pixels(SurfaceImage image) {
        Stored stored = stored(image.surface());
        return stored.images.computeIfAbsent(image, _ -> {
            var tiles = new Tiles(image.width(), image.height(), image.surface().samples());
            PixelLayout layout = PixelLayout.of(image.surface().format());
            charge(stored, tiles.length() * Pixels.planes(layout) * Integer.BYTES);
            return new Pixels(tiles, layout);
        });
    }

    /** Returns what samplers read of a surface, which is right only after {@link #refresh}. */
    TexelImage sampled(Surface surface) {
        Stored stored = stored(surface);
        if (stored.copy == null) {
            var copy = new TexelImage(BoundImage.of(surface), Pixels.planes(PixelLayout.of(surface.format())));
            charge(stored, copy.decodedBytes());
            stored.copy = copy;
        }
        return stored.copy;
    }

    void noteChange(SurfaceImage image, Rows band) {
        stored(image.surface()).changed.merge(image, band, (old, more) -> old.and(more.top, more.bottom));
    }

    void refresh(Surface surface, Crew crew) {
        Map<SurfaceImage, Rows> changed = stored(surface).changed;
        changed.forEach((image, band) -> {
            Pixels pixels = pixels(image);
            if (rows.length < image.width() * image.height()) {
                rows = new int[image.width() * image.height()];
            }
            for (int i = 0; i < pixels.planes.length; i++) {
                int plane = i;
                crew.eachTile(pixels.tiles, (_, tile) -> {
                    int top = tile / pixels.tiles.across * Tiles.HEIGHT;
                    if (top < band.bottom && top + Tiles.HEIGHT > band.top) {
                        pixels.read(tile, plane, rows);
                    }
                });
                if (surface.format().isDepth()) {
                    int end = Math.min(band.bottom, image.height()) * image.width();
                    for (int at = Math.clamp(band.top, 0, image.height()) * image.width(); at < end; at++) {
                        rows[at] = Pixels.depthAsFloat(rows[at]);
                    }
                }
                sampled(surface).store(image.level(), image.face(), plane, rows, band.top, band.bottom);
            }
        });
        changed.clear();
    }

    void release(Surface surface) {
        Stored stored = all.remove(surface);
        bytes -= stored == null ? 0 : stored.bytes;
    }

    private Stored stored(Surface surface) {
        return all.computeIfAbsent(surface, _ -> new Stored());
    }

    /** Images are whole tiles, so small or thin ones take far more here than {@link Surface#bytes}. */
    private void charge(Stored stored, long more) {
        if (bytes + more > MAX_BYTES) {
            throw new RenderException(
                    RenderException.Reason.LIMIT,
                    "surfaces would take more than " + (MAX_BYTES >> 20) + " MiB as tiles");
        }
        stored.bytes += more;
        bytes += more;
    }
}
