package io.github.w3cs.viewer.browser;

import org.jspecify.annotations.Nullable;
import org.teavm.interop.Address;
import org.teavm.jso.typedarrays.Uint8Array;

/**
 * Keeps the payload that Zstandard gave last in linear memory, which it passes on its way to an array anyhow. So its deltas
 * and its use as a dictionary need no copy back.
 */
@SuppressWarnings("ReferenceEquality") // it follows one array, whatever others hold
public final class LinearPayload {
    /** The most that can be located at once, and how far reads may run from there. */
    static final int REACH = 2 << 20;

    private static final int LARGEST = 4 << 20; // any frame, within the default limits

    private final LinearMemory memory = new LinearMemory(LARGEST + REACH);
    private byte @Nullable [] mirrored;

    /** Puts all of the source at the start of an array, which must then stay as it is until {@link #forget}. */
    void read(Uint8Array source, byte[] target) {
        int length = source.getLength();
        if (length > LARGEST) {
            JsBytes.read(source, target, 0);
            return;
        }
        memory.view(length).set(source);
        memory.get(target, 0, length);
        mirrored = target;
    }

    /** Fills all of the target from the start of an array. */
    void write(byte[] source, Uint8Array target) {
        if (source == mirrored) {
            target.set(memory.view(target.getLength()));
        } else {
            JsBytes.write(source, 0, target);
        }
    }

    /** Returns where a range of an array is in linear memory, until the next call. */
    Address locate(byte[] array, int offset, int length) {
        if (array == mirrored) {
            return memory.start().add(offset);
        }
        forget();
        memory.put(array, offset, length);
        return memory.start();
    }

    void forget() {
        mirrored = null;
    }
}
