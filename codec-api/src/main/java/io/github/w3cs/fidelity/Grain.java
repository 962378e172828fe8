package io.github.w3cs.fidelity;

import io.github.w3cs.d3d.TexelLayout;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Texture;

/** What a sample of one level of a texture looks like, in levels from 0 to 255. */
final class Grain {
    static final int CHANNELS = 3;
    static final int WHITE = 255;

    private static final int SAMPLES = 256;
    private static final int BLOCK = 4;

    /** The colours of a compressed block: two ends of 16 bits, then 2 bits a texel. */
    private static final int COLOR_BYTES = 8;

    /** How far each of a block's four codes is from its first end to its second. */
    private static final double[] CODE_SHARES = {0, 1, 1 / 3.0, 2 / 3.0};

    /** The mean of blue, green and red. */
    final double[] mean = new double[CHANNELS];

    /** The mean square of a channel's distance from its mean. */
    double variance;

    /** The mean square of the difference between neighbours, in a channel of colour and in alpha. */
    double colorSteps;

    double alphaSteps;

    Grain(Texture texture, int level) {
        double squares = 0;
        for (int sample = 0; sample < SAMPLES; sample++) {
            long hash = Hashes.mix(0, sample);
            int x = Math.floorMod(hash >> Integer.SIZE, texture.width(level));
            int y = Math.floorMod((int) hash, texture.height(level));
            int here = texel(texture, level, x, y);
            int next = sample % 2 == 0
                    ? texel(texture, level, (x + 1) % texture.width(level), y)
                    : texel(texture, level, x, (y + 1) % texture.height(level));
            for (int channel = 0; channel < CHANNELS; channel++) {
                double step = channel(here, channel) - channel(next, channel);
                mean[channel] += channel(here, channel) / SAMPLES;
                squares += channel(here, channel) * channel(here, channel) / (SAMPLES * CHANNELS);
                colorSteps += step * step / (SAMPLES * CHANNELS);
            }
            double step = channel(here, TexelLayout.ALPHA) - channel(next, TexelLayout.ALPHA);
            alphaSteps += step * step / SAMPLES;
        }
        variance = squares - (mean[0] * mean[0] + mean[1] * mean[1] + mean[2] * mean[2]) / CHANNELS;
    }

    /** Blue, green, red or alpha of an ARGB word. */
    static double channel(int argb, int channel) {
        return argb >>> (Byte.SIZE * channel) & WHITE;
    }

    private static int texel(Texture texture, int level, int x, int y) {
        TextureFormat format = texture.format();
        Blob texels = texture.levels().get(level);
        int at = y / format.blockEdge() * format.rowBytes(texture.width(level))
                + x / format.blockEdge() * format.blockBytes();
        return format.blockEdge() == 1
                ? format.layout().readArgb(texels.backingArray(), at)
                : compressed(format, texels, at, y % BLOCK * BLOCK + x % BLOCK);
    }

    /** Near enough for statistics: blocks of three colours are read as four, and interpolated alpha as its nearer end. */
    private static int compressed(TextureFormat format, Blob texels, int at, int texel) {
        int colors = at + format.blockBytes() - COLOR_BYTES;
        int ends = texels.intAt(colors);
        int code = texels.intAt(colors + Integer.BYTES) >>> (2 * texel) & 3;
        int first = TextureFormat.R5G6B5.layout().toArgb(ends & 0xFFFF);
        int second = TextureFormat.R5G6B5.layout().toArgb(ends >>> Short.SIZE);
        long alphas =
                Integer.toUnsignedLong(texels.intAt(at)) | (long) texels.intAt(at + Integer.BYTES) << Integer.SIZE;
        int argb = switch (format) {
            case DXT1 -> code == 3 && (ends & 0xFFFF) <= ends >>> Short.SIZE ? 0 : WHITE;
            case DXT2, DXT3 -> (int) (alphas >>> (4 * texel) & 0xF) * 0x11;
            default -> {
                int alphaCode = (int) (alphas >>> (Short.SIZE + 3 * texel) & 7);
                yield (int) (alphaCode == 1 || alphaCode > 4 ? alphas >>> Byte.SIZE : alphas) & WHITE;
            }
        };
        for (int channel = CHANNELS - 1; channel >= 0; channel--) {
            argb = argb << Byte.SIZE
                    | (int) (channel(first, channel)
                            + CODE_SHARES[code] * (channel(second, channel) - channel(first, channel)));
        }
        return argb;
    }
}
