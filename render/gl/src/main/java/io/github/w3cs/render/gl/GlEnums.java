package io.github.w3cs.render.gl;

import io.github.w3cs.d3d.Blend;
import io.github.w3cs.d3d.BlendOp;
import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.StencilOp;
import io.github.w3cs.d3d.TextureAddress;
import io.github.w3cs.render.gpu.plan.GpuDevice;
import io.github.w3cs.render.gpu.plan.GpuSampler;
import io.github.w3cs.render.gpu.plan.TextureImage;
import io.github.w3cs.render.ir.Instruction.Shape;

/** The numbers of OpenGL ES, and which of them stands for each Direct3D value. */
final class GlEnums {
    static final int NO_ERROR = 0;
    static final int OUT_OF_MEMORY = 0x0505;
    static final int TRIANGLES = 4;
    static final int UNSIGNED_BYTE = 0x1401;
    static final int UNSIGNED_INT = 0x1405;
    static final int UNSIGNED_SHORT = 0x1403;
    static final int HALF_FLOAT = 0x140B;
    static final int FLOAT = 0x1406;
    static final int DEPTH_BUFFER_BIT = 0x100;
    static final int STENCIL_BUFFER_BIT = 0x400;
    static final int COLOR_BUFFER_BIT = 0x4000;
    static final int FRONT = 0x0404;
    static final int BACK = 0x0405;
    static final int CULL_FACE = 0x0B44;
    static final int DEPTH_TEST = 0x0B71;
    static final int STENCIL_TEST = 0x0B90;
    static final int DITHER = 0x0BD0;
    static final int BLEND = 0x0BE2;
    static final int SAMPLE_ALPHA_TO_COVERAGE = 0x809E;
    static final int SCISSOR_TEST = 0x0C11;
    static final int MAX_TEXTURE_SIZE = 0x0D33;
    static final int ARRAY_BUFFER = 0x8892;
    static final int ELEMENT_ARRAY_BUFFER = 0x8893;
    static final int UNIFORM_BUFFER = 0x8A11;
    static final int DYNAMIC_DRAW = 0x88E8;
    static final int TEXTURE_2D = 0x0DE1;
    static final int TEXTURE_3D = 0x806F;
    static final int TEXTURE_CUBE_MAP = 0x8513;
    static final int TEXTURE_CUBE_MAP_POSITIVE_X = 0x8515;
    static final int MAX_CUBE_MAP_TEXTURE_SIZE = 0x851C;
    static final int MAX_3D_TEXTURE_SIZE = 0x8073;
    static final int PIXEL_PACK_BUFFER = 0x88EB;
    static final int PIXEL_UNPACK_BUFFER = 0x88EC;
    static final int STREAM_COPY = 0x88E2;
    static final int SRGB8_ALPHA8 = 0x8C43;
    static final int TEXTURE0 = 0x84C0;
    static final int RGBA = 0x1908;
    static final int RGBA8 = 0x8058;

    static final int NEAREST = 0x2600;
    static final int LINEAR = 0x2601;
    static final int TEXTURE_MAG_FILTER = 0x2800;
    static final int TEXTURE_MIN_FILTER = 0x2801;
    static final int TEXTURE_WRAP_S = 0x2802;
    static final int TEXTURE_WRAP_T = 0x2803;
    static final int TEXTURE_WRAP_R = 0x8072;
    static final int TEXTURE_MIN_LOD = 0x813A;
    static final int TEXTURE_MAX_ANISOTROPY = 0x84FE;
    static final int RENDERBUFFER = 0x8D41;
    static final int ANY_SAMPLES_PASSED = 0x8C2F;
    static final int READ_FRAMEBUFFER = 0x8CA8;
    static final int DRAW_FRAMEBUFFER = 0x8CA9;
    static final int FRAMEBUFFER_COMPLETE = 0x8CD5;
    static final int COLOR_ATTACHMENT0 = 0x8CE0;
    static final int DEPTH_STENCIL_ATTACHMENT = 0x821A;
    static final int FRAGMENT_SHADER = 0x8B30;
    static final int VERTEX_SHADER = 0x8B31;

