package io.github.w3cs.device.engine;

import io.github.w3cs.device.core.Format;

/** Makes a mip level from the one before it. */
final class BoxFilter {
    private static final int EVEN_BYTES = 0x00FF00FF;
    private static final int HALF = 0x00020002;

    private BoxFilter() {}

    static void halve(Level large, Level small) {
        Format format = large.format();
        int[] texels = new int[small.width() * small.height()];
        for (int y = 0, at = 0; y < small.height(); y++) {
            for (int x = 0; x < small.width(); x++) {
                int redBlue = HALF;
                int alphaGreen = HALF;
                for (int corner = 0; corner < 4; corner++) {
                    int column = Math.min(2 * x + corner % 2, large.width() - 1);
                    int argb = format.toArgb(large.get(column, Math.min(2 * y + corner / 2, large.height() - 1)));
                    redBlue += argb & EVEN_BYTES;
                    alphaGreen += argb >>> 8 & EVEN_BYTES;
                }
                texels[at++] = format.fromArgb((redBlue >> 2 & EVEN_BYTES) | (alphaGreen >> 2 & EVEN_BYTES) << 8);
            }
        }
        small.write(small.bounds(), texels);
    }
}
