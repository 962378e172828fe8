package io.github.w3cs.viewer.browser;

/** Finds where a Zstandard frame ends (RFC 8878, section 3.1.1), which the browser's library cannot tell. */
final class ZstandardFrames {
    private static final int MAGIC_BYTES = 4;
    private static final int HAS_CHECKSUM = 1 << 2;
    private static final int SINGLE_SEGMENT = 1 << 5;
    private static final int CHECKSUM_BYTES = 4;
    private static final int BLOCK_HEADER_BYTES = 3;
    private static final int RUN_BLOCK = 1;

    private ZstandardFrames() {}

    /** Returns whether the sizes in a frame's headers add up to just this range. */
    static boolean isOne(byte[] bytes, int offset, int length) {
        if (length <= MAGIC_BYTES) {
            return false;
        }
        int descriptor = bytes[offset + MAGIC_BYTES] & 0xFF;
        int sizeFlag = descriptor >>> 6;
        boolean hasWindow = (descriptor & SINGLE_SEGMENT) == 0;
        int dictionaryIdBytes = (1 << (descriptor & 3)) >>> 1;
        int sizeBytes = sizeFlag == 0 && hasWindow ? 0 : 1 << sizeFlag;
        int at = offset + MAGIC_BYTES + 1 + (hasWindow ? 1 : 0) + dictionaryIdBytes + sizeBytes;
        int end = offset + length - ((descriptor & HAS_CHECKSUM) == 0 ? 0 : CHECKSUM_BYTES);
        while (at <= end - BLOCK_HEADER_BYTES) {
            int header = (bytes[at] & 0xFF) | (bytes[at + 1] & 0xFF) << 8 | (bytes[at + 2] & 0xFF) << 16;
            at += BLOCK_HEADER_BYTES + ((header >>> 1 & 3) == RUN_BLOCK ? 1 : header >>> 3);
            boolean last = (header & 1) != 0;
            if (last) {
                return at == end;
            }
        }
        return false;
    }
}
