package io.github.w3cs.device.core;

/** The {@code D3DUSAGE} bits that change what a call does. Others are accepted. */
public final class Usage {
    /** Drawn into. */
    public static final int RENDERTARGET = 0x1;
    /** Holds depth. */
    public static final int DEPTHSTENCIL = 0x2;
    /** Never read back. */
    public static final int WRITEONLY = 0x8;
    /** Rewritten often. */
    public static final int DYNAMIC = 0x200;
    /** The smaller levels follow the first. */
    public static final int AUTOGENMIPMAP = 0x400;

    /** Asks {@link DeviceCaps} whether a target can be blended into. */
    public static final int QUERY_POSTPIXELSHADER_BLENDING = 0x80000;

    private Usage() {}
}
