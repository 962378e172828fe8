package io.github.w3cs.device.passes;

import io.github.w3cs.render.RenderException;
import org.jspecify.annotations.Nullable;

/** The samples that one pass draws while occlusion queries are open. It keeps the pass until they have been counted. */
public final class Tally {
    /** Names the pass's span in frames. */
    final int queryId;

    private @Nullable Pass pass;
    private @Nullable RenderException loss;
    private long samples;

    Tally(Pass pass, int queryId) {
        this.pass = pass;
        this.queryId = queryId;
    }

    /** Returns the pass that has to run before the count is known, or null. */
    @Nullable
    Pass pending() {
        return pass;
    }

    long samples() {
        if (loss != null) {
            throw new RenderException(loss.reason(), String.valueOf(loss.getMessage()), loss);
        }
        return samples;
    }

    void keep(long count) {
        samples = count;
        pass = null;
    }

    void lose(RenderException cause) {
        loss = cause;
        pass = null;
    }
}
