package io.github.w3cs.render.probe;

import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.DeclUsage;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.render.Capabilities;
import io.github.w3cs.render.Feature;
import io.github.w3cs.render.bytecode.Assembler;
import io.github.w3cs.render.ir.Instruction;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.lowering.Signature;
import io.github.w3cs.render.pipeline.Pipeline;
import io.github.w3cs.render.pipeline.Pipelines;
import io.github.w3cs.render.syntax.Bank;
import io.github.w3cs.render.syntax.Bytecode;
import io.github.w3cs.render.syntax.Op;
import io.github.w3cs.render.syntax.Profile;
import io.github.w3cs.render.syntax.Register;
import io.github.w3cs.render.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a bare shader into a draw, so that a renderer has to compile all of it. The draw covers no pixel. */
public final class ShaderProbe {
    private static final int STRIDE = 4 * Float.BYTES;

    private ShaderProbe() {}

    /**
     * Returns a draw that feeds every input and sampler of a shader. Its other stage is a shader that uses every output.
     *
     * @throws io.github.w3cs.render.syntax.ShaderException if the shader is not valid
     */
    public static Draw draw(Blob bytes) {
        Bytecode shader = Bytecode.parse(bytes);
        boolean vertex = shader.profile().isVertex();
        Blob partner = Assembler.assemble(vertex ? readingOutputs(shader) : writingInputs(shader));
        StateBuilder state = State.builder()
                .vertexShader(vertex ? bytes : partner)
                .pixelShader(vertex ? partner : bytes)
                .set(RenderState.FOGENABLE, vertex);
        for (int stage = 0; shader.profile().isLegacyPixel() && stage < State.STAGES; stage++) {
            state.texture(stage, texture(Instruction.Shape.FLAT));
        }
        for (Statement dcl : declarations(shader, Bank.SAMPLER)) {
            state.texture(
                    (vertex ? State.FIRST_VERTEX_SAMPLER : 0)
                            + dcl.destination().register().number(),
                    texture(dcl.shape()));
        }
        state.targets(targets(shader));
        VertexLayout layout = VertexLayout.declared(elements(shader), STRIDE);
        return new Draw(state.build(), PrimitiveType.TRIANGLELIST, layout, Blob.adopt(new byte[3 * STRIDE]));
    }

    /** {@return the pipeline of {@link #draw} for a renderer that can do everything} */
    public static Pipeline pipeline(Blob bytes) {
        var all = new Capabilities(Set.of(Feature.values()), Set.of(TextureFormat.values()), 1, 1);
        return new Pipelines<Pipeline>(all, pipeline -> pipeline).of(draw(bytes));
    }

    /** Returns a target for each colour output, or null if the back buffer will do. */
    private static @Nullable Targets targets(Bytecode shader) {
        int last = shader.statements().stream()
                .map(Statement::target)
                .filter(target -> target != null && target.register().bank() == Bank.TARGET_OUT)
                .mapToInt(target -> Objects.requireNonNull(target).register().number())
                .max()
                .orElse(0);
        return last == 0
                ? null
                : new Targets(
                        IntStream.rangeClosed(0, last)
                                .mapToObj(i -> new Surface(i + 1, SurfaceFormat.A8R8G8B8, 1, 1).image())
                                .toList(),
                        null);
    }

    private static List<Statement> declarations(Bytecode shader, Bank bank) {
        return shader.all(Op.DCL).stream()
                .filter(dcl -> dcl.destination().register().bank() == bank)
                .toList();
    }

    private static Texture texture(Instruction.Shape shape) {
        var layers = new Layers(Layers.Shape.valueOf(shape.name()), 1);
        Blob texels = Blob.adopt(new byte[Integer.BYTES * layers.count(0)]);
        return new Texture(0, TextureFormat.A8R8G8B8, 1, 1, layers, List.of(texels));
    }

    private static List<VertexElement> elements(Bytecode shader) {
        Stream<Semantic> read = Stream.of();
        if (shader.profile().isVertex()) {
            List<Statement> declared = declarations(shader, Bank.INPUT);
            read = declared.isEmpty()
                    ? IntStream.range(0, shader.profile().registers(Bank.INPUT)).mapToObj(Signature::undeclaredInput)
                    : declared.stream().map(Statement::semantic);
        }
        // A transformed position would pass by the shader.
        return Stream.concat(Stream.of(Semantic.POSITION), read)
                .filter(semantic -> semantic.usage() != Semantic.Usage.POSITIONT)
                .distinct()
                .map(semantic -> new VertexElement(
                        0, DeclType.FLOAT4, DeclUsage.valueOf(semantic.usage().name()), semantic.index()))
                .limit(VertexElement.MAX_COUNT)
                .toList();
    }

    private static String writingInputs(Bytecode pixel) {
        if (pixel.profile().major() < 3) {
            return "vs_1_1\nmov oPos, v0\nmov oD0, v0\nmov oD1, v0\n" + repeat(State.STAGES, "mov oT#, v0\n");
        }
        var text = new StringBuilder("vs_3_0\ndcl_position v0\ndcl_position o11\nmov o11, v0\n");
        for (Statement dcl : declarations(pixel, Bank.INPUT)) {
            String operand = "o" + dcl.destination().register().number()
                    + dcl.destination().maskText();
            text.append(declare(dcl, operand)).append("mov ").append(operand).append(", v0\n");
        }
        return text.toString();
    }

    private static String readingOutputs(Bytecode vertex) {
        if (vertex.profile().major() < 3) {
            return "ps_2_0\ndcl v0\ndcl v1\n" + repeat(State.STAGES, "dcl t#\n") + "mov r0, v0\nadd r0, r0, v1\n"
                    + repeat(State.STAGES, "add r0, r0, t#\n") + "mov oC0, r0";
        }
        var text = new StringBuilder("ps_3_0\n");
        List<Register> registers = new ArrayList<>();
        for (Statement dcl : declarations(vertex, Bank.OUTPUT)) {
            Register register = dcl.destination().register();
            boolean varies =
                    !dcl.semantic().equals(Semantic.POSITION) && !dcl.semantic().equals(Semantic.POINT_SIZE);
            if (varies && !registers.contains(register) && registers.size() < Profile.PS_3_0.registers(Bank.INPUT)) {
                registers.add(register);
            }
            if (varies && registers.contains(register)) {
                text.append(declare(
                        dcl,
                        "v" + registers.indexOf(register) + dcl.destination().maskText()));
            }
        }
        return text + repeat(registers.size(), "add r0, r0, v#\n") + "mov oC0, r0";
    }

    private static String declare(Statement dcl, String operand) {
        return "dcl_" + dcl.semantic() + " " + operand + "\n";
    }

    private static String repeat(int count, String line) {
        return IntStream.range(0, count)
                .mapToObj(i -> line.replace("#", String.valueOf(i)))
                .collect(Collectors.joining());
    }
}
