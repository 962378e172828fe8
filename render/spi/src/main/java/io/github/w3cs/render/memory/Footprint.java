package io.github.w3cs.render.memory;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Texture;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Bounds the memory that the commands of each frame hold on top of those of the frame before. */
public final class Footprint {
    /** Stands for a command, its state and a world matrix. */
    public static final long COMMAND_BYTES = 256;

    private Set<Object> before = Collections.newSetFromMap(new IdentityHashMap<>());
    private Set<Object> now = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Makes one that has seen nothing. */
    public Footprint() {}

    /** {@return the bytes that the next frame adds, where each draw has geometry of its own; that is quick} */
    public synchronized long of(Frame frame) {
        long bytes = COMMAND_BYTES + frame.cursor().pixels().size() + weigh(frame.commands(), false);
        nextFrame();
        return bytes;
    }

    /** {@return the bytes that more commands add to the frame, where shared geometry counts once} */
    public long weighShared(List<Command> commands) {
        return weigh(commands, true);
    }

    /** Begins the next frame. */
    public void nextFrame() {
        Set<Object> spare = before;
        before = now;
        now = spare;
        now.clear();
    }

    @SuppressWarnings("ReferenceEquality") // it is shared memory that is looked for, not equal content
    private long weigh(List<Command> commands, boolean shared) {
        long bytes = 0;
        Texture last = null;
        for (Command command : commands) {
            bytes += COMMAND_BYTES;
            if (command instanceof Draw draw) {
                Indices indices = draw.indices();
                bytes += weigh(draw.vertices(), shared) + (indices == null ? 0 : weigh(indices.blob(), shared));
            }
            State state = command.state();
            for (int stage = 0; !(command instanceof Clear) && stage < state.boundStages(); stage++) {
                Texture texture = state.texture(stage);
                if (texture != null && texture != last && isNew(texture)) {
                    bytes += texture.bytes();
                }
                last = texture;
            }
        }
        return bytes;
    }

    private long weigh(Blob blob, boolean shared) {
        return !shared || isNew(blob) ? blob.size() : 0;
    }

    private boolean isNew(Object memory) {
        return now.add(memory) && !before.contains(memory);
    }
}
