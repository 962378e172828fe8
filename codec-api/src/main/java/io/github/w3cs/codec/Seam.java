package io.github.w3cs.codec;

import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.OptionalLong;

/**
 * Notices where a file starts over, as after {@code cat a b}. To a decoder that is a run of repeats and conflicts, none of
 * which names the cause.
 */
final class Seam {
    private static final int KIND_AT = 5;
    private static final int SEQUENCE_AT = 12;
    private static final long NONE = -1;

    private int firstSequence;
    private boolean hasFrames;
    private long offset = NONE;
    private boolean framesFollow;
    private boolean told;
    private boolean mixes;

    /** Looks at an envelope, which need not be valid. */
    void see(byte[] envelope, long start) {
        if (envelope[KIND_AT] == MessageKind.HELLO.id()) {
            int sequence =
                    ByteBuffer.wrap(envelope).order(ByteOrder.LITTLE_ENDIAN).getInt(SEQUENCE_AT);
            firstSequence = start == 0 ? sequence : firstSequence;
            offset = offset == NONE && hasFrames && sequence == firstSequence ? start : offset;
        }
        framesFollow |= offset != NONE && envelope[KIND_AT] == MessageKind.FRAME.id();
    }

    /** The stream goes on, so any HELLO before was a stray. */
    void frameDecoded() {
        hasFrames = true;
        offset = NONE;
        framesFollow = false;
        told = false;
    }

    /** Throws a fault, but for all those that a second stream causes only one. */
    void report(W3csException fault) throws W3csException {
        Rule rule = fault.rule();
        if (offset == NONE
                || !(told || rule == Rule.FRAGMENT_CONFLICT || rule == Rule.SESSION || rule == Rule.FRAME_ORDER)) {
            throw fault;
        } else if (!told) {
            told = true;
            mixes = rule != Rule.SESSION;
            throw new W3csException(rule, "a second stream starts here, and a file can hold only one").at(offset);
        }
    }

    /** Whether a decoder would take the second stream's later frames for the first's, and draw them with its textures. */
    boolean endsTheStream() {
        return mixes;
    }

    OptionalLong repeatOffset() {
        return framesFollow && !told ? OptionalLong.of(offset) : OptionalLong.empty();
    }
}
