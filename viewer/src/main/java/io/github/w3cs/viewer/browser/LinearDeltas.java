package io.github.w3cs.viewer.browser;

import io.github.w3cs.d3d.Binary16;
import io.github.w3cs.fast.platform.DeltaShortcut;
import io.github.w3cs.frame.Blob;
import org.jspecify.annotations.Nullable;
import org.teavm.interop.Address;

/**
 * Applies deltas in linear memory, where a word is one access and not four, and hashes each blob while it is there. It
 * checks a delta only after applying it. No access can stray meanwhile: the masks select only bytes of the blob, and the
 * payload's reach covers both masks, a step for each word and a value for each byte.
 */
public final class LinearDeltas implements DeltaShortcut {
    private static final int LARGEST_BLOB = LinearPayload.REACH / 2;
    private static final int LARGEST_ALLOWED = 4096;

    /** With fewer steps and values than this part of the blob, changing an array in place is quicker. */
    private static final int SPARSE = 16;

    /** In a byte mask, the first byte of each word. */
    private static final int FIRST_BYTES = 0x1111_1111;

    /** Where the sign and magnitude of a sign-extended binary16 are, once it is shifted into a float's fields. */
    private static final int FIELDS = Integer.MIN_VALUE | Binary16.MAGNITUDE << Binary16.DROPPED_BITS;

    /** There it is this many times too small, subnormal or not. */
    private static final float SCALE = 0x1p112f;

    private final LinearMemory result = new LinearMemory(LARGEST_BLOB);
    private final LinearMemory allowed = new LinearMemory(LARGEST_ALLOWED);
    private final LinearPayload payload;
    private final OnePassBlobHash hash;
    private Address unread = result.start();

    public LinearDeltas(LinearPayload payload, OnePassBlobHash hash) {
        this.payload = payload;
        this.hash = hash;
    }

    @Override
    public @Nullable Blob apply(Blob base, Delta delta) {
        int tailBytes = delta.end() - delta.wordMaskAt();
        int allowedBytes = delta.allowedWords().length;
        if (base.size() > LARGEST_BLOB
                || tailBytes > LinearPayload.REACH
                || allowedBytes > LARGEST_ALLOWED
                || delta.end() - delta.stepsAt() < base.size() / SPARSE) {
            return null;
        }
        result.put(base.backingArray(), 0, base.size());
        Address tail = payload.locate(delta.message(), delta.wordMaskAt(), tailBytes);
        allowed.put(delta.allowedWords(), 0, allowedBytes);
        int wordMaskBytes = delta.byteMaskAt() - delta.wordMaskAt();
        int byteMaskBytes = delta.stepsAt() - delta.byteMaskAt();
        unread = tail.add(wordMaskBytes + byteMaskBytes);
        if (!addSteps(tail, wordMaskBytes, allowedBytes)
                || !xorValues(tail, wordMaskBytes, byteMaskBytes)
                || unread.toInt() - tail.toInt() != tailBytes) {
            return null;
        }
        byte[] bytes = new byte[base.size()];
        result.get(bytes, 0, bytes.length);
        Blob blob = Blob.adopt(bytes);
        hash.prepare(blob, result.start());
        return blob;
    }

    /** Returns whether all stepped words are allowed, and all steps and sums finite. */
    private boolean addSteps(Address mask, int maskBytes, int allowedBytes) {
        Address allowedMask = allowed.start();
        Address blob = result.start();
        Address step = unread;
        int forbidden = 0;
        int largestStep = 0; // an exponent of all ones carries into the sign
        float zeroIfFinite = 0;
        for (int at = 0, phase = 0; at < maskBytes; at += Integer.BYTES) {
            int words = maskWord(mask.add(at), maskBytes - at);
            forbidden |= words & ~allowedMask.add(phase).getInt();
            phase = phase + Integer.BYTES == allowedBytes ? 0 : phase + Integer.BYTES;
            Address row = blob.add(at * Byte.SIZE * Float.BYTES);
            for (; words != 0; words &= words - 1, step = step.add(Short.BYTES)) {
                Address word = row.add(Integer.numberOfTrailingZeros(words) * Float.BYTES);
                int half = step.getShort();
                float sum = word.getFloat() + Float.intBitsToFloat((half << Binary16.DROPPED_BITS) & FIELDS) * SCALE;
                largestStep |= (half & Binary16.EXPONENT) + Integer.lowestOneBit(Binary16.EXPONENT);
                zeroIfFinite += sum * 0;
                word.putFloat(sum);
            }
        }
        unread = step;
        return forbidden == 0 && largestStep < Binary16.SIGN && zeroIfFinite == 0;
    }

    /** Returns whether no XORed byte is in a stepped word. */
    private boolean xorValues(Address wordMask, int wordMaskBytes, int maskBytes) {
        Address mask = wordMask.add(wordMaskBytes);
        Address blob = result.start();
        Address value = unread;
        int stepped = 0; // in its lowest bit
        for (int at = 0; at < maskBytes; at += Integer.BYTES) {
            Address row = blob.add(at * Byte.SIZE);
            int words = wordMask.add(at >>> 2).getByte();
            int bytes = maskWord(mask.add(at), maskBytes - at);
            int pairs = bytes | bytes >>> 1;
            for (int changed = (pairs | pairs >>> 2) & FIRST_BYTES; changed != 0; changed &= changed - 1) {
                int first = Integer.numberOfTrailingZeros(changed);
                stepped |= words >>> (first >>> 2);
                value = xorWord(row.add(first), (bytes >>> first) & 0xF, value);
            }
        }
        unread = value;
        return wordMaskBytes == 0 || (stepped & 1) == 0;
    }

    /** XORs the bytes of a word that a mask selects, and returns where their values end. */
    private static Address xorWord(Address word, int mask, Address values) {
        if ((mask & (mask + 1)) == 0) { // just low bytes, as when a float changes a little
            int count = Integer.SIZE - Integer.numberOfLeadingZeros(mask);
            word.putInt(word.getInt() ^ (values.getInt() & (-1 >>> (Integer.SIZE - Byte.SIZE * count))));
            return values.add(count);
        }
        Address value = values;
        for (int rest = mask; rest != 0; rest &= rest - 1, value = value.add(1)) {
            Address selected = word.add(Integer.numberOfTrailingZeros(rest));
            selected.putByte((byte) (selected.getByte() ^ value.getByte()));
        }
        return value;
    }

    /** Returns up to 32 bits of a mask that has so many bytes left. */
    private static int maskWord(Address mask, int left) {
        return left < Integer.BYTES ? mask.getInt() & ~(-1 << (Byte.SIZE * left)) : mask.getInt();
    }
}
