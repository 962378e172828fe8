package io.github.w3cs.render.color;

import static io.github.w3cs.render.ir.ShaderBuilder.vector;

import io.github.w3cs.render.ir.Operator;
import io.github.w3cs.render.ir.ShaderBuilder;

/** The four texels of a bilinear sample, for a shader that has to mix them itself. All numbers are values of the IR. */
public final class Taps {
    private final ShaderBuilder code;
    private final int[] size;
    private final int[] first;
    private final int[] fraction;

    /**
     * Finds the texels around a place.
     *
     * @param size the width and height of the level
     * @param linear 1 to filter, or 0 to give the nearest texel the whole weight as the first tap
     */
    public Taps(ShaderBuilder code, int[] at, int[] size, int linear) {
        this.code = code;
        this.size = size;
        int shift = code.multiply(linear, code.constant(-0.5f));
        int[] position = vector(2, axis -> code.multiplyAdd(at[axis], size[axis], shift));
        first = vector(2, axis -> code.compute(Operator.FLOOR, position[axis]));
        fraction = vector(2, axis -> code.multiply(code.subtract(position[axis], first[axis]), linear));
    }

    /** {@return the coordinates of the centre of a tap, whose bit 0 is the step across and bit 1 the step down} */
    public int[] centre(int tap) {
        return vector(
                2, axis -> code.divide(code.add(first[axis], code.constant((tap >> axis & 1) + 0.5f)), size[axis]));
    }

    /** {@return the mix of a value of each tap} */
    public int mix(int[] values) {
        return code.mix(
                code.mix(values[0], values[1], fraction[0]), code.mix(values[2], values[3], fraction[0]), fraction[1]);
    }
}
