package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.pipeline.Texels;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies between surfaces, whether the program or the device owns their content. A null rectangle means all. */
public final class Transfers {
    private final Core core;
    private final VideoMemory memory;

    /** Copies for the device that has these targets. */
    public Transfers(RenderTargets targets) {
        core = targets.core();
        memory = targets.memory;
    }

    /** Copies the dirty texels of a SYSTEMMEM texture to a DEFAULT one, from the first level that fits. */
    public void updateTexture(MipChain source, MipChain destination) {
        check(
                source.pool() == Pool.SYSTEMMEM && destination.pool() == Pool.DEFAULT,
                "an update goes from the SYSTEMMEM pool to the DEFAULT pool");
        check(source.layers().shape() == destination.layers().shape(), "the textures differ in shape");
        destination.checkUsableBy(memory);
        int skipped = 0;
        while (skipped + 1 < source.levelCount() && longestSide(source, skipped) > longestSide(destination, 0)) {
            skipped++;
        }
        boolean isNew = !destination.isDrawn() && destination.generation() == 0; // nothing can rely on its content
        for (int level = 0; level < Math.min(destination.levelCount(), source.levelCount() - skipped); level++) {
            int layers =
                    Math.min(destination.layers().count(level), source.layers().count(skipped + level));
            for (int layer = 0; layer < layers; layer++) {
                Level from = source.layer(skipped + level, layer);
                Level to = destination.layer(level, layer);
                for (Rect dirty :
                        isNew ? List.of(from.bounds()) : source.dirty().of(from, skipped + level, layer)) {
                    Rect common = dirty.intersect(to.bounds());
                    if (!common.isEmpty()) {
                        transfer(from, common, to, common);
                    }
                }
            }
        }
        source.dirty().clear();
    }

    /** Copies from the SYSTEMMEM pool to a place in the DEFAULT pool. */
    public void updateSurface(Level source, @Nullable Rect rect, Level destination, int x, int y) {
        check(
                source.container().pool() == Pool.SYSTEMMEM && isOnDevice(destination),
                "an update goes from the SYSTEMMEM pool to the DEFAULT pool");
        check(destination.samples() == 1, "a multisampled surface cannot be updated");
        copy(source, rect, destination, x, y);
    }

    /** Copies all of a surface in the DEFAULT pool to one of its size. Several samples give their mean. */
    public void getRenderTargetData(Level source, Level destination) {
        checkPair(source, destination);
        check(isOnDevice(source) && !source.format().isDepth(), "the source is no colour surface in the DEFAULT pool");
        check(source.format() == destination.format(), "the surfaces differ in format");
        check(source.bounds().equals(destination.bounds()), "the surfaces differ in size");
        transfer(source, source.bounds(), destination, source.bounds());
    }

    /** Copies to a place in a surface of the same format, in any pools. */
    public void copy(Level source, @Nullable Rect rect, Level destination, int x, int y) {
        checkPair(source, destination);
        check(source.format() == destination.format(), "the surfaces differ in format");
        check(!source.format().isDepth(), "a depth surface cannot be copied in this way");
        Rect from = source.wholeBlocks(rect);
        transfer(
                source,
                from,
                destination,
                destination.wholeBlocks(new Rect(x, y, x + from.width(), y + from.height())));
    }

    /** Copies between rectangles of one size, wherever the two contents are. */
    private void transfer(Level source, Rect from, Level destination, Rect to) {
        if (source.isDrawn() && !destination.isDrawn() && canTakeOver(destination.container())) {
            takeOver(destination.container());
        }
        if (destination.isDrawn()) {
            draw(source, from, destination, to, TextureFilter.POINT);
        } else if (source.isDrawn() && from.equals(source.bounds()) && from.equals(to)) {
            destination.fillLater(source.target().download(source.target().plane));
        } else {
            Level texels = source.isDrawn() ? source.target().read() : source;
            destination.copyBlocks(texels.as(destination.format()), from, to.left(), to.top());
        }
    }

