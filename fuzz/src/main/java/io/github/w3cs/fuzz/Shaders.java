package io.github.w3cs.fuzz;

import io.github.w3cs.fixtures.shaded.InstructionCases;
import io.github.w3cs.fixtures.shaded.PixelCase;
import io.github.w3cs.fixtures.shaded.RandomShaders;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.bytecode.Assembler;
import io.github.w3cs.render.probe.ShaderProbe;
import io.github.w3cs.render.software.SoftwareProvider;
import io.github.w3cs.render.syntax.Bytecode;
import io.github.w3cs.render.syntax.ShaderException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;

/** Parses bytecode, which must be refused with a {@link ShaderException} or else print, assemble and compile. */
final class Shaders {
    private static final Renderer RENDERER = new SoftwareProvider(1).open(1, 1);

    private Shaders() {}

    /** {@return the number of statements in a valid shader} */
    static int run(Choices input) {
        Blob bytes = Blob.adopt(input.rest());
        Bytecode shader;
        try {
            shader = Bytecode.parse(bytes);
        } catch (ShaderException refused) {
            return 0;
        }
        String text = shader.disassemble();
        if (!Bytecode.parse(Assembler.assemble(text)).disassemble().equals(text)) {
            throw new AssertionError("the text does not survive assembly:\n" + text);
        }
        try {
            RENDERER.render(new Frame(1, 1, 1, List.of(ShaderProbe.draw(bytes))));
        } catch (RenderException e) {
            if (e.reason() != RenderException.Reason.LIMIT) {
                throw e;
            }
        }
        return shader.statements().size();
    }

    static byte[] seed(byte[] noise) {
        var random = new Random(Arrays.hashCode(noise));
        State state = (random.nextBoolean() ? RandomShaders.frame(random::nextInt) : Cases.any(random))
                .draws()
                .getFirst()
                .state();
        Blob vertex = state.vertexShader();
        Blob pixel = state.pixelShader();
        return Objects.requireNonNull(pixel == null || (vertex != null && random.nextBoolean()) ? vertex : pixel)
                .toByteArray();
    }

    /** Apart, so that only seeding pays for them. */
    private static final class Cases {
        static final List<PixelCase> ALL = InstructionCases.all();

        static Frame any(Random random) {
            return ALL.get(random.nextInt(ALL.size())).frame();
        }
    }
}
