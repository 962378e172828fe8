package io.github.w3cs.render.syntax;

/** Where the fields of tokens lie. */
final class Tokens {
    static final int END = 0xFFFF;
    static final int COMMENT = 0xFFFE;
    static final int OPCODE_MASK = 0xFFFF;
    static final int CONTROL_SHIFT = 16;
    static final int LENGTH_SHIFT = 24;
    static final int PREDICATED = 1 << 28;
    static final int COISSUED = 1 << 30;
    static final int COMMENT_LENGTH_SHIFT = 16;
    static final int COMMENT_LENGTH_MASK = 0x7FFF;

    static final int OPERAND = 1 << 31;
    static final int NUMBER_MASK = 0x7FF;
    static final int RELATIVE = 1 << 13;
    /** Of a source's swizzle and a destination's mask. */
    static final int SELECTION_SHIFT = 16;

    static final int FLAGS_SHIFT = 20;
    /** Of a source's modifier and a destination's shift. */
    static final int MODIFIER_SHIFT = 24;

    /** Shader Model 1 has no token for an index, which is always this one. */
    static final Source IMPLIED_INDEX = new Source(new Register(Bank.ADDRESS, 0), null, 0, Source.Modifier.NONE);

    private Tokens() {}

    /** The type outgrew its three bits, so two more lie apart from them. */
    static int type(int token) {
        return (token >> 28 & 0b111) | (token >> 8 & 0b11000);
    }

    static int of(Register register) {
        int type = register.bank().type;
        return OPERAND | (type & 0b111) << 28 | (type & 0b11000) << 8 | register.number();
    }
}
