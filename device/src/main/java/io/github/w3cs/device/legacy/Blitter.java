package io.github.w3cs.device.legacy;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.device.core.ColorKey;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.engine.Level;
import io.github.w3cs.frame.Rect;
import org.jspecify.annotations.Nullable;

/**
 * One blit, done on shadow copies. A pixel takes the texel under its centre, as point sampling does.
 *
 * @param from the source's texels, mirrored where an edge is past its opposite
 */
record Blitter(
        Level source,
        Rect from,
        Rect to,
        @Nullable ColorKey sourceKey,
        @Nullable ColorKey destinationKey) {
    boolean isOpaque() {
        return sourceKey == null && destinationKey == null;
    }

    boolean isPlainCopy() {
        return isOpaque() && from.width() == to.width() && from.height() == to.height();
    }

    void writeTo(Level destination) {
        if (isPlainCopy()) {
            destination.copy(source, from, to.left(), to.top());
            return;
        }
        Format format = source.format();
        check(format.blockEdge() == 1, "a compressed surface can only be copied");
        int left = Math.min(from.left(), from.right());
        int top = Math.min(from.top(), from.bottom());
        int columns = Math.abs(from.width());
        int[] texels = source.read(new Rect(left, top, left + columns, top + Math.abs(from.height())));
        int[] pixels = isOpaque() ? new int[to.width() * to.height()] : destination.read(to);
        int[] across = samples(from.width(), to.width());
        int at = 0;
        for (int row : samples(from.height(), to.height())) {
            for (int column : across) {
                int texel = texels[row * columns + column];
                if ((sourceKey == null || !sourceKey.matches(format, texel))
                        && (destinationKey == null || destinationKey.matches(format, pixels[at]))) {
                    pixels[at] = texel;
                }
                at++;
            }
        }
        destination.write(to, pixels);
    }

    private static int[] samples(int texels, int pixels) {
        int[] samples = new int[pixels];
        for (int i = 0; i < pixels; i++) {
            samples[texels < 0 ? pixels - 1 - i : i] = (2 * i + 1) * Math.abs(texels) / (2 * pixels);
        }
        return samples;
    }
}
