package io.github.w3cs.render;

import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.Texture;
import java.util.List;

/**
 * Draws frames into a target of a fixed size, with 8 bits a channel, depth and 8 bits of stencil.
 *
 * <p>The target starts opaque black, at depth 1 and stencil 0, and keeps its content from frame to frame. A frame of
 * another size than the target is scaled to fit, between black bars; when the size of the frames changes, the target
 * starts afresh. The cursor is not drawn.
 *
 * <p>A frame's {@linkplain Surface surfaces} last until the next frame starts. A frame that has any starts the target
 * afresh too, and is drawn at its own size before it is scaled.
 *
 * <p>Use a renderer from the thread that opened it. After {@link #close} every call that draws or reads throws {@link
 * IllegalStateException}.
 */
public interface Renderer extends AutoCloseable {
    /** {@return what this renderer can draw} */
    Capabilities capabilities();

    /** {@return the width of the target in pixels} */
    int width();

    /** {@return the height of the target in pixels} */
    int height();

    /**
     * Starts a frame's commands. They may still be running on return.
     *
     * @throws RenderException if the frame needs what this renderer lacks or is too much work, if the thread is
     *     interrupted, or if the device fails
     */
    void execute(Frame frame);

    /**
     * Starts more commands of the frame that {@link #execute} or {@link #reset} began. The target and all surfaces keep
     * their content, so a caller can read them between the parts of a frame.
     *
     * @throws IllegalArgumentException unless the part has the target's size
     * @throws RenderException as {@link #execute} does, or without {@link Feature#SURFACES}
     */
    default void resume(Frame part) {
        throw RenderException.lacking(Feature.SURFACES);
    }

    /** Waits until everything that was started has completed. */
    void finish();

    /** Waits for everything that was started, and copies the target into a picture of its size. */
    void read(Picture picture);

    /**
     * Waits for everything that was started, and returns a surface's content as a {@link Load} takes it. Of several
     * samples, colour gives their mean and depth the first. The back buffer of the target's size is the target.
     *
     * @throws RenderException if this renderer cannot have or read the surface
     */
    default Texture read(Surface surface) {
        throw RenderException.lacking(Feature.SURFACES);
    }

    /**
     * Waits for everything that was started, and returns the results of the frame's queries so far, in their order.
     *
     * @throws RenderException without {@link Feature#QUERIES}
     */
    default List<QueryResult> queryResults() {
        throw RenderException.lacking(Feature.QUERIES);
    }

    /** Returns the target to how it started, and begins a frame that has no commands yet. */
    void reset();

    /** Draws a frame and returns a new picture of the target. */
    default Picture render(Frame frame) {
        execute(frame);
        var picture = new Picture(width(), height());
        read(picture);
        return picture;
    }

    /** Frees the renderer's resources. A second call does nothing. */
    @Override
    void close();
}
