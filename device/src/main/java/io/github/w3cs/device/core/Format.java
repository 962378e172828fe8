package io.github.w3cs.device.core;

import static io.github.w3cs.d3d.TexelLayout.fixed;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TexelLayout;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.device.D3dException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code D3DFORMAT}. Texels of up to 8 bits a channel that not every decoder has are widened to A8R8G8B8, which loses nothing. */
@SuppressWarnings("ImmutableEnumChecker") // a layout never changes its tables
public enum Format implements D3dValue {
    /** 24-bit colour. */
    R8G8B8(20, fixed("RGB", 8, 8, 8)),
    /** 32-bit colour with alpha. */
    A8R8G8B8(TextureFormat.A8R8G8B8),
    /** 32-bit colour. */
    X8R8G8B8(TextureFormat.X8R8G8B8),
    /** 16-bit colour. */
    R5G6B5(TextureFormat.R5G6B5),
    /** 15-bit colour. */
    X1R5G5B5(TextureFormat.X1R5G5B5),
    /** 15-bit colour with a bit of alpha. */
    A1R5G5B5(TextureFormat.A1R5G5B5),
    /** 12-bit colour with alpha. */
    A4R4G4B4(TextureFormat.A4R4G4B4),
    /** 8-bit colour. */
    R3G3B2(27, fixed("RGB", 3, 3, 2)),
    /** Alpha, over black. */
    A8(TextureFormat.A8),
    /** 8-bit colour with alpha. */
    A8R3G3B2(29, fixed("ARGB", 8, 3, 3, 2)),
    /** 12-bit colour. */
    X4R4G4B4(30, fixed("XRGB", 4, 4, 4, 4)),
    /** 32-bit colour with alpha, red first in memory. */
    A8B8G8R8(TextureFormat.A8B8G8R8),
    /** 32-bit colour, red first in memory. */
    X8B8G8R8(33, fixed("XBGR", 8, 8, 8, 8)),
    /** Indices into a palette. */
    P8(41, fixed("X", 8)),
    /** Luminance. */
    L8(TextureFormat.L8),
    /** Luminance with alpha. */
    A8L8(TextureFormat.A8L8),
    /** 4-bit luminance with alpha. */
    A4L4(52, fixed("AL", 4, 4)),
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
    /** Pairs of pixels as the bytes U, Y, V and Y. */
    UYVY(fourCc("UYVY"), fixed("X", 16)),
    /** Pairs of pixels as the bytes Y, U, Y and V. */
    YUY2(fourCc("YUY2"), fixed("X", 16)),
    /** A plane of Y, and then one of V and one of U at half the width, height and pitch. */
    YV12(fourCc("YV12"), fixed("X", 8)),
    /** A plane of Y, and then one of pairs of U and V at half the height. */
    NV12(fourCc("NV12"), fixed("X", 8)),
    /** 10-bit colour with blue first in memory, which frames carry the other way round. */
    A2R10G10B10(35, fixed("ARGB", 2, 10, 10, 10), TextureFormat.A2B10G10R10, DepthBuffer.NONE),
    /** Two signed 5-bit channels and luminance, which frames carry in 8 bits each. */
    L6V5U5(61, fixed("LVU", 6, 5, 5), TextureFormat.X8L8V8U8, DepthBuffer.NONE),
    /** Blocks of red. Direct3D does not know of their blocks, and lays them out as bytes. */
    ATI1(fourCc("ATI1"), fixed("X", 8)),
    /** Blocks of green and red, laid out in the same way. */
    ATI2(fourCc("ATI2"), fixed("X", 8)),
    /** A render target that keeps nothing, for drawing depth alone. */
    NULL(fourCc("NULL"), fixed("XRGB", 8, 8, 8, 8)),
    /** No format to use: a program asks for it to learn that there is alpha to coverage. */
    ATOC(fourCc("ATOC"), fixed("XRGB", 8, 8, 8, 8)),
    /** Depth with stencil, whose depth a sampler reads in every channel. */
    INTZ(fourCc("INTZ"), DepthBuffer.DEPTH_STENCIL),
    /** 16-bit depth that a sampler reads as red. */
    DF16(fourCc("DF16"), DepthBuffer.DEPTH),
    /** 24-bit depth that a sampler reads as red. */
    DF24(fourCc("DF24"), DepthBuffer.DEPTH),
    /** 16-bit depth that can be locked. */
    D16_LOCKABLE(70, TextureFormat.L16.layout(), null, DepthBuffer.DEPTH),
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
    /** Float depth that can be locked. */
    D32F_LOCKABLE(82, TextureFormat.R32F.layout(), null, DepthBuffer.DEPTH),
    /** Float depth with 8-bit stencil. */
    D24FS8(83, DepthBuffer.DEPTH_STENCIL);

