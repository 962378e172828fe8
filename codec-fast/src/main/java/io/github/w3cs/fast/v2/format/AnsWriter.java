package io.github.w3cs.fast.v2.format;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The writing side of the coder. rANS writes backwards, so intervals are kept until {@link #finish}. */
public final class AnsWriter extends Coder {
    private static final int TOTAL_AS_FLOAT = Float.floatToRawIntBits(TOTAL);
    private static final int MANTISSA_BITS = 23;

    /** Each interval as its start in the high half and its width in the low. */
    private int[] intervals;

    int count;
    private int measured;

    /** Bits so far, times 2^23: the bits of a float are its logarithm to within a tenth. */
    private long spent;

    /** Starts a stream that adapts {@code model} in place, in the memory of a finished writer if there is one. */
    public AnsWriter(int[] model, @Nullable AnsWriter finished) {
        super(model);
        intervals = finished == null ? new int[1 << 12] : finished.intervals;
    }

    @Override
    boolean writing() {
        return true;
    }

    @Override
    boolean bit(int context, boolean value) {
        int chance = model[context] >>> PRECISION;
        int one = value ? -1 : 0;
        reserve(1)[count++] = (chance & one) << PRECISION | (chance + ((TOTAL - 2 * chance) & one));
        model[context] = adapted(model[context], one);
        return value;
    }

    @Override
    int shortRaw(int bits, int value) {
        reserve(1)[count++] = rawInterval(bits, value);
        return value;
    }

    @Override
    int symbol(Distributions distributions, int context, int value) {
        reserve(1)[count++] = distributions.interval(context, value);
        return value;
    }

    /** The interval of the low 1 to 16 bits of a value. */
    static int rawInterval(int bits, int value) {
        return value << (Integer.SIZE - bits) | TOTAL >> bits;
    }

    /** The intervals, with room for so many after the first {@link #count}. */
    int[] reserve(int more) {
        if (count + more > intervals.length) {
            intervals = Arrays.copyOf(intervals, 2 * (count + more));
        }
        return intervals;
    }

    @Override
    public double bytesDone() {
        long sum = 0;
        for (int at = measured; at < count; at++) {
            sum += TOTAL_AS_FLOAT - Float.floatToRawIntBits((char) intervals[at]);
        }
        measured = count;
        spent += sum;
        return (double) spent / (Byte.SIZE << MANTISSA_BITS);
    }

    /** Returns the stream. */
    public byte[] finish() {
        // No interval yields more than one word, so the words can overwrite intervals that are done.
        int first = count;
        long state = LOW;
        for (int at = count - 1; at >= 0; at--) {
            int start = intervals[at] >>> PRECISION;
            int width = (char) intervals[at];
            int full = (width - 1 - (int) (state >>> Integer.SIZE)) >> 31;
            intervals[first - 1] = (char) state;
            first += full;
            state >>>= PRECISION & full;
            // Raw bits come in runs, and spare the division.
            long quotient = (width & (width - 1)) == 0 ? state >>> Integer.numberOfTrailingZeros(width) : state / width;
            state += quotient * (TOTAL - width) + start;
        }
        byte[] out = new byte[STATE_BYTES + 2 * (count - first)];
        for (int i = 0; i < STATE_BYTES; i++) {
            out[i] = (byte) (state >>> (Byte.SIZE * i));
        }
        for (int at = STATE_BYTES; first < count; first++) {
            out[at++] = (byte) intervals[first];
            out[at++] = (byte) (intervals[first] >>> Byte.SIZE);
        }
        return out;
    }
}
