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
    private static final int ROW_BYTES = 16;
    private static final int WINDOW_BYTES = 8 << 10;

    /** Table k has what a byte adds to the register when k bytes follow it. */
    private static final LinearMemory TABLES = tables();

    private static final LinearMemory WINDOW = new LinearMemory(WINDOW_BYTES);

    private long register = INITIAL;

    private static LinearMemory tables() {
        long product = 0;
        for (int power = 0; power <= Integer.SIZE; power++) {
            product ^= ((CRC32 >>> power) & 1) * (CRC32C << power);
        }
        long polynomial = Long.reverse(product);
        LinearMemory tables = new LinearMemory(ROW_BYTES * TABLE_BYTES);
        for (int value = 0; value < 256; value++) {
            long entry = value;
            for (int table = 0; table < ROW_BYTES; table++) {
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
        for (int done = 0; done < length; done += WINDOW_BYTES) {
            int count = Math.min(WINDOW_BYTES, length - done);
            WINDOW.put(bytes, offset + done, count);
            update(WINDOW.start(), count);
        }
    }

    void update(Address bytes, int length) {
        // Browsers do not move these sums out of the loop.
        Address t0 = TABLES.start();
        Address t1 = t0.add(TABLE_BYTES);
        Address t2 = t1.add(TABLE_BYTES);
        Address t3 = t2.add(TABLE_BYTES);
        Address t4 = t3.add(TABLE_BYTES);
        Address t5 = t4.add(TABLE_BYTES);
        Address t6 = t5.add(TABLE_BYTES);
        Address t7 = t6.add(TABLE_BYTES);
        Address t8 = t7.add(TABLE_BYTES);
        Address t9 = t8.add(TABLE_BYTES);
        Address t10 = t9.add(TABLE_BYTES);
        Address t11 = t10.add(TABLE_BYTES);
        Address t12 = t11.add(TABLE_BYTES);
        Address t13 = t12.add(TABLE_BYTES);
        Address t14 = t13.add(TABLE_BYTES);
        Address t15 = t14.add(TABLE_BYTES);
        long crc = register;
        Address at = bytes;
        for (int rows = length / ROW_BYTES; rows > 0; rows--, at = at.add(ROW_BYTES)) {
            // The words that do not wait for the register come first.
            crc = entries(t3, t2, t1, t0, at.add(3 * Integer.BYTES).getInt())
                    ^ entries(t7, t6, t5, t4, at.add(2 * Integer.BYTES).getInt())
                    ^ entries(t15, t14, t13, t12, at.getInt() ^ (int) crc)
                    ^ entries(t11, t10, t9, t8, at.add(Integer.BYTES).getInt() ^ (int) (crc >>> Integer.SIZE));
        }
        for (int rest = length % ROW_BYTES; rest > 0; rest--, at = at.add(1)) {
            crc = (crc >>> Byte.SIZE) ^ entry(t0, (int) crc ^ at.getByte());
        }
        register = crc;
    }

    private static long entries(Address first, Address second, Address third, Address fourth, int word) {
        return (entry(first, word) ^ entry(second, word >>> 8))
                ^ (entry(third, word >>> 16) ^ entry(fourth, word >>> 24));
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
