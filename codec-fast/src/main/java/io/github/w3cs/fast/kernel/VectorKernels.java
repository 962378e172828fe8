package io.github.w3cs.fast.kernel;

import static jdk.incubator.vector.VectorOperators.AND_NOT;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.LT;
import static jdk.incubator.vector.VectorOperators.NE;
import static jdk.incubator.vector.VectorOperators.XOR;

import io.github.w3cs.d3d.Binary16;
import io.github.w3cs.fast.bytes.Bytes;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * The kernels on the Vector API. Values are packed and spread by byte shuffles from tables that a mask indexes, since
 * NEON and AVX2 cannot compress or expand. A shuffle spans 128 bits, so those loops do on every machine. No vector
 * crosses a call, where it could be boxed.
 */
public final class VectorKernels extends Kernels {
    private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_128;
    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_128;
    private static final VectorSpecies<Byte> WIDEST = ByteVector.SPECIES_PREFERRED;
    private static final int ROW = 16;

    /** The bytes of a blob that 32 bits of its word mask cover. */
    private static final int STEP_SPAN = Integer.SIZE * Float.BYTES;

    /** In a row that spreads bytes, marks a lane that gets none. It stays negative when a count is added. */
    private static final byte NO_VALUE = Byte.MIN_VALUE;

    /** Arm counts the bits of a number in its vector unit, which these loops keep busy. */
    private static final byte[] BIT_COUNTS = new byte[256];

    // One row for each value of a mask byte. The sum of a low and a high row spreads sixteen bytes.
    private static final byte[] SPREAD_LOW = new byte[256 * ROW];
    private static final byte[] SPREAD_HIGH = new byte[256 * ROW];
    private static final byte[] PACK_LOW = new byte[256 * ROW];
    private static final byte[] PACK_HIGH = new byte[256 * ROW];
    // One row for each value of a mask nibble.
    private static final byte[] PACK_HALVES = new byte[16 * ROW];
    private static final int[] LANES = new int[16 * 4];
    private static final int[] LANE_BITS = {1, 2, 4, 8};

    // What applying four words of steps needs for each value of their mask, side by side so that one address serves.
    private static final int SPREAD = 0;
    private static final int SELECTED = ROW;
    private static final int KEPT_BITS = 2 * ROW;
    private static final int STEP_BYTES = 3 * ROW;
    private static final int STEP_ROW = 4 * ROW;
    private static final byte[] STEP_ROWS = new byte[16 * STEP_ROW];

    /** Four rows, each of which repeats four bytes of a vector four times. */
    private static final byte[] FOURFOLD = new byte[4 * ROW];

    /** For a byte of a byte mask, the bit in the word mask of the word that its low nibble covers. */
    private static final byte[] WORD_OF_LOW_NIBBLE = new byte[ROW];

    static {
        for (int lane = 0; lane < FOURFOLD.length; lane++) {
            FOURFOLD[lane] = (byte) (lane / 4);
            WORD_OF_LOW_NIBBLE[lane % ROW] = (byte) (1 << (2 * (lane % 4)));
        }
        for (int mask = 0; mask < 256; mask++) {
            BIT_COUNTS[mask] = (byte) Integer.bitCount(mask);
            for (int bit = 0, rank = 0; bit < 8; bit++) {
                boolean selected = (mask >>> bit & 1) != 0;
                SPREAD_LOW[mask * ROW + bit] = selected ? (byte) rank : NO_VALUE;
                SPREAD_LOW[mask * ROW + 8 + bit] = BIT_COUNTS[mask];
                SPREAD_HIGH[mask * ROW + 8 + bit] = SPREAD_LOW[mask * ROW + bit];
                if (selected) {
                    PACK_LOW[mask * ROW + rank] = (byte) bit;
                    PACK_HIGH[mask * ROW + rank] = (byte) (8 + bit);
                    rank++;
                }
            }
        }
        for (int nibble = 0; nibble < 16; nibble++) {
            int row = nibble * STEP_ROW;
            for (int lane = 0, half = 0; lane < 4; lane++) {
                if ((nibble >>> lane & 1) != 0) {
                    int word = Float.BYTES * lane;
                    LANES[nibble * 4 + lane] = -1;
                    Bytes.putShort(PACK_HALVES, nibble * ROW + half, (word + 1) << Byte.SIZE | word);
                    Bytes.putShort(STEP_ROWS, row + SPREAD + word + Short.BYTES, (half + 1) << Byte.SIZE | half);
                    Bytes.putInt(STEP_ROWS, row + SELECTED + word, -1);
                    Bytes.putInt(STEP_ROWS, row + KEPT_BITS + word, WIDENED_BITS);
                    half += Short.BYTES;
                }
            }
            STEP_ROWS[row + STEP_BYTES] = (byte) (Short.BYTES * BIT_COUNTS[nibble]);
        }
    }

