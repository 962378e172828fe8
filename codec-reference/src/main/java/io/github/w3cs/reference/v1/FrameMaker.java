package io.github.w3cs.reference.v1;

import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Cursor;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.W3csException;
import java.util.List;

/** Gives what a payload says its number and size, and checks it as a whole: rules 8.16 and 11.10. */
public interface FrameMaker {
    /** {@return the frame} Nothing of a frame is kept before this has returned. */
    Frame make(List<Command> commands, Cursor cursor) throws W3csException;
}
