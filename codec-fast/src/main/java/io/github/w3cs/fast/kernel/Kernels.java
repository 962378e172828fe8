package io.github.w3cs.fast.kernel;

import io.github.w3cs.d3d.Binary16;
import io.github.w3cs.fast.bytes.Bytes;
import io.github.w3cs.frame.VertexLayout;
import java.util.function.IntPredicate;

/**
 * The loops over the bytes of a delta, in scalar code. {@code VectorKernels} overrides the bulk of each and leaves the
 * tail to this class, with the same results. Message arrays have {@code Output.SLACK} spare bytes at their end.
 */
public class Kernels {
    // The tolerance of a binary16 step, each a little under the specification's so that float rounding cannot pass it.
    static final float BASE_ERROR = 0.000199f;
    static final float ERROR_PER_STEP = 0.000599f;
    static final float MAX_ERROR = 0.00199f;
    /** Smaller steps keep the spacing that binary16 has here, 2^-12: finer bits would be noise within the tolerance. */
    static final float FINEST_BINADE = 0.25f;

    /** So even the smallest step may leave this error. */
    public static final float FINEST_ERROR = 0x1p-13f;

    static final int FLOAT_EXPONENT = 0x7F800000;

    /** What is left of a binary16 in the high half of a word, once it has been shifted into a float's fields. */
    static final int WIDENED_BITS = Binary16.SIGN << 16 | Binary16.MAGNITUDE << Binary16.DROPPED_BITS;

    /** The length of a mask of allowed words is a multiple of this, so that no vector of it wraps. */
    static final int ALLOWED_ROW = 16;

    /** For each byte of a word mask, the bits that its words have in a byte mask. */
    private static final int[] BYTES_OF_WORDS = new int[256];

    static {
        for (int mask = 1; mask < BYTES_OF_WORDS.length; mask++) {
            BYTES_OF_WORDS[mask] = BYTES_OF_WORDS[mask >>> 1] << 4 | (mask & 1) * 0xF;
        }
    }

    /** Returns the size of a mask with one bit a byte. */
    public static int byteMaskSize(int blobSize) {
        return (blobSize + 7) >>> 3;
    }

    /** Returns the size of a mask with one bit a word. */
    public static int wordMaskSize(int blobSize) {
        return (blobSize + 31) >>> 5;
    }

    /** Returns the little-endian word at an offset. */
    public int wordAt(byte[] bytes, int at) {
        return Bytes.getInt(bytes, at);
    }

    /** Counts the set bits of a range. */
    public int countBits(byte[] bytes, int from, int to) {
        int count = 0;
        for (int i = from; i < to; i += Integer.BYTES) {
            count += Integer.bitCount(maskWord(bytes, i, to));
        }
        return count;
    }

    /** Returns up to 32 bits of a mask. A loop over them ends unpredictably, which costs less the more it takes. */
    private static int maskWord(byte[] bytes, int at, int end) {
        int word = Bytes.getInt(bytes, at);
        return end - at < Integer.BYTES ? word & ~(-1 << (Byte.SIZE * (end - at))) : word;
    }

    /** Counts the bytes of a range in which two arrays differ. */
    public int countDifferent(byte[] a, byte[] b, int from, int to) {
        int count = 0;
        for (int i = from; i < to; i++) {
            count += -((a[i] ^ b[i]) & 0xFF) >>> 31;
        }
        return count;
    }

    /** XORs {@code blob}, from byte {@code from}, with as many bytes of {@code in} from {@code at}. */
    public void xor(byte[] blob, int from, byte[] in, int at) {
        for (int i = from; i < blob.length; i++) {
            blob[i] ^= in[at++];
        }
    }

    /** XORs the bytes of {@code blob} that a checked mask selects, from byte {@code from}, a multiple of 8. */
    public void applyMask(byte[] blob, int from, byte[] in, int maskAt, int valueAt) {
        int maskEnd = maskAt + byteMaskSize(blob.length);
        for (int i = from; i < blob.length; i += Integer.SIZE) {
            for (int bits = maskWord(in, maskAt + (i >>> 3), maskEnd); bits != 0; bits &= bits - 1) {
                blob[i + Integer.numberOfTrailingZeros(bits)] ^= in[valueAt++];
            }
        }
    }

    /** Writes the mask and values that turn {@code base} into {@code blob}, and returns where the values end. */
    public int writeMask(byte[] blob, byte[] base, int from, byte[] out, int maskAt, int valueAt) {
        for (int i = from; i < blob.length; i += 8) {
            int bits = 0;
            for (int b = 0, count = Math.min(8, blob.length - i); b < count; b++) {
                int difference = (blob[i + b] ^ base[i + b]) & 0xFF;
                int differs = -difference >>> 31;
                out[valueAt] = (byte) difference;
                valueAt += differs;
                bits |= differs << b;
            }
            out[maskAt + (i >>> 3)] = (byte) bits;
        }
        return valueAt;
    }

    /**
     * Returns whether a word mask, from its byte {@code from}, selects only words that are allowed and that the byte
     * mask after it leaves alone.
     *
     * @param allowed as for {@link #writeSteps}
     */
    public boolean mayStep(byte[] in, int wordMaskAt, int byteMaskAt, int from, byte[] allowed) {
        int wrong = 0;
        // The last read may pass the byte mask, but only under word bits that are known to be clear.
        for (int i = from, phase = from % allowed.length; i < byteMaskAt - wordMaskAt; i++) {
            int words = in[wordMaskAt + i] & 0xFF;
            wrong |= (words & ~allowed[phase]) | (BYTES_OF_WORDS[words] & Bytes.getInt(in, byteMaskAt + 4 * i));
            phase = phase + 1 == allowed.length ? 0 : phase + 1;
        }
        return wrong == 0;
    }

