package io.github.w3cs.device.direct3d;

import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.device.core.DeviceCaps;
import io.github.w3cs.frame.VertexLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Writes {@code D3DCAPS9}, and {@code D3DCAPS8}, which is its first part. Each set of bits is named beside it. */
final class CapsStruct {
    private static final int BYTES_OF_8 = 212;
    private static final int BYTES_OF_9 = 304;
    private static final int VERTEX_SHADER = 0xFFFE0000;
    private static final int PIXEL_SHADER = 0xFFFF0000;
    private static final int ALL_COMPARISONS = 0xFF;
    private static final int BLEND_FACTORS = 0x1FFF; // ZERO to BOTHINVSRCALPHA
    private static final int BLEND_FACTOR = 0x2000;
    private static final int POINT_AND_LINEAR = 0x03030300; // for each of MIN, MIP and MAG
    private static final int MIN_ANISOTROPIC = 0x400;
    private static final int ALL_ADDRESS_MODES = 0x3F;
    private static final int SLOTS = 32768;
    private static final float GUARD_BAND = 32768;

    private final ByteBuffer out = ByteBuffer.allocate(BYTES_OF_9).order(ByteOrder.LITTLE_ENDIAN);
    private final boolean isNine;

    private CapsStruct(boolean isNine) {
        this.isNine = isNine;
    }

    static ByteBuffer of(int version) {
        var caps = new CapsStruct(version == 9);
        caps.putRasterizer();
        caps.putTextures();
        caps.putVertices();
        caps.putAdditionsOf9();
        return caps.out.flip().limit(caps.isNine ? BYTES_OF_9 : BYTES_OF_8);
    }

    private void putRasterizer() {
        out.putInt(1) // DeviceType: HAL
                .putInt(0) // AdapterOrdinal
                .putInt(0) // Caps
                .putInt(0x20000000
                        | (isNine
                                ? 0x40000000
                                : 0x80000)) // Caps2: DYNAMICTEXTURES; CANAUTOGENMIPMAP or CANRENDERWINDOWED
                .putInt(0x20 | since9(0x300)) // Caps3: ALPHA_FULLSCREEN_FLIP_OR_DISCARD; COPY_TO_VIDMEM and SYSTEMMEM
                .putInt(0x80000001) // PresentationIntervals: IMMEDIATE and ONE
                .putInt(3) // CursorCaps: COLOR and LOWRES
                .putInt(0x9AEF0) // DevCaps: all memories, DRAWPRIMITIVES2EX, HWTRANSFORMANDLIGHT and HWRASTERIZATION
                // PrimitiveMiscCaps: MASKZ, all culling, COLORWRITEENABLE, CLIPTLVERTS, TSSARGTEMP and BLENDOP;
                // INDEPENDENTWRITEMASKS, PERSTAGECONSTANT, SEPARATEALPHABLEND, MRTINDEPENDENTBITDEPTHS and
                // MRTPOSTPIXELSHADERBLENDING
                .putInt(0xEF2 | since9(0xEC000))
                // RasterCaps: ZTEST, FOGVERTEX, FOGTABLE, MIPMAPLODBIAS, FOGRANGE, ANISOTROPY, WFOG, ZFOG and
                // COLORPERSPECTIVE; SCISSORTEST and both depth biases, or ZBIAS
                .putInt(0x732190 | (isNine ? 0x7000000 : 0x4000))
                .putInt(ALL_COMPARISONS) // ZCmpCaps
                .putInt(BLEND_FACTORS | since9(BLEND_FACTOR)) // SrcBlendCaps
                .putInt(BLEND_FACTORS | since9(BLEND_FACTOR)) // DestBlendCaps
                .putInt(ALL_COMPARISONS) // AlphaCmpCaps
                .putInt(0x84208); // ShadeCaps: Gouraud colour, specular, alpha and fog
    }

