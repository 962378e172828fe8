package io.github.w3cs.device.core;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.render.pipeline.Texels;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code D3DFORMAT}. Texels of up to 8 bits a channel that not every decoder has are widened to A8R8G8B8, which loses nothing. */
public enum Format implements D3dValue {
    /** 24-bit colour. */
    R8G8B8(20, 3, 0, 0xFF0000, 0xFF00, 0xFF),
    /** 32-bit colour with alpha. */
    A8R8G8B8(21, 4, 0xFF000000, 0xFF0000, 0xFF00, 0xFF),
    /** 32-bit colour. */
    X8R8G8B8(22, 4, 0, 0xFF0000, 0xFF00, 0xFF),
    /** 16-bit colour. */
    R5G6B5(23, 2, 0, 0xF800, 0x7E0, 0x1F),
    /** 15-bit colour. */
    X1R5G5B5(24, 2, 0, 0x7C00, 0x3E0, 0x1F),
    /** 15-bit colour with a bit of alpha. */
    A1R5G5B5(25, 2, 0x8000, 0x7C00, 0x3E0, 0x1F),
    /** 12-bit colour with alpha. */
    A4R4G4B4(26, 2, 0xF000, 0xF00, 0xF0, 0xF),
    /** 8-bit colour. */
    R3G3B2(27, 1, 0, 0xE0, 0x1C, 0x3),
    /** Alpha, over black. */
    A8(28, 1, 0xFF, 0, 0, 0),
    /** 8-bit colour with alpha. */
    A8R3G3B2(29, 2, 0xFF00, 0xE0, 0x1C, 0x3),
    /** 12-bit colour. */
    X4R4G4B4(30, 2, 0, 0xF00, 0xF0, 0xF),
    /** 32-bit colour with alpha, red first in memory. */
    A8B8G8R8(32, 4, 0xFF000000, 0xFF, 0xFF00, 0xFF0000),
    /** 32-bit colour, red first in memory. */
    X8B8G8R8(33, 4, 0, 0xFF, 0xFF00, 0xFF0000),
    /** Indices into a palette. */
    P8(41, 1, 0, 0, 0, 0),
    /** Luminance. */
    L8(50, 1, 0, 0xFF, 0xFF, 0xFF),
    /** Luminance with alpha. */
    A8L8(51, 2, 0xFF00, 0xFF, 0xFF, 0xFF),
    /** 4-bit luminance with alpha. */
    A4L4(52, 1, 0xF0, 0xF, 0xF, 0xF),
    /** Blocks with a bit of alpha. */
    DXT1(TextureFormat.DXT1),
    /** Blocks with explicit, premultiplied alpha. */
    DXT2(TextureFormat.DXT2),
    /** Blocks with explicit alpha. */
    DXT3(TextureFormat.DXT3),
    /** Blocks with interpolated, premultiplied alpha. */
    DXT4(TextureFormat.DXT4),
    /** Blocks with interpolated alpha. */
    DXT5(TextureFormat.DXT5),
    /** 10-bit colour. */
    A2B10G10R10(TextureFormat.A2B10G10R10),
    /** Two 16-bit channels. */
    G16R16(TextureFormat.G16R16),
    /** 16-bit channels. */
    A16B16G16R16(TextureFormat.A16B16G16R16),
    /** Two signed channels. */
    V8U8(TextureFormat.V8U8),
    /** Two signed channels and luminance. */
    X8L8V8U8(TextureFormat.X8L8V8U8),
    /** Four signed channels. */
    Q8W8V8U8(TextureFormat.Q8W8V8U8),
    /** Two signed 16-bit channels. */
    V16U16(TextureFormat.V16U16),
    /** 16-bit luminance. */
    L16(TextureFormat.L16),
    /** One 16-bit float. */
    R16F(TextureFormat.R16F),
    /** Two 16-bit floats. */
    G16R16F(TextureFormat.G16R16F),
    /** Four 16-bit floats. */
    A16B16G16R16F(TextureFormat.A16B16G16R16F),
    /** One float. */
    R32F(TextureFormat.R32F),
    /** Two floats. */
    G32R32F(TextureFormat.G32R32F),
    /** Four floats. */
    A32B32G32R32F(TextureFormat.A32B32G32R32F),
    /** 16-bit depth, which here cannot be locked. */
    D16_LOCKABLE(70, DepthBuffer.DEPTH),
    /** 32-bit depth. */
    D32(71, DepthBuffer.DEPTH),
    /** 15-bit depth with a bit of stencil. */
    D15S1(73, DepthBuffer.DEPTH_STENCIL),
    /** 24-bit depth with 8-bit stencil, as which all depth formats are drawn. */
    D24S8(75, DepthBuffer.DEPTH_STENCIL),
    /** 24-bit depth. */
    D24X8(77, DepthBuffer.DEPTH),
    /** 24-bit depth with 4-bit stencil. */
    D24X4S4(79, DepthBuffer.DEPTH_STENCIL),
    /** 16-bit depth. */
    D16(80, DepthBuffer.DEPTH),
    /** Float depth, which here cannot be locked. */
    D32F_LOCKABLE(82, DepthBuffer.DEPTH),
    /** Float depth with 8-bit stencil. */
    D24FS8(83, DepthBuffer.DEPTH_STENCIL);

