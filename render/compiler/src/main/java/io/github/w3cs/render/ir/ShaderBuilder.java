package io.github.w3cs.render.ir;

import io.github.w3cs.render.ir.Instruction.BreakIf;
import io.github.w3cs.render.ir.Instruction.Channel;
import io.github.w3cs.render.ir.Instruction.Compute;
import io.github.w3cs.render.ir.Instruction.Constant;
import io.github.w3cs.render.ir.Instruction.Discard;
import io.github.w3cs.render.ir.Instruction.Expression;
import io.github.w3cs.render.ir.Instruction.If;
import io.github.w3cs.render.ir.Instruction.Input;
import io.github.w3cs.render.ir.Instruction.Load;
import io.github.w3cs.render.ir.Instruction.Marker;
import io.github.w3cs.render.ir.Instruction.Output;
import io.github.w3cs.render.ir.Instruction.Sample;
import io.github.w3cs.render.ir.Instruction.Store;
import io.github.w3cs.render.ir.Instruction.Uniform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/**
 * Writes a {@link Shader}. Methods take and return values; a vector is an array of them.
 *
 * <p>Equal expressions are shared, constants folded, stored values forwarded to loads, and what is never used is
 * dropped, so a lowering can be written plainly. As in Direct3D 9, a constant zero times anything is zero.
 */
public final class ShaderBuilder {
    private final List<Instruction> code = new ArrayList<>();
    private final Map<Instruction, Integer> shared = new HashMap<>();
    private final Map<Integer, Integer> variableContents = new HashMap<>();
    private final List<Integer> openBlocks = new ArrayList<>();
    private int variables;

    /** Starts an empty shader. */
    public ShaderBuilder() {}

    /** Appends any instruction and returns its value. The methods below are short for this one. */
    public int emit(Instruction instruction) {
        if (instruction instanceof Compute compute) {
            int simpler = Simplifier.simplify(this, compute);
            if (simpler >= 0) {
                return simpler;
            }
        }
        if (instruction instanceof Load load) {
            return variableContents.computeIfAbsent(load.variable(), _ -> append(load));
        }
        if (instruction instanceof Expression) {
            return shared.computeIfAbsent(instruction, this::append);
        }
        if (instruction instanceof Store store) {
            variableContents.put(store.variable(), store.value());
        } else if (instruction instanceof Output && !openBlocks.isEmpty()) {
            throw new IllegalStateException("an output inside a branch or loop");
        } else if (instruction instanceof If || instruction instanceof Marker) {
            changeBlock(instruction);
        }
        return append(instruction);
    }

    private void changeBlock(Instruction boundary) {
        boolean opens = boundary instanceof If || boundary == Marker.LOOP;
        if (!opens) {
            int start = openBlocks.isEmpty() ? -1 : openBlocks.removeLast();
            if (start < 0 || (boundary == Marker.END_LOOP) != (code.get(start) == Marker.LOOP)) {
                throw new IllegalStateException(boundary + " does not match the open block");
            }
            for (int value = start + 1; value < code.size(); value++) {
                shared.remove(code.get(value), value);
            }
        }
        if (opens || boundary == Marker.ELSE) {
            openBlocks.add(code.size());
        }
        if (!(boundary instanceof If)) {
            variableContents.clear();
        }
    }

    private int append(Instruction instruction) {
        code.add(instruction);
        return code.size() - 1;
    }

    /** Returns the instruction that computes a value. */
    public Instruction definition(int value) {
        return code.get(value);
    }

    /** Returns the finished shader, without the code that no output or discard depends on. */
    public Shader build() {
        if (!openBlocks.isEmpty()) {
            throw new IllegalStateException("a branch or loop is still open");
        }
        return DeadCode.remove(new Shader(code, variables));
    }

    /** Returns a number. */
    public int constant(float value) {
        return emit(new Constant(value));
    }

    /** Returns the uniform at an index. */
    public int uniform(int index) {
        return emit(new Uniform(index));
    }

    /** Returns {@code count} uniforms in a row. */
    public int[] uniforms(int first, int count) {
        return vector(count, i -> uniform(first + i));
    }

    /** Returns the four components of an input. */
    public int[] input(Semantic semantic) {
        return vector(4, i -> emit(new Input(semantic, i)));
    }

    /** Sets the leading components of an output. */
    public void output(Semantic semantic, int... values) {
        for (int i = 0; i < values.length; i++) {
            emit(new Output(semantic, i, values[i]));
        }
    }