    /**
     * Adds a binary16 step to each word that a checked mask selects, from byte {@code from}, a multiple of 32.
     *
     * @return whether every sum is finite, as it is only if its terms are
     */
    public boolean applySteps(byte[] blob, int from, byte[] in, int maskAt, int stepAt) {
        int maskEnd = maskAt + wordMaskSize(blob.length);
        int overflow = 0; // an exponent of all ones carries into the sign
        for (int i = from; i < blob.length; i += Integer.SIZE * Float.BYTES) {
            for (int bits = maskWord(in, maskAt + (i >>> 5), maskEnd); bits != 0; bits &= bits - 1) {
                int word = i + Float.BYTES * Integer.numberOfTrailingZeros(bits);
                int step = (in[stepAt] & 0xFF) << 16 | in[stepAt + 1] << 24;
                // Shifted into a float's fields, a binary16 is 2^112 times too small, subnormal or not.
                float small = Float.intBitsToFloat((step >> (Short.SIZE - Binary16.DROPPED_BITS)) & WIDENED_BITS);
                int sum = Float.floatToRawIntBits(Float.intBitsToFloat(Bytes.getInt(blob, word)) + small * 0x1p112f);
                overflow |= (sum & FLOAT_EXPONENT) + (1 << 23);
                overflow |= (step & (Binary16.EXPONENT << 16)) + (1 << 26);
                Bytes.putInt(blob, word, sum);
                stepAt += Short.BYTES;
            }
        }
        return overflow >= 0;
    }

    /**
     * Takes a binary16 step from {@code base} towards {@code blob} in each word where that is allowed and close
     * enough. A step of zero is not written.
     *
     * @param blob the source, whose stepped words become what the decoder will have
     * @param base a copy of the base, whose stepped words become the same
     * @param from the first byte, a multiple of 32
     * @param allowed the word mask of the approximable words of some vertices, which repeats
     * @param mostError a step that would leave a larger error is not taken
     * @return where the steps end in {@code out}
     */
    public int writeSteps(
            byte[] blob, byte[] base, int from, byte[] allowed, float mostError, byte[] out, int maskAt, int stepAt) {
        for (int i = from; i < blob.length; i += 32) {
            int bits = 0;
            for (int rest = allowed[(i >>> 5) % allowed.length] & 0xFF; rest != 0; rest &= rest - 1) {
                int word = i + 4 * Integer.numberOfTrailingZeros(rest);
                if (word < blob.length && step(blob, base, word, Math.min(mostError, MAX_ERROR), out, stepAt)) {
                    bits |= Integer.lowestOneBit(rest);
                    stepAt += Short.BYTES;
                }
            }
            out[maskAt + (i >>> 5)] = (byte) bits;
        }
        return stepAt;
    }

    private static boolean step(byte[] blob, byte[] base, int word, float mostError, byte[] out, int stepAt) {
        int wantedBits = Bytes.getInt(blob, word);
        int oldBits = Bytes.getInt(base, word);
        if (wantedBits == oldBits) {
            return false;
        }
        float wanted = Float.intBitsToFloat(wantedBits);
        float old = Float.intBitsToFloat(oldBits);
        float delta = wanted - old;
        float size = Math.abs(delta);
        // Adding a power of two 13 bits above a value rounds it to binary16's 11.
        int binade = Float.floatToRawIntBits(Math.max(size, FINEST_BINADE)) & FLOAT_EXPONENT;
        float rounder = Float.intBitsToFloat(binade + (Binary16.DROPPED_BITS << 23));
        float step = Math.copySign((size + rounder) - rounder, delta);
        float reached = step == 0 ? old : old + step;
        if (!(size < Binary16.OVERFLOW
                && Math.abs(reached - wanted) <= Math.min(mostError, size * ERROR_PER_STEP + BASE_ERROR))) {
            return false;
        }
        Bytes.putShort(out, stepAt, Binary16.narrow(Float.floatToRawIntBits(step)));
        Bytes.putInt(blob, word, Float.floatToRawIntBits(reached));
        Bytes.putInt(base, word, Float.floatToRawIntBits(reached));
        return step != 0;
    }

    /** Returns the mask of the words that the format lets a step change, in a layout whose stride is whole words. */
    public static byte[] approximableWords(VertexLayout layout) {
        return approximableWords(layout, _ -> true);
    }

    /** Returns {@code allowed} for {@link #writeSteps}: those of the approximable words of a vertex that are chosen. */
    public static byte[] approximableWords(VertexLayout layout, IntPredicate chosen) {
        int words = layout.stride() / Float.BYTES;
        byte[] mask = new byte[ALLOWED_ROW * words];
        for (int word = 0; word < words; word++) {
            VertexLayout.Usage usage = layout.usageAt(word * Float.BYTES);
            boolean allowed = usage != null && usage.isApproximable() && chosen.test(word);
            for (int bit = word; allowed && bit < Byte.SIZE * words; bit += words) {
                mask[bit >>> 3] |= (byte) (1 << (bit & 7));
            }
        }
        for (int at = words; at < mask.length; at += words) {
            System.arraycopy(mask, 0, mask, at, words);
        }
        return mask;
    }
}
