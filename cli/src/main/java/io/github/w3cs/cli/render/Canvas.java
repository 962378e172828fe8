package io.github.w3cs.cli.render;

import io.github.w3cs.cli.support.Failure;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.inspect.replay.Frames;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.RendererProvider;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Draws the frames of a stream in order. A frame may draw over the one before, so it is given every frame. */
public final class Canvas implements AutoCloseable {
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

    /** {@return the picture after a frame's first so many commands} The next frame still starts on all of this one. */
    public Picture draw(Frame frame, int commands) {
        if (commands >= frame.commands().size()) {
            return draw(frame);
        }
        Picture drawn = draw(Frames.until(frame, commands));
        passed = Frames.after(frame, commands);
        return drawn;
    }

    /** {@return the renderer, whose target has all that a frame starts on} */
    public Renderer before(Frame frame) {
        catchUp(frame);
        return rendererFor(frame);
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
        if (passed != null && !Frames.erases(next, passed)) {
            execute(passed, false);
        }
        passed = null;
    }

    private Picture execute(Frame frame, boolean read) {
        try {
            Renderer open = rendererFor(frame);
            Picture drawn = Objects.requireNonNull(picture);
            open.execute(frame);
            if (read) {
                open.read(drawn);
            }
            return drawn;
        } catch (RenderException e) {
            throw failure(frame, e);
        }
    }

    /** {@return the line for a frame that a renderer has refused} */
    public static Failure failure(Frame frame, RenderException refusal) {
        return Failure.of(
                "cannot draw frame " + Integer.toUnsignedString(frame.number()) + ": " + refusal.getMessage());
    }

    private Renderer rendererFor(Frame frame) {
        int width = size == null ? frame.width() : size.width();
        int height = size == null ? frame.height() : size.height();
        if (renderer == null || renderer.width() != width || renderer.height() != height) {
            close();
            renderer = provider.open(width, height);
            picture = new Picture(width, height);
        }
        return renderer;
    }
}
