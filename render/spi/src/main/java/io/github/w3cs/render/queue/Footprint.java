package io.github.w3cs.render.queue;

import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.Texture;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** Estimates the memory that each frame of a sequence keeps alive beyond what the frame before it does. */
final class Footprint {
    /** Stands for a command's own objects and state. */
    static final int COMMAND_BYTES = 256;

    private Set<Texture> known = newSet();

    /** Returns the bytes of the next frame. */
    synchronized long of(Frame frame) {
        Set<Texture> used = newSet();
        long bytes = COMMAND_BYTES;
        for (Command command : frame.commands()) {
            bytes += COMMAND_BYTES;
            if (command instanceof Draw draw) {
                Indices indices = draw.indices();
                bytes += (long) draw.vertices().size()
                        + (indices == null ? 0 : indices.blob().size());
            }
            for (int stage = 0;
                    !(command instanceof Clear) && stage < command.state().boundStages();
                    stage++) {
                Texture texture = command.state().texture(stage);
                if (texture != null && used.add(texture) && !known.contains(texture)) {
                    bytes += texture.bytes();
                }
            }
        }
        known = used;
        return bytes;
    }

    private static Set<Texture> newSet() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }
}
