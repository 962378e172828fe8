package io.github.w3cs.device.trace;

import java.io.IOException;

/** A trace that is damaged, of another graphics API, past a limit, or uses a call that cannot be recorded. */
public final class TraceException extends IOException {
    private static final long serialVersionUID = 1;

    /** Whether a reader that keeps going would have gone on. */
    private final boolean skippable;

    TraceException(String cause) {
        this(cause, false);
    }

    TraceException(String cause, boolean skippable) {
        super(cause);
        this.skippable = skippable;
    }

    /** {@return whether it is about one call, which a reader that keeps going leaves out} */
    public boolean isSkippable() {
        return skippable;
    }
}
