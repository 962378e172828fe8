package io.github.w3cs.render.color;

import io.github.w3cs.render.ir.Instruction.Constant;
import io.github.w3cs.render.ir.ShaderBuilder;

/** The sRGB curve of IEC 61966-2-1, for values from 0 to 1. */
public final class Srgb {
    private static final float GAMMA = 2.4f;
    private static final float OFFSET = 0.055f;
    /** Near black the curve is a straight line with this slope. */
    private static final float SLOPE = 12.92f;

    private static final float LAST_STRAIGHT = 0.0031308f;

    private Srgb() {}

    /** Emits the encoding of a linear value. */
    public static int encode(ShaderBuilder code, int linear) {
        int curve = code.multiplyAdd(
                code.power(linear, code.constant(1 / GAMMA)), code.constant(1 + OFFSET), code.constant(-OFFSET));
        return code.select(
                code.less(code.constant(LAST_STRAIGHT), linear), curve, code.multiply(linear, code.constant(SLOPE)));
    }

    /** {@return the encoding of a linear number} */
    public static float encode(float linear) {
        var code = new ShaderBuilder();
        return ((Constant) code.definition(encode(code, code.constant(linear)))).value();
    }

    /** Emits the linear value of an encoded one. */
    public static int decode(ShaderBuilder code, int encoded) {
        int base = code.multiplyAdd(encoded, code.constant(1 / (1 + OFFSET)), code.constant(OFFSET / (1 + OFFSET)));
        return code.select(
                code.less(code.constant(LAST_STRAIGHT * SLOPE), encoded),
                code.power(base, code.constant(GAMMA)),
                code.multiply(encoded, code.constant(1 / SLOPE)));
    }

    /** {@return the linear value of an encoded number} */
    public static float decode(float encoded) {
        var code = new ShaderBuilder();
        return ((Constant) code.definition(decode(code, code.constant(encoded)))).value();
    }
}
