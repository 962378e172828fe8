package io.github.w3cs.device.legacy;

import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.device.engine.Output;
import io.github.w3cs.device.passes.Blits;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Texture;
import java.util.ArrayList;
import java.util.List;

/** The commands that draw a surface, in place of its pixels. */
final class Target implements Output {
    private final Rect bounds;
    private final List<Command> commands = new ArrayList<>();
    private final Blits blits = new Blits();

    Target(int width, int height) {
        bounds = new Rect(0, 0, width, height);
    }

    @Override
    public Rect bounds() {
        return bounds;
    }

    @Override
    public void add(Draw draw) {
        commands.add(draw);
    }

    /** Returns the commands so far, which the caller may change. */
    List<Command> commands() {
        return commands;
    }

    /** Clears the part of a rectangle that is inside. */
    void clear(Rect rect, int flags, int argb, float depth, int stencil) {
        Rect area = rect.intersect(bounds);
        if (!area.isEmpty()) {
            commands.add(blits.fill(null, area, flags, argb, depth, stencil));
        }
    }

    /** Stretches texels over a rectangle, without those of alpha 0 if it is keyed. */
    void copy(Texture texture, Rect from, Rect to, boolean keyed) {
        commands.add(blits.copy(null, texture, from, to, TextureFilter.POINT, keyed));
    }
}
