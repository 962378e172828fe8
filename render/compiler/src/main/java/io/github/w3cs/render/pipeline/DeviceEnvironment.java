package io.github.w3cs.render.pipeline;

import static io.github.w3cs.render.ir.ShaderBuilder.vector;

import io.github.w3cs.frame.State;
import io.github.w3cs.render.ir.Instruction;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.ShaderBuilder;
import io.github.w3cs.render.lowering.Environment;
import io.github.w3cs.render.syntax.Bytecode;
import io.github.w3cs.render.syntax.Op;
import io.github.w3cs.render.syntax.Register;
import io.github.w3cs.render.syntax.Statement;
import java.util.List;
import java.util.function.Function;

/** Gives a shader the device's constants, textures and, for a vertex shader, the attributes of a draw. */
final class DeviceEnvironment implements Environment {
    private final Lowering lowering;
    private final ShaderBuilder code;
    private final Bytecode shader;
    private final boolean vertex;
    private final Function<Semantic, int[]> inputs;
    private boolean indexed;

    DeviceEnvironment(Lowering lowering, Bytecode shader, Function<Semantic, int[]> inputs) {
        this.lowering = lowering;
        this.shader = shader;
        this.inputs = inputs;
        code = lowering.code();
        vertex = shader.profile().isVertex();
    }

    @Override
    public int[] input(Semantic semantic) {
        return inputs.apply(semantic);
    }

    @Override
    public int[] constant(Register register) {
        UniformSource source = switch (register.bank()) {
            case INTEGER -> vertex ? UniformSource.VERTEX_INT : UniformSource.PIXEL_INT;
            case BOOLEAN -> vertex ? UniformSource.VERTEX_BOOL : UniformSource.PIXEL_BOOL;
            default -> vertex ? UniformSource.VERTEX_FLOAT : UniformSource.PIXEL_FLOAT;
        };
        return lowering.uniform(source, register.number(), 0);
    }

    @Override
    public int[] indexedConstant(int number) {
        UniformSource source = vertex ? UniformSource.ALL_VERTEX_FLOATS : UniformSource.ALL_PIXEL_FLOATS;
        int first = lowering.layout().offset(source, 0);
        for (Statement def : indexed ? List.<Statement>of() : shader.all(Op.DEF)) {
            lowering.layout().fix(first + 4 * def.destination().register().number(), def.literals());
        }
        indexed = true;
        return vector(4, i -> code.emit(new Instruction.IndexedUniform(number, first + i, 4, source.floats / 4)));
    }

    @Override
    public int[] bump(int stage) {
        return code.uniforms(lowering.layout().offset(UniformSource.BUMP, stage), UniformSource.BUMP.floats);
    }

    @Override
    public int[] stageCoordinates(int stage) {
        return lowering.stageCoordinates(stage);
    }

    @Override
    public int[] sample(int sampler, Instruction.Lod lod, int[] coordinates, int... extra) {
        return lowering.sample(vertex ? State.FIRST_VERTEX_SAMPLER + sampler : sampler, lod, coordinates, extra);
    }
}