    @Override
    public int countBits(byte[] bytes, int from, int to) {
        int i = from;
        IntVector counts = IntVector.zero(INTS);
        for (; i <= to - ROW; i += ROW) {
            counts = counts.add(
                    ByteVector.fromArray(BYTES, bytes, i).reinterpretAsInts().lanewise(VectorOperators.BIT_COUNT));
        }
        return counts.reduceLanes(VectorOperators.ADD) + super.countBits(bytes, i, to);
    }

    @Override
    public int countDifferent(byte[] a, byte[] b, int from, int to) {
        int count = 0;
        int i = from;
        for (; i <= to - WIDEST.length(); i += WIDEST.length()) {
            count += ByteVector.fromArray(WIDEST, a, i)
                    .compare(NE, ByteVector.fromArray(WIDEST, b, i))
                    .trueCount();
        }
        return count + super.countDifferent(a, b, i, to);
    }

    @Override
    public void xor(byte[] blob, int from, byte[] in, int at) {
        int i = from;
        for (; i <= blob.length - WIDEST.length(); i += WIDEST.length(), at += WIDEST.length()) {
            ByteVector.fromArray(WIDEST, blob, i)
                    .lanewise(XOR, ByteVector.fromArray(WIDEST, in, at))
                    .intoArray(blob, i);
        }
        super.xor(blob, i, in, at);
    }

    @Override
    public void applyMask(byte[] blob, int from, byte[] in, int maskAt, int valueAt) {
        int rows = blob.length / ROW;
        for (int row = from / ROW; row < rows; row++) {
            int low = in[maskAt + 2 * row] & 0xFF;
            int high = in[maskAt + 2 * row + 1] & 0xFF;
            if ((low | high) == 0) {
                continue; // such rows come in step with the stride, so the branch is foreseen
            }
            ByteVector ranks = ByteVector.fromArray(BYTES, SPREAD_LOW, low * ROW)
                    .add(ByteVector.fromArray(BYTES, SPREAD_HIGH, high * ROW));
            ranks.selectFrom(ByteVector.fromArray(BYTES, in, valueAt))
                    .lanewise(AND_NOT, ranks.lanewise(ASHR, 7))
                    .lanewise(XOR, ByteVector.fromArray(BYTES, blob, row * ROW))
                    .intoArray(blob, row * ROW);
            valueAt += BIT_COUNTS[low] + BIT_COUNTS[high];
        }
        super.applyMask(blob, Math.max(from, rows * ROW), in, maskAt, valueAt);
    }

    @Override
    public int writeMask(byte[] blob, byte[] base, int from, byte[] out, int maskAt, int valueAt) {
        int i = from;
        for (; i <= blob.length - ROW; i += ROW) {
            ByteVector difference =
                    ByteVector.fromArray(BYTES, blob, i).lanewise(XOR, ByteVector.fromArray(BYTES, base, i));
            int bits = (int) difference.compare(NE, (byte) 0).toLong();
            int low = bits & 0xFF;
            int high = bits >>> 8 & 0xFF;
            Bytes.putShort(out, maskAt + (i >>> 3), bits);
            ByteVector.fromArray(BYTES, PACK_LOW, low * ROW)
                    .selectFrom(difference)
                    .intoArray(out, valueAt);
            valueAt += BIT_COUNTS[low];
            ByteVector.fromArray(BYTES, PACK_HIGH, high * ROW)
                    .selectFrom(difference)
                    .intoArray(out, valueAt);
            valueAt += BIT_COUNTS[high];
        }
        return super.writeMask(blob, base, i, out, maskAt, valueAt);
    }

