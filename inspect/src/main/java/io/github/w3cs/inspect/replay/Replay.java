package io.github.w3cs.inspect.replay;

import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.render.Renderer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Runs commands on a renderer any number of times, each time from what the frame starts on. */
public final class Replay {
    /** A renderer plans all that it is given before it runs any of it, so long lists go in parts. */
    private static final int COMMANDS_AT_ONCE = 4096;

    private final Frame frame;
    private final Renderer renderer;
    private final Set<Surface> surfaces;
    private final List<Command> backdrop = new ArrayList<>();

    /** Keeps what the frame would inherit from the renderer's target, which has the frame's size. */
    public Replay(Frame frame, Renderer renderer) {
        this.frame = frame;
        this.renderer = renderer;
        surfaces = frame.surfaces();
        int inherited = Frames.inherited(frame);
        if ((inherited & Clear.TARGET) != 0) {
            keep(Surface.backBuffer(frame.width(), frame.height()));
        }
        if ((inherited & ~Clear.TARGET) != 0) {
            keep(Surface.backDepth(frame.width(), frame.height()));
        }
    }

    private void keep(Surface surface) {
        backdrop.add(new Load(surface, renderer.read(surface)));
    }

    /** {@return the frame} */
    public Frame frame() {
        return frame;
    }

    /** {@return what a clear or draw writes to} */
    public Targets targets(Command command) {
        return command.state().targets(frame.width(), frame.height());
    }

    /** {@return a surface of 8-bit colour that is none of the frame's; {@code purpose} tells several of one size apart} */
    public Surface scratch(int purpose, int width, int height, int samples) {
        for (int id = Integer.MAX_VALUE - purpose; ; id -= 1 << Byte.SIZE) {
            var surface = new Surface(id, SurfaceFormat.A8R8G8B8, width, height, Layers.FLAT, 1, samples);
            if (!surfaces.contains(surface)) {
                return surface;
            }
        }
    }

    /** {@return the renderer, once it has run the frame's first so many commands} */
    public Renderer runUntil(int count) {
        return run(Frames.visible(frame, 0, count));
    }

    /** {@return the renderer, once it has run these commands in place of the frame's} */
    public Renderer run(List<Command> commands) {
        renderer.reset();
        renderer.resume(Frames.with(frame, backdrop));
        for (int from = 0; from < commands.size(); from += COMMANDS_AT_ONCE) {
            renderer.resume(Frames.with(frame, Frames.part(commands, from, from + COMMANDS_AT_ONCE)));
        }
        return renderer;
    }
}