    private final int id;
    private final int blockBytes;
    private final int alpha;
    private final int red;
    private final int green;
    private final int blue;
    private final @Nullable TextureFormat onWire;
    private final DepthBuffer depthBuffer;

    Format(int id, DepthBuffer depthBuffer) {
        this(id, Integer.BYTES, 0, 0, 0, 0, depthBuffer);
    }

    Format(TextureFormat blocks) {
        this(blocks.id(), blocks.blockBytes(), 0, 0, 0, 0);
    }

    Format(int id, int blockBytes, int alpha, int red, int green, int blue) {
        this(id, blockBytes, alpha, red, green, blue, DepthBuffer.NONE);
    }

    Format(int id, int blockBytes, int alpha, int red, int green, int blue, DepthBuffer depthBuffer) {
        this.depthBuffer = depthBuffer;
        this.id = id;
        this.blockBytes = blockBytes;
        this.alpha = alpha;
        this.red = red;
        this.green = green;
        this.blue = blue;
        TextureFormat same = D3dValue.find(TextureFormat.values(), id);
        boolean widens = same == null || (hasChannels() && !TextureFormat.BASIC.contains(same));
        onWire = widens ? null : same;
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public String d3dName() {
        return "D3DFMT_" + name();
    }

    /** {@return the side of a block in texels: 4 if compressed, else 1} */
    public int blockEdge() {
        return onWire == null ? 1 : onWire.blockEdge();
    }

    /** {@return the size of a block, or of a texel if not compressed} */
    public int blockBytes() {
        return blockBytes;
    }

    /** {@return how many blocks cover so many texels} */
    public int blocks(int texels) {
        return Math.ceilDiv(texels, blockEdge());
    }

    /** {@return whether texels are unsigned channels of up to 8 bits, which the device can convert and filter} */
    public boolean hasChannels() {
        return (alpha | red) != 0;
    }

    /** {@return whether the device can read single texels: they have such channels, or are indices} */
    public boolean isPlain() {
        return hasChannels() || this == P8;
    }

    /** {@return whether it holds depth in place of colour} */
    public boolean isDepth() {
        return depthBuffer != DepthBuffer.NONE;
    }

    /** {@return what can be tested against in it} */
    public DepthBuffer depthBuffer() {
        return depthBuffer;
    }

    /** {@return whether an uncompressed texel has alpha bits} */
    public boolean hasAlpha() {
        return alpha != 0;
    }

    /** {@return the colour of an uncompressed texel that is not an index} */
    public int toArgb(int texel) {
        int opacity = alpha == 0 ? 0xFF : widen(texel, alpha);
        return opacity << 24 | widen(texel, red) << 16 | widen(texel, green) << 8 | widen(texel, blue);
    }

    /** {@return the nearest uncompressed texel; luminance is taken from red} */
    public int fromArgb(int argb) {
        int texel = narrow(argb >> 24, alpha) | narrow(argb >> 16, red);
        return red == green ? texel : texel | narrow(argb >> 8, green) | narrow(argb, blue);
    }

    /** {@return the bytes of the texel nearest to a colour, also in the formats that only a target can be filled in} */
    public byte[] encode(int argb) {
        if (hasChannels()) {
            return littleEndian(fromArgb(argb));
        }
        if (onWire == null || onSurface() == null) {
            throw D3dException.unsupported("filling " + this + " with a colour");
        }
        int[] rgba = IntStream.of(16, 8, 0, 24)
                .map(shift -> Float.floatToIntBits((argb >> shift & 0xFF) / 255f))
                .toArray();
        byte[] texel = new byte[blockBytes];
        Texels.encode(onWire, rgba, texel, 0);
        return texel;
    }

    private static byte[] littleEndian(int texel) {
        return ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(texel)
                .array();
    }

    /** Returns the bits that a colour key compares. */
    int keyBits() {
        return this == P8 ? 0xFF : red | green | blue;
    }

    /** {@return the format that frames carry it in, or null if it is widened to A8R8G8B8} */
    public @Nullable TextureFormat onWire() {
        return onWire;
    }

    /** {@return the format that frames draw it in, or null if they cannot} */
    public @Nullable SurfaceFormat onSurface() {
        return isDepth() ? SurfaceFormat.D24S8 : D3dValue.find(SurfaceFormat.values(), id);
    }

    private static int widen(int texel, int mask) {
        int shift = Integer.numberOfTrailingZeros(mask);
        int most = mask >>> shift;
        int value = (texel & mask) >>> shift;
        return most == 0xFF || most == 0 ? value : (value * 0xFF + most / 2) / most;
    }

    private static int narrow(int channel, int mask) {
        int shift = Integer.numberOfTrailingZeros(mask);
        return (((channel & 0xFF) * (mask >>> shift) + 0x7F) / 0xFF) << shift;
    }
}
