package io.github.w3cs.render.software;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.w3cs.fixtures.shaded.DeferredScene;
import io.github.w3cs.fixtures.shaded.InstructionCases;
import io.github.w3cs.fixtures.shaded.PipelineCases;
import io.github.w3cs.fixtures.shaded.PixelCase;
import io.github.w3cs.fixtures.shaded.ShaderScene;
import io.github.w3cs.fixtures.shaded.ShadowScene;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.render.Difference;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.syntax.Bytecode;
import io.github.w3cs.render.syntax.Op;
import io.github.w3cs.render.syntax.Statement;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds our reading of Direct3D against Wine's, which is an independent one. */
class WineTest {
    private static final int WIDTH = 640;
    private static final int HEIGHT = 360;

    /** Parts of the names of the cases in which Wine 8 departs from Microsoft's reference; docs/shaders.md says how. */
    private static final List<String> WINE_DIFFERS = List.of(
            "rcp r5, r4.x",
            "rsq r5, r4.x",
            "+mov",
            "p0",
            "call",
            "texcoord t2",
            "texm3x3tex",
            "texm3x3vspec",
            "DEC3",
            "tweening",
            "packed semantics",
            "Direct3D 8 registers");

    private final Wine wine = new Wine();
    private final List<PixelCase> cases = Stream.concat(InstructionCases.all().stream(), PipelineCases.all().stream())
            .toList();
    private final List<Frame> scenes = Stream.concat(
                    Stream.of(ShaderScene.values())
                            .map(scene -> scene.frames(9, WIDTH, HEIGHT).getLast()),
                    Stream.of(
                            new ShadowScene(9, ShadowScene.ROCKS, WIDTH, HEIGHT)
                                    .toList()
                                    .getLast(),
                            DeferredScene.frame(WIDTH, HEIGHT)))
            .toList();

    @TempDir
    Path folder;

    @BeforeAll
    static void needsWine() {
        assumeTrue(
                Files.isExecutable(Path.of("/usr/bin/winegcc")) || "true".equals(System.getenv("CI")), "needs winegcc");
    }

    @Test
    void assemblersGiveTheSameTokens() throws Exception {
        List<Blob> shaders = Stream.concat(cases.stream().map(PixelCase::frame), scenes.stream())
                .flatMap(frame -> frame.draws().stream().map(Draw::state))
                .flatMap(state -> Stream.of(state.vertexShader(), state.pixelShader()))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        shaders.forEach(shader -> wine.assemble(Bytecode.parse(shader).disassemble()));
        Iterator<Blob> answers = wine.run(folder);
        int compared = 0;
        for (Blob ours : shaders) {
            Blob theirs = answers.next();
            String text = Bytecode.parse(ours).disassemble();
            // Wine 8 cannot declare vPos or vFace, and knows only the sincos of Shader Model 3.
            if (theirs.size() > 0 || !text.matches("(?s).*(dcl vPos|dcl vFace|sincos .*, c8, c9).*")) {
                assertThat(theirs.size()).as(text).isEqualTo(ours.size());
                assertThat(instructions(theirs)).as(text).isEqualTo(instructions(ours));
                compared++;
            }
        }
        System.out.printf("%d of %d shaders assemble alike%n", compared, shaders.size());
    }

    /** Returns the tokens of each instruction. Wine reorders declarations and definitions, so those are sorted. */
    private static List<String> instructions(Blob shader) {
        List<Statement> statements = Bytecode.parse(shader).statements();
        List<String> setup = new ArrayList<>();
        List<String> rest = new ArrayList<>();
        for (int i = 0; i < statements.size(); i++) {
            int end = i + 1 < statements.size() ? 4 * statements.get(i + 1).token() : shader.size() - 4;
            (statements.get(i).op().kind() == Op.Kind.SETUP && statements.get(i).target() != null ? setup : rest)
                    .add(HexFormat.of()
                            .formatHex(
                                    shader.backingArray(), 4 * statements.get(i).token(), end));
        }
        return Stream.concat(setup.stream().sorted(), rest.stream()).toList();
    }

    @Test
    void wineDrawsTheExpectedColoursAndTheSameScenes() throws Exception {
        cases.forEach(each -> wine.render(each.frame()));
        scenes.forEach(wine::render);
        Iterator<Blob> answers = wine.run(folder);
        List<String> differing = new ArrayList<>();
        for (PixelCase each : cases) {
            Blob pixels = answers.next();
            if (pixels.size() == 0 || !each.accepts(picture(pixels, PixelCase.SIZE, PixelCase.SIZE))) {
                differing.add(each.toString());
            }
        }
        System.out.printf("%d of %d cases agree%n", cases.size() - differing.size(), cases.size());
        assertThat(differing).allMatch(name -> WINE_DIFFERS.stream().anyMatch(name::contains));
        try (Renderer renderer = new SoftwareProvider(1).open(WIDTH, HEIGHT)) {
            for (Frame scene : scenes) {
                Difference difference =
                        Difference.between(renderer.render(scene), picture(answers.next(), WIDTH, HEIGHT));
                System.out.println(difference);
                assertThat(difference.isSlight()).as("%s", difference).isTrue();
            }
        }
    }

    private static Picture picture(Blob pixels, int width, int height) {
        var picture = new Picture(width, height);
        pixels.buffer().asIntBuffer().get(picture.pixels());
        return picture;
    }
}
