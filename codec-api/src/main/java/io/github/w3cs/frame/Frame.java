package io.github.w3cs.frame;

import java.util.List;
import java.util.Set;

/**
 * One picture, as the commands that draw it.
 *
 * @param number the source's frame number, which rises through a stream but may skip
 * @param width the width of the source in pixels
 * @param height the height of the source in pixels
 * @param commands what to do, in order
 * @param cursor the cursor, which a viewer draws over the picture
 */
public record Frame(int number, int width, int height, List<Command> commands, Cursor cursor) {
    /** The longest side of a frame. */
    public static final int MAX_SIZE = 16384;

    /** Checks the size, the bound surfaces and the order of queries, and copies the list. */
    public Frame {
        if (width < 1 || height < 1 || width > MAX_SIZE || height > MAX_SIZE) {
            throw new IllegalArgumentException("a frame cannot be " + width + "x" + height + " pixels");
        }
        commands = List.copyOf(commands);
        FrameWalk.surfaces(commands, width, height);
    }

    /** Makes a frame without a cursor. */
    public Frame(int number, int width, int height, List<Command> commands) {
        this(number, width, height, commands, Cursor.NONE);
    }

    /** {@return the commands that are draws} */
    public List<Draw> draws() {
        return commands.stream()
                .filter(Draw.class::isInstance)
                .map(Draw.class::cast)
                .toList();
    }

    /**
     * {@return the surfaces that the commands name, in order of first use} If there are any, then the back buffer too
     * starts the frame afresh: opaque black, at depth 1 and stencil 0. Each call walks the commands.
     */
    public Set<Surface> surfaces() {
        return FrameWalk.surfaces(commands, width, height);
    }

    /** {@return this frame with other commands} */
    public Frame withCommands(List<Command> newCommands) {
        return new Frame(number, width, height, newCommands, cursor);
    }

    /** {@return the same picture under another number} */
    public Frame withNumber(int newNumber) {
        return new Frame(newNumber, width, height, commands, cursor);
    }
}
