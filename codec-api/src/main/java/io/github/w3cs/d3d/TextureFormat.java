package io.github.w3cs.d3d;

import static io.github.w3cs.d3d.TexelLayout.compressed;
import static io.github.w3cs.d3d.TexelLayout.fixed;
import static io.github.w3cs.d3d.TexelLayout.floating;

import java.util.EnumSet;
import java.util.List;

/**
 * A texel format that frames carry. Storage is in blocks: 4 by 4 texels for DXT, and single texels otherwise. Sizes and
 * conversions all follow from the {@link TexelLayout} in its row.
 */
@SuppressWarnings("ImmutableEnumChecker") // a layout never changes its tables
public enum TextureFormat implements D3dValue {
    /** {@code D3DFMT_A8R8G8B8}. */
    A8R8G8B8(21, fixed("ARGB", 8, 8, 8, 8)),
    /** {@code D3DFMT_X8R8G8B8}. */
    X8R8G8B8(22, fixed("XRGB", 8, 8, 8, 8)),
    /** {@code D3DFMT_R5G6B5}. */
    R5G6B5(23, fixed("RGB", 5, 6, 5)),
    /** {@code D3DFMT_X1R5G5B5}. */
    X1R5G5B5(24, fixed("XRGB", 1, 5, 5, 5)),
    /** {@code D3DFMT_A1R5G5B5}. */
    A1R5G5B5(25, fixed("ARGB", 1, 5, 5, 5)),
    /** {@code D3DFMT_A4R4G4B4}. */
    A4R4G4B4(26, fixed("ARGB", 4, 4, 4, 4)),
    /** {@code D3DFMT_DXT1}. */
    DXT1(0x31545844, compressed(8)),
    /** {@code D3DFMT_DXT2}. */
    DXT2(0x32545844, compressed(16)),
    /** {@code D3DFMT_DXT3}. */
    DXT3(0x33545844, compressed(16)),
    /** {@code D3DFMT_DXT4}. */
    DXT4(0x34545844, compressed(16)),
    /** {@code D3DFMT_DXT5}. */
    DXT5(0x35545844, compressed(16)),
    /** {@code D3DFMT_A8}. */
    A8(28, fixed("A", 8)),
    /** {@code D3DFMT_A2B10G10R10}. */
    A2B10G10R10(31, fixed("ABGR", 2, 10, 10, 10)),
    /** {@code D3DFMT_A8B8G8R8}. */
    A8B8G8R8(32, fixed("ABGR", 8, 8, 8, 8)),
    /** {@code D3DFMT_G16R16}. */
    G16R16(34, fixed("GR", 16, 16)),
    /** {@code D3DFMT_A16B16G16R16}. */
    A16B16G16R16(36, fixed("ABGR", 16, 16, 16, 16)),
    /** {@code D3DFMT_L8}. */
    L8(50, fixed("L", 8)),
    /** {@code D3DFMT_A8L8}. */
    A8L8(51, fixed("AL", 8, 8)),
    /** {@code D3DFMT_V8U8}. */
    V8U8(60, fixed("VU", 8, 8)),
    /** {@code D3DFMT_X8L8V8U8}. */
    X8L8V8U8(62, fixed("XLVU", 8, 8, 8, 8)),
    /** {@code D3DFMT_Q8W8V8U8}. */
    Q8W8V8U8(63, fixed("QWVU", 8, 8, 8, 8)),
    /** {@code D3DFMT_V16U16}. */
    V16U16(64, fixed("VU", 16, 16)),
    /** {@code D3DFMT_L16}. */
    L16(81, fixed("L", 16)),
    /** {@code D3DFMT_R16F}. */
    R16F(111, floating("R", 16)),
    /** {@code D3DFMT_G16R16F}. */
    G16R16F(112, floating("GR", 16, 16)),
    /** {@code D3DFMT_A16B16G16R16F}. */
    A16B16G16R16F(113, floating("ABGR", 16, 16, 16, 16)),
    /** {@code D3DFMT_R32F}. */
    R32F(114, floating("R", 32)),
    /** {@code D3DFMT_G32R32F}. */
    G32R32F(115, floating("GR", 32, 32)),
    /** {@code D3DFMT_A32B32G32R32F}. */
    A32B32G32R32F(116, floating("ABGR", 32, 32, 32, 32));

    /** The formats that every peer has. The others need the capability {@code more-textures}. */
    public static final List<TextureFormat> BASIC = List.copyOf(EnumSet.range(A8R8G8B8, DXT5));

    private final int id;
    private final TexelLayout layout;

    TextureFormat(int id, TexelLayout layout) {
        this.id = id;
        this.layout = layout;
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

    /** {@return the texels along one side of a block} */
    public int blockEdge() {
        return layout.blockEdge();
    }

    /** {@return the size of a block} */
    public int blockBytes() {
        return layout.blockBytes();
    }

    /** {@return how many blocks cover this many texels in a line} */
    public int blocks(int texels) {
        return (texels + blockEdge() - 1) / blockEdge();
    }

    /** {@return the size of one unpadded row of blocks} */
    public int rowBytes(int width) {
        return blocks(width) * blockBytes();
    }

    /** {@return the size of an unpadded image} */
    public long imageBytes(int width, int height) {
        return (long) rowBytes(width) * blocks(height);
    }

    /** {@return whether it is among the {@link #BASIC} formats} */
    public boolean isBasic() {
        return compareTo(DXT5) <= 0;
    }
}