    @Override
    public boolean mayStep(byte[] in, int wordMaskAt, int byteMaskAt, int from, byte[] allowed) {
        ByteVector lowWords = ByteVector.fromArray(BYTES, WORD_OF_LOW_NIBBLE, 0);
        ByteVector highWords = lowWords.add(lowWords);
        ByteVector wrong = ByteVector.zero(BYTES);
        int i = from;
        for (int phase = from % allowed.length; i <= byteMaskAt - wordMaskAt - ROW; i += ROW) {
            ByteVector words = ByteVector.fromArray(BYTES, in, wordMaskAt + i);
            wrong = wrong.or(words.lanewise(AND_NOT, ByteVector.fromArray(BYTES, allowed, phase)));
            for (int quarter = 0; quarter < 4; quarter++) {
                // Each byte of the word mask, beside the four bytes of the byte mask that cover its words.
                ByteVector stepped =
                        ByteVector.fromArray(BYTES, FOURFOLD, quarter * ROW).selectFrom(words);
                ByteVector bytes = ByteVector.fromArray(BYTES, in, byteMaskAt + 4 * i + quarter * ROW);
                ByteVector xored = ByteVector.zero(BYTES)
                        .blend(lowWords, bytes.and((byte) 0x0F).compare(NE, (byte) 0))
                        .or(ByteVector.zero(BYTES)
                                .blend(highWords, bytes.and((byte) 0xF0).compare(NE, (byte) 0)));
                wrong = wrong.or(stepped.and(xored));
            }
            phase = phase + ROW == allowed.length ? 0 : phase + ROW;
        }
        return !wrong.compare(NE, (byte) 0).anyTrue() && super.mayStep(in, wordMaskAt, byteMaskAt, i, allowed);
    }

    @Override
    public boolean applySteps(byte[] blob, int from, byte[] in, int maskAt, int stepAt) {
        // A row starts at a word that is stepped, so one takes a whole normal. It may reach past its mask word.
        int end = Math.max(0, blob.length - ROW) & -STEP_SPAN;
        IntVector largestSum = IntVector.zero(INTS);
        IntVector largestStep = IntVector.zero(INTS);
        for (int start = from; start < end; start += STEP_SPAN) {
            for (int words = Bytes.getInt(in, maskAt + (start >>> 5)); words != 0; ) {
                int first = Integer.numberOfTrailingZeros(words);
                int nibble = (words >>> first) & 15;
                int at = start + Float.BYTES * first;
                words &= -16 << first;
                IntVector selected = ByteVector.fromArray(BYTES, STEP_ROWS, nibble * STEP_ROW + SELECTED)
                        .reinterpretAsInts();
                // Shifted into a float's fields, a binary16 is 2^112 times too small, subnormal or not.
                IntVector step = ByteVector.fromArray(BYTES, STEP_ROWS, nibble * STEP_ROW + SPREAD)
                        .selectFrom(ByteVector.fromArray(BYTES, in, stepAt))
                        .reinterpretAsInts()
                        .lanewise(ASHR, 16 - Binary16.DROPPED_BITS)
                        .and(ByteVector.fromArray(BYTES, STEP_ROWS, nibble * STEP_ROW + KEPT_BITS)
                                .reinterpretAsInts());
                IntVector old = ByteVector.fromArray(BYTES, blob, at).reinterpretAsInts();
                // Zero in the lanes that are not selected.
                IntVector sum = old.and(selected)
                        .reinterpretAsFloats()
                        .add(step.reinterpretAsFloats().mul(0x1p112f))
                        .reinterpretAsInts();
                largestSum = largestSum.max(sum.and(Integer.MAX_VALUE));
                largestStep = largestStep.max(step.and(Integer.MAX_VALUE));
                old.lanewise(AND_NOT, selected).or(sum).reinterpretAsBytes().intoArray(blob, at);
                stepAt += STEP_ROWS[nibble * STEP_ROW + STEP_BYTES];
            }
        }
        boolean finite = largestSum.reduceLanes(VectorOperators.MAX) < FLOAT_EXPONENT
                && largestStep.reduceLanes(VectorOperators.MAX) < Binary16.EXPONENT << Binary16.DROPPED_BITS;
        return super.applySteps(blob, Math.max(from, end), in, maskAt, stepAt) && finite;
    }

