package io.github.w3cs.render.pipeline;

import io.github.w3cs.d3d.SurfaceFormat;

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
        return switch (format) {
            case A8R8G8B8, X8R8G8B8, R5G6B5, X1R5G5B5, A1R5G5B5, A4R4G4B4, A8B8G8R8 -> new PixelLayout(Kind.BYTE, 4);
            case A2B10G10R10 -> new PixelLayout(Kind.TEN_BITS, 4);
            case G16R16 -> new PixelLayout(Kind.SHORT, 2);
            case A16B16G16R16 -> new PixelLayout(Kind.SHORT, 4);
            case R16F -> new PixelLayout(Kind.HALF, 1);
            case G16R16F -> new PixelLayout(Kind.HALF, 2);
            case A16B16G16R16F -> new PixelLayout(Kind.HALF, 4);
            case R32F -> new PixelLayout(Kind.FLOAT, 1);
            case G32R32F -> new PixelLayout(Kind.FLOAT, 2);
            case A32B32G32R32F -> new PixelLayout(Kind.FLOAT, 4);
            case D24S8, D24X8, D16 -> new PixelLayout(Kind.DEPTH, 1);
        };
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
