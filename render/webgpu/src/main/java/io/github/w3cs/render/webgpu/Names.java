package io.github.w3cs.render.webgpu;

import io.github.w3cs.d3d.Blend;
import io.github.w3cs.d3d.BlendOp;
import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.StencilOp;
import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureAddress;
import io.github.w3cs.render.gpu.plan.TextureImage;
import io.github.w3cs.render.ir.Instruction.Shape;
import io.github.w3cs.render.pipeline.PixelLayout;

/** WebGPU's word for each Direct3D value. */
final class Names {
    private Names() {}

    static String of(CompareFunc function) {
        return switch (function) {
            case NEVER -> "never";
            case LESS -> "less";
            case EQUAL -> "equal";
            case LESSEQUAL -> "less-equal";
            case GREATER -> "greater";
            case NOTEQUAL -> "not-equal";
            case GREATEREQUAL -> "greater-equal";
            case ALWAYS -> "always";
        };
    }

    static String of(StencilOp op) {
        return switch (op) {
            case KEEP -> "keep";
            case ZERO -> "zero";
            case REPLACE -> "replace";
            case INCRSAT -> "increment-clamp";
            case DECRSAT -> "decrement-clamp";
            case INVERT -> "invert";
            case INCR -> "increment-wrap";
            case DECR -> "decrement-wrap";
        };
    }

    static String of(BlendOp op) {
        return switch (op) {
            case ADD -> "add";
            case SUBTRACT -> "subtract";
            case REVSUBTRACT -> "reverse-subtract";
            case MIN -> "min";
            case MAX -> "max";
        };
    }

    static String of(Blend factor) {
        return switch (factor) {
            case ZERO -> "zero";
            case ONE -> "one";
            case SRCCOLOR -> "src";
            case INVSRCCOLOR -> "one-minus-src";
            case SRCALPHA, BOTHSRCALPHA -> "src-alpha";
            case INVSRCALPHA, BOTHINVSRCALPHA -> "one-minus-src-alpha";
            case DESTALPHA -> "dst-alpha";
            case INVDESTALPHA -> "one-minus-dst-alpha";
            case DESTCOLOR -> "dst";
            case INVDESTCOLOR -> "one-minus-dst";
            case SRCALPHASAT -> "src-alpha-saturated";
            case BLENDFACTOR -> "constant";
            case INVBLENDFACTOR -> "one-minus-constant";
        };
    }

    static String of(Cull cull) {
        return switch (cull) {
            case NONE -> "none";
            case CW -> "front";
            case CCW -> "back";
        };
    }

    static String of(TextureAddress mode) {
        return switch (mode) {
            case WRAP -> "repeat";
            case MIRROR -> "mirror-repeat";
            case CLAMP, BORDER, MIRRORONCE -> "clamp-to-edge";
        };
    }

    static String of(DeclType fetched) {
        String component = switch (fetched) {
            case UBYTE4N -> "unorm8";
            case USHORT2N, USHORT4N -> "unorm16";
            case FLOAT16_2, FLOAT16_4 -> "float16";
            default -> "float32";
        };
        return fetched.components() == 1 ? component : component + "x" + fetched.components();
    }

    static String of(Shape shape) {
        return switch (shape) {
            case FLAT -> "2d";
            case CUBE -> "cube";
            case VOLUME -> "3d";
        };
    }

    static String of(TextureImage.Storage storage) {
        return switch (storage) {
            case RGBA8 -> "rgba8unorm";
            case SRGBA8 -> "rgba8unorm-srgb";
            case RGBA32F -> "rgba32float";
            case RG32F -> "rg32float";
            case R32F -> "r32float";
            case RGBA16F -> "rgba16float";
            case RG16F -> "rg16float";
            case R16F -> "r16float";
            case RGB10A2 -> "rgb10a2unorm";
            case DEPTH_STENCIL -> "depth24plus-stencil8";
            case BC1 -> "bc1-rgba-unorm";
            case BC2 -> "bc2-rgba-unorm";
            case BC3 -> "bc3-rgba-unorm";
        };
    }

    /** Returns the format of a surface, or of its sRGB view if it can have one. */
    static String of(SurfaceFormat format, boolean srgb) {
        return of(
                srgb && PixelLayout.of(format).isBytes()
                        ? TextureImage.Storage.SRGBA8
                        : TextureImage.Storage.of(format));
    }
}
