package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.pipeline.Texels;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

    /** Copies a SYSTEMMEM texture to a DEFAULT one, whose levels are its smallest ones. */
    public void updateTexture(MipChain source, MipChain destination) {
        check(
                source.pool() == Pool.SYSTEMMEM && destination.pool() == Pool.DEFAULT,
                "an update goes from the SYSTEMMEM pool to the DEFAULT pool");
        int skipped = 0;
        while (skipped < source.levelCount()
                && !source.level(skipped).bounds().equals(destination.level(0).bounds())) {
            skipped++;
        }
        check(source.levelCount() - skipped >= destination.levelCount(), "the source lacks a level of the destination");
        check(
                source.layers().shape() == destination.layers().shape()
                        && source.layers().count(skipped)
                                == destination.layers().count(0),
                "the textures differ in shape");
        for (int level = 0; level < destination.levelCount(); level++) {
            for (int layer = 0; layer < destination.layers().count(level); layer++) {
                copy(source.layer(skipped + level, layer), null, destination.layer(level, layer), 0, 0);
            }
        }
    }

    /** Copies from the SYSTEMMEM pool to a place in the DEFAULT pool. */
    public void updateSurface(Level source, @Nullable Rect rect, Level destination, int x, int y) {
        check(
                source.container().pool() == Pool.SYSTEMMEM && isOnDevice(destination),
                "an update goes from the SYSTEMMEM pool to the DEFAULT pool");
        check(destination.samples() == 1, "a multisampled surface cannot be updated");
        copy(source, rect, destination, x, y);
    }

    /** Copies all of a render target to a surface like it in the SYSTEMMEM pool. */
    public void getRenderTargetData(Level source, Level destination) {
        check(source.isRenderTarget(), "the source is no render target");
        check(source.samples() == 1, "a multisampled target has to be resolved first");
        check(destination.container().pool() == Pool.SYSTEMMEM, "the destination must be in the SYSTEMMEM pool");
        check(source.bounds().equals(destination.bounds()), "the surfaces differ in size");
        copy(source, null, destination, 0, 0);
    }

    /** Copies to a place in a surface of the same format, in any pools. */
    public void copy(Level source, @Nullable Rect rect, Level destination, int x, int y) {
        checkPair(source, destination);
        check(!source.equals(destination), "a surface cannot be copied onto itself");
        check(source.format() == destination.format(), "the surfaces differ in format");
        check(!source.format().isDepth(), "a depth surface cannot be copied in this way");
        Rect from = source.area(rect);
        Rect to = destination.area(new Rect(x, y, x + from.width(), y + from.height()));
        if (source.isDrawn() && !destination.isDrawn() && canTakeOver(destination.container())) {
            takeOver(destination.container());
        }
        if (destination.isDrawn()) {
            draw(source, from, destination, to, TextureFilter.POINT);
        } else if (!source.isDrawn()) {
            destination.copy(source, from, x, y);
        } else if (from.equals(source.bounds()) && from.equals(to)) {
            destination.fillLater(source.target().download(source.target().plane));
        } else {
            destination.copy(source.target().read(), from, x, y);
        }
    }

    /** Copies within the DEFAULT pool. A render target takes any size and format, and a multisampled source. */
    public void stretchRect(
            Level source, @Nullable Rect from, Level destination, @Nullable Rect to, TextureFilter filter) {
        checkPair(source, destination);
        check(isOnDevice(source) && isOnDevice(destination), "both surfaces must be in the DEFAULT pool");
        check(filter.id() <= TextureFilter.LINEAR.id(), "the filter must be NONE, POINT or LINEAR");
        Rect texels = source.area(from);
        Rect pixels = destination.area(to);
        boolean stretches = texels.width() != pixels.width() || texels.height() != pixels.height();
        check(!stretches || !source.equals(destination), "a surface cannot be stretched onto itself");
        if (source.format().isDepth() || destination.format().isDepth()) {
            check(
                    source.format() == destination.format()
                            && source.samples() == destination.samples()
                            && source.bounds().equals(destination.bounds()),
                    "depth is copied between surfaces of one description");
            check(
                    !source.container().isTexture() && !destination.container().isTexture(),
                    "a depth texture cannot be copied");
            check(texels.equals(source.bounds()) && pixels.equals(texels), "depth is copied whole");
            check(!source.equals(destination), "a surface cannot be copied onto itself");
            check(!core.isInScene(), "depth cannot be copied within a scene");
            destination
                    .container()
                    .drawn()
                    .depth()
                    .copy(source.container().drawn().depth());
        } else if (destination.isRenderTarget()) {
            draw(source, texels, destination, pixels, filter == TextureFilter.LINEAR ? filter : TextureFilter.POINT);
        } else {
            check(
                    isPlain(source) && isPlain(destination),
                    "the destination must be a render target, unless both surfaces are plain");
            check(!stretches, "only a render target takes a stretched copy");
            destination.copy(source.as(destination.format()), texels, pixels.left(), pixels.top());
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
            surface.fill(surface.area(rect), surface.format().encode(argb));
        }
    }

    private void draw(Level source, Rect from, Level destination, Rect to, TextureFilter filter) {
        TargetImage target = destination.target();
        if (source.isDrawn()) {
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

    private static boolean isOnDevice(Level surface) {
        return surface.container().pool() == Pool.DEFAULT;
    }

    private static boolean isPlain(Level surface) {
        return !surface.container().isTexture() && !surface.isDrawn();
    }
}
