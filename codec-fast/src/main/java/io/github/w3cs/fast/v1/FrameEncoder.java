package io.github.w3cs.fast.v1;

import io.github.w3cs.fidelity.Allowance;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.W3csException;
import java.util.List;

/** One version's part of an {@link io.github.w3cs.codec.Encoder}. It is told what error each draw may have. */
public interface FrameEncoder {
    /** Encodes a frame, given an allowance for each of its draws. */
    List<Message> encode(Frame frame, List<Allowance> allowances) throws W3csException;

    void acknowledge(int frameNumber);

    void requestRecovery();

    void close();
}
