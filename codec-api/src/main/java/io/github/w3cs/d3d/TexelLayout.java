package io.github.w3cs.d3d;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Where a format keeps its channels, and every conversion that follows from that. A format is one row that names its
 * layout, such as {@code fixed("XRGB", 1, 5, 5, 5)}: the fields from the highest bit down, and the width of each.
 *
 * <p>{@code R}, {@code G}, {@code B} and {@code A} are unsigned channels, and {@code U}, {@code V}, {@code W} and
 * {@code Q} the same four when signed. {@code L} is each colour that no other field gives. {@code X} is none. A channel
 * that a format lacks reads as 1, but a format that has only alpha is black.
 */
public final class TexelLayout {
    /** The number of the alpha channel. Red, green and blue are 0, 1 and 2. */
    public static final int ALPHA = 3;

    private static final int CHANNELS = 4;
    private static final int BYTE_MAX = 0xFF;
    private static final int COMPRESSED_EDGE = 4;

    /** Where each channel lies in an ARGB word. */
    private static final int[] ARGB_SHIFTS = {16, 8, 0, 24};

    private record Field(int firstBit, int bits, boolean signed) {
        int most() {
            return -1 >>> (Integer.SIZE - bits + (signed ? 1 : 0));
        }
    }

    private final @Nullable Field[] channels = new Field[CHANNELS];
    private final int blockEdge;
    private final int blockBytes;
    private final boolean floating;
    private final boolean wide;

    /** For each channel of a format that is not wide: its lowest bit, its mask there, and the ARGB bits of each value. */
    private final int[] shifts = new int[CHANNELS];

    private final int[] masks = new int[CHANNELS];
    private final int[][] widened = new int[CHANNELS][];

    private TexelLayout(int blockEdge, boolean floating, String fields, int... widths) {
        if (fields.length() != widths.length || !fields.chars().allMatch(c -> "RGBAUVWQLX".indexOf(c) >= 0)) {
            throw new IllegalArgumentException(fields + " must be letters of channels, with one width for each");
        }
        int firstBit = 0;
        for (int i = widths.length - 1; i >= 0; firstBit += widths[i--]) {
            place(fields.charAt(i), firstBit, widths[i]);
        }
        if (firstBit % Byte.SIZE != 0) {
            throw new IllegalArgumentException(fields + " has " + firstBit + " bits, which are not whole bytes");
        }
        this.blockEdge = blockEdge;
        this.blockBytes = firstBit / Byte.SIZE;
        this.floating = floating;
        wide = Arrays.stream(channels).anyMatch(field -> field != null && (field.bits() > Byte.SIZE || field.signed()));
        for (int channel = 0; channel < CHANNELS && !wide; channel++) {
            tabulate(channel);
        }
    }

    /** {@return the layout of single texels whose channels are integers that stand for 0 to 1, or -1 to 1} */
    public static TexelLayout fixed(String fields, int... widths) {
        return new TexelLayout(1, false, fields, widths);
    }

    /** {@return the layout of single texels whose channels are floats of 16 or 32 bits} */
    public static TexelLayout floating(String fields, int... widths) {
        return new TexelLayout(1, true, fields, widths);
    }

    /** {@return the layout of compressed blocks of 4 by 4 texels, whose texels this class cannot read} */
    public static TexelLayout compressed(int blockBytes) {
        return new TexelLayout(COMPRESSED_EDGE, false, "X", Byte.SIZE * blockBytes);
    }

    private void place(char letter, int firstBit, int bits) {
        int signed = "UVWQ".indexOf(letter);
        int named = Math.max(signed, "RGBA".indexOf(letter));
        var field = new Field(firstBit, bits, signed >= 0);
        for (int channel = 0; channel < CHANNELS; channel++) {
            if (channel == named || (letter == 'L' && channel != ALPHA && channels[channel] == null)) {
                channels[channel] = field;
            }
        }
    }

    /** Direct3D reads n bits as a fraction of 2^n - 1. Repeating the top bits instead is off by one for some values. */
    private void tabulate(int channel) {
        Field field = channels[channel];
        int most = field == null ? 0 : field.most();
        shifts[channel] = field == null ? 0 : field.firstBit();
        masks[channel] = most;
        widened[channel] = new int[most + 1];
        for (int value = 0; value <= most; value++) {
            int level = most == 0 ? absent(channel) * BYTE_MAX : (value * BYTE_MAX + most / 2) / most;
            widened[channel][value] = level << ARGB_SHIFTS[channel];
        }
    }

    private int absent(int channel) {
        return channel == ALPHA || channels[0] != null ? 1 : 0;
    }

    /** {@return the texels along one side of a block: 4 if compressed, else 1} */
    public int blockEdge() {
        return blockEdge;
    }

    /** {@return the size of a block, or of a texel if not compressed} */
    public int blockBytes() {
        return blockBytes;
    }

