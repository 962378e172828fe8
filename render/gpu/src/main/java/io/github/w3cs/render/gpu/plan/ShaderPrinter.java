package io.github.w3cs.render.gpu.plan;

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
import io.github.w3cs.render.ir.Instruction.Lod;
import io.github.w3cs.render.ir.Instruction.Marker;
import io.github.w3cs.render.ir.Instruction.Output;
import io.github.w3cs.render.ir.Instruction.Sample;
import io.github.w3cs.render.ir.Instruction.Store;
import io.github.w3cs.render.ir.Instruction.Uniform;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.Shader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Prints the body of a shader in a language of the C family; a subclass supplies the words that differ and the
 * declarations around it. The body reads the uniform rows {@code u} and the attributes {@code a0...}, passes varyings
 * in vectors {@code t0...}, and sets the vectors named by {@link #result}.
 */
public abstract class ShaderPrinter {
    private static final String COMPONENTS = "xyzw";
    private static final int ROW = 4;

    private final GpuProgram program;
    private final Map<Input, Integer> varyingPlaces = new HashMap<>();
    private final int smoothVectors;
    private final int varyingVectors;

    /** Packs the program's varyings into vectors, the interpolated ones first. */
    protected ShaderPrinter(GpuProgram program) {
        this.program = program;
        smoothVectors = pack(false, 0);
        varyingVectors = pack(true, smoothVectors);
    }

    /** {@return the program} */
    protected final GpuProgram program() {
        return program;
    }

    /** {@return the number of vectors between the stages} */
    protected final int varyingVectors() {
        return varyingVectors;
    }

    /** {@return whether a vector between the stages is not interpolated} */
    protected final boolean isFlat(int vector) {
        return vector >= smoothVectors;
    }

    /** {@return the name of the vector that takes a position, or a pixel's colour or depth} */
    protected static String result(Semantic semantic) {
        return semantic.toString().toLowerCase(Locale.ROOT);
    }

    /** {@return the pixel shader's colour outputs, with the first even if it is not written} */
    protected final List<Semantic> colors() {
        Stream<Semantic> others = program.shaders().pixel().outputs().stream()
                .filter(output -> output.usage() == Semantic.Usage.COLOR && output.index() != 0);
        return Stream.concat(Stream.of(Semantic.color(0)), others).toList();
    }

    /** {@return whether the pixel shader replaces the depth} */
    protected final boolean writesDepth() {
        return program.shaders().pixel().outputs().contains(Semantic.DEPTH);
    }

    /** {@return the name of the type of this many floats, which also converts to it} */
    protected abstract String floats(int count);

    /** {@return the name of the type of signed integers} */
    protected abstract String integer();

    /** {@return the start of a declaration, up to the equals sign} */
    protected abstract String declare(String type, String name, boolean mutable);

    /** {@return an expression that chooses by a boolean} */
    protected abstract String select(String condition, String then, String otherwise);

    /** {@return the function that gives a derivative along x or y} */
    protected abstract String derivative(boolean alongX);

    /** {@return the float of these bits, in a form that is not evaluated at compile time} */
    protected abstract String fromBits(String unsigned);

    /** {@return a call that samples a unit with the coordinates and what the level of detail needs} */
    protected abstract String sample(int unit, Lod lod, String arguments);

    /** {@return the vector of the pixel's position and depth} */
    protected abstract String fragment();

    /** {@return the boolean that tells whether the triangle is clockwise on the screen} */
    protected abstract String clockwise();

    /** {@return the statements of the vertex shader} */
    protected final String vertexBody() {
        var body = new Body(program.shaders().vertex(), true);
        body.declareVector(result(Semantic.POSITION));
        for (int vector = 0; vector < varyingVectors; vector++) {
            body.declareVector("t" + vector);
        }
        return body.print();
    }

    /** {@return the statements of the pixel shader} */
    protected final String pixelBody() {
        var body = new Body(program.shaders().pixel(), false);
        colors().forEach(color -> body.declareVector(result(color)));
        if (writesDepth()) {
            body.declareVector(result(Semantic.DEPTH));
        }
        return body.print();
    }

    private int pack(boolean flat, int firstVector) {
        int place = firstVector * ROW;
        for (Input varying : program.shaders().varyings()) {
            if (flat == (program.flat() && varying.semantic().usage() == Semantic.Usage.COLOR)) {
                varyingPlaces.put(varying, place++);
            }
        }
        return (place + ROW - 1) / ROW;
    }

    private String compute(Compute compute) {
        List<Integer> operands = compute.operands();
        String a = value(operands.get(0));
        String b = value(operands.get(Math.min(1, operands.size() - 1)));
        String c = value(operands.get(operands.size() - 1));
        return switch (compute.operator()) {
            case ADD -> a + " + " + b;
            case SUBTRACT -> a + " - " + b;
            case MULTIPLY -> a + " * " + b;
            case MULTIPLY_ADD -> a + " * " + b + " + " + c;
            case DIVIDE -> a + " / " + b;
            case NEGATE -> "-" + a;
            case MIN, MAX, ABS, FLOOR, SQRT, EXP2, LOG2, SIN, COS ->
                compute.operator().name().toLowerCase(Locale.ROOT) + "(" + values(operands) + ")";
            case SATURATE -> "clamp(" + a + ", 0.0, 1.0)";
            case LESS -> floats(1) + "(" + a + " < " + b + ")";
            case LESS_EQUAL -> floats(1) + "(" + a + " <= " + b + ")";
            case EQUAL -> floats(1) + "(" + a + " == " + b + ")";
            case SELECT -> select(a + " != 0.0", b, c);
            case DDX -> derivative(true) + "(" + a + ")";
            case DDY -> derivative(false) + "(" + a + ")";
        };
    }

    /** The shortest decimal of the largest float lies just beyond it, which WGSL refuses. */
    private String constant(float value) {
        return Math.abs(value) < Float.MAX_VALUE
                ? Float.toString(value)
                : fromBits("0x" + Integer.toHexString(Float.floatToIntBits(value)) + "u");
    }

    private String element(IndexedUniform array) {
        String element = value(array.element());
        String clamped = "clamp(" + element + ", 0.0, " + (array.count() - 1) + ".0)";
        String row = array.first() / ROW + " + " + array.stride() / ROW + " * " + integer() + "(" + clamped + ")";
        return select(element + " == " + clamped, "u[" + row + "]" + component(array.first()), "0.0");
    }

    private String sample(Sample sample) {
        List<Integer> operands = sample.operands();
        int axes = sample.shape().coordinates();
        List<String> arguments = new ArrayList<>();
        for (int first = 0; first < operands.size(); first += axes) {
            boolean vector = first + axes <= operands.size();
            arguments.add(
                    vector
                            ? floats(axes) + "(" + values(operands.subList(first, first + axes)) + ")"
                            : value(operands.get(first)));
        }
        return sample(sample.sampler(), sample.lod(), String.join(", ", arguments));
    }

    private String varying(Semantic semantic, int component) {
        int place = Objects.requireNonNull(varyingPlaces.get(new Input(semantic, component)));
        return "t" + place / ROW + component(place);
    }

    private static String component(int index) {
        return "." + COMPONENTS.charAt(index % ROW);
    }

    private static String value(int value) {
        return "v" + value;
    }

    private static String values(List<Integer> values) {
        return values.stream().map(ShaderPrinter::value).collect(Collectors.joining(", "));
    }

    private final class Body {
        private final Shader shader;
        private final boolean vertex;
        private final List<Semantic> inputs;
        private final StringBuilder text = new StringBuilder();
        private int depth = 1;

        Body(Shader shader, boolean vertex) {
            this.shader = shader;
            this.vertex = vertex;
            inputs = shader.inputs();
        }

        void declareVector(String name) {
            line(declare(floats(ROW), name, true) + " = " + floats(ROW) + "(0.0);");
        }

        String print() {
            for (int variable = 0; variable < shader.variables(); variable++) {
                line(declare(floats(1), "r" + variable, true) + " = 0.0;");
            }
            // A discarded pixel runs on to the end, since its neighbours take derivatives from it.
            boolean discards = !shader.all(Discard.class).isEmpty();
            if (discards) {
                line(declare("bool", "discarded", true) + " = false;");
            }
            for (int at = 0; at < shader.code().size(); at++) {
                print(at, shader.code().get(at));
            }
            if (discards) {
                line("if (discarded) { discard; }");
            }
            return text.toString();
        }

        private void print(int at, Instruction instruction) {
            switch (instruction) {
                case Constant constant -> define(at, 1, constant(constant.value()));
                case Uniform uniform -> define(at, 1, "u[" + uniform.index() / ROW + "]" + component(uniform.index()));
                case IndexedUniform array -> define(at, 1, element(array));
                case Input input -> define(at, 1, input(input));
                case Compute compute -> define(at, 1, compute(compute));
                case Sample sample -> define(at, ROW, sample(sample));
                case Channel channel -> define(at, 1, value(channel.sample()) + component(channel.channel()));
                case Load load -> define(at, 1, "r" + load.variable());
                case Store store -> line("r" + store.variable() + " = " + value(store.value()) + ";");
                case Output output -> output(output);
                case Discard discard -> line("discarded = discarded || " + value(discard.condition()) + " != 0.0;");
                case If branch -> open("if (" + value(branch.condition()) + " != 0.0) {");
                case BreakIf exit -> line("if (" + value(exit.condition()) + " != 0.0) { break; }");
                case Marker marker -> {
                    depth -= marker == Marker.LOOP ? 0 : 1;
                    switch (marker) {
                        case LOOP -> open("for (;;) {");
                        case ELSE -> open("} else {");
                        case END_IF, END_LOOP -> line("}");
                    }
                }
            }
        }

        private String input(Input input) {
            String component = component(input.component());
            if (vertex) {
                return "a" + inputs.indexOf(input.semantic()) + component;
            }
            if (input.semantic().equals(Semantic.PIXEL)) {
                return input.component() < 2 ? "floor(" + fragment() + component + ")" : fragment() + component;
            }
            return input.semantic().equals(Semantic.FACE)
                    ? select(clockwise(), "1.0", "-1.0")
                    : varying(input.semantic(), input.component());
        }

        private void output(Output output) {
            String assignment = " = " + value(output.value()) + ";";
            if (!vertex || output.semantic().equals(Semantic.POSITION)) {
                line(result(output.semantic()) + component(output.component()) + assignment);
            } else if (varyingPlaces.containsKey(new Input(output.semantic(), output.component()))) {
                line(varying(output.semantic(), output.component()) + assignment);
            }
        }

        private void define(int at, int size, String expression) {
            line(declare(floats(size), value(at), false) + " = " + expression + ";");
        }

        private void open(String statement) {
            line(statement);
            depth++;
        }

        private void line(String statement) {
            text.append("    ".repeat(depth)).append(statement).append('\n');
        }
    }
}
