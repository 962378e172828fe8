package org.teavm.classlib.java.util.zip;

import io.github.w3cs.viewer.browser.Crcs;

/** As much of {@code java.util.zip.CRC32C} as the codec uses. */
public final class TCRC32C {
    private final Crcs crc = new Crcs();

    public void update(byte[] bytes, int offset, int length) {
        crc.update(bytes, offset, length);
    }

    public long getValue() {
        return crc.crc32c();
    }
}
