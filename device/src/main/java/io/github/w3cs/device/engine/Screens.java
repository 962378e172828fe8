package io.github.w3cs.device.engine;

import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.device.passes.Attachments;
import io.github.w3cs.device.passes.DepthSurface;
import io.github.w3cs.device.passes.Drawing;
import io.github.w3cs.device.passes.Journal;
import io.github.w3cs.device.passes.Plane;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Surface;
import java.util.List;
import java.util.Map;

/** The video memory of DirectDraw, where any surface of the display's size can become the picture of a frame. */
public final class Screens {
    private final VideoMemory memory;
    private final Drawing drawing;
    private final int width;
    private final int height;

    /** Starts with no surface. */
    public Screens(int width, int height) {
        this.width = width;
        this.height = height;
        memory = new VideoMemory(width, height);
        drawing = new Drawing(memory.journal, memory.painter);
    }

    /** {@return what has been drawn, and the renderer that reads it back} */
    public Journal journal() {
        return memory.journal;
    }

    /** {@return a new colour surface} */
    public Plane createColor() {
        Plane plane = memory.journal.create(surface(SurfaceFormat.A8R8G8B8)).plane(0, 0);
        plane.setDispensable(true);
        return plane;
    }

    /** {@return a new depth surface} */
    public DepthSurface createDepth() {
        return new DepthSurface(memory.journal, surface(SurfaceFormat.D24S8));
    }

    /** Replaces all of a plane by what some commands draw from nothing. */
    public void paint(Plane plane, List<Command> recipe) {
        memory.painter.record(plane, plane.image().bounds(), () -> recipe);
    }

    /** Records a draw that samples no surface. */
    public void draw(Draw draw, Attachments targets) {
        drawing.draw(draw, targets, Map.of());
    }

    /** Records a clear of a rectangle, unless that is empty. */
    public void clear(Attachments targets, Rect area, Clear clear) {
        if (!area.isEmpty()) {
            memory.painter.clear(targets, clear, area, false);
        }
    }

    /** Records a copy of all of a plane. */
    public void copy(Plane source, Plane target) {
        memory.painter.copyCorner(source, target);
    }

    /** {@return the ARGB pixels of a plane} */
    public int[] read(Plane plane) {
        int[] pixels = new int[width * height];
        VideoMemory.rendering(() -> memory.journal.read(plane))
                .buffer()
                .asIntBuffer()
                .get(pixels);
        return pixels;
    }

    /** {@return the commands of a frame in which a plane is the back buffer} */
    public List<Command> present(Plane shown) {
        return VideoMemory.rendering(() -> memory.journal.presentAsBack(shown));
    }

    private Surface surface(SurfaceFormat format) {
        return new Surface(memory.journal.nextId(), format, width, height);
    }
}
