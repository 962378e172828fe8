package io.github.w3cs.device.legacy;

import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.device.core.ColorKey;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.engine.Level;
import io.github.w3cs.device.engine.MipChain;
import io.github.w3cs.device.engine.Output;
import io.github.w3cs.device.engine.Palette;
import io.github.w3cs.device.engine.Screens;
import io.github.w3cs.device.passes.Attachments;
import io.github.w3cs.device.passes.Blits;
import io.github.w3cs.device.passes.DepthSurface;
import io.github.w3cs.device.passes.Plane;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.Texture;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A surface that can reach the screen. Its content is a plane of the journal, as that of any render target. Locks and
 * blits work on a shadow image, so a program that draws nothing with Direct3D needs no renderer.
 *
 * <p>While fills and blits alone make the picture, they are its recipe, which later frames repeat in place of texels.
 */
final class Canvas implements Output {
    private static final int MOST_KEPT = 512;
    private static final int MOST_IN_A_FRAME = 2048; // well within what any decoder takes

    /** Fills a WRITEONLY lock of unknown pixels, so that written ones stand out. Any unused bits are set too. */
    private static final int UNWRITTEN = 0xA5F7_0BE3;

    /** What a flip exchanges. */
    private static final class Content {
        final Plane plane;
        final Targets targets;
        final Level image;

        /** The fills and blits that make the picture, or none once Direct3D has drawn into it. */
        final List<Command> recipe = new ArrayList<>();

        boolean recorded; // whether the plane has the recipe
        boolean mirrored; // whether the image shows everything

        Content(Plane plane, Level image) {
            this.plane = plane;
            this.image = image;
            targets = new Targets(List.of(plane.image()), null);
        }
    }

    private final Screens screens;
    private final Blits blits = new Blits();
    private final DepthSurface depth;
    private Content content;
    private @Nullable Attachments attachments;
    private @Nullable Rect opened;
    private int[] beforeOpening = new int[0];

    Canvas(Screens screens, Format format) {
        this.screens = screens;
        depth = screens.createDepth();
        Plane plane = screens.createColor();
        content = new Content(
                plane,
                MipChain.createSurface(plane.image().width(), plane.image().height(), format, Pool.SYSTEMMEM));
        content.mirrored = true;
        fill(bounds(), 0);
    }

    Level image() {
        return content.image;
    }

    @Override
    public Rect bounds() {
        return image().bounds();
    }

    @Override
    public void add(Draw draw) {
        screens.draw(draw, attachments());
        content.recipe.clear();
        content.mirrored = false;
    }

    /** Brings the image up to date with what Direct3D has drawn. */
    void readBack() {
        if (!content.mirrored) {
            int[] pixels = screens.read(plane());
            Arrays.setAll(pixels, i -> image().format().fromArgb(pixels[i]));
            image().write(bounds(), pixels);
            content.mirrored = true;
        }
    }

    void fill(Rect rect, int texel) {
        image().fill(rect, texel);
        if (!isPaletted()) {
            paint(
                    rect.equals(bounds()),
                    blits.fill(
                            content.targets,
                            rect,
                            Clear.TARGET,
                            image().format().toArgb(texel),
                            1,
                            0));
        }
    }

    /** Clears depth or stencil, which the image does not show. */
    void clearDepth(Rect rect, int flags, float z, int stencil) {
        screens.clear(attachments(), rect, new Clear(State.DEFAULT, flags, 0, z, stencil));
    }

    /** Blits from a surface of one level that is no canvas, which the stream then holds once. */
    void blit(Blitter blit) {
        boolean covers = blit.isOpaque() && blit.to().equals(bounds());
        if (covers || content.mirrored) {
            blit.writeTo(image());
        }
        if (!isPaletted()) {
            ColorKey key = blit.sourceKey();
            MipChain source = blit.source().container();
            Texture texture = key == null ? source.version(Palette.BLACK) : source.version(Palette.BLACK, key);
            paint(covers, copy(texture, blit.from(), blit.to(), key != null));
        }
    }

    /** Notes a rectangle of the image before it is written directly. */
    void open(Rect rect) {
        if (!content.mirrored) {
            image().fill(rect, UNWRITTEN);
        }
        opened = isPaletted() ? null : rect;
        boolean restarts = !content.recipe.isEmpty() && rect.equals(bounds());
        beforeOpening = isPaletted() || restarts ? new int[0] : image().read(rect);
    }

    /** Adds the command for what was written since {@link #open}. */
    void close() {
        Rect rect = opened;
        opened = null;
        if (rect != null && beforeOpening.length == 0) {
            restart(Palette.BLACK);
        } else if (rect != null) {
            Patch patch = Patch.between(rect, image().format(), beforeOpening, image().read(rect));
            if (patch != null) {
                paint(false, copy(patch.texels(), patch.from(), patch.to(), true));
            }
        }
    }

    /** Takes all of another canvas. */
    void replaceWith(Canvas source) {
        if (source.content.mirrored) {
            image().copy(source.image(), null, 0, 0);
            restart(Palette.BLACK);
        } else {
            screens.copy(source.plane(), plane());
            content.recipe.clear();
            content.mirrored = false;
        }
    }

    void exchange(Canvas other) {
        Content own = content;
        content = other.content;
        other.content = own;
        attachments = null;
        other.attachments = null;
    }

    /** Returns the commands of a frame that shows it. A palette applies to all of it at once. */
    List<Command> present(Palette palette) {
        if (isPaletted()) {
            restart(palette);
        }
        List<Command> commands = screens.present(plane());
        if (content.mirrored && (content.recipe.isEmpty() || content.recipe.size() > MOST_KEPT)) {
            restart(palette);
        }
        return commands;
    }

    /** Adds a fill or a blit that the image has had, unless that is out of date. */
    private void paint(boolean covers, Command command) {
        if (covers) {
            content.recipe.clear();
            content.mirrored = true;
        } else if (content.recipe.size() >= MOST_IN_A_FRAME) {
            restart(Palette.BLACK);
            return;
        }
        if (covers || !content.recipe.isEmpty()) {
            content.recipe.add(command);
            content.recorded = false;
        } else if (command instanceof Clear clear) {
            screens.clear(
                    attachments(),
                    clear.areas(bounds().width(), bounds().height()).getFirst(),
                    clear);
        } else {
            screens.draw((Draw) command, attachments());
        }
    }

    /** Makes one copy of the image the whole recipe. */
    private void restart(Palette palette) {
        paint(true, copy(image().container().version(palette), bounds(), bounds(), false));
    }

    private Draw copy(Texture texture, Rect from, Rect to, boolean keyed) {
        return blits.copy(content.targets, texture, from, to, TextureFilter.POINT, keyed);
    }

    private Plane plane() {
        if (!content.recorded && !content.recipe.isEmpty()) {
            screens.paint(content.plane, List.copyOf(content.recipe));
        }
        content.recorded = true;
        return content.plane;
    }

    private Attachments attachments() {
        Plane plane = plane();
        attachments = attachments == null ? new Attachments(List.of(plane), depth) : attachments;
        return attachments;
    }

    private boolean isPaletted() {
        return image().format() == Format.P8;
    }
}
