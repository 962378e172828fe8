package io.github.w3cs.render.ir;

import io.github.w3cs.render.ir.Instruction.BreakIf;
import io.github.w3cs.render.ir.Instruction.Channel;
import io.github.w3cs.render.ir.Instruction.Compute;
import io.github.w3cs.render.ir.Instruction.Constant;
import io.github.w3cs.render.ir.Instruction.Discard;
import io.github.w3cs.render.ir.Instruction.If;
import io.github.w3cs.render.ir.Instruction.IndexedUniform;
import io.github.w3cs.render.ir.Instruction.Input;
import io.github.w3cs.render.ir.Instruction.Load;
import io.github.w3cs.render.ir.Instruction.Marker;
import io.github.w3cs.render.ir.Instruction.Output;
import io.github.w3cs.render.ir.Instruction.Sample;
import io.github.w3cs.render.ir.Instruction.Store;
import io.github.w3cs.render.ir.Instruction.Uniform;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/** Runs a shader for one vertex or pixel at a time, in plain scalar Java. Derivatives are 0. */
public final class Interpreter {
    private static final int CHANNELS = 4;

    private final Instruction[] code;
    /** For an instruction that may jump, the position after which it resumes. */
    private final int[] targets;

    private final float[] values;
    private final float[] variables;
    private final float[][] samples;

    /** What a shader reads from outside. */
    public interface Environment {
        /** {@return one of the draw's uniforms} */
        float uniform(int index);

        /** {@return a component of an attribute or varying} */
        float input(Input input);

        /** {@return red, green, blue and alpha for these values of the sample's operands} */
        float[] sample(Sample sample, float[] operands);
    }

    /** Prepares a shader. */
    public Interpreter(Shader shader) {
        code = shader.code().toArray(new Instruction[0]);
        targets = new int[code.length];
        values = new float[code.length];
        variables = new float[shader.variables()];
        samples = new float[code.length][];
        Deque<Integer> branches = new ArrayDeque<>();
        Deque<Integer> loops = new ArrayDeque<>();
        for (int at = 0; at < code.length; at++) {
            if (code[at] == Marker.ELSE || code[at] == Marker.END_IF) {
                targets[branches.pop()] = at;
            }
            if (code[at] instanceof If || code[at] == Marker.ELSE) {
                branches.push(at);
            } else if (code[at] == Marker.LOOP) {
                loops.push(at);
            } else if (code[at] instanceof BreakIf) {
                targets[at] = loops.element();
            } else if (code[at] == Marker.END_LOOP) {
                targets[at] = loops.pop();
                targets[targets[at]] = at;
            }
        }
    }

    /** Runs the shader, and returns whether it did so without discarding the pixel. */
    public boolean run(Environment environment) {
        Arrays.fill(variables, 0);
        boolean kept = true;
        for (int at = 0; at < code.length; at++) {
            switch (code[at]) {
                case Compute compute -> values[at] = compute(compute);
                case Constant constant -> values[at] = constant.value();
                case Uniform uniform -> values[at] = environment.uniform(uniform.index());
                case IndexedUniform array -> values[at] = element(array, environment);
                case Input input -> values[at] = environment.input(input);
                case Sample sample -> samples[at] = sample(sample, environment);
                case Channel channel -> values[at] = samples[channel.sample()][channel.channel()];
                case Load load -> values[at] = variables[load.variable()];
                case Store store -> variables[store.variable()] = values[store.value()];
                case Output output -> values[at] = values[output.value()];
                case Discard discard -> kept &= values[discard.condition()] == 0;
                case If branch -> at = values[branch.condition()] != 0 ? at : targets[at];
                case BreakIf exit -> at = values[exit.condition()] != 0 ? targets[targets[at]] : at;
                case Marker marker -> at = marker == Marker.ELSE || marker == Marker.END_LOOP ? targets[at] : at;
            }
        }
        return kept;
    }

    /** {@return what the last run gave an output of the shader} */
    public float valueOf(Output output) {
        return values[output.value()];
    }

    private float compute(Compute compute) {
        List<Integer> operands = compute.operands();
        int last = operands.size() - 1;
        return compute.operator()
                .apply(values[operands.get(0)], values[operands.get(Math.min(1, last))], values[operands.get(last)]);
    }

    private float element(IndexedUniform array, Environment environment) {
        float element = values[array.element()];
        boolean inside = element >= 0 && element < array.count();
        return inside ? environment.uniform(array.first() + array.stride() * (int) element) : 0;
    }

    private float[] sample(Sample sample, Environment environment) {
        float[] operands = new float[sample.operands().size()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = values[sample.operands().get(i)];
        }
        return Arrays.copyOf(environment.sample(sample, operands), CHANNELS);
    }
}
