package io.github.w3cs.device.passes;

import io.github.w3cs.frame.Command;
import io.github.w3cs.render.memory.Footprint;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Weighs the passes of the unfinished frame, but only when asked, so that recording pays nothing for it. */
final class FrameMeter {
    private final Deque<Pass> passes = new ArrayDeque<>();
    private final Footprint footprint = new Footprint();
    private int weighedOfFirst;
    private long bytes;

    void add(Pass pass) {
        passes.add(pass);
    }

    long bytes() {
        while (!passes.isEmpty()) {
            List<Command> commands = passes.element().commands;
            if (weighedOfFirst < commands.size()) {
                bytes += footprint.weighShared(commands.subList(weighedOfFirst, commands.size()));
                weighedOfFirst = commands.size();
            }
            if (passes.size() == 1) {
                break;
            }
            passes.remove();
            weighedOfFirst = 0;
        }
        return bytes;
    }

    void nextFrame() {
        passes.clear();
        footprint.nextFrame();
        weighedOfFirst = 0;
        bytes = 0;
    }
}
