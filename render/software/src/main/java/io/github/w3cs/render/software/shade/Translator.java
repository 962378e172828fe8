package io.github.w3cs.render.software.shade;

import io.github.w3cs.render.cost.ShaderCost;
import io.github.w3cs.render.ir.Instruction;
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
import io.github.w3cs.render.ir.Operator;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.Shader;
import io.github.w3cs.render.ir.ShaderBuilder;
import io.github.w3cs.render.software.lanes.Kernels;
import io.github.w3cs.render.software.lanes.Lane;
import io.github.w3cs.render.software.lanes.LaneMath;
import io.github.w3cs.render.software.lanes.RoutineBuilder;
import io.github.w3cs.render.software.texture.Samplers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToIntBiFunction;
import java.util.stream.IntStream;

/** Translates a shader of either stage into a routine's lanes. */
final class Translator {
    private final RoutineBuilder routine;
    private final List<Instruction> code;
    private final Samplers samplers;
    private final Function<Input, Lane> inputs;
    private final Flow flow;
    private final int[] variables;

    /** For each sample, a bit for each channel that is read. */
    private final int[] channelsRead;

    /** For each instruction so far, its value or a sample's four. */
    private final List<List<Lane>> values = new ArrayList<>();

    private final Map<Integer, Lane> gathered = new HashMap<>();
    private final Map<Input, Lane> outputs = new HashMap<>();

    Translator(RoutineBuilder routine, Shader shader, Samplers samplers, Function<Input, Lane> inputs) {
        this.routine = routine;
        this.samplers = samplers;
        this.inputs = inputs;
        code = shader.code();
        channelsRead = new int[code.size()];
        shader.all(Channel.class).forEach(read -> channelsRead[read.sample()] |= 1 << read.channel());
        flow = new Flow(routine);
        variables = IntStream.range(0, shader.variables())
                .map(_ -> flow.newVariable())
                .toArray();
        for (Instruction instruction : code) {
            flow.charge(ShaderCost.steps(instruction));
            values.add(translate(instruction));
        }
    }

    /** Returns a function of one value that is written in the IR, and that samples no texture. */
    static Lane apply(RoutineBuilder routine, ToIntBiFunction<ShaderBuilder, Integer> function, Lane value) {
        var code = new ShaderBuilder();
        code.output(Semantic.color(0), function.applyAsInt(code, code.input(Semantic.color(0))[0]));
        return new Translator(routine, code.build(), new Samplers(Kernels.THREADED, List.of()), _ -> value)
                .output(Semantic.color(0), 0);
    }

    /** Returns a component of an output, which is 0 if the shader does not write it. */
    Lane output(Semantic semantic, int component) {
        return outputs.getOrDefault(new Input(semantic, component), routine.number(0));
    }

    /** Returns 1 in the lanes that were discarded, and 0 in the others. */
    Lane discarded() {
        return flow.discarded();
    }

    private List<Lane> translate(Instruction instruction) {
        List<Lane> operands = instruction.operands().stream()
                .map(value -> values.get(value).getFirst())
                .toList();
        switch (instruction) {
            case Instruction.Expression expression -> {
                return evaluate(expression, operands);
            }
            case Store store -> flow.store(variables[store.variable()], operands.getFirst());
            case Output output -> outputs.put(new Input(output.semantic(), output.component()), operands.getFirst());
            case Discard _ -> flow.discard(operands.getFirst());
            case If _ -> flow.beginIf(operands.getFirst());
            case BreakIf _ -> flow.breakIf(operands.getFirst());
            case Marker marker -> {
                if (marker == Marker.LOOP) {
                    computeInvariants();
                }
                flow.mark(marker);
            }
        }
        return List.of();
    }

    /** A value is computed where it is first needed, which for one that a loop takes from outside would be every pass. */
    private void computeInvariants() {
        int start = values.size();
        for (int at = start + 1, depth = 1; depth > 0; at++) {
            Instruction instruction = code.get(at);
            depth += instruction == Marker.LOOP ? 1 : instruction == Marker.END_LOOP ? -1 : 0;
            for (int operand : instruction.operands()) {
                if (operand < start) {
                    routine.compute(values.get(operand).get(instruction instanceof Channel read ? read.channel() : 0));
                }
            }
        }
    }

    private List<Lane> evaluate(Instruction.Expression expression, List<Lane> operands) {
        return switch (expression) {
            case Sample sample -> samplers.sample(routine, sample, operands, channelsRead[values.size()]);
            case Channel channel -> List.of(values.get(channel.sample()).get(channel.channel()));
            case Constant constant -> List.of(routine.number(constant.value()));
            case Uniform uniform -> List.of(routine.uniform(uniform.index()));
            case IndexedUniform uniform -> List.of(gather(uniform, operands.getFirst()));
            case Input input -> List.of(inputs.apply(input));
            case Load load -> List.of(routine.snapshot(variables[load.variable()]));
            case Compute compute -> List.of(compute(compute.operator(), operands));
        };
    }

    private Lane compute(Operator operator, List<Lane> operands) {
        Lane a = operands.getFirst();
        Lane last = operands.getLast();
        Lane one = routine.number(1);
        Lane zero = routine.number(0);
        return switch (operator) {
            case ADD -> a.plus(last);
            case SUBTRACT -> a.minus(last);
            case MULTIPLY -> a.times(last);
            case MULTIPLY_ADD -> a.fma(operands.get(1), last);
            case DIVIDE -> a.over(last);
            case MIN -> a.min(last);
            case MAX -> a.max(last);
            case NEGATE -> a.negate();
            case ABS -> a.abs();
            case SATURATE -> a.saturate();
            case FLOOR -> LaneMath.floor(a);
            case SQRT -> a.sqrt();
            case EXP2 -> LaneMath.exp2(a);
            case LOG2 -> LaneMath.log2(a);
            case SIN -> LaneMath.sin(a);
            case COS -> LaneMath.cos(a);
            case LESS -> a.ifLess(last, one, zero);
            case LESS_EQUAL -> a.ifLessEqual(last, one, zero);
            case EQUAL -> a.ifEqual(last, one, zero);
            case SELECT -> a.select(operands.get(1), last);
            case DDX -> derivative(a, 1);
            case DDY -> derivative(a, 2);
        };
    }

    /** Returns the difference between the lanes of each quad whose numbers differ in one bit. */
    private Lane derivative(Lane value, int bit) {
        int from = routine.inRegister(value);
        int to = routine.newRegister();
        routine.step((registers, lanes) -> {
            float[] in = registers.floats[from];
            float[] out = registers.floats[to];
            for (int lane = 0; lane < lanes; lane++) {
                out[lane] = in[lane | bit] - in[lane & ~bit];
            }
        });
        return routine.read(to);
    }

    /** Reads, in one step, all that the straight code from here reads of the same element of an array. */
    private Lane gather(IndexedUniform wanted, Lane element) {
        int here = values.size();
        if (!gathered.containsKey(here)) {
            var gather = new UniformGather(routine.inRegister(element), wanted.stride(), wanted.count());
            for (int at = here; at < code.size() && !Flow.isBoundary(code.get(at)); at++) {
                if (code.get(at) instanceof IndexedUniform other
                        && other.equals(
                                new IndexedUniform(wanted.element(), other.first(), wanted.stride(), wanted.count()))) {
                    int register = routine.newRegister();
                    gather.add(other.first(), register);
                    gathered.put(at, routine.read(register));
                }
            }
            routine.step(gather);
        }
        return Objects.requireNonNull(gathered.remove(here));
    }
}
