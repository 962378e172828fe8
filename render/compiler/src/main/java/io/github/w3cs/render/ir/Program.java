package io.github.w3cs.render.ir;

import io.github.w3cs.render.ir.Instruction.Compute;
import io.github.w3cs.render.ir.Instruction.Constant;
import io.github.w3cs.render.ir.Instruction.Input;
import io.github.w3cs.render.ir.Instruction.Output;
import io.github.w3cs.render.ir.Instruction.Uniform;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A vertex and a pixel shader that fit each other: every component that the pixel shader interpolates is written by
 * the vertex shader, which writes nothing else but the position and perhaps the point size.
 *
 * @param vertex the vertex shader
 * @param pixel the pixel shader
 */
public record Program(Shader vertex, Shader pixel) {
    private static final int MAX_MOVED_STEPS = 4;
    /**
     * Fits two shaders together. A pixel input that no vertex output feeds reads 0. One that follows simply from
     * the uniforms is computed from them and is not interpolated.
     */
    public static Program link(Shader vertex, Shader pixel) {
        Map<Input, Integer> written = new HashMap<>();
        for (Output output : vertex.all(Output.class)) {
            written.put(new Input(output.semantic(), output.component()), output.value());
        }
        boolean[] uniform = uniformValues(vertex);
        Shader linkedPixel = pixel.rewrite((code, instruction) -> {
            if (!(instruction instanceof Input input) || input.semantic().fromRasterizer()) {
                return code.emit(instruction);
            }
            Integer value = written.get(input);
            if (value == null) {
                return code.constant(0);
            }
            return uniform[value] ? copy(vertex, value, code, new HashMap<>()) : code.emit(input);
        });
        Set<Input> read = new HashSet<>(linkedPixel.all(Input.class));
        Shader linkedVertex = vertex.rewrite((code, instruction) -> {
            boolean unread = instruction instanceof Output output
                    && !output.semantic().equals(Semantic.POSITION)
                    && !output.semantic().equals(Semantic.POINT_SIZE)
                    && !read.contains(new Input(output.semantic(), output.component()));
            return unread ? -1 : code.emit(instruction);
        });
        return new Program(linkedVertex, linkedPixel);
    }

    /** Returns the components that are interpolated from the vertices to the pixels. */
    public List<Input> varyings() {
        return pixel.all(Input.class).stream()
                .filter(input -> !input.semantic().fromRasterizer())
                .distinct()
                .toList();
    }

    /** Returns which values follow from the uniforms in so few steps that every pixel can afford them. */
    private static boolean[] uniformValues(Shader shader) {
        boolean[] uniform = new boolean[shader.code().size()];
        int[] steps = new int[uniform.length];
        for (int at = 0; at < uniform.length; at++) {
            Instruction instruction = shader.code().get(at);
            uniform[at] =
                    instruction instanceof Constant || instruction instanceof Uniform || instruction instanceof Compute;
            for (int operand : instruction.operands()) {
                steps[at] = Math.max(steps[at], steps[operand] + 1);
                uniform[at] &= uniform[operand] && steps[at] <= MAX_MOVED_STEPS;
            }
        }
        return uniform;
    }

    private static int copy(Shader from, int value, ShaderBuilder to, Map<Integer, Integer> copied) {
        Integer known = copied.get(value);
        if (known == null) {
            known = to.emit(from.code().get(value).mapOperands(operand -> copy(from, operand, to, copied)));
            copied.put(value, known);
        }
        return known;
    }
}
