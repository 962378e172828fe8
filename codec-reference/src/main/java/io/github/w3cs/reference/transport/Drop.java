package io.github.w3cs.reference.transport;

import io.github.w3cs.codec.DropReason;
import org.jspecify.annotations.Nullable;

/** Ends the decoding of a frame that loss or delay has made useless. */
public final class Drop extends Exception {
    private static final long serialVersionUID = 1;

    /** Why the frame is useless. */
    private final DropReason reason;

    /** Drops the frame for a reason. */
    public Drop(DropReason reason) {
        super(reason.description());
        this.reason = reason;
    }

    /** {@return a value that the frame cannot do without} */
    public static <T> T unlessPresent(@Nullable T value, DropReason reason) throws Drop {
        if (value == null) {
            throw new Drop(reason);
        }
        return value;
    }

    /** {@return why the frame is dropped} */
    public DropReason reason() {
        return reason;
    }
}
