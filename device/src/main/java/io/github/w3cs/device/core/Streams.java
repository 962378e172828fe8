package io.github.w3cs.device.core;

/** The {@code D3DSTREAMSOURCE} bits of a stream's frequency. */
public final class Streams {
    /** {@code D3DSTREAMSOURCE_INDEXEDDATA}: the low bits of stream 0's frequency count instances. */
    public static final int INDEXEDDATA = 1 << 30;

    /** {@code D3DSTREAMSOURCE_INSTANCEDATA}: the low bits say how many instances share a value. */
    public static final int INSTANCEDATA = 2 << 30;

    private Streams() {}
}
