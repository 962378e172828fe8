package io.github.w3cs.render.pass;

import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.Capabilities;
import io.github.w3cs.render.Feature;
import io.github.w3cs.render.pipeline.PixelLayout;
import java.util.List;

/** Turns copies, loads and the first half of a readback into draws and transfers. */
final class Copies {

    private final Script script;
    private final Capabilities capabilities;

    Copies(Script script, Capabilities capabilities) {
        this.script = script;
        this.capabilities = capabilities;
    }

    void copy(Copy copy) {
        SurfaceImage source = copy.source();
        SurfaceImage target = copy.target();
        if (source.surface().format().isDepth()) {
            copyDepth(source, target, copy.to());
        } else if (isTransfer(copy)) {
            script.transfer(source, target, copy.to());
        } else {
            new Blits(script, source, copy.from(), Script.alone(target), copy.to(), copy.filter())
                    .from(flat(source))
                    .color();
        }
    }

    private static boolean isTransfer(Copy copy) {
        SurfaceFormat from = copy.source().surface().format();
        SurfaceFormat to = copy.target().surface().format();
        return (from == to || (from == SurfaceFormat.X8R8G8B8 && to == SurfaceFormat.A8R8G8B8))
                && copy.target().surface().samples() == 1
                && copy.from().equals(copy.to())
                && copy.from().equals(copy.source().bounds())
                && copy.to().equals(copy.target().bounds());
    }

    private void copyDepth(SurfaceImage source, SurfaceImage target, Rect area) {
        if (executorReads(source)) {
            script.transfer(source, target, area);
            return;
        }
        Targets targets = script.withScratchColor(target);
        new Blits(script, source, targets, area).from(source.surface()).depth();
        if (source.surface().format().hasStencil()) {
            new Blits(script, source, targets, area)
                    .from(stencilAsGreen(source))
                    .stencilFromGreen(Blits.ALL_STENCIL_BITS, Blits.ALL_STENCIL_BITS);
        }
    }

    void load(Load load) {
        SurfaceFormat format = load.surface().format();
        for (SurfaceImage image : load.surface().images()) {
            Texture content = slice(load.texture(), image);
            Targets targets = format.isDepth() ? script.withScratchColor(image) : Script.alone(image);
            Blits blits = new Blits(script, image, targets, image.bounds()).from(content);
            if (format.isDepth()) {
                blits.depth();
                blits.stencilFromGreen(format.hasStencil() ? stencilBits(content) : 0, 1);
            } else {
                blits.color();
            }
        }
    }

    /** Returns the bits that any pixel's stencil has, which are usually none. */
    private static int stencilBits(Texture content) {
        Blob texels = content.levels().get(0);
        int bits = 0;
        for (int at = Float.BYTES; at < texels.size(); at += 2 * Float.BYTES) {
            bits |= Math.round(texels.floatAt(at));
        }
        return bits;
    }

    private static Texture slice(Texture texture, SurfaceImage image) {
        if (isFlat(image.surface())) {
            return texture;
        }
        int size = (int) texture.format().imageBytes(image.width(), image.height());
        Blob bytes = Blob.copyOf(texture.levels().get(image.level()).backingArray(), image.face() * size, size);
        return new Texture(texture.id(), texture.format(), image.width(), image.height(), List.of(bytes));
    }

    /** Returns a surface that has an image's content in a form that {@link PassRenderer#readPixels} takes. */
    Surface readable(SurfaceImage image) {
        SurfaceFormat format = image.surface().format();
        script.start(image);
        if (format.isDepth() && executorReads(image)) {
            return image.surface();
        }
        if (PixelLayout.of(format).isBytes() || format == SurfaceFormat.A32B32G32R32F) {
            return flat(image);
        }
        Surface flat = flat(image);
        Surface floats = script.scratch(SurfaceFormat.A32B32G32R32F, image, 1);
        new Blits(script, image, Targets.of(floats, null), image.bounds())
                .from(flat)
                .color();
        return floats;
    }

    /** Returns a surface of bytes whose green is an image's stencil. */
    Surface stencilAsGreen(SurfaceImage depth) {
        // Not the format of the scratch colour that depth is written beside.
        Surface bytes = script.scratch(SurfaceFormat.A8B8G8R8, depth, 1);
        Targets targets = Targets.of(bytes, depth.surface());
        script.clear(targets, Script.unscaled(targets), new Clear(State.DEFAULT, Clear.TARGET, 0, 0, 0));
        new Blits(script, depth, targets, depth.bounds()).greenFromStencil();
        return bytes;
    }

    /** Returns whether the executor gets at depth itself. Draws stand in for that, but cannot tell samples apart. */
    private boolean executorReads(SurfaceImage depth) {
        if (depth.surface().samples() > 1) {
            capabilities.require(Feature.MULTISAMPLED_DEPTH_READS);
        }
        return capabilities.has(Feature.MULTISAMPLED_DEPTH_READS);
    }

    /** Returns a surface of one image and one sample with an image's content. */
    private Surface flat(SurfaceImage image) {
        if (isFlat(image.surface()) && image.surface().samples() == 1) {
            return image.surface();
        }
        Surface flat = script.scratch(image.surface().format(), image, 1);
        script.transfer(image, flat.image(), image.bounds());
        return flat;
    }

    private static boolean isFlat(Surface surface) {
        return surface.levels() == 1 && surface.layers().equals(Layers.FLAT);
    }
}
