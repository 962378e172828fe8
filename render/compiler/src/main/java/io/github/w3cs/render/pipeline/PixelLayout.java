package io.github.w3cs.render.pipeline;

import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TexelLayout;

/**
 * How executors keep the pixels of a surface format. Colour of up to 8 bits a channel is kept as four bytes, of which
 * alpha stays 255 if the format has none.
 *
 * @param kind the numbers that the channels hold
 * @param channels how many of red, green, blue and alpha are kept; the others read as 1
 */
public record PixelLayout(Kind kind, int channels) {
    /** The numbers in a pixel. */
    public enum Kind {
        /** 8 bits from 0 to 1. */
        BYTE,
        /** 10 bits from 0 to 1, and 2 for alpha. */
        TEN_BITS,
        /** 16 bits from 0 to 1. */
        SHORT,
        /** IEEE 754 binary16. */
        HALF,
        /** IEEE 754 binary32. */
        FLOAT,
        /** 24 bits of depth, which a sampler reads as red, and 8 of stencil. */
        DEPTH
    }

    /** {@return the layout of a format} */
    public static PixelLayout of(SurfaceFormat format) {
        TexelLayout layout = format.content().layout();
        if (format.isDepth()) {
            return new PixelLayout(Kind.DEPTH, 1);
        } else if (layout.isNarrow()) {
            return new PixelLayout(Kind.BYTE, 4);
        }
        int bits = layout.bits(0);
        Kind fixed = bits == Short.SIZE ? Kind.SHORT : Kind.TEN_BITS;
        Kind floating = bits == Short.SIZE ? Kind.HALF : Kind.FLOAT;
        int channels = layout.bits(2) > 0 ? 4 : layout.bits(1) > 0 ? 2 : 1;
        return new PixelLayout(layout.isFloating() ? floating : fixed, channels);
    }

    /** {@return whether a pixel is four bytes, which alone can be sRGB} */
    public boolean isBytes() {
        return kind == Kind.BYTE;
    }

    /** {@return whether its numbers can lie outside 0..1} */
    public boolean isFloating() {
        return kind == Kind.HALF || kind == Kind.FLOAT;
    }
}