    private static final int NEVER = 0x0200;
    private static final int NEAREST_MIPMAP_NEAREST = 0x2700;
    private static final int NEAREST_MIPMAP_LINEAR = 0x2702;

    private GlEnums() {}

    /** Both APIs list the comparisons in the same order. */
    static int of(CompareFunc function) {
        return NEVER + function.id() - CompareFunc.NEVER.id();
    }

    /** Each filter that is linear within a level follows the one that is not. */
    static int minFilter(GpuSampler sampler) {
        int nearest = switch (sampler.mip()) {
            case NONE -> NEAREST;
            case POINT -> NEAREST_MIPMAP_NEAREST;
            default -> NEAREST_MIPMAP_LINEAR;
        };
        return nearest + (sampler.minLinear() ? 1 : 0);
    }

    static int of(StencilOp op) {
        return switch (op) {
            case KEEP -> 0x1E00;
            case ZERO -> 0;
            case REPLACE -> 0x1E01;
            case INCRSAT -> 0x1E02;
            case DECRSAT -> 0x1E03;
            case INVERT -> 0x150A;
            case INCR -> 0x8507;
            case DECR -> 0x8508;
        };
    }

    static int of(BlendOp op) {
        return switch (op) {
            case ADD -> 0x8006;
            case MIN -> 0x8007;
            case MAX -> 0x8008;
            case SUBTRACT -> 0x800A;
            case REVSUBTRACT -> 0x800B;
        };
    }

    static int of(Blend factor) {
        return switch (factor) {
            case ZERO -> 0;
            case ONE -> 1;
            case SRCCOLOR -> 0x0300;
            case INVSRCCOLOR -> 0x0301;
            case SRCALPHA, BOTHSRCALPHA -> 0x0302;
            case INVSRCALPHA, BOTHINVSRCALPHA -> 0x0303;
            case DESTALPHA -> 0x0304;
            case INVDESTALPHA -> 0x0305;
            case DESTCOLOR -> 0x0306;
            case INVDESTCOLOR -> 0x0307;
            case SRCALPHASAT -> 0x0308;
            case BLENDFACTOR -> 0x8001;
            case INVBLENDFACTOR -> 0x8002;
        };
    }

    static int of(TextureAddress mode) {
        return switch (mode) {
            case WRAP -> 0x2901;
            case MIRROR -> 0x8370;
            case CLAMP, BORDER, MIRRORONCE -> 0x812F;
        };
    }

    static int of(TextureImage.Storage storage) {
        return switch (storage) {
            case RGBA8 -> RGBA8;
            case SRGBA8 -> SRGB8_ALPHA8;
            case RGBA32F -> 0x8814;
            case RG32F -> 0x8230;
            case R32F -> 0x822E;
            case RGBA16F -> 0x881A;
            case RG16F -> 0x822F;
            case R16F -> 0x822D;
            case RGB10A2 -> 0x8059;
            case DEPTH_STENCIL -> 0x88F0;
            case BC1 -> 0x83F1;
            case BC2 -> 0x83F2;
            case BC3 -> 0x83F3;
        };
    }

    static int of(DeclType fetched) {
        return switch (fetched) {
            case UBYTE4N -> UNSIGNED_BYTE;
            case USHORT2N, USHORT4N -> UNSIGNED_SHORT;
            case FLOAT16_2, FLOAT16_4 -> HALF_FLOAT;
            default -> FLOAT;
        };
    }

    static int of(Shape shape) {
        return switch (shape) {
            case FLAT -> TEXTURE_2D;
            case CUBE -> TEXTURE_CUBE_MAP;
            case VOLUME -> TEXTURE_3D;
        };
    }

    static int of(GpuDevice.Buffer buffer) {
        return switch (buffer) {
            case VERTICES -> ARRAY_BUFFER;
            case INDICES -> ELEMENT_ARRAY_BUFFER;
            case UNIFORMS -> UNIFORM_BUFFER;
        };
    }
}
