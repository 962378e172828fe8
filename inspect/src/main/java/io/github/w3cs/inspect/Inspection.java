package io.github.w3cs.inspect;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.inspect.describe.Commands;
import io.github.w3cs.inspect.describe.StateItem;
import io.github.w3cs.inspect.export.Export;
import io.github.w3cs.inspect.replay.Projector;
import io.github.w3cs.inspect.replay.Replay;
import io.github.w3cs.inspect.replay.Variants;
import io.github.w3cs.render.Feature;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.Renderer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * One frame, open for questions. Commands are numbered from 1. Every answer about pixels comes from the renderer, so it
 * is that renderer's own. Use an inspection from the renderer's thread.
 *
 * {@snippet :
 * try (Renderer renderer = Renderers.open("software", frame.width(), frame.height())) {
 *     Inspection inspection = Inspection.open(frame, renderer);
 *     for (Touch touch : inspection.history(320, 240)) {
 *         System.out.printf("%d: %08X %s%n", touch.command(), touch.after(), touch.rejection());
 *     }
 * }
 * }
 */
public final class Inspection {
    private final Frame frame;
    private final Replay replay;
    private final Projector projector;

    private Inspection(Frame frame, Renderer renderer) {
        this.frame = frame;
        replay = new Replay(frame, renderer);
        projector = new Projector(frame, renderer.capabilities());
    }

    /**
     * Opens a frame. What it does not clear is taken from the renderer's target, so draw the frames before it first if
     * they show through. Each later call leaves the target with other content.
     *
     * @throws IllegalArgumentException unless the renderer has the frame's size
     * @throws io.github.w3cs.render.RenderException if it lacks {@link Feature#SURFACES}
     */
    public static Inspection open(Frame frame, Renderer renderer) {
        if (renderer.width() != frame.width() || renderer.height() != frame.height()) {
            throw new IllegalArgumentException("a frame of " + frame.width() + "x" + frame.height()
                    + " pixels needs a renderer of that size, not of " + renderer.width() + "x" + renderer.height());
        }
        renderer.capabilities().require(Feature.SURFACES);
        return new Inspection(frame, renderer);
    }

    /** {@return the frame} */
    public Frame frame() {
        return frame;
    }

    /**
     * {@return the command of this number}
     *
     * @throws IllegalArgumentException if there is none
     */
    public Command command(int number) {
        if (number < 1 || number > frame.commands().size()) {
            throw new IllegalArgumentException(
                    "there is no command " + number + ": frame " + Integer.toUnsignedString(frame.number()) + " has "
                            + frame.commands().size() + ", counted from 1");
        }
        return frame.commands().get(number - 1);
    }

    /** {@return the back buffer, its depth, and then every image that the frame writes, in order of first use} */
    public List<SurfaceImage> images() {
        return Commands.images(frame);
    }

    /** {@return the back buffer after a command, or for 0 before the first} */
    public Picture picture(int until) {
        var picture = new Picture(frame.width(), frame.height());
        replay.runUntil(checked(until)).read(picture);
        return picture;
    }

    /** {@return a surface after a command, in its own format} Depth is the red float, and stencil the green one. */
    public Texture content(Surface surface, int until) {
        return replay.runUntil(checked(until)).read(surface);
    }

    /**
     * {@return how many fragments each pixel of an image has been given up to a command, in rows from the top} They count
     * whether or not they pass the alpha, stencil and depth tests, up to 255.
     */
    public int[] overdraw(SurfaceImage image, int until) {
        Blob counts = Variants.overdraw(replay, image, checked(until)).levels().getFirst();
        int[] pixels = new int[image.width() * image.height()];
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = counts.backingArray()[Integer.BYTES * i] & 0xFF;
        }
        return pixels;
    }

    /** {@return each command that covered a pixel of the back buffer, in order} */
    public List<Touch> history(int x, int y) {
        return history(Surface.backBuffer(frame.width(), frame.height()).image(), x, y);
    }

    /**
     * {@return each command that covered a pixel of a colour target, in order}
     *
     * @throws IllegalArgumentException if the image is of depth, or has no such pixel
     */
    public List<Touch> history(SurfaceImage image, int x, int y) {
        if (image.surface().format().isDepth()) {
            throw new IllegalArgumentException(image + " holds depth; ask for the colour target that it goes with");
        } else if (x < 0 || y < 0 || x >= image.width() || y >= image.height()) {
            throw new IllegalArgumentException("there is no pixel " + x + "," + y + ": the picture is " + image.width()
                    + "x" + image.height() + ", counted from 0");
        }
        return new PixelHistory(replay, projector, image, x, y).find();
    }

    /** {@return the state that matters to a command: all of it for a draw, the area of a clear, and else none} */
    public List<Setting> state(int number) {
        Command command = command(number);
        State previous = State.DEFAULT;
        for (int index = number - 2; index >= 0; index--) {
            if (frame.commands().get(index) instanceof Draw draw) {
                previous = draw.state();
                break;
            }
        }
        State before = previous;
        return StateItem.of(frame, command, before).stream()
                .map(item -> new Setting(
                        item.group(), item.name(), item.in(command.state()), item.in(State.DEFAULT), item.in(before)))
                .toList();
    }

    /**
     * Writes the frame into a folder, which is made if need be: its targets and textures as PNG, its meshes as glTF, and
     * its shaders as text.
     */
    public void export(Path folder) throws IOException {
        Files.createDirectories(folder);
        new Export(replay, (name, content) -> Files.write(folder.resolve(name), content)).frame();
    }

    /** Writes the same for one command, with its vertices as CSV and the targets as they are after it. */
    public void export(Path folder, int number) throws IOException {
        command(number);
        Files.createDirectories(folder);
        new Export(replay, (name, content) -> Files.write(folder.resolve(name), content)).command(number);
    }

    private int checked(int until) {
        if (until != 0) {
            command(until);
        }
        return until;
    }
}