    /** Applies an operator. */
    public int compute(Operator operator, int... operands) {
        return emit(new Compute(operator, boxed(operands)));
    }

    /** Returns red, green, blue and alpha of a texture sample. See {@link Sample} for the operands. */
    public int[] sample(int sampler, Instruction.Shape shape, Instruction.Lod lod, int... operands) {
        int sample = emit(new Sample(sampler, shape, lod, boxed(operands)));
        return vector(4, i -> emit(new Channel(sample, i)));
    }

    /** Returns the number of a new variable. */
    public int newVariable() {
        return variables++;
    }

    /** Returns what a variable holds now. */
    public int load(int variable) {
        return emit(new Load(variable));
    }

    /** Sets a variable. */
    public void store(int variable, int value) {
        emit(new Store(variable, value));
    }

    /** Discards the pixel if the condition is not 0. */
    public void discardIf(int condition) {
        if (!definition(condition).equals(new Constant(0))) {
            emit(new Discard(condition));
        }
    }

    /** Opens a branch, which {@link Marker#END_IF} closes. */
    public void beginIf(int condition) {
        emit(new If(condition));
    }

    /** Leaves the innermost loop if the condition is not 0. */
    public void breakIf(int condition) {
        emit(new BreakIf(condition));
    }

    /** Returns {@code a + b}. */
    public int add(int a, int b) {
        return compute(Operator.ADD, a, b);
    }

    /** Returns {@code a - b}. */
    public int subtract(int a, int b) {
        return compute(Operator.SUBTRACT, a, b);
    }

    /** Returns {@code a * b}. */
    public int multiply(int a, int b) {
        return compute(Operator.MULTIPLY, a, b);
    }

    /** Returns {@code a * b + c}. */
    public int multiplyAdd(int a, int b, int c) {
        return compute(Operator.MULTIPLY_ADD, a, b, c);
    }

    /** Returns {@code a / b}. */
    public int divide(int a, int b) {
        return compute(Operator.DIVIDE, a, b);
    }

    /** Returns {@code a} clamped to 0..1. */
    public int saturate(int a) {
        return compute(Operator.SATURATE, a);
    }

    /** Returns {@code 1 - a}. */
    public int complement(int a) {
        return subtract(constant(1), a);
    }

    /** Returns 1 if {@code a < b}, else 0. */
    public int less(int a, int b) {
        return compute(Operator.LESS, a, b);
    }

    /** Returns {@code condition != 0 ? then : otherwise}. */
    public int select(int condition, int then, int otherwise) {
        return compute(Operator.SELECT, condition, then, otherwise);
    }

    /** Returns {@code from} where {@code weight} is 0, {@code to} where it is 1, and their mix between. */
    public int mix(int from, int to, int weight) {
        return multiplyAdd(subtract(to, from), weight, from);
    }

    /** Returns {@code |base|} to the power {@code exponent}. Any base to the power 0 is 1. */
    public int power(int base, int exponent) {
        int magnitude = compute(Operator.MAX, compute(Operator.ABS, base), constant(Float.MIN_NORMAL));
        return compute(Operator.EXP2, multiply(compute(Operator.LOG2, magnitude), exponent));
    }

    /** Returns the dot product of the first {@code size} components. */
    public int dot(int size, int[] a, int[] b) {
        int sum = multiply(a[0], b[0]);
        for (int i = 1; i < size; i++) {
            sum = multiplyAdd(a[i], b[i], sum);
        }
        return sum;
    }

    /** Returns the length of the first three components. */
    public int length(int[] v) {
        return compute(Operator.SQRT, dot(3, v, v));
    }

    /** Returns the first three components at length 1. A zero vector stays zero. */
    public int[] normalize(int[] v) {
        int scale = divide(constant(1), compute(Operator.MAX, length(v), constant(Float.MIN_NORMAL)));
        return vector(3, i -> multiply(v[i], scale));
    }

    /** Returns the cross product of the first three components. */
    public int[] cross(int[] a, int[] b) {
        return vector(
                3, i -> subtract(multiply(a[(i + 1) % 3], b[(i + 2) % 3]), multiply(a[(i + 2) % 3], b[(i + 1) % 3])));
    }

    /** Returns the vector whose component {@code i} is {@code component.applyAsInt(i)}. */
    public static int[] vector(int size, IntUnaryOperator component) {
        int[] values = new int[size];
        for (int i = 0; i < size; i++) {
            values[i] = component.applyAsInt(i);
        }
        return values;
    }

    private static List<Integer> boxed(int[] values) {
        return Arrays.stream(values).boxed().toList();
    }
}
