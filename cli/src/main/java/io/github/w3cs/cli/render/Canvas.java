package io.github.w3cs.cli.render;

import io.github.w3cs.cli.support.Failure;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.RendererProvider;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Draws the frames of a stream in order. A frame may draw over the one before, so it is given every frame. */
public final class Canvas implements AutoCloseable {
    private static final int COLOR_AND_DEPTH = Clear.TARGET | Clear.ZBUFFER;

    private final RendererProvider provider;
    private final RenderOptions.@Nullable Size size;
    private @Nullable Renderer renderer;
    private @Nullable Picture picture;
    private @Nullable Frame passed;

    Canvas(RendererProvider provider, RenderOptions.@Nullable Size size) {
        this.provider = provider;
        this.size = size;
    }

    /** Takes a frame whose picture is not wanted. It is drawn only if the next one does not erase it. */
    public void pass(Frame frame) {
        catchUp(frame);
        passed = frame;
    }

    /** {@return the picture of a frame, which the next call overwrites} */
    public Picture draw(Frame frame) {
        catchUp(frame);
        return execute(frame, true);
    }

    /** {@return the picture of the frame that was passed last} */
    public Picture drawPassed() {
        Frame frame = Objects.requireNonNull(passed);
        passed = null;
        return execute(frame, true);
    }

    @Override
    public void close() {
        if (renderer != null) {
            renderer.close();
            renderer = null;
        }
    }

    private void catchUp(Frame next) {
        if (passed != null && !erases(next, passed)) {
            execute(passed, false);
        }
        passed = null;
    }

    private Picture execute(Frame frame, boolean read) {
        int width = size == null ? frame.width() : size.width();
        int height = size == null ? frame.height() : size.height();
        try {
            if (renderer == null || picture == null || renderer.width() != width || renderer.height() != height) {
                close();
                renderer = provider.open(width, height);
                picture = new Picture(width, height);
            }
            renderer.execute(frame);
            if (read) {
                renderer.read(picture);
            }
            return picture;
        } catch (RenderException e) {
            throw Failure.of("cannot draw frame " + Integer.toUnsignedString(frame.number()) + ": " + e.getMessage());
        }
    }

    /** {@return whether the start of a frame leaves nothing of the frame before} */
    private static boolean erases(Frame frame, Frame before) {
        if (!frame.surfaces().isEmpty()) {
            return true; // such a frame starts on a fresh back buffer
        }
        List<Rect> whole = List.of(new Rect(0, 0, before.width(), before.height()));
        int cleared = 0;
        for (Command command : frame.commands()) {
            if (!(command instanceof Clear clear)) {
                break;
            }
            cleared |= clear.areas(frame.width(), frame.height()).equals(whole) ? clear.flags() : 0;
        }
        int needed =
                COLOR_AND_DEPTH | (before.commands().stream().anyMatch(Canvas::touchesStencil) ? Clear.STENCIL : 0);
        return frame.width() == before.width() && frame.height() == before.height() && (cleared & needed) == needed;
    }

    private static boolean touchesStencil(Command command) {
        return command instanceof Clear clear
                ? (clear.flags() & Clear.STENCIL) != 0
                : command.state().isOn(RenderState.STENCILENABLE);
    }
}
