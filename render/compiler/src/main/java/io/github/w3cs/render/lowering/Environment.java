package io.github.w3cs.render.lowering;

import io.github.w3cs.render.ir.Instruction;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.syntax.Register;

/** What a shader reads from outside itself. Every method returns values of the shader that is being built. */
public interface Environment {
    /** Returns the four components of a vertex attribute, a varying or an input from the rasterizer. */
    int[] input(Semantic semantic);

    /** Returns the four components of a float, integer or Boolean constant that the shader does not define. */
    int[] constant(Register register);

    /** Returns the float constant whose number is a value, or zeros if there is none. Those of {@code def} count. */
    int[] indexedConstant(int number);

    /** Returns a stage's bump matrix as 00, 01, 10, 11, and then its luminance scale and offset. */
    int[] bump(int stage);

    /** Returns a stage's coordinates as pixel shaders 1.1 to 1.3 sample at them: projected, if the stage says so. */
    int[] stageCoordinates(int stage);

    /**
     * Returns red, green, blue and alpha of a sample.
     *
     * @param sampler the number of the sampler register
     * @param coordinates three coordinates, of which a flat texture takes two
     * @param extra nothing, a bias, a level, or three gradients along x and three along y, as {@code lod} says
     */
    int[] sample(int sampler, Instruction.Lod lod, int[] coordinates, int... extra);
}
