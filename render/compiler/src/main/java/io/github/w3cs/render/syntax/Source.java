package io.github.w3cs.render.syntax;

import org.jspecify.annotations.Nullable;

/**
 * An operand that is read.
 *
 * @param register the register, or with an index the one that index 0 names
 * @param index the address or loop register that is added to the register's number, or null
 * @param swizzle two bits for each component, from x in the lowest, that say which component of the register it reads
 * @param modifier what is done to the value
 */
public record Source(Register register, @Nullable Source index, int swizzle, Modifier modifier) {
    /** The swizzle {@code .xyzw}. */
    public static final int IN_ORDER = 0b11_10_01_00;

    /** {@return a register as it is} */
    public static Source of(Register register) {
        return new Source(register, null, IN_ORDER, Modifier.NONE);
    }

    /** {@return the component of the register that a component of the operand reads} */
    public int component(int of) {
        return swizzle >> (2 * of) & 3;
    }

    /** {@return the same operand so many registers further on: a later row of a matrix} */
    public Source plus(int offset) {
        return new Source(register.plus(offset), index, swizzle, modifier);
    }

    /** {@code D3DSHADER_PARAM_SRCMOD_TYPE}. */
    public enum Modifier {
        /** {@code x}. */
        NONE(0, "", ""),
        /** {@code -x}. */
        NEGATE(1, "-", ""),
        /** {@code x - 0.5}. */
        BIAS(2, "", "_bias"),
        /** {@code -(x - 0.5)}. */
        NEGATED_BIAS(3, "-", "_bias"),
        /** {@code 2 * (x - 0.5)}. */
        SIGNED(4, "", "_bx2"),
        /** {@code -2 * (x - 0.5)}. */
        NEGATED_SIGNED(5, "-", "_bx2"),
        /** {@code 1 - x}. */
        COMPLEMENT(6, "1-", ""),
        /** {@code 2 * x}. */
        DOUBLE(7, "", "_x2"),
        /** {@code -2 * x}. */
        NEGATED_DOUBLE(8, "-", "_x2"),
        /** Divided by its z. */
        OVER_Z(9, "", "_dz"),
        /** Divided by its w. */
        OVER_W(10, "", "_dw"),
        /** {@code |x|}. */
        ABSOLUTE(11, "", "_abs"),
        /** {@code -|x|}. */
        NEGATED_ABSOLUTE(12, "-", "_abs"),
        /** The opposite of a Boolean. */
        NOT(13, "!", "");

        final int id;
        final String prefix;
        final String suffix;

        Modifier(int id, String prefix, String suffix) {
            this.id = id;
            this.prefix = prefix;
            this.suffix = suffix;
        }

        boolean isIn(Profile profile) {
            return switch (this) {
                case NONE, NEGATE -> true;
                case BIAS, NEGATED_BIAS, SIGNED, NEGATED_SIGNED, COMPLEMENT -> profile.isLegacyPixel();
                case DOUBLE, NEGATED_DOUBLE, OVER_Z, OVER_W -> profile == Profile.PS_1_4;
                case ABSOLUTE, NEGATED_ABSOLUTE -> profile.major() == 3;
                case NOT -> profile.major() > 1;
            };
        }
    }
}
