package io.github.w3cs.render.syntax;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stage and version of the shader language, with its limits. Where a limit depends on the device, the highest that
 * the profile allows is taken.
 */
public enum Profile {
    /** Vertex shaders 1.0 and 1.1. */
    VS_1_1(11, 128, 0, 0, 0, "r12 v16 c256 a1 oRaster3 oD2 oT8"),
    /** Vertex shader 2.0: static flow control. */
    VS_2_0(20, 256, 0, 1, 1, "r12 v16 c256 a1 oRaster3 oD2 oT8 i16 b16 aL1 l2048"),
    /** Vertex shader 2.x, which compilers call 2_a: dynamic flow control and predication. */
    VS_2_X(21, 256, 0, 4, 4, "r32 v16 c256 a1 oRaster3 oD2 oT8 i16 b16 aL1 l2048 p1"),
    /** Vertex shader 3.0. */
    VS_3_0(30, 32768, 32768, 4, 4, "r32 v16 c256 a1 o12 i16 b16 aL1 l2048 p1 s4"),
    /** Pixel shaders 1.0 and 1.1. */
    PS_1_1(11, 8, 4, 0, 0, "r2 v2 c8 t4"),
    /** Pixel shader 1.2. */
    PS_1_2(12, 8, 4, 0, 0, "r2 v2 c8 t4"),
    /** Pixel shader 1.3. */
    PS_1_3(13, 8, 4, 0, 0, "r2 v2 c8 t4"),
    /** Pixel shader 1.4, whose limits hold for each of its two phases. */
    PS_1_4(14, 8, 6, 0, 0, "r6 v2 c8 t6"),
    /** Pixel shader 2.0. */
    PS_2_0(20, 64, 32, 0, 0, "r32 v2 c32 t8 s16 oC4 oDepth1"),
    /** Pixel shader 2.x, which compilers call 2_a and 2_b. */
    PS_2_X(21, 512, 512, 4, 4, "r32 v2 c32 t8 s16 oC4 oDepth1 i16 b16 l2048 p1"),
    /** Pixel shader 3.0. */
    PS_3_0(30, 32768, 32768, 4, 4, "r32 v10 c224 s16 oC4 oDepth1 i16 b16 l2048 p1 aL1 vMisc2");

    private static final int VERTEX_TOKEN = 0xFFFE0000;
    private static final int PIXEL_TOKEN = 0xFFFF0000;

    final int arithmeticInstructions;
    final int textureInstructions;
    final int loopDepth;
    final int callDepth;
    private final int level;
    private final String banks;

    Profile(int level, int arithmetic, int texture, int loopDepth, int callDepth, String banks) {
        this.level = level;
        this.arithmeticInstructions = arithmetic;
        this.textureInstructions = texture;
        this.loopDepth = loopDepth;
        this.callDepth = callDepth;
        this.banks = banks;
    }

    /** {@return the profile of a version token, or null} */
    public static @Nullable Profile ofToken(int token) {
        for (Profile profile : values()) {
            if (profile.token() == token || (profile.level == 11 && profile.token() - 1 == token)) {
                return profile;
            }
        }
        return null;
    }

    /** {@return the first token of a shader} */
    public int token() {
        return (isVertex() ? VERTEX_TOKEN : PIXEL_TOKEN) | major() << 8 | level % 10;
    }

    /** {@return whether this is a profile of vertex shaders} */
    public boolean isVertex() {
        return name().charAt(0) == 'V';
    }

    /** {@return whether this is a pixel shader 1.x} */
    public boolean isLegacyPixel() {
        return !isVertex() && major() == 1;
    }

    /** {@return the shader model: 1, 2 or 3} */
    public int major() {
        return level / 10;
    }

    /** {@return ten times the shader model plus the minor version, which is 1 for 2.x} */
    public int level() {
        return level;
    }

    /** {@return how many registers a bank has; 0 if the profile lacks it} */
    public int registers(Bank bank) {
        return Sizes.OF.getOrDefault(this, Map.of()).getOrDefault(bank, 0);
    }

    /** {@return the name in assembly text, such as {@code ps_2_x}} */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static final class Sizes {
        static final Map<Profile, Map<Bank, Integer>> OF = new EnumMap<>(Profile.class);

        static {
            for (Profile profile : values()) {
                Map<Bank, Integer> sizes = new EnumMap<>(Bank.class);
                for (String entry : profile.banks.split(" ", -1)) {
                    for (Bank bank : Bank.values()) {
                        if (entry.matches(bank.prefix + "\\d+")) {
                            sizes.put(bank, Integer.valueOf(entry.substring(bank.prefix.length())));
                        }
                    }
                }
                OF.put(profile, sizes);
            }
        }
    }
}