    private void putTextures() {
        // TextureCaps: PERSPECTIVE, ALPHA, TEXREPEATNOTSCALEDBYSIZE, ALPHAPALETTE, PROJECTED, and cubes and volumes
        // with mips
        out.putInt(0x1ECC5)
                .putInt(POINT_AND_LINEAR | MIN_ANISOTROPIC) // TextureFilterCaps
                .putInt(POINT_AND_LINEAR) // CubeTextureFilterCaps
                .putInt(POINT_AND_LINEAR) // VolumeTextureFilterCaps
                .putInt(ALL_ADDRESS_MODES) // TextureAddressCaps
                .putInt(ALL_ADDRESS_MODES) // VolumeTextureAddressCaps
                .putInt(0x1F) // LineCaps: TEXTURE, ZTEST, BLEND, ALPHACMP and FOG
                .putInt(DeviceCaps.MAX_TEXTURE_SIZE) // MaxTextureWidth
                .putInt(DeviceCaps.MAX_TEXTURE_SIZE) // MaxTextureHeight
                .putInt(256) // MaxVolumeExtent: the least that OpenGL ES 3.0 has
                .putInt(8192) // MaxTextureRepeat
                .putInt(DeviceCaps.MAX_TEXTURE_SIZE) // MaxTextureAspectRatio
                .putInt(16) // MaxAnisotropy
                .putFloat(1e10f) // MaxVertexW
                .putFloat(-GUARD_BAND)
                .putFloat(-GUARD_BAND)
                .putFloat(GUARD_BAND)
                .putFloat(GUARD_BAND)
                .putFloat(0) // ExtentsAdjust
                .putInt(0xFF | since9(0x100)) // StencilCaps: all operations; TWOSIDED
                .putInt(0x100000 | Fvf.MAX_TEXCOORD_SETS) // FVFCaps: PSIZE
                .putInt(0x3FFFFFF) // TextureOpCaps: all
                .putInt(DeviceCaps.MAX_STAGES) // MaxTextureBlendStages
                .putInt(DeviceCaps.MAX_STAGES); // MaxSimultaneousTextures
    }

    private void putVertices() {
        // VertexProcessingCaps: TEXGEN, MATERIALSOURCE7, both kinds of light and LOCALVIEWER; TEXGEN_SPHEREMAP
        out.putInt(0x3B | since9(0x100))
                .putInt(DeviceCaps.MAX_LIGHTS)
                .putInt(DeviceCaps.MAX_CLIP_PLANES)
                .putInt(4) // MaxVertexBlendMatrices
                .putInt(TransformState.COUNT - TransformState.WORLD - 1) // MaxVertexBlendMatrixIndex
                .putFloat(64) // MaxPointSize
                .putInt(0xFFFFF) // MaxPrimitiveCount
                .putInt(0xFFFFFF) // MaxVertexIndex
                .putInt(DeviceCaps.MAX_STREAMS)
                .putInt(VertexLayout.MAX_STRIDE) // MaxStreamStride
                .putInt(VERTEX_SHADER | (isNine ? DeviceCaps.SHADER_MODEL << 8 : 0x101))
                .putInt(DeviceCaps.VERTEX_CONSTANTS)
                .putInt(PIXEL_SHADER | (isNine ? DeviceCaps.SHADER_MODEL << 8 : 0x104))
                .putFloat(8); // PixelShader1xMaxValue
    }

    private void putAdditionsOf9() {
        out.putInt(0x51) // DevCaps2: STREAMOFFSET, CAN_STRETCHRECT_FROM_TEXTURES and VERTEXELEMENTSCANSHARESTREAMOFFSET
                .putFloat(1) // MaxNpatchTessellationLevel
                .putInt(0) // Reserved5
                .putInt(0) // MasterAdapterOrdinal
                .putInt(0) // AdapterOrdinalInGroup
                .putInt(1) // NumberOfAdaptersInGroup
                .putInt(0x3FF) // DeclTypes: all
                .putInt(DeviceCaps.SIMULTANEOUS_TARGETS)
                .putInt(0x03000300) // StretchRectFilterCaps: point and linear
                // VS20Caps and PS20Caps: all features, and the depths and registers of model 3
                .putInt(1)
                .putInt(24)
                .putInt(32)
                .putInt(4)
                .putInt(0x1F)
                .putInt(24)
                .putInt(32)
                .putInt(4)
                .putInt(512)
                .putInt(0x01000100) // VertexTextureFilterCaps: point
                .putInt(0xFFFF) // MaxVShaderInstructionsExecuted
                .putInt(0xFFFF) // MaxPShaderInstructionsExecuted
                .putInt(SLOTS) // MaxVertexShader30InstructionSlots
                .putInt(SLOTS); // MaxPixelShader30InstructionSlots
    }

    private int since9(int bits) {
        return isNine ? bits : 0;
    }
}
