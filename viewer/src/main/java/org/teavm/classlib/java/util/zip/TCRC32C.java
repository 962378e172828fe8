package org.teavm.classlib.java.util.zip;

import org.apache.commons.codec.digest.PureJavaCrc32C;

/** As much of {@code java.util.zip.CRC32C} as the codec uses. */
public final class TCRC32C {
    private final PureJavaCrc32C crc = new PureJavaCrc32C();

    public void update(byte[] bytes, int offset, int length) {
        crc.update(bytes, offset, length);
    }

    public long getValue() {
        return crc.getValue();
    }
}
