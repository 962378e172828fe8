package io.github.w3cs.device.core;

/** The {@code D3DLOCK} bits that change what a call does. Others are accepted. */
public final class Lock {
    /** Nothing is written. */
    public static final int READONLY = 0x10;
    /** Nothing that a draw has used is written. */
    public static final int NOOVERWRITE = 0x1000;
    /** The whole old content may be lost. */
    public static final int DISCARD = 0x2000;

    private Lock() {}
}