    /** {@return the width of a channel, or 0 if a texel has no field for it} */
    public int bits(int channel) {
        Field field = channels[channel];
        return field == null ? 0 : field.bits();
    }

    /** {@return whether the channels are floats} */
    public boolean isFloating() {
        return floating;
    }

    /** {@return whether 8-bit ARGB cannot hold a texel: it is signed, floating or has more bits} */
    public boolean isWide() {
        return wide;
    }

    /** {@return whether a texel is unsigned channels of up to 8 bits, as {@link #toArgb} and {@link #fromArgb} need} */
    public boolean isNarrow() {
        return !wide && (channels[0] != null || channels[ALPHA] != null);
    }

    /** {@return whether every texel has alpha 1} */
    public boolean isOpaque() {
        return blockEdge == 1 && channels[ALPHA] == null;
    }

    /** {@return the bits of a {@linkplain #isNarrow narrow} texel that hold red, green and blue} */
    public int colorBits() {
        return masks[0] << shifts[0] | masks[1] << shifts[1] | masks[2] << shifts[2];
    }

    /** {@return the colour of a {@linkplain #isNarrow narrow} texel} */
    public int toArgb(int texel) {
        return widen(texel, 0) | widen(texel, 1) | widen(texel, 2) | widen(texel, ALPHA);
    }

    private int widen(int texel, int channel) {
        return widened[channel][texel >>> shifts[channel] & masks[channel]];
    }

    /** {@return the {@linkplain #isNarrow narrow} texel nearest to a colour; luminance is taken from red} */
    public int fromArgb(int argb) {
        int texel = 0;
        for (int channel = 0; channel < CHANNELS; channel++) {
            int level = repeatsEarlier(channel) ? 0 : argb >> ARGB_SHIFTS[channel] & BYTE_MAX;
            texel |= ((level * masks[channel] + BYTE_MAX / 2) / BYTE_MAX) << shifts[channel];
        }
        return texel;
    }

    private boolean repeatsEarlier(int channel) {
        Field field = channels[channel];
        return channel > 0 && field != null && field.equals(channels[channel - 1]);
    }

    /** {@return the colour of the texel at a byte offset, with each channel cut to 0..1} */
    public int readArgb(byte[] bytes, int at) {
        if (!wide) {
            return toArgb((int) gather(bytes, at, at + blockBytes));
        }
        int argb = 0;
        for (int channel = 0; channel < CHANNELS; channel++) {
            argb |= Math.round(BYTE_MAX * Math.max(0, Math.min(read(bytes, at, channel), 1))) << ARGB_SHIFTS[channel];
        }
        return argb;
    }

    /** Sets the texel at a byte offset, whose bits are still 0, to the nearest that it has to a colour. */
    public void writeArgb(byte[] bytes, int at, int argb) {
        for (int channel = 0; channel < CHANNELS; channel++) {
            write(bytes, at, channel, (argb >> ARGB_SHIFTS[channel] & BYTE_MAX) / (float) BYTE_MAX);
        }
    }

    /** {@return a channel of the texel at a byte offset} */
    public float read(byte[] bytes, int at, int channel) {
        Field field = channels[channel];
        if (field == null) {
            return absent(channel);
        }
        int end = at + (field.firstBit() + field.bits() - 1) / Byte.SIZE + 1;
        long gathered = gather(bytes, at + field.firstBit() / Byte.SIZE, end);
        int spare = Integer.SIZE - field.bits();
        int atTop = (int) (gathered >> field.firstBit() % Byte.SIZE) << spare;
        if (floating) {
            return Float.intBitsToFloat(spare == 0 ? atTop : Binary16.widen(atTop >>> spare));
        }
        return Math.max(-1, (field.signed() ? atTop >> spare : atTop >>> spare) / (float) field.most());
    }

    /** Sets a channel of the texel at a byte offset, whose bits are still 0. Luminance is taken from red. */
    public void write(byte[] bytes, int at, int channel, float value) {
        Field field = channels[channel];
        if (field == null || repeatsEarlier(channel)) {
            return;
        }
        int word = Float.floatToRawIntBits(value);
        long bits = !floating
                ? Math.round(Math.max(field.signed() ? -1 : 0, Math.min(value, 1)) * (double) field.most())
                : field.bits() == Float.SIZE ? word : Binary16.narrow(word);
        bits = (bits & ((1L << field.bits()) - 1)) << field.firstBit() % Byte.SIZE;
        for (int i = at + field.firstBit() / Byte.SIZE; bits != 0; i++, bits >>>= Byte.SIZE) {
            bytes[i] |= (byte) bits;
        }
    }

    private static long gather(byte[] bytes, int from, int to) {
        long gathered = 0;
        for (int i = to - 1; i >= from; i--) {
            gathered = gathered << Byte.SIZE | (bytes[i] & BYTE_MAX);
        }
        return gathered;
    }
}
