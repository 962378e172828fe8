package io.github.w3cs.fast.platform;

import io.github.w3cs.frame.Blob;
import org.jspecify.annotations.Nullable;

/**
 * A platform's own way to apply the masked blob deltas of version 1, where arrays are slow. It may decline any delta, and
 * must decline one that breaks a rule: the decoder then takes its usual way, which names the fault.
 */
public interface DeltaShortcut {
    /** Declines every delta. */
    DeltaShortcut NONE = (base, delta) -> null;

    /**
     * The tail of a delta's record. Both masks are whole, and select nothing past the blob's end; nothing else is checked.
     *
     * @param message holds the tail
     * @param wordMaskAt where the mask of stepped words starts, which is empty if the record has no steps
     * @param byteMaskAt where that ends, and the mask of XORed bytes starts
     * @param stepsAt where that ends, and the steps start, which the XOR values follow
     * @param end where the record ends
     * @param allowedWords the word mask of what may be stepped, which repeats, and is a multiple of 16 bytes long
     */
    @SuppressWarnings("ArrayRecordComponent") // a view for one call
    record Delta(byte[] message, int wordMaskAt, int byteMaskAt, int stepsAt, int end, byte[] allowedWords) {}

    /** {@return the base with the delta applied, or null to decline} */
    @Nullable
    Blob apply(Blob base, Delta delta);
}
