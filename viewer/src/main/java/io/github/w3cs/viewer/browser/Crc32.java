package io.github.w3cs.viewer.browser;

/** CRC-32, eight bytes a step. Version 2 checks all that it decodes, and WebAssembly has no instruction for it. */
public final class Crc32 {
    private static final int REFLECTED_POLYNOMIAL = 0xEDB8_8320;
    private static final int STEP = 8;

    /** Row k, of 256 entries, has what a byte adds to the register when k bytes follow it. */
    private static final int[] TABLE = table();

    private Crc32() {}

    private static int[] table() {
        int[] table = new int[STEP << Byte.SIZE];
        for (int value = 0; value < 1 << Byte.SIZE; value++) {
            int entry = value;
            for (int row = 0; row < STEP; row++) {
                for (int bit = 0; bit < Byte.SIZE; bit++) {
                    entry = (entry >>> 1) ^ (-(entry & 1) & REFLECTED_POLYNOMIAL);
                }
                table[row << Byte.SIZE | value] = entry;
            }
        }
        return table;
    }

    /** Returns a CRC as it is after more bytes. */
    public static int update(int crc, byte[] bytes, int offset, int length) {
        int[] table = TABLE;
        int register = ~crc;
        int at = offset;
        for (int end = offset + length - STEP; at <= end; at += STEP) {
            register = entry(table, 0, bytes[at + 7])
                    ^ entry(table, 1, bytes[at + 6])
                    ^ entry(table, 2, bytes[at + 5])
                    ^ entry(table, 3, bytes[at + 4])
                    ^ entry(table, 4, bytes[at + 3] ^ (register >>> 24))
                    ^ entry(table, 5, bytes[at + 2] ^ (register >>> 16))
                    ^ entry(table, 6, bytes[at + 1] ^ (register >>> 8))
                    ^ entry(table, 7, bytes[at] ^ register);
        }
        for (; at < offset + length; at++) {
            register = (register >>> Byte.SIZE) ^ entry(table, 0, bytes[at] ^ register);
        }
        return ~register;
    }

    private static int entry(int[] table, int row, int lowByte) {
        return table[row << Byte.SIZE | (lowByte & 0xFF)];
    }
}
