package io.github.w3cs.device.core;

/** The {@code D3DLOCK} bits. As on Windows XP, any combination is accepted on any resource. */
public final class Lock {
    /** Nothing is announced as written. What a program writes all the same is kept, except in a render target. */
    public static final int READONLY = 0x10;
    /** Nothing that a draw has used is written. */
    public static final int NOOVERWRITE = 0x1000;
    /** The old content is not needed. Here it stays. */
    public static final int DISCARD = 0x2000;

    /** The rectangle does not become {@linkplain MipTexture#addDirtyRect dirty}. */
    public static final int NO_DIRTY_UPDATE = 0x8000;

    private Lock() {}
}
