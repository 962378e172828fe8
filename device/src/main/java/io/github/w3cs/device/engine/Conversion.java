package io.github.w3cs.device.engine;

import io.github.w3cs.d3d.TexelLayout;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Pool;

/** Changes the format of an image in memory. */
final class Conversion {
    private Conversion() {}

    /** Returns an image, or a copy in another format. */
    static Level to(Format format, Level source) {
        Format from = source.format();
        if (format == from) {
            return source;
        }
        if (!(hasColors(from) || from.isYuv()) || !hasColors(format)) {
            throw D3dException.unsupported("converting " + from + " to " + format + " in memory");
        }
        Level copy = MipChain.createSurface(source.width(), source.height(), format, Pool.SYSTEMMEM);
        for (int y = 0; y < source.height(); y++) {
            for (int x = 0; x < source.width(); x++) {
                convert(source, copy, x, y);
            }
        }
        return copy;
    }

    private static void convert(Level source, Level copy, int x, int y) {
        TexelLayout from = source.format().layout();
        TexelLayout to = copy.format().layout();
        if (!from.isWide()) {
            to.writeArgb(copy.memory(), copy.offset(x, y), source.argb(x, y));
            return;
        }
        for (int channel = 0; channel <= TexelLayout.ALPHA; channel++) {
            to.write(
                    copy.memory(),
                    copy.offset(x, y),
                    channel,
                    from.read(source.memory(), source.offset(x, y), channel));
        }
    }

    private static boolean hasColors(Format format) {
        return format.hasChannels() || (format.onWire() != null && format.blockEdge() == 1);
    }
}
