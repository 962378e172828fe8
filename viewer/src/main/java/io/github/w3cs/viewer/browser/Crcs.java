package io.github.w3cs.viewer.browser;

import org.teavm.interop.Address;

/**
 * CRC-32 and CRC-32C in one pass, as WebAssembly has no instruction for either. It keeps a 64-bit CRC whose polynomial is
 * the product of theirs, and each of the two is a remainder of that one. Registers are reflected: x⁰ is the highest bit.
 */
public final class Crcs {
    private static final long CRC32 = 0x1_04C1_1DB7L;
    private static final long CRC32C = 0x1_1EDC_6F41L;
    private static final long INITIAL = 0xFFFF_FFFFL;
    private static final int TABLE_BYTES = 256 * Long.BYTES;

    /** Table k has what a byte adds to the register when k bytes follow it. */
    private static final LinearMemory TABLES = tables();

    private long register = INITIAL;

    private static LinearMemory tables() {
        long product = 0;
        for (int power = 0; power <= Integer.SIZE; power++) {
            product ^= ((CRC32 >>> power) & 1) * (CRC32C << power);
        }
        long polynomial = Long.reverse(product);
        LinearMemory tables = new LinearMemory(Long.BYTES * TABLE_BYTES);
        for (int value = 0; value < 256; value++) {
            long entry = value;
            for (int table = 0; table < Long.BYTES; table++) {
                for (int bit = 0; bit < Byte.SIZE; bit++) {
                    entry = (entry >>> 1) ^ (-(entry & 1) & polynomial);
                }
                tables.start().add(table * TABLE_BYTES + value * Long.BYTES).putLong(entry);
            }
        }
        return tables;
    }

    /** Returns a CRC-32 as it is after more bytes. */
    public static int crc32(int crc, byte[] bytes, int offset, int length) {
        Crcs crcs = new Crcs();
        crcs.register = ~crc & INITIAL;
        crcs.update(bytes, offset, length);
        return (int) crcs.crc32();
    }

    public void reset() {
        register = INITIAL;
    }

    public void update(byte[] bytes, int offset, int length) {
        Address t0 = TABLES.start();
        Address t1 = t0.add(TABLE_BYTES);
        Address t2 = t1.add(TABLE_BYTES);
        Address t3 = t2.add(TABLE_BYTES);
        Address t4 = t3.add(TABLE_BYTES);
        Address t5 = t4.add(TABLE_BYTES);
        Address t6 = t5.add(TABLE_BYTES);
        Address t7 = t6.add(TABLE_BYTES);
        long crc = register;
        int at = offset;
        for (int last = offset + length - Long.BYTES; at <= last; at += Long.BYTES) {
            int low = (int) crc;
            int high = (int) (crc >>> Integer.SIZE);
            crc = ((entry(t7, low ^ bytes[at]) ^ entry(t6, (low >>> 8) ^ bytes[at + 1]))
                            ^ (entry(t5, (low >>> 16) ^ bytes[at + 2]) ^ entry(t4, (low >>> 24) ^ bytes[at + 3])))
                    ^ ((entry(t3, high ^ bytes[at + 4]) ^ entry(t2, (high >>> 8) ^ bytes[at + 5]))
                            ^ (entry(t1, (high >>> 16) ^ bytes[at + 6]) ^ entry(t0, (high >>> 24) ^ bytes[at + 7])));
        }
        for (; at < offset + length; at++) {
            crc = (crc >>> Byte.SIZE) ^ entry(t0, (int) crc ^ bytes[at]);
        }
        register = crc;
    }

    private static long entry(Address table, int index) {
        return table.add((index & 0xFF) << 3).getLong();
    }

    public long crc32() {
        return remainder(CRC32);
    }

    public long crc32c() {
        return remainder(CRC32C);
    }

    /** The register is x³² times a 32-bit CRC's, so this divides it by x 32 times, modulo that CRC's polynomial. */
    private long remainder(long polynomial) {
        long reflected = Long.reverse(polynomial);
        long rest = register;
        for (int i = 0; i < Integer.SIZE; i++) {
            rest = (rest ^ ((rest >> (Long.SIZE - 1)) & reflected)) << 1;
        }
        return ~rest >>> Integer.SIZE;
    }
}
