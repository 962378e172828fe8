package io.github.w3cs.device.legacy;

import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.core.ColorKey;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.engine.Level;
import io.github.w3cs.device.engine.MipChain;
import io.github.w3cs.device.engine.Palette;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.Renderer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The content of a surface that can reach the screen, kept twice: as commands for the stream, and as a shadow image for
 * locks and blits. The image misses what Direct3D draws.
 *
 * <p>DirectDraw programs redraw only what moved, but any frame may be lost. So flat commands (fills and blits) stay in
 * the list from frame to frame, until something covers them or one copy of the image replaces them.
 */
final class Canvas {
    private static final int MOST_KEPT = 512;
    private static final int MOST_IN_A_FRAME = 2048; // well within what a decoder takes
    /** Fills a WRITEONLY lock of unknown pixels, so that written ones stand out. Any unused bits are set too. */
    private static final int UNWRITTEN = 0xA5F7_0BE3;

    private final Target target;
    private final List<Command> commands;
    private Level image;
    private int leadingFlat; // how many commands at the start are flat
    private int mirrored; // the number of commands while the image shows them all, else -1
    private @Nullable Rect opened;
    private int[] beforeOpening = new int[0];

    Canvas(int width, int height, Format format) {
        target = new Target(width, height);
        commands = target.commands();
        image = MipChain.createSurface(width, height, format, Pool.SYSTEMMEM);
        fill(image.bounds(), 0);
    }

    Target target() {
        return target;
    }

    Level image() {
        return image;
    }

    boolean isMirrored() {
        return mirrored == commands.size();
    }

    /** Brings the image up to date with what Direct3D has drawn. */
    void readBack(@Nullable Renderer renderer) {
        if (isMirrored()) {
            return;
        }
        if (renderer == null) {
            throw D3dException.unsupported("without a renderer, reading what Direct3D has drawn");
        }
        int[] pixels = renderer.render(new Frame(0, image.width(), image.height(), commands))
                .pixels();
        image.write(
                image.bounds(),
                Arrays.stream(pixels).map(image.format()::fromArgb).toArray());
        mirrored = commands.size();
    }

    void fill(Rect rect, int texel) {
        image.fill(rect, texel);
        addFlat(
                rect.equals(image.bounds()),
                () -> target.clear(rect, Clear.TARGET, image.format().toArgb(texel), 1, 0));
    }

    /** Clears depth or stencil, which the image does not show. */
    void clearDepth(Rect rect, int flags, float depth, int stencil) {
        boolean current = isMirrored();
        target.clear(rect, flags, 0, depth, stencil);
        mirrored = current ? commands.size() : -1;
    }

    /** Blits from a surface of one level that is no canvas, which the stream then holds once. */
    void blit(Blitter blit) {
        boolean covers = blit.isOpaque() && blit.to().equals(image.bounds());
        if (covers || isMirrored()) {
            blit.writeTo(image);
        }
        addFlat(covers, () -> {
            ColorKey key = blit.sourceKey();
            MipChain source = blit.source().container();
            Texture texture = key == null ? source.version(Palette.BLACK) : source.version(Palette.BLACK, key);
            target.copy(texture, blit.from(), blit.to(), key != null);
        });
    }

    /** Notes a rectangle of the image before it is written directly. */
    void open(Rect rect) {
        if (!isMirrored()) {
            image.fill(rect, UNWRITTEN);
        }
        opened = rect;
        beforeOpening = isPaletted() || canRestart(rect) ? new int[0] : image.read(rect);
    }

    /** Adds the command for what was written since {@link #open}. */
    void close() {
        Rect rect = opened;
        opened = null;
        if (rect != null && beforeOpening.length == 0) {
            addFlat(true, () -> drawImage(Palette.BLACK));
        } else if (rect != null) {
            addFlat(false, () -> Patches.draw(target, rect, image.format(), beforeOpening, image.read(rect)));
        }
    }

    /** Takes all of another canvas, which then begins a new frame. */
    void replaceWith(Canvas source) {
        if (source.isMirrored()) {
            image.copy(source.image, null, 0, 0);
        }
        leadingFlat = source.leadingFlat;
        mirrored = source.mirrored;
        commands.clear();
        commands.addAll(source.commands);
        source.beginFrame();
    }

    void exchange(Canvas other) {
        List<Command> ownCommands = List.copyOf(commands);
        Level ownImage = image;
        int ownFlat = leadingFlat;
        int ownMirrored = mirrored;
        commands.clear();
        commands.addAll(other.commands);
        image = other.image;
        leadingFlat = other.leadingFlat;
        mirrored = other.mirrored;
        other.commands.clear();
        other.commands.addAll(ownCommands);
        other.image = ownImage;
        other.leadingFlat = ownFlat;
        other.mirrored = ownMirrored;
    }

    /** Returns the commands that draw the content. A palette applies to all of it at once. */
    List<Command> endFrame(Palette palette) {
        if (isPaletted()) {
            drawImage(palette);
        }
        List<Command> frame = List.copyOf(commands);
        beginFrame();
        return frame;
    }

    private void beginFrame() {
        if (leadingFlat < commands.size() || leadingFlat > MOST_KEPT) {
            boolean known = isMirrored() || isPaletted();
            commands.clear();
            if (known && !isPaletted()) {
                drawImage(Palette.BLACK);
            }
            leadingFlat = commands.size();
            mirrored = known ? leadingFlat : -1;
        }
    }

    private void addFlat(boolean covers, Runnable command) {
        if (isPaletted()) {
            return;
        }
        boolean current = covers || isMirrored();
        if (covers) {
            commands.subList(0, leadingFlat).clear();
            leadingFlat = 0;
        }
        boolean allFlat = leadingFlat == commands.size();
        command.run();
        leadingFlat = allFlat ? commands.size() : leadingFlat;
        mirrored = current ? commands.size() : -1;
        if (allFlat && current && leadingFlat > MOST_IN_A_FRAME) {
            beginFrame();
        }
    }

    private boolean canRestart(Rect rect) {
        return isMirrored() && leadingFlat == commands.size() && rect.equals(image.bounds());
    }

    private void drawImage(Palette palette) {
        target.copy(image.container().version(palette), image.bounds(), image.bounds(), false);
    }

    private boolean isPaletted() {
        return image.format() == Format.P8;
    }
}
