package io.github.w3cs.render.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A family of registers: {@code D3DSHADER_PARAM_REGISTER_TYPE}, with the numbers that have two meanings told apart. */
public enum Bank {
    /** {@code r#}. */
    TEMP(0, "r", ""),
    /** {@code v#}. */
    INPUT(1, "v", ""),
    /** {@code c#}. */
    FLOAT(2, "c", ""),
    /** {@code a0} of vertex shaders. */
    ADDRESS(3, "a", ""),
    /** {@code t#} of pixel shaders. */
    TEXTURE(3, "t", ""),
    /** {@code oPos}, {@code oFog} and {@code oPts}. */
    RASTER_OUT(4, "oRaster", "oPos oFog oPts"),
    /** {@code oD#}. */
    COLOR_OUT(5, "oD", ""),
    /** {@code oT#}. */
    TEXCOORD_OUT(6, "oT", ""),
    /** {@code o#} of vertex shader 3.0. */
    OUTPUT(6, "o", ""),
    /** {@code i#}. */
    INTEGER(7, "i", ""),
    /** {@code oC#}. */
    TARGET_OUT(8, "oC", ""),
    /** {@code oDepth}. */
    DEPTH_OUT(9, "oDepth", "oDepth"),
    /** {@code s#}. */
    SAMPLER(10, "s", ""),
    /** {@code b#}. */
    BOOLEAN(14, "b", ""),
    /** {@code aL}. */
    LOOP(15, "aL", "aL"),
    /** {@code vPos} and {@code vFace}. */
    RASTER_IN(17, "vMisc", "vPos vFace"),
    /** {@code l#}. */
    LABEL(18, "l", ""),
    /** {@code p0}. */
    PREDICATE(19, "p", "");

    final int type;
    final String prefix;
    private final String properNames;

    Bank(int type, String prefix, String properNames) {
        this.type = type;
        this.prefix = prefix;
        this.properNames = properNames;
    }

    /** Returns the bank that a type number means in a profile, or else one that it means elsewhere, or null. */
    static @Nullable Bank of(int type, Profile profile) {
        Bank found = null;
        for (Bank bank : values()) {
            if (bank.type == type && (found == null || profile.registers(bank) > 0)) {
                found = bank;
            }
        }
        return found;
    }

    /** Returns the names of the registers, if they go by name and not by number. */
    List<String> properNames() {
        return properNames.isEmpty() ? List.of() : List.of(properNames.split(" ", -1));
    }

    String nameOf(int number) {
        return number < properNames().size() ? properNames().get(number) : prefix + number;
    }
}
