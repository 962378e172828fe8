package io.github.w3cs.render.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An operand that is written or declared.
 *
 * @param register the register, or with an index the one that index 0 names
 * @param index the loop register that is added to the register's number, or null
 * @param mask a bit for each component that is written, from x in the lowest
 * @param flags {@link #SATURATE}, and above it the hints {@code _pp} and {@code _centroid}
 * @param shift the power of two by which the result is multiplied, from -3 to 3
 */
public record Destination(Register register, @Nullable Source index, int mask, int flags, int shift) {
    /** The mask {@code .xyzw}. */
    public static final int ALL = 0b1111;
    /** The result is clamped to 0..1. */
    public static final int SATURATE = 1;

    /** The suffix of each flag, from the lowest bit. */
    static final List<String> FLAG_NAMES = List.of("sat", "pp", "centroid");
    /** The suffix of each shift, from the lowest. */
    static final List<String> SHIFT_NAMES = List.of("d8", "d4", "d2", "", "x2", "x4", "x8");

    static final int MAX_SHIFT = 3;

    /** {@return whether the mask has a component} */
    public boolean writes(int component) {
        return (mask >> component & 1) != 0;
    }

    /** {@return the mask in assembly text, such as {@code .xz}; nothing for a whole register} */
    public String maskText() {
        var text = new StringBuilder(".");
        for (int component = 0; component < 4; component++) {
            if (writes(component)) {
                text.append(Disassembler.COMPONENTS.charAt(component));
            }
        }
        return mask == ALL || mask == 0 ? "" : text.toString();
    }
}