    @Override
    public int writeSteps(
            byte[] blob, byte[] base, int from, byte[] allowed, float mostError, byte[] out, int maskAt, int stepAt) {
        int mostBits = Float.floatToRawIntBits(Math.min(mostError, MAX_ERROR));
        int end = blob.length & -32;
        int phase = (from >>> 5) % allowed.length;
        for (int i = from; i < end; i += 32) {
            int low = step(blob, base, i, allowed[phase] & 15, mostBits, out, stepAt);
            stepAt += Short.BYTES * BIT_COUNTS[low];
            int high = step(blob, base, i + ROW, allowed[phase] >>> 4 & 15, mostBits, out, stepAt);
            stepAt += Short.BYTES * BIT_COUNTS[high];
            out[maskAt + (i >>> 5)] = (byte) (high << 4 | low);
            phase = phase + 1 == allowed.length ? 0 : phase + 1;
        }
        return super.writeSteps(blob, base, Math.max(from, end), allowed, mostError, out, maskAt, stepAt);
    }

    /** Steps four words, and returns their mask. */
    private static int step(byte[] blob, byte[] base, int at, int allowed, int mostBits, byte[] out, int stepAt) {
        IntVector wanted = ByteVector.fromArray(BYTES, blob, at).reinterpretAsInts();
        IntVector old = ByteVector.fromArray(BYTES, base, at).reinterpretAsInts();
        VectorMask<Integer> candidates = wanted.lanewise(XOR, old)
                .and(IntVector.fromArray(INTS, LANES, allowed * 4))
                .compare(NE, 0);
        if (!candidates.anyTrue()) {
            return 0;
        }
        FloatVector delta = wanted.reinterpretAsFloats().sub(old.reinterpretAsFloats());
        IntVector sign = delta.reinterpretAsInts().and(Integer.MIN_VALUE);
        IntVector size = delta.reinterpretAsInts().and(Integer.MAX_VALUE);
        FloatVector rounder = size.and(FLOAT_EXPONENT)
                .max(Float.floatToRawIntBits(FINEST_BINADE))
                .add(Binary16.DROPPED_BITS << 23)
                .reinterpretAsFloats();
        FloatVector rounded = size.reinterpretAsFloats().add(rounder).sub(rounder);
        FloatVector reached = old.reinterpretAsFloats()
                .add(rounded.reinterpretAsInts().or(sign).reinterpretAsFloats());
        FloatVector limit = size.reinterpretAsFloats().mul(ERROR_PER_STEP).add(BASE_ERROR);
        // Non-negative floats order as their bits do, with NaN above all.
        IntVector error = reached.sub(wanted.reinterpretAsFloats()).abs().reinterpretAsInts();
        VectorMask<Integer> taken = candidates
                .and(error.compare(LE, limit.reinterpretAsInts().min(mostBits)))
                .and(size.compare(LT, Float.floatToRawIntBits(Binary16.OVERFLOW)));
        VectorMask<Integer> moved = rounded.reinterpretAsInts().compare(NE, 0);
        IntVector held = old.blend(reached.reinterpretAsInts(), taken.and(moved));
        int mask = IntVector.zero(INTS)
                .blend(IntVector.fromArray(INTS, LANE_BITS, 0), taken.and(moved))
                .reduceLanes(VectorOperators.ADD);
        IntVector halves = rounded.mul(0x1p-112f)
                .reinterpretAsInts()
                .lanewise(LSHR, Binary16.DROPPED_BITS)
                .or(sign.lanewise(LSHR, 16));
        ByteVector.fromArray(BYTES, PACK_HALVES, mask * ROW)
                .selectFrom(halves.reinterpretAsBytes())
                .intoArray(out, stepAt);
        wanted.blend(held, taken).reinterpretAsBytes().intoArray(blob, at);
        held.reinterpretAsBytes().intoArray(base, at);
        return mask;
    }
}