    /** Copies within the DEFAULT pool. The two may differ in size, format and samples. */
    public void stretchRect(
            Level source, @Nullable Rect from, Level destination, @Nullable Rect to, TextureFilter filter) {
        checkPair(source, destination);
        check(isOnDevice(source) && isOnDevice(destination), "both surfaces must be in the DEFAULT pool");
        check(filter.id() <= TextureFilter.LINEAR.id(), "the filter must be NONE, POINT or LINEAR");
        if (Stream.of(from, to).anyMatch(rect -> rect != null && (rect.width() == 0 || rect.height() == 0))) {
            return;
        }
        Rect texels = source.area(from);
        Rect pixels = destination.area(to);
        boolean stretches = texels.width() != pixels.width() || texels.height() != pixels.height();
        TextureFilter sampled = filter == TextureFilter.LINEAR ? filter : TextureFilter.POINT;
        if (source.format().isDepth() || destination.format().isDepth()) {
            // Drivers that have INTZ let a program copy its depth buffer into such a texture.
            boolean readable = source.format().isDepth() && destination.format() == Format.INTZ;
            check(
                    (readable || source.format() == destination.format())
                            && source.samples() == destination.samples()
                            && source.bounds().equals(destination.bounds()),
                    "depth is copied between surfaces of one description");
            check(
                    readable
                            || (!source.container().isTexture()
                                    && !destination.container().isTexture()),
                    "a depth texture cannot be copied");
            check(texels.equals(source.bounds()) && pixels.equals(texels), "depth is copied whole");
            check(!source.equals(destination), "a surface cannot be copied onto itself");

            destination
                    .container()
                    .drawn()
                    .depth()
                    .copy(source.container().drawn().depth());
        } else if (destination.isDrawn()) {
            draw(source, texels, destination, pixels, sampled);
        } else if (destination.format().blockEdge() > 1) {
            check(!stretches, "a compressed surface takes no stretched copy");
            copy(source, texels, destination, pixels.left(), pixels.top());
        } else if (!stretches && source.format().blockEdge() == 1) {
            transfer(source, texels, destination, pixels);
        } else {
            Format format = destination.format().onSurface() == null ? Format.A8R8G8B8 : destination.format();
            Level stretched = memory.createSurface(pixels.width(), pixels.height(), format, 1, false);
            draw(source, texels, stretched, stretched.bounds(), sampled);
            transfer(stretched, stretched.bounds(), destination, pixels);
            stretched.container().release();
        }
    }

    /** Fills a render target, or a plain surface in the DEFAULT pool. */
    public void colorFill(Level surface, @Nullable Rect rect, int argb) {
        surface.container().checkUsableBy(memory);
        check(!surface.isLocked(), "the surface is locked");
        if (surface.isRenderTarget()) {
            memory.painter.fill(surface.target().plane, surface.area(rect), argb);
        } else {
            check(
                    isOnDevice(surface) && isPlain(surface),
                    "the surface must be a render target, or plain and in the DEFAULT pool");
            surface.fillWithColor(surface.area(rect), argb);
        }
    }

    private void draw(Level source, Rect from, Level destination, Rect to, TextureFilter filter) {
        TargetImage target = destination.target();
        if (source.isDrawn()) {
            source.target().drawn.spreadLuminance();
            boolean opaque = source.target().hidesAlpha()
                    && !Texels.isOpaque(target.drawn.surface.format().content());
            memory.painter.copy(source.target().plane, from, target.plane, to, filter, opaque);
        } else {
            target.upload(source, from, to, filter, core.palette());
        }
    }

    /** Direct3D 8 copies the screen into ordinary textures. If it cannot lock one, that need not pass through memory. */
    private static boolean canTakeOver(MipChain texture) {
        return !texture.isLockable() && texture.level(0).format().onSurface() != null;
    }

    private void takeOver(MipChain texture) {
        Map<Level, Texture> written = new LinkedHashMap<>();
        texture.images()
                .filter(image -> image.generation() > 0)
                .forEach(image -> written.put(image, image.version(core.palette())));
        memory.attach(texture, 1);
        written.forEach((image, texels) -> memory.painter.upload(
                texels, image.bounds(), image.target().plane, image.bounds(), TextureFilter.POINT));
    }

    private void checkPair(Level source, Level destination) {
        for (Level image : List.of(source, destination)) {
            image.container().checkUsableBy(memory);
            check(!image.isLocked(), "a surface is locked");
        }
    }

    private static int longestSide(MipChain texture, int level) {
        Level image = texture.level(level);
        return Math.max(
                Math.max(image.width(), image.height()),
                Texture.shrink(texture.layers().depth(), level));
    }

    private static boolean isOnDevice(Level surface) {
        return surface.container().pool() == Pool.DEFAULT;
    }

    private static boolean isPlain(Level surface) {
        return !surface.container().isTexture() && !surface.isDrawn();
    }
}
