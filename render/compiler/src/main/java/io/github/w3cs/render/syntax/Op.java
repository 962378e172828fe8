package io.github.w3cs.render.syntax;

import java.util.List;
import java.util.Locale;

/**
 * The table of instructions, which the parser, validator, assembler, disassembler and tests all read. An opcode whose
 * operands differ between profiles has a row for each form.
 *
 * <p>A row gives the opcode, the kind, a letter for each operand, and the profiles as {@linkplain Profile#level levels}.
 * The letters are {@code d} destination, {@code v} value, {@code m} first row of a matrix, {@code s} sampler, {@code t}
 * earlier texture register, {@code b} Boolean or predicate, {@code p} predicate, {@code i} integer, {@code a} loop
 * counter and {@code l} label.
 */
public enum Op {
    /** Does nothing. */
    NOP(0, Kind.SETUP, "", "vs11+ ps11+"),
    /** Copies. */
    MOV(1, Kind.ARITHMETIC, "dv", "vs11+ ps11+"),
    /** Adds. */
    ADD(2, Kind.ARITHMETIC, "dvv", "vs11+ ps11+"),
    /** Subtracts. */
    SUB(3, Kind.ARITHMETIC, "dvv", "vs11+ ps11+"),
    /** Multiplies and adds. */
    MAD(4, Kind.ARITHMETIC, "dvvv", "vs11+ ps11+"),
    /** Multiplies. */
    MUL(5, Kind.ARITHMETIC, "dvv", "vs11+ ps11+"),
    /** The reciprocal of a scalar. */
    RCP(6, Kind.ARITHMETIC, "dv", "vs11+ ps20+"),
    /** The reciprocal square root of a scalar's magnitude. */
    RSQ(7, Kind.ARITHMETIC, "dv", "vs11+ ps20+"),
    /** The dot product of three components. */
    DP3(8, Kind.ARITHMETIC, "dvv", "vs11+ ps11+"),
    /** The dot product of four components. */
    DP4(9, Kind.ARITHMETIC, "dvv", "vs11+ ps12+"),
    /** The smaller. */
    MIN(10, Kind.ARITHMETIC, "dvv", "vs11+ ps20+"),
    /** The larger. */
    MAX(11, Kind.ARITHMETIC, "dvv", "vs11+ ps20+"),
    /** 1 if less, else 0. */
    SLT(12, Kind.ARITHMETIC, "dvv", "vs11+"),
    /** 1 if greater or equal, else 0. */
    SGE(13, Kind.ARITHMETIC, "dvv", "vs11+"),
    /** Two to the power of a scalar. */
    EXP(14, Kind.ARITHMETIC, "dv", "vs11+ ps20+"),
    /** The logarithm to base two of a scalar's magnitude. */
    LOG(15, Kind.ARITHMETIC, "dv", "vs11+ ps20+"),
    /** Lighting coefficients. */
    LIT(16, Kind.ARITHMETIC, "dv", "vs11+"),
    /** The distance vector. */
    DST(17, Kind.ARITHMETIC, "dvv", "vs11+"),
    /** Interpolates. */
    LRP(18, Kind.ARITHMETIC, "dvvv", "vs20+ ps11+"),
    /** The fraction. */
    FRC(19, Kind.ARITHMETIC, "dv", "vs11+ ps20+"),
    /** Four dot products of four components. */
    M4X4(20, Kind.ARITHMETIC, "dvm", "vs11+ ps20+"),
    /** Three dot products of four components. */
    M4X3(21, Kind.ARITHMETIC, "dvm", "vs11+ ps20+"),
    /** Four dot products of three components. */
    M3X4(22, Kind.ARITHMETIC, "dvm", "vs11+ ps20+"),
    /** Three dot products of three components. */
    M3X3(23, Kind.ARITHMETIC, "dvm", "vs11+ ps20+"),
    /** Two dot products of three components. */
    M3X2(24, Kind.ARITHMETIC, "dvm", "vs11+ ps20+"),
    /** Calls a subroutine. */
    CALL(25, Kind.FLOW, "l", "vs20+ ps21+"),
    /** Calls a subroutine if a Boolean or predicate is true. */
    CALLNZ(26, Kind.FLOW, "lb", "vs20+ ps21+"),
    /** Opens a loop that counts in {@code aL}. */
    LOOP(27, Kind.FLOW, "ai", "vs20+ ps30+"),
    /** Ends the main routine or a subroutine. */
    RET(28, Kind.FLOW, "", "vs20+ ps21+"),
    /** Closes a {@link #LOOP}. */
    ENDLOOP(29, Kind.FLOW, "", "vs20+ ps30+"),
    /** Starts a subroutine. */
    LABEL(30, Kind.FLOW, "l", "vs20+ ps21+"),
    /** Declares an input, output or sampler. */
    DCL(31, Kind.SETUP, "d", "vs11+ ps20+"),
    /** A scalar's magnitude to the power of another. */
    POW(32, Kind.ARITHMETIC, "dvv", "vs20+ ps20+"),
    /** The cross product. */
    CRS(33, Kind.ARITHMETIC, "dvv", "vs20+ ps20+"),
    /** The sign. The last two sources are scratch registers. */
    SGN(34, Kind.ARITHMETIC, "dvvv", "vs20+"),
    /** The magnitude. */
    ABS(35, Kind.ARITHMETIC, "dv", "vs20+ ps20+"),
    /** Divides by the length of the first three components. */
    NRM(36, Kind.ARITHMETIC, "dv", "vs20+ ps20+"),
    /** Cosine and sine. The last two sources hold the terms of a series. */
    SINCOS_2(37, Kind.ARITHMETIC, "dvvv", "vs20-21 ps20-21"),
    /** Cosine and sine. */
    SINCOS(37, Kind.ARITHMETIC, "dv", "vs30+ ps30+"),
    /** Opens a loop. */
    REP(38, Kind.FLOW, "i", "vs20+ ps21+"),
    /** Closes a {@link #REP}. */
    ENDREP(39, Kind.FLOW, "", "vs20+ ps21+"),
    /** Branches on a Boolean or predicate. */
    IF(40, Kind.FLOW, "b", "vs20+ ps21+"),
    /** Branches on a comparison. */
    IFC(41, Kind.FLOW, "vv", "vs21+ ps21+"),
    /** Starts the other side of a branch. */
    ELSE(42, Kind.FLOW, "", "vs20+ ps21+"),
    /** Closes a branch. */
    ENDIF(43, Kind.FLOW, "", "vs20+ ps21+"),
    /** Leaves a loop. */
    BREAK(44, Kind.FLOW, "", "vs21+ ps21+"),
    /** Leaves a loop on a comparison. */
    BREAKC(45, Kind.FLOW, "vv", "vs21+ ps21+"),
    /** Rounds into the address register. */
    MOVA(46, Kind.ARITHMETIC, "dv", "vs20+"),
    /** Defines a Boolean constant. */
    DEFB(47, Kind.SETUP, "d", "vs20+ ps21+"),
    /** Defines an integer constant. */
    DEFI(48, Kind.SETUP, "d", "vs20+ ps21+"),
    /** A stage's coordinates as a colour. */
    TEXCOORD(64, Kind.TEXTURE, "d", "ps11-13"),
    /** Copies coordinates. */
    TEXCRD(64, Kind.TEXTURE, "dv", "ps14-14"),
    /** Discards the pixel if a component is negative. */
    TEXKILL(65, Kind.TEXTURE, "d", "ps11+"),
    /** Samples a stage at its coordinates. */
    TEX(66, Kind.TEXTURE, "d", "ps11-13"),
    /** Samples the stage that has the destination's number. */
    TEXLD_1(66, Kind.TEXTURE, "dv", "ps14-14"),
    /** Samples. */
    TEXLD(66, Kind.TEXTURE, "dvs", "ps20+"),
    /** Samples at coordinates divided by their w. */
    TEXLDP(66, Kind.TEXTURE, "dvs", "ps20+"),
    /** Samples with w added to the level of detail. */
    TEXLDB(66, Kind.TEXTURE, "dvs", "ps20+"),
    /** Samples at coordinates that a bump map moves. */
    TEXBEM(67, Kind.TEXTURE, "dt", "ps11-13"),
    /** As {@link #TEXBEM}, scaled by the bump map's luminance. */
    TEXBEML(68, Kind.TEXTURE, "dt", "ps11-13"),
    /** Samples at another stage's alpha and red. */
    TEXREG2AR(69, Kind.TEXTURE, "dt", "ps11-13"),
    /** Samples at another stage's green and blue. */
    TEXREG2GB(70, Kind.TEXTURE, "dt", "ps11-13"),
    /** The first of two rows. */
    TEXM3X2PAD(71, Kind.TEXTURE, "dt", "ps11-13"),
    /** The second row, and a sample at the product. */
    TEXM3X2TEX(72, Kind.TEXTURE, "dt", "ps11-13"),
    /** The first or second of three rows. */
    TEXM3X3PAD(73, Kind.TEXTURE, "dt", "ps11-13"),
    /** The third row, and a sample at the product. */
    TEXM3X3TEX(74, Kind.TEXTURE, "dt", "ps11-13"),
    /** The third row, and a sample at a constant eye ray's reflection. */
    TEXM3X3SPEC(76, Kind.TEXTURE, "dtv", "ps11-13"),
    /** The third row, and a sample at an interpolated eye ray's reflection. */
    TEXM3X3VSPEC(77, Kind.TEXTURE, "dt", "ps11-13"),
    /** {@link #EXP}, which in Shader Model 1 also splits its operand. */
    EXPP(78, Kind.ARITHMETIC, "dv", "vs11+"),
    /** {@link #LOG} with less precision allowed. */
    LOGP(79, Kind.ARITHMETIC, "dv", "vs11+"),
    /** Chooses by whether the first source is above a half. */
    CND(80, Kind.ARITHMETIC, "dvvv", "ps11-14"),
    /** Defines a float constant. */
    DEF(81, Kind.SETUP, "d", "vs11+ ps11+"),
    /** Samples at another stage's colour. */
    TEXREG2RGB(82, Kind.TEXTURE, "dt", "ps12-13"),
    /** Samples at a dot product. */
    TEXDP3TEX(83, Kind.TEXTURE, "dt", "ps12-13"),
    /** The second row, and depth as the first over the second. */
    TEXM3X2DEPTH(84, Kind.TEXTURE, "dt", "ps13-13"),
    /** The dot product of a stage's coordinates and another's colour. */
    TEXDP3(85, Kind.TEXTURE, "dt", "ps12-13"),
    /** The third row, and the product itself. */
    TEXM3X3(86, Kind.TEXTURE, "dt", "ps12-13"),
    /** Depth as red over green. */
    TEXDEPTH(87, Kind.TEXTURE, "d", "ps14-14"),
    /** Chooses by whether the first source is at least 0. */
    CMP(88, Kind.ARITHMETIC, "dvvv", "ps12+"),
    /** Moves coordinates by a stage's bump matrix. */
    BEM(89, Kind.ARITHMETIC, "dvv", "ps14-14"),
    /** The dot product of two components, plus a scalar. */
    DP2ADD(90, Kind.ARITHMETIC, "dvvv", "ps20+"),
    /** The change towards the right. */
    DSX(91, Kind.ARITHMETIC, "dv", "ps21+"),
    /** The change downwards. */
    DSY(92, Kind.ARITHMETIC, "dv", "ps21+"),
    /** Samples with given gradients. */
    TEXLDD(93, Kind.TEXTURE, "dvsvv", "ps21+"),
    /** Compares into the predicate. */
    SETP(94, Kind.ARITHMETIC, "dvv", "vs21+ ps21+"),
    /** Samples at the level of detail in w. */
    TEXLDL(95, Kind.TEXTURE, "dvs", "vs30+ ps30+"),
    /** Leaves a loop on a predicate. */
    BREAKP(96, Kind.FLOW, "p", "vs21+ ps21+"),
    /** Starts the second phase. */
    PHASE(0xFFFD, Kind.SETUP, "", "ps14-14");

