package io.github.w3cs.codec;

import io.github.w3cs.fidelity.PictureAudit;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Tolerance;
import java.util.Optional;

/** What an encoder promises of the decoded frames. */
public enum Fidelity {
    /** Every bit is kept. */
    EXACT,
    /**
     * Positions and all state keep every bit. Normals, texture coordinates and point sizes may be off within the
     * version's {@link Tolerance}, where that changes no pixel by more than half a level.
     */
    POSITIONS,
    /**
     * The picture is kept, and not the numbers. No vertex moves by more than an eighth of a pixel, what stands still
     * stays still, what coincides still coincides, and what cannot affect a pixel may be left out.
     */
    PICTURE;

    /** Holds the decoded frames of one stream, in order, to a promise. */
    public interface Check {
        /** {@return the first way in which the next frame breaks the promise, in words} */
        default Optional<String> difference(Frame original, Frame decoded) {
            return difference(original, decoded, 1);
        }

        /** {@return the same for a frame that was encoded at a {@linkplain Encoder#looseness looseness}} */
        Optional<String> difference(Frame original, Frame decoded, int looseness);
    }

    /**
     * {@return a check of what numbers can show of this promise, for a stream of a protocol version} How an error in the
     * shading looks takes a renderer to tell.
     */
    public Check newCheck(int protocol) {
        return switch (this) {
            case EXACT -> (original, decoded, _) -> Tolerance.EXACT.difference(original, decoded);
            case POSITIONS ->
                (original, decoded, _) -> Tolerance.ofProtocol(protocol).difference(original, decoded);
            case PICTURE -> new PictureAudit()::difference;
        };
    }
}
