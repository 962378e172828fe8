package io.github.w3cs.render.ir;

import io.github.w3cs.render.ir.Instruction.Input;
import io.github.w3cs.render.ir.Instruction.Output;
import io.github.w3cs.render.ir.Instruction.Sample;
import java.util.List;

/**
 * The code of one stage. {@link ShaderBuilder} makes it.
 *
 * @param code the instructions, in the order in which they run
 * @param variables the number of variables, which are numbered from 0
 */
public record Shader(List<Instruction> code, int variables) {
    /** Copies the code. */
    public Shader {
        code = List.copyOf(code);
    }

    /** Returns the instructions of one kind, in order. */
    public <T extends Instruction> List<T> all(Class<T> kind) {
        return code.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /** Returns the inputs that are read, in order of first use. */
    public List<Semantic> inputs() {
        return all(Input.class).stream().map(Input::semantic).distinct().toList();
    }

    /** Returns the outputs that are written, in whole or in part. */
    public List<Semantic> outputs() {
        return all(Output.class).stream().map(Output::semantic).distinct().toList();
    }

    /** Returns the numbers of the samplers that are read, in order of first use. */
    public List<Integer> samplers() {
        return all(Sample.class).stream().map(Sample::sampler).distinct().toList();
    }

    /** What stands in for each instruction of a shader that is rewritten. */
    public interface Rewriter {
        /** Emits the replacement of an instruction, whose operands are values of the new code, and returns its value. */
        int emit(ShaderBuilder code, Instruction instruction);
    }

    /** Returns this shader with each instruction replaced. */
    public Shader rewrite(Rewriter rewriter) {
        var builder = new ShaderBuilder();
        rewriteInto(builder, rewriter);
        return builder.build();
    }

    /** Emits the replacement of each instruction into an empty builder, which can then take more. */
    public void rewriteInto(ShaderBuilder builder, Rewriter rewriter) {
        for (int i = 0; i < variables; i++) {
            builder.newVariable();
        }
        int[] value = new int[code.size()];
        for (int at = 0; at < value.length; at++) {
            value[at] = rewriter.emit(builder, code.get(at).mapOperands(operand -> value[operand]));
        }
    }

    /** Returns a listing, one instruction a line. */
    @Override
    public String toString() {
        var text = new StringBuilder();
        for (int value = 0; value < code.size(); value++) {
            text.append(value).append(": ").append(code.get(value)).append('\n');
        }
        return text.toString();
    }
}
