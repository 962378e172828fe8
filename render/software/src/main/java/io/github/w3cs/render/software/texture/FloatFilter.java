package io.github.w3cs.render.software.texture;

import static io.github.w3cs.render.software.texture.SamplerRegisters.FRACTIONS;
import static io.github.w3cs.render.software.texture.SamplerRegisters.RESULT;
import static io.github.w3cs.render.software.texture.TexelImage.ONE;

import io.github.w3cs.render.color.Srgb;
import io.github.w3cs.render.software.lanes.Lane;
import io.github.w3cs.render.software.lanes.Registers;
import io.github.w3cs.render.software.lanes.RoutineBuilder;
import java.util.Arrays;
import java.util.List;

/** Filters in floats, one channel at a time: for wide formats, and for sRGB, which is decoded before it is filtered. */
final class FloatFilter implements Filter {
    private static final int CHANNELS = 4;
    private static final int ALPHA = 3;
    private static final int[] SHIFTS = {16, 8, 0, 24};
    private static final float UNIT = 1f / ONE;
    private static final float[] PLAIN = table(false);
    private static final float[] FROM_SRGB = table(true);

    private final int used;
    private final boolean filtered;
    private final boolean wide;
    private final boolean bordered;
    private final float[] border = new float[CHANNELS];

    FloatFilter(FilterKey key) {
        used = key.channels();
        filtered = key.sampling().minLinear() || key.sampling().magLinear();
        wide = key.sampling().wide();
        bordered = key.hasBorder();
        for (int channel = 0; channel < CHANNELS; channel++) {
            border[channel] = (key.sampling().borderColor() >> SHIFTS[channel] & 0xFF) / 255f;
        }
    }

    @Override
    public int resultRegisters() {
        return CHANNELS;
    }

    @Override
    public List<Lane> channels(RoutineBuilder routine, int[] results) {
        return Arrays.stream(results).mapToObj(routine::read).toList();
    }

    @Override
    public void apply(TexelImage image, Registers registers, int lanes, Pass pass) {
        for (int channel = 0; channel < CHANNELS; channel++) {
            if ((used >> channel & 1) == 0) {
                continue;
            }
            float[] result = registers.floats[RESULT + channel];
            if (pass == Pass.ONLY && !bordered) {
                sample(image, registers, lanes, channel, result);
            } else {
                sample(image, registers, lanes, channel, registers.floats[SamplerRegisters.TAPS]);
                accumulate(registers, lanes, channel, pass, result);
            }
        }
    }

    private void sample(TexelImage image, Registers registers, int lanes, int channel, float[] out) {
        int[] index = registers.ints[SamplerRegisters.INDEX];
        int[] across = registers.ints[FRACTIONS];
        int[] down = registers.ints[FRACTIONS + 1];
        int start = wide ? image.planeStart(channel) : 0;
        int shift = SHIFTS[channel];
        float[] table = channel == ALPHA ? PLAIN : FROM_SRGB;
        if (!filtered) {
            for (int lane = 0; lane < lanes; lane++) {
                out[lane] = value(image.word(start + index[lane]), shift, table);
            }
            return;
        }
        for (int lane = 0; lane < lanes; lane++) {
            // A neighbour without weight is not read, since it might be infinite.
            int at = start + index[lane];
            int right = -across[lane] >>> 31;
            int below = image.pitch & (-down[lane] >> 31);
            float x = across[lane] * UNIT;
            float top = mix(value(image.word(at), shift, table), value(image.word(at + right), shift, table), x);
            float bottom = mix(
                    value(image.word(at + below), shift, table),
                    value(image.word(at + below + right), shift, table),
                    x);
            out[lane] = mix(top, bottom, down[lane] * UNIT);
        }
    }

    private float value(int word, int shift, float[] table) {
        return wide ? Float.intBitsToFloat(word) : table[word >> shift & 0xFF];
    }

    private static float mix(float from, float to, float part) {
        return Math.fma(to - from, part, from);
    }

    private void accumulate(Registers registers, int lanes, int channel, Pass pass, float[] result) {
        float[] sampled = registers.floats[SamplerRegisters.TAPS];
        int[] weights = registers.ints[SamplerRegisters.WEIGHT];
        int[] inside = registers.ints[SamplerRegisters.INSIDE];
        for (int lane = 0; lane < lanes; lane++) {
            float weight = pass == Pass.ONLY ? 1 : weights[lane] * UNIT;
            float share = bordered ? weight * inside[lane] * UNIT : weight;
            float sum = Math.fma(border[channel], weight - share, pass == Pass.LATER ? result[lane] : 0);
            result[lane] = share > 0 ? Math.fma(sampled[lane], share, sum) : sum;
        }
    }

    private static float[] table(boolean srgb) {
        float[] values = new float[256];
        for (int i = 0; i < values.length; i++) {
            values[i] = srgb ? Srgb.decode(i / 255f) : i / 255f;
        }
        return values;
    }
}
