package io.github.w3cs.d3d;

/** A format that can be drawn into: colour, or depth with or without stencil. */
public enum SurfaceFormat implements D3dValue {
    /** {@code D3DFMT_A8R8G8B8}. */
    A8R8G8B8(TextureFormat.A8R8G8B8),
    /** {@code D3DFMT_X8R8G8B8}. */
    X8R8G8B8(TextureFormat.X8R8G8B8),
    /** {@code D3DFMT_R5G6B5}. */
    R5G6B5(TextureFormat.R5G6B5),
    /** {@code D3DFMT_X1R5G5B5}. */
    X1R5G5B5(TextureFormat.X1R5G5B5),
    /** {@code D3DFMT_A1R5G5B5}. */
    A1R5G5B5(TextureFormat.A1R5G5B5),
    /** {@code D3DFMT_A4R4G4B4}. */
    A4R4G4B4(TextureFormat.A4R4G4B4),
    /** {@code D3DFMT_A2B10G10R10}. */
    A2B10G10R10(TextureFormat.A2B10G10R10),
    /** {@code D3DFMT_A8B8G8R8}. */
    A8B8G8R8(TextureFormat.A8B8G8R8),
    /** {@code D3DFMT_G16R16}. */
    G16R16(TextureFormat.G16R16),
    /** {@code D3DFMT_A16B16G16R16}. */
    A16B16G16R16(TextureFormat.A16B16G16R16),
    /** {@code D3DFMT_R16F}. */
    R16F(TextureFormat.R16F),
    /** {@code D3DFMT_G16R16F}. */
    G16R16F(TextureFormat.G16R16F),
    /** {@code D3DFMT_A16B16G16R16F}. */
    A16B16G16R16F(TextureFormat.A16B16G16R16F),
    /** {@code D3DFMT_R32F}. */
    R32F(TextureFormat.R32F),
    /** {@code D3DFMT_G32R32F}. */
    G32R32F(TextureFormat.G32R32F),
    /** {@code D3DFMT_A32B32G32R32F}. */
    A32B32G32R32F(TextureFormat.A32B32G32R32F),
    /** {@code D3DFMT_D24S8}. */
    D24S8(75, TextureFormat.G32R32F),
    /** {@code D3DFMT_D24X8}. */
    D24X8(77, TextureFormat.R32F),
    /** {@code D3DFMT_D16}. */
    D16(80, TextureFormat.R32F);

    private final int id;
    private final TextureFormat content;

    SurfaceFormat(TextureFormat color) {
        this(color.id(), color);
    }

    SurfaceFormat(int id, TextureFormat content) {
        this.id = id;
        this.content = content;
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public String d3dName() {
        return "D3DFMT_" + name();
    }

    /**
     * {@return the format of a texture that holds such a surface's content} For colour it is this format. Depth is the
     * red float, from 0 to 1, and stencil the green one, from 0 to 255.
     */
    public TextureFormat content() {
        return content;
    }

    /** {@return whether it holds depth in place of colour} */
    public boolean isDepth() {
        return id != content.id();
    }

    /** {@return whether it holds stencil beside depth} */
    public boolean hasStencil() {
        return this == D24S8;
    }

    /** {@return what one sample counts towards limits} */
    public int sampleBytes() {
        return isDepth() ? Float.BYTES : content.blockBytes();
    }
}