    /** Every row. */
    public static final List<Op> ALL = List.of(values());

    /** What an instruction is for. */
    public enum Kind {
        /** It declares, defines or marks, and computes nothing. */
        SETUP,
        /** It computes from registers. */
        ARITHMETIC,
        /** It counts against the limit of texture instructions. */
        TEXTURE,
        /** It decides what runs next. */
        FLOW
    }

    private final int code;
    private final Kind kind;
    private final boolean hasTarget;
    private final String sources;
    private final String profiles;

    Op(int code, Kind kind, String operands, String profiles) {
        this.code = code;
        this.kind = kind;
        this.hasTarget = operands.startsWith("d");
        this.sources = operands.substring(hasTarget ? 1 : 0);
        this.profiles = profiles;
    }

    /** {@return the member of {@code D3DSHADER_INSTRUCTION_OPCODE_TYPE}} */
    public int code() {
        return code;
    }

    /** {@return what it is for} */
    public Kind kind() {
        return kind;
    }

    /** {@return the name in assembly text, without the suffix of a comparison} */
    public String mnemonic() {
        String name = name().toLowerCase(Locale.ROOT);
        return this == IFC || this == BREAKC ? name.substring(0, name.length() - 1) : name.split("_", -1)[0];
    }

    /** {@return whether a profile has it} */
    public boolean isIn(Profile profile) {
        int at = profiles.indexOf(profile.isVertex() ? "vs" : "ps");
        return at >= 0
                && profile.level() >= levelAt(at + 2)
                && (profiles.charAt(at + 4) == '+' || profile.level() <= levelAt(at + 5));
    }

