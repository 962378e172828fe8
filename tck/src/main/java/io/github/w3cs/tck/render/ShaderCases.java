package io.github.w3cs.tck.render;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.DeclUsage;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.fixtures.shaded.InstructionCases;
import io.github.w3cs.fixtures.shaded.PipelineCases;
import io.github.w3cs.fixtures.shaded.PixelCase;
import io.github.w3cs.fixtures.shaded.RandomShaders;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.render.Feature;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.bytecode.Assembler;
import io.github.w3cs.render.probe.ShaderProbe;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Shaders and the pipeline around them. */
abstract class ShaderCases extends Cases {
    private static final int PROGRAMS = Integer.getInteger("w3cs.tck.programs", 24);
    /** A comparison or a fraction turns a rounding error into a jump at the odd pixel. */
    private static final int ODD_PIXELS = 5;

    ShaderCases(RendererSuite suite) {
        super(suite);
    }

    @TestFactory
    Stream<DynamicTest> eachInstructionOfEachProfileGivesItsResult() {
        return tests(InstructionCases.all());
    }

    @TestFactory
    Stream<DynamicTest> eachTypeFormatAndShapeWorksOrIsRefused() {
        return tests(PipelineCases.all());
    }

    private Stream<DynamicTest> tests(List<PixelCase> cases) {
        Renderer renderer = suite.open(PixelCase.SIZE, PixelCase.SIZE);
        return DynamicTest.stream(cases.stream().onClose(renderer::close), PixelCase::toString, each -> {
            if (!each.isWithin(renderer.capabilities())) {
                assertEquals(
                        RenderException.Reason.UNSUPPORTED,
                        assertThrows(RenderException.class, () -> renderer.render(each.frame()))
                                .reason());
                return;
            }
            Picture picture = renderer.render(each.frame());
            assertTrue(
                    each.accepts(picture),
                    () -> String.format(
                            "%s should be %08x but is %08x",
                            each, each.argb(), picture.argb(PixelCase.COLUMN, PixelCase.ROW)));
        });
    }

    /** A quarter of the short way from 0.82 to 0.22 is 0.92. */
    @ParameterizedTest
    @EnumSource(names = "WRAP\\d+", mode = EnumSource.Mode.MATCH_ALL)
    void eachSetOfCoordinatesHasItsOwnWrapState(RenderState wrap) {
        String declaration = "dcl_texcoord" + wrap.name().substring("WRAP".length());
        Blob vertex = Assembler.assemble("vs_3_0\ndcl_position v0\ndcl_texcoord v1\ndcl_position o0\n" + declaration
                + " o1.x\nmov o0, v0\nmov o1.x, v1.x");
        withFeature(
                Feature.COORDINATE_WRAP,
                () -> scene().with(s -> s.vertexShader(vertex))
                        .shader("ps_3_0|" + declaration + " v0.x|frc oC0, v0.x")
                        .on(wrap)
                        .quad((x, y) -> Vertex.at(2 * x - 1, 1 - 2 * y, 0.5).uv(x == 0 ? 0.82 : 0.22, 0))
                        .expect(16, 8, 0xEBEBEB));
    }

    @ParameterizedTest
    @ValueSource(floats = {Float.NEGATIVE_INFINITY, Float.NaN, Float.MAX_VALUE})
    void zeroTimesAnythingIsZero(float wild) {
        String start = "ps_2_0|dcl v0|dcl t0|def c2, infinity, 0.2, 0.6, 0.4|";
        for (String product : List.of(
                "mul r0, v0, c0.x",
                "add r1, c0.x, c0.x|mul r0, r1, v0",
                "dp3 r0, c0.x, v0",
                "mul r0, v0, c2.x",
                "mul r0, t0.x, v0",
                "rcp r1, v0.x|add r1, r1, r1|mad r0, r1, v0, v0",
                "add r1, v0, c1.x|exp r1, r1.x|mul r0, r1, v0")) {
            scene().shader(start + product + "|add r0.rgb, r0, c2.yzwx|mov oC0, r0")
                    .constant(0, product.contains("c0") ? wild : 0, 0, 0, 0, 200, 0, 0, 0)
                    .cover(0.5, vertex -> vertex.diffuse(0).uv(wild, 0))
                    .expect(0x339966);
        }
    }

    @ParameterizedTest
    @CsvSource({"ps_1_1, ff0000", "ps_1_3, ff0000", "ps_1_4, 0000ff"})
    void aCoissuedColourCndTakesItsFirstChoiceBeforeVersion14(String profile, String rgb) {
        scene().shader(profile + "|mov r0, v0|mov r0.a, v0.a|+cnd r0.rgb, r0.a, c0, c1")
                .constant(0, 1, 0, 0, 0, 0, 0, 1, 0)
                .cover(0.5, 0)
                .expect(hex(rgb));
    }

    @Test
    void anAttributeThatTheVerticesLackIsAllZeros() {
        Blob vertex = Assembler.assemble("vs_1_1\ndcl_position v0\ndcl_normal v1\ndcl_texcoord v2\n"
                + "mov oPos, v0\nmov oD0, v1.w\nmov oD0.y, v2.w");
        scene().with(s -> s.vertexShader(vertex)).sampleAt(0, 0).expect(0x00FF00);
    }

    @Test
    void aPixelShader30ReadsTheFogOfTransformedVerticesAsItIs() {
        Scene scene = scene().shader("ps_3_0|dcl_fog v0|mov oC0, v0");
        var layout = VertexLayout.declared(
                List.of(
                        new VertexElement(0, DeclType.FLOAT4, DeclUsage.POSITIONT, 0),
                        new VertexElement(16, DeclType.FLOAT3, DeclUsage.FOG, 0)),
                28);
        Blob corners = Scene.blob(Stream.of(Vertex.screen(0, 0), Vertex.screen(99, 0), Vertex.screen(0, 99))
                .map(corner -> corner.normal(0.2, 0.6, 0.4))
                .toArray(Vertex[]::new));
        scene.add(new Draw(scene.state.build(), PrimitiveType.TRIANGLELIST, layout, corners))
                .expect(0x339966);
    }

    @Test
    void randomProgramsAgreeWithTheScalarEvaluator() {
        try (Renderer renderer = suite.open(RandomShaders.SIZE, RandomShaders.SIZE)) {
            for (int seed = 0; seed < PROGRAMS; seed++) {
                Frame frame = RandomShaders.frame(new Random(seed)::nextInt);
                long odd = RandomShaders.disagreements(frame, renderer.render(frame));
                assertTrue(odd <= ODD_PIXELS, "program " + seed + " differs at " + odd + " pixels");
            }
        }
    }

    @Test
    void shaderThatIsNotValidOrOfTheOtherStageIsRefused() {
        for (Blob bytes : List.of(words(0xFFFF0200, 1), Assembler.assemble("vs_1_1"))) {
            Draw draw = ShaderProbe.draw(Assembler.assemble("ps_1_1"));
            var frame = new Frame(
                    1,
                    Scene.SIZE,
                    Scene.SIZE,
                    List.of(draw.withState(
                            draw.state().toBuilder().pixelShader(bytes).build())));
            assertEquals(
                    RenderException.Reason.INVALID,
                    assertThrows(RenderException.class, () -> suite.renderer().render(frame))
                            .reason());
        }
    }
}
