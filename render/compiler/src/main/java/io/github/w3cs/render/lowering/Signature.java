package io.github.w3cs.render.lowering;

import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.Semantic.Usage;
import io.github.w3cs.render.ir.ShaderBuilder;
import io.github.w3cs.render.syntax.Bank;
import io.github.w3cs.render.syntax.Bytecode;
import io.github.w3cs.render.syntax.Op;
import io.github.w3cs.render.syntax.Profile;
import io.github.w3cs.render.syntax.Register;
import io.github.w3cs.render.syntax.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which semantic each input and output register stands for. */
public final class Signature {
    /** What v0 to v15 mean to a Direct3D 8 shader, which declares nothing. */
    private static final List<Semantic> UNDECLARED_INPUTS = Stream.of(
                    Stream.of(Usage.POSITION, Usage.BLENDWEIGHT, Usage.BLENDINDICES, Usage.NORMAL, Usage.PSIZE)
                            .map(usage -> new Semantic(usage, 0)),
                    IntStream.range(0, 2).mapToObj(Semantic::color),
                    IntStream.range(0, 8).mapToObj(Semantic::texcoord),
                    Stream.of(new Semantic(Usage.POSITION, 1)))
            .flatMap(Function.identity())
            .toList();

    private static final List<Semantic> RASTER_OUTPUTS = List.of(Semantic.POSITION, Semantic.FOG, Semantic.POINT_SIZE);

    private Signature() {}

    /** {@return what an input register of a vertex shader means if nothing declares it} */
    public static Semantic undeclaredInput(int register) {
        return UNDECLARED_INPUTS.get(register);
    }

    /** Returns the four components of {@code v#}. Shader Model 3 may pack several semantics into one register. */
    static int[] input(Bytecode shader, ShaderBuilder code, Environment environment, Register register) {
        Profile profile = shader.profile();
        if (!profile.isVertex() && profile.major() < 3) {
            return environment.input(Semantic.color(register.number()));
        }
        int[] values = profile.major() == 1
                ? environment.input(undeclaredInput(register.number())).clone()
                : ShaderBuilder.vector(4, i -> code.constant(i == 3 ? 1 : 0));
        for (Statement dcl : shader.all(Op.DCL)) {
            for (int i = 0; i < 4 && dcl.destination().register().equals(register); i++) {
                if (dcl.destination().writes(i)) {
                    values[i] = environment.input(dcl.semantic())[i];
                }
            }
        }
        return values;
    }

    static Map<Semantic, int[]> outputs(Bytecode shader, ShaderBuilder code, RegisterFile registers) {
        Map<Semantic, int[]> outputs = new LinkedHashMap<>();
        for (Bank bank : List.of(Bank.RASTER_OUT, Bank.COLOR_OUT, Bank.TEXCOORD_OUT, Bank.TARGET_OUT)) {
            for (int number = 0; number < shader.profile().registers(bank); number++) {
                var register = new Register(bank, number);
                int[] values = registers.get(register);
                if (registers.isWritten(register)) {
                    outputs.put(
                            fixedSemantic(register),
                            bank == Bank.COLOR_OUT ? ShaderBuilder.vector(4, i -> code.saturate(values[i])) : values);
                }
            }
        }
        for (Statement dcl : shader.all(Op.DCL)) {
            if (dcl.destination().register().bank() == Bank.OUTPUT) {
                int[] values =
                        outputs.computeIfAbsent(dcl.semantic(), _ -> ShaderBuilder.vector(4, i -> code.constant(0)));
                copyDeclared(dcl, registers.get(dcl.destination().register()), values);
            }
        }
        if (shader.profile().isLegacyPixel()) {
            outputs.put(Semantic.color(0), registers.get(new Register(Bank.TEMP, 0)));
        }
        if (registers.isWritten(Operands.DEPTH)) {
            outputs.put(Semantic.DEPTH, registers.get(Operands.DEPTH));
        }
        return outputs;
    }

    private static void copyDeclared(Statement dcl, int[] from, int[] to) {
        boolean scalar = dcl.semantic().equals(Semantic.FOG) || dcl.semantic().equals(Semantic.POINT_SIZE);
        for (int i = 3; i >= 0; i--) {
            if (dcl.destination().writes(i)) {
                to[i] = from[i];
                to[0] = scalar ? from[i] : to[0]; // wherever it is packed, the pipeline looks for it in x
            }
        }
    }

    private static Semantic fixedSemantic(Register register) {
        return switch (register.bank()) {
            case RASTER_OUT -> RASTER_OUTPUTS.get(register.number());
            case TEXCOORD_OUT -> Semantic.texcoord(register.number());
            default -> Semantic.color(register.number());
        };
    }
}
