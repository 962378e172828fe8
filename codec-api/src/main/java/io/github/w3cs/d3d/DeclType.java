package io.github.w3cs.d3d;

/** How an element of a vertex is stored: {@code D3DDECLTYPE}. Components that a type lacks read as (0, 0, 0, 1). */
public enum DeclType implements D3dValue {
    /** One float. */
    FLOAT1(0, 1, 32),
    /** Two floats. */
    FLOAT2(1, 2, 32),
    /** Three floats. */
    FLOAT3(2, 3, 32),
    /** Four floats. */
    FLOAT4(3, 4, 32),
    /** The bytes blue, green, red and alpha, which read as (red, green, blue, alpha) from 0 to 1. */
    D3DCOLOR(4, 4, 8),
    /** Four bytes, which read as whole numbers. */
    UBYTE4(5, 4, 8),
    /** Two signed 16-bit whole numbers. */
    SHORT2(6, 2, 16),
    /** Four signed 16-bit whole numbers. */
    SHORT4(7, 4, 16),
    /** Four bytes over 255. */
    UBYTE4N(8, 4, 8),
    /** Two signed 16-bit numbers over 32,767. */
    SHORT2N(9, 2, 16),
    /** Four signed 16-bit numbers over 32,767. */
    SHORT4N(10, 4, 16),
    /** Two unsigned 16-bit numbers over 65,535. */
    USHORT2N(11, 2, 16),
    /** Four unsigned 16-bit numbers over 65,535. */
    USHORT4N(12, 4, 16),
    /** Three unsigned 10-bit whole numbers. */
    UDEC3(13, 3, 10),
    /** Three signed 10-bit numbers over 511. */
    DEC3N(14, 3, 10),
    /** Two binary16 floats. */
    FLOAT16_2(15, 2, 16),
    /** Four binary16 floats. */
    FLOAT16_4(16, 4, 16);

    private final int id;
    private final int components;
    private final int bits;

    DeclType(int id, int components, int bits) {
        this.id = id;
        this.components = components;
        this.bits = bits;
    }

    /** {@return the type of one to four floats} */
    public static DeclType floats(int count) {
        return values()[count - 1];
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public String d3dName() {
        return "D3DDECLTYPE_" + name();
    }

    /** {@return the number of components that are stored} */
    public int components() {
        return components;
    }

    /** {@return the size, a multiple of 4} */
    public int bytes() {
        return (components * bits + Integer.SIZE - 1) / Integer.SIZE * Integer.BYTES;
    }

    /** {@return a component as a shader reads it from the element at a byte offset} */
    public float read(byte[] vertices, int offset, int component) {
        if (component >= components) {
            return component == 3 ? 1 : 0;
        }
        int firstBit = bits * (this == D3DCOLOR && component < 3 ? 2 - component : component);
        int word = 0;
        for (int i = 0; i < Integer.BYTES; i++) {
            word |= (vertices[offset + firstBit / Integer.SIZE * Integer.BYTES + i] & 0xFF) << (Byte.SIZE * i);
        }
        int atTop = word << (Integer.SIZE - bits - firstBit % Integer.SIZE);
        int unsigned = atTop >>> (Integer.SIZE - bits);
        int signed = atTop >> (Integer.SIZE - bits);
        return switch (this) {
            case FLOAT1, FLOAT2, FLOAT3, FLOAT4 -> Float.intBitsToFloat(word);
            case UBYTE4, UDEC3 -> (float) unsigned;
            case SHORT2, SHORT4 -> (float) signed;
            case D3DCOLOR, UBYTE4N, USHORT2N, USHORT4N -> unsigned / (float) ((1 << bits) - 1);
            case SHORT2N, SHORT4N, DEC3N -> Math.max(-1, signed / (float) ((1 << (bits - 1)) - 1));
            case FLOAT16_2, FLOAT16_4 -> Float.intBitsToFloat(Binary16.widen(unsigned));
        };
    }
}
