package io.github.w3cs.device.engine;

import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.device.core.ColorKey;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Texture;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Takes the immutable versions of one texture. Each shares its unchanged levels with the one before. */
final class TextureVersions {
    private static final AtomicInteger IDS = new AtomicInteger();
    private static final int RGB = 0xFFFFFF;

    private final int id = newId();
    private @Nullable Texture latest;
    private int[] levelGenerations = new int[0];
    private int generation;
    private Palette palette = Palette.BLACK;
    private @Nullable ColorKey key;

    static int newId() {
        return IDS.incrementAndGet();
    }

    /** Returns the last version if nothing has changed since. */
    @Nullable
    Texture ifCurrent(Format format, int newGeneration, Palette newPalette, @Nullable ColorKey newKey) {
        return newGeneration == generation && hasColors(format, newPalette, newKey) ? latest : null;
    }

    /** Takes a version of the images of each level. */
    Texture take(
            List<List<Level>> images, Layers layers, int newGeneration, Palette newPalette, @Nullable ColorKey newKey) {
        Level top = images.getFirst().getFirst();
        boolean sameColors = hasColors(top.format(), newPalette, newKey);
        Texture before = levelGenerations.length == images.size() ? latest : null;
        levelGenerations = Arrays.copyOf(levelGenerations, images.size());
        generation = newGeneration;
        palette = newPalette;
        key = newKey;
        TextureFormat asIs = newKey == null ? top.format().onWire() : null;
        List<Blob> levels = new ArrayList<>();
        for (int level = 0; level < images.size(); level++) {
            int changes = images.get(level).stream().mapToInt(Level::generation).sum();
            Blob old = before == null ? null : before.levels().get(level);
            Blob content = old != null && sameColors && levelGenerations[level] == changes
                    ? old
                    : stack(images.get(level).stream()
                            .map(image -> asIs == null
                                    ? widen(image)
                                    : image.as(Format.of(asIs.id())).packed())
                            .toList());
            levels.add(old != null && old.equals(content) ? old : content);
            levelGenerations[level] = changes;
        }
        var next = new Texture(
                id, asIs == null ? TextureFormat.A8R8G8B8 : asIs, top.width(), top.height(), layers, levels);
        latest = before != null && next.equals(before) ? before : next;
        return latest;
    }

    private boolean hasColors(Format format, Palette otherPalette, @Nullable ColorKey otherKey) {
        return (format != Format.P8 || otherPalette.equals(palette)) && Objects.equals(otherKey, key);
    }

    private static Blob stack(List<Blob> images) {
        if (images.size() == 1) {
            return images.getFirst();
        }
        var all = ByteBuffer.allocate(images.size() * images.getFirst().size());
        images.forEach(image -> all.put(image.backingArray()));
        return Blob.adopt(all.array());
    }

    private Blob widen(Level image) {
        Format format = image.format();
        if (format.hasHiddenBlocks()) {
            return image.decodeBlocks();
        }
        var argb = ByteBuffer.allocate(Integer.BYTES * image.width() * image.height())
                .order(ByteOrder.LITTLE_ENDIAN);
        for (int y = 0; y < image.height(); y++) {
            for (int x = 0; x < image.width(); x++) {
                int color = format == Format.P8 ? palette.argb(image.get(x, y)) : image.argb(x, y);
                argb.putInt(key != null && key.matches(format, image.get(x, y)) ? color & RGB : color);
            }
        }
        return Blob.adopt(argb.array());
    }
}
