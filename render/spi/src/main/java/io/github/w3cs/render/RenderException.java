package io.github.w3cs.render;

import org.jspecify.annotations.Nullable;

/** A renderer could not do what it was asked. It never draws something else in its place. */
public final class RenderException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Why. */
    public enum Reason {
        /** The renderer is not installed, or cannot run on this machine. */
        UNAVAILABLE,
        /** The frame needs a feature or format that the renderer does not have. */
        UNSUPPORTED,
        /** A draw has a shader that is not valid. */
        INVALID,
        /** The frame passes a stated limit of size or work. */
        LIMIT,
        /** The device has failed. Open another renderer. */
        DEVICE_LOST,
        /** The thread was interrupted, and still is. The target may hold a part of the frame. */
        INTERRUPTED
    }

    /** Why. */
    private final Reason reason;

    /** Makes an exception whose message names the cause. */
    public RenderException(Reason reason, String message) {
        this(reason, message, null);
    }

    /** Makes an exception that passes on another. */
    public RenderException(Reason reason, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
    }

    static RenderException lacking(Feature feature) {
        return new RenderException(Reason.UNSUPPORTED, "this renderer lacks the feature " + feature);
    }

    /** {@return why} */
    public Reason reason() {
        return reason;
    }
}
