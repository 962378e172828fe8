package org.teavm.classlib.java.util.zip;

import io.github.w3cs.viewer.browser.Crcs;

/** As much of {@code java.util.zip.CRC32} as the codec uses. TeaVM's own takes one byte at a time, and this one eight. */
public final class TCRC32 {
    private final Crcs crc = new Crcs();

    public void update(byte[] bytes, int offset, int length) {
        crc.update(bytes, offset, length);
    }

    public long getValue() {
        return crc.crc32();
    }

    public void reset() {
        crc.reset();
    }
}
