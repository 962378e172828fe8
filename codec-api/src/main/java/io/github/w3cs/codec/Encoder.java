package io.github.w3cs.codec;

import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.W3csException;
import java.util.List;

/**
 * Turns the frames of one session into messages, each without seeing a later one. It does no I/O and is not
 * thread-safe. After {@link #close} every other method throws {@link IllegalStateException}.
 */
public interface Encoder extends AutoCloseable {
    /** The largest {@link #looseness}, at which a vertex may move by one pixel. */
    int MOST_LOOSENESS = 8;

    /**
     * Encodes the next frame.
     *
     * @return the reliable messages that the frame needs, a HELLO first in a new session, and last the frame's own
     * @throws W3csException if the frame's number does not rise, or it cannot fit the peer's limits or capabilities;
     *     nothing is to be sent for it, and the session can go on
     */
    List<Message> encode(Frame frame) throws W3csException;

    /** Tells that every receiver has decoded a frame. Calls may repeat, and come in any order or never. */
    void acknowledge(int frameNumber);

    /** Makes the next frame a recovery. */
    void requestRecovery();

    /**
     * Tells the size in pixels of the largest area in which a viewer shows the frames. {@link Fidelity#PICTURE} holds at
     * that size, and at the frames' own.
     */
    default void setViewSize(int width, int height) {}

    /**
     * Tells how many bytes a frame the link carries, or {@link Integer#MAX_VALUE} for any number, as at first. At {@link
     * Fidelity#PICTURE} the encoder then loosens its promise as far as it must to keep to that, and no further.
     */
    default void limitRate(int bytesPerFrame) {}

    /** {@return how many times the promised error the next frame may have: 1, unless the rate is limited} */
    default int looseness() {
        return 1;
    }

    /** Frees native memory. */
    @Override
    void close();
}