    /** The formats of Direct3D 8 and 9 that have a plain number and no constant here. */
    private static final Map<Integer, String> OTHERS = Map.ofEntries(
            Map.entry(0, "UNKNOWN"),
            Map.entry(40, "A8P8"),
            Map.entry(65, "W11V11U10"),
            Map.entry(67, "A2W10V10U10"),
            Map.entry(84, "D32_LOCKABLE"),
            Map.entry(85, "S8_LOCKABLE"),
            Map.entry(100, "VERTEXDATA"),
            Map.entry(101, "INDEX16"),
            Map.entry(102, "INDEX32"),
            Map.entry(110, "Q16W16V16U16"),
            Map.entry(117, "CxV8U8"),
            Map.entry(118, "A1"),
            Map.entry(119, "A2B10G10R10_XR_BIAS"),
            Map.entry(199, "BINARYBUFFER"));

    private final int id;
    private final TexelLayout layout;
    private final @Nullable TextureFormat onWire;
    private final DepthBuffer depthBuffer;

    Format(int id, DepthBuffer depthBuffer) {
        this(id, fixed("X", Integer.SIZE), null, depthBuffer);
    }

    Format(TextureFormat same) {
        this(same.id(), same.layout(), same.isBasic() || !same.layout().isNarrow() ? same : null, DepthBuffer.NONE);
    }

    Format(int id, TexelLayout widened) {
        this(id, widened, null, DepthBuffer.NONE);
    }

    Format(int id, TexelLayout layout, @Nullable TextureFormat onWire, DepthBuffer depthBuffer) {
        this.id = id;
        this.layout = layout;
        this.onWire = onWire;
        this.depthBuffer = depthBuffer;
    }

    /**
     * {@return the format of a {@code D3DFORMAT} number}
     *
     * @throws D3dException if there is none here, with the format's name or its four letters
     */
    public static Format of(int id) {
        Format format = D3dValue.find(values(), id);
        if (format != null) {
            return format;
        }
        String letters = new String(
                ByteBuffer.allocate(Integer.BYTES)
                        .putInt(Integer.reverseBytes(id))
                        .array(),
                StandardCharsets.ISO_8859_1);
        String name = letters.matches("\\p{Alnum}[\\w ]{3}") ? letters.strip() : "0x%X".formatted(id);
        throw D3dException.unsupported("the format " + OTHERS.getOrDefault(id, name));
    }

    private static int fourCc(String letters) {
        return Integer.reverseBytes(
                ByteBuffer.wrap(letters.getBytes(StandardCharsets.US_ASCII)).getInt());
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public String d3dName() {
        return "D3DFMT_" + name();
    }

    /** {@return where it keeps its channels} */
    public TexelLayout layout() {
        return layout;
    }

    /** {@return the side of a block in texels: 4 if compressed, else 1} */
    public int blockEdge() {
        return layout.blockEdge();
    }

    /** {@return the size of a block, or of a texel if not compressed} */
    public int blockBytes() {
        return layout.blockBytes();
    }

    /** {@return how many blocks cover so many texels} */
    public int blocks(int texels) {
        return Math.ceilDiv(texels, blockEdge());
    }

    /** {@return whether texels are unsigned channels of up to 8 bits, which the device can convert and filter} */
    public boolean hasChannels() {
        return layout.isNarrow() && !isDepth();
    }

    /** {@return whether the device can read single texels: they have such channels, or are indices} */
    public boolean isPlain() {
        return hasChannels() || this == P8;
    }

    /** {@return whether it holds video as brightness and two colour differences, which become RGB when they are used} */
    public boolean isYuv() {
        return this == UYVY || this == YUY2 || this == YV12 || this == NV12;
    }

    /** {@return whether it is {@link #ATI1} or {@link #ATI2}, whose blocks lie one after another whatever the pitch} */
    public boolean hasHiddenBlocks() {
        return this == ATI1 || this == ATI2;
    }

    /** {@return whether it is depth that a program can lock} */
    public boolean isLockableDepth() {
        return this == D16_LOCKABLE || this == D32F_LOCKABLE;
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
        return layout.bits(TexelLayout.ALPHA) > 0;
    }

    /** {@return the colour of an uncompressed texel that is not an index} */
    public int toArgb(int texel) {
        return layout.toArgb(texel);
    }

    /** {@return the nearest uncompressed texel; luminance is taken from red} */
    public int fromArgb(int argb) {
        return layout.fromArgb(argb);
    }

    /** {@return the bytes of the texel nearest to a colour, also in the formats that only a target can be filled in} */
    public byte[] encode(int argb) {
        if (!hasChannels() && (onWire == null || onSurface() == null)) {
            throw D3dException.unsupported("filling " + this + " with a colour");
        }
        byte[] texel = new byte[blockBytes()];
        layout.writeArgb(texel, 0, argb);
        return texel;
    }

    /** Returns the bits that a colour key compares. */
    int keyBits() {
        return this == P8 ? 0xFF : layout.colorBits();
    }

    /** {@return the format that frames carry it in, or null if it is widened to A8R8G8B8} */
    public @Nullable TextureFormat onWire() {
        return onWire;
    }

    /** {@return the format that frames draw it in, or null if they cannot} */
    public @Nullable SurfaceFormat onSurface() {
        return switch (this) {
            case A2R10G10B10 -> SurfaceFormat.A2B10G10R10;
            case L8, NULL, X8B8G8R8, X4R4G4B4 -> SurfaceFormat.X8R8G8B8;
            default -> isDepth() ? SurfaceFormat.D24S8 : D3dValue.find(SurfaceFormat.values(), id);
        };
    }
}
