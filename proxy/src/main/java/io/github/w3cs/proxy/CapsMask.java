package io.github.w3cs.proxy;

import io.github.w3cs.device.core.PresentParameters;
import io.github.w3cs.device.direct3d.Device8;
import io.github.w3cs.device.direct3d.Device9;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;

/** Lowers the real Direct3D's {@code D3DCAPS9}, or {@code D3DCAPS8}, which is its beginning, to those of the devices. */
final class CapsMask {
    private static final int PURE_DEVICE = 0x100000; // D3DDEVCAPS_PUREDEVICE, which the DLL makes an ordinary one
    private static final int TEXTURE_RESTRICTIONS =
            0x60122; // POW2, SQUAREONLY, NONPOW2CONDITIONAL, and POW2 of cubes and volumes

    private interface Rule {
        int combine(int real, int ours);
    }

    /** So many fields in a row that combine alike. */
    private record Fields(int count, Rule rule) {}

    private static final Rule REAL = (real, _) -> real;
    private static final Rule BITS = (real, ours) -> real & ours;
    /** Also for floats of one sign, whose bits are in the order of their sizes. */
    private static final Rule LESSER = (real, ours) -> Integer.compareUnsigned(real, ours) < 0 ? real : ours;

    private static final List<Fields> FIELDS = List.of(
            new Fields(3, REAL), // DeviceType to Caps
            new Fields(2, BITS), // Caps2 and Caps3
            new Fields(2, REAL), // PresentationIntervals and CursorCaps
            new Fields(1, (real, ours) -> real & (ours | PURE_DEVICE)), // DevCaps
            new Fields(7, BITS), // PrimitiveMiscCaps to ShadeCaps
            new Fields(1, (real, ours) -> real & (ours | TEXTURE_RESTRICTIONS)), // TextureCaps
            new Fields(6, BITS), // TextureFilterCaps to LineCaps
            new Fields(12, LESSER), // MaxTextureWidth to ExtentsAdjust
            new Fields(1, BITS), // StencilCaps
            new Fields(1, REAL), // FVFCaps
            new Fields(1, BITS), // TextureOpCaps
            new Fields(2, LESSER), // MaxTextureBlendStages and MaxSimultaneousTextures
            new Fields(1, BITS), // VertexProcessingCaps
            new Fields(13, LESSER), // MaxActiveLights to PixelShader1xMaxValue
            new Fields(1, BITS), // DevCaps2
            new Fields(1, LESSER), // MaxNpatchTessellationLevel
            new Fields(4, REAL), // Reserved5 to NumberOfAdaptersInGroup
            new Fields(1, BITS), // DeclTypes
            new Fields(1, LESSER), // NumSimultaneousRTs
            new Fields(2, BITS), // StretchRectFilterCaps, and the Caps of VS20Caps
            new Fields(3, LESSER), // its limits
            new Fields(1, BITS), // the Caps of PS20Caps
            new Fields(4, LESSER), // its limits
            new Fields(1, BITS), // VertexTextureFilterCaps
            new Fields(4, LESSER)); // the limits of instructions

    private CapsMask() {}

    /** Changes the bytes in place, and returns them. */
    static byte[] lower(byte[] caps, int version) {
        IntBuffer real = ByteBuffer.wrap(caps).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
        IntBuffer ours = deviceCaps(version).asIntBuffer();
        for (Fields fields : FIELDS) {
            for (int i = 0; i < fields.count() && real.hasRemaining(); i++) {
                real.put(fields.rule().combine(real.get(real.position()), ours.get()));
            }
        }
        return caps;
    }

    static ByteBuffer deviceCaps(int version) {
        var parameters = new PresentParameters(1, 1);
        return version == 8
                ? new Device8(parameters, _ -> {}).getDeviceCaps()
                : new Device9(parameters, _ -> {}).getDeviceCaps();
    }
}
