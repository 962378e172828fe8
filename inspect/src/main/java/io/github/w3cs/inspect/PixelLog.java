package io.github.w3cs.inspect;

import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.inspect.replay.Replay;
import io.github.w3cs.render.Renderer;
import java.util.ArrayList;
import java.util.List;

/** A list of commands, with copies of one pixel between them. The copies go side by side, so one readback fetches all. */
final class PixelLog {
    private static final int SIDE = 128;

    private final Replay replay;
    private final Rect pixel;
    private final List<Command> commands = new ArrayList<>();
    private final List<Surface> sheets = new ArrayList<>();
    private final List<Blob> results = new ArrayList<>();
    private int notes;

    PixelLog(Replay replay, Rect pixel) {
        this.replay = replay;
        this.pixel = pixel;
    }

    void add(Command command) {
        commands.add(command);
    }

    /** Returns the number under which {@link #argb} will have the pixel of an image as it is at this point. */
    int note(SurfaceImage image) {
        int cell = notes % (SIDE * SIDE);
        if (cell == 0) {
            sheets.add(replay.scratch(1 + sheets.size(), SIDE, SIDE, 1));
        }
        Rect place = new Rect(cell % SIDE, cell / SIDE, cell % SIDE + 1, cell / SIDE + 1);
        commands.add(new Copy(image, pixel, sheets.getLast().image(), place, TextureFilter.POINT));
        return notes++;
    }

    void run() {
        Renderer renderer = replay.run(commands);
        sheets.forEach(sheet -> results.add(renderer.read(sheet).levels().getFirst()));
    }

    int argb(int note) {
        return results.get(note / (SIDE * SIDE)).intAt(Integer.BYTES * (note % (SIDE * SIDE)));
    }
}
