package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.PresentParameters;
import io.github.w3cs.device.passes.Journal;
import io.github.w3cs.device.passes.Painter;
import io.github.w3cs.device.passes.Plane;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.wire.Limit;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Supplier;

/** Makes the surfaces that a device draws into, and holds what has been drawn. */
final class VideoMemory {
    final Journal journal;
    final Painter painter;

    private final Set<Drawn> withAutomaticMips = Collections.newSetFromMap(new WeakHashMap<>());

    VideoMemory(int width, int height) {
        journal = new Journal(width, height);
        painter = new Painter(journal);
    }

    /** Runs something that may need pixels. */
    static <T> T rendering(Supplier<T> action) {
        try {
            return action.get();
        } catch (RenderException e) {
            throw refusal(e);
        }
    }

    static D3dException refusal(RenderException cause) {
        return D3dException.unavailable(
                "pixels that the device drew earlier are needed, and cannot be rendered: " + cause.getMessage());
    }

    /** Returns a surface that is no level of a texture. */
    Level createSurface(int width, int height, Format format, int samples, boolean lockable) {
        check(samples == 1 || !lockable, "a multisampled surface cannot be lockable");
        MipChain container = MipChain.createTargetSurface(width, height, format, lockable, false);
        attach(container, samples);
        return container.level(0);
    }

    /** Returns a back buffer or its depth. Those of the device's own chain are the frame's, unless multisampled. */
    Level createForChain(PresentParameters parameters, Format format, boolean own) {
        int width = parameters.width();
        int height = parameters.height();
        boolean lockable = parameters.lockable() && parameters.samples() == 1;
        MipChain container = MipChain.createTargetSurface(width, height, format, lockable, true);
        if (own && parameters.samples() == 1) {
            Surface back = format.isDepth() ? Surface.backDepth(width, height) : Surface.backBuffer(width, height);
            container.drawInto(new Drawn(this, back));
        } else {
            attach(container, parameters.samples());
        }
        return container.level(0);
    }

    /** Returns what a window shows, which holds 8 bits a channel as frames do. */
    Level createWindow(Rect size, Format format) {
        MipChain container = MipChain.createTargetSurface(size.width(), size.height(), format, false, true);
        container.drawInto(
                new Drawn(this, new Surface(Painter.WINDOW, SurfaceFormat.A8R8G8B8, size.width(), size.height())));
        return container.level(0);
    }

    /** Makes the device the owner of a texture's content, which is then blank. */
    void attach(MipChain texture, int samples) {
        check(samples >= 1, "a pixel has at least one sample");
        Level top = texture.level(0);
        SurfaceFormat format = top.format().onSurface();
        if (format == null || Math.max(top.width(), top.height()) > Limit.TEXTURE_SIZE.defaultValue()) {
            throw D3dException.unsupported(
                    "drawing into " + top.width() + "x" + top.height() + " pixels of " + top.format());
        }
        var drawn = new Drawn(
                this,
                new Surface(
                        journal.nextId(),
                        format,
                        top.width(),
                        top.height(),
                        texture.layers(),
                        texture.storedLevels(),
                        Math.min(Integer.highestOneBit(samples), Surface.MAX_SAMPLES)));
        drawn.isLuminance = top.format() == Format.L8;
        texture.drawInto(drawn);
        if (texture.isAutomatic()) {
            withAutomaticMips.add(drawn);
        }
    }

    void release(Drawn drawn) {
        withAutomaticMips.remove(drawn);
    }

    List<Command> present(Plane shown, boolean own) {
        // Made now, they are read back with their top level. They cost nothing unless they are used.
        withAutomaticMips.forEach(Drawn::refreshMips);
        return rendering(() -> journal.present(shown, own));
    }
}
