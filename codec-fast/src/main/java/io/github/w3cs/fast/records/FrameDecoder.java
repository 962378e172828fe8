package io.github.w3cs.fast.records;

import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.fast.transport.FrameLost;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Cursor;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.W3csException;
import java.util.List;

/** What a protocol version does with the payload of a frame, once the session has ordered and unpacked it. */
public interface FrameDecoder {
    /**
     * Decodes a frame whole, or changes nothing that a later frame could notice.
     *
     * @param header the header of its first fragment
     * @param payload the decompressed message
     * @param start where its content starts, after any required sequence
     * @param position the reliable position that it sees
     * @param maker called before anything of the frame is kept
     */
    Frame decode(Envelope header, Output payload, int start, long position, Maker maker)
            throws W3csException, FrameLost;

    /** Gives a frame its number and size, which the session knows, and checks it as a whole. */
    interface Maker {
        Frame make(List<Command> commands, Cursor cursor) throws W3csException;
    }
}