    private int levelAt(int at) {
        return Integer.parseInt(profiles.substring(at, at + 2));
    }

    /** {@return whether its first operand is a {@link Destination}} */
    public boolean hasTarget() {
        return hasTarget;
    }

    /** {@return a letter for each {@link Source}} */
    public String sources() {
        return sources;
    }

    /** {@return whether it has a {@link Comparison}} */
    public boolean compares() {
        return this == IFC || this == BREAKC || this == SETP;
    }

    /** {@return whether it calls a subroutine} */
    public boolean calls() {
        return this == CALL || this == CALLNZ;
    }

    /** {@return the number of dot products in its matrix, or 0} */
    public int rows() {
        return switch (this) {
            case M4X4, M3X4 -> 4;
            case M4X3, M3X3, TEXM3X3PAD, TEXM3X3TEX, TEXM3X3SPEC, TEXM3X3VSPEC, TEXM3X3 -> 3;
            case M3X2, TEXM3X2PAD, TEXM3X2TEX, TEXM3X2DEPTH -> 2;
            default -> 0;
        };
    }

    /** Returns the number of words that follow the operands. */
    int constants() {
        return this == DEF || this == DEFI ? 4 : this == DEFB ? 1 : 0;
    }

    /** Returns the control bits of an instruction that does not compare. */
    int variant() {
        return this == TEXLDP ? 1 : this == TEXLDB ? 2 : 0;
    }

    boolean takes(int control) {
        return compares() ? control >= 1 && control <= Comparison.NAMES.size() : control == variant();
    }
}
