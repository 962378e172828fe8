package io.github.w3cs.tck.render;

import io.github.w3cs.d3d.Blend;
import io.github.w3cs.d3d.BlendOp;
import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.StencilOp;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.Viewport;
import io.github.w3cs.render.Feature;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Clears, the alpha, depth and stencil tests, blending and write masks. */
abstract class OutputCases extends Cases {
    private static final String COMPARISONS = """
            NEVER, 000
            LESS, 100
            EQUAL, 010
            LESSEQUAL, 110
            GREATER, 001
            NOTEQUAL, 101
            GREATEREQUAL, 011
            ALWAYS, 111
            """;

    OutputCases(RendererSuite suite) {
        super(suite);
    }

    @Test
    void aClearIsCutByTheViewportAndAnEnabledScissorAndIgnoresTheWriteMask() {
        Consumer<StateBuilder> areas =
                s -> s.viewport(new Viewport(8, 8, 8, 8, 0, 1)).scissor(new Rect(12, 0, 64, 14));
        scene().with(areas).clear(RED).expectLit(new Rect(8, 8, 16, 16));
        scene().with(areas)
                .on(RenderState.SCISSORTESTENABLE)
                .off(RenderState.COLORWRITEENABLE)
                .clear(RED)
                .expectLit(new Rect(12, 8, 16, 14));
        scene().off(RenderState.COLORWRITEENABLE)
                .cover(0.5, GREEN)
                .clear(0x12345678)
                .within(0)
                .expectArgb(0x12345678);
    }

    @ParameterizedTest
    @ValueSource(ints = {64, 48})
    void aClearTouchesOnlyWhatItsFlagsName(int side) {
        for (int flags = 0; flags < 8; flags++) {
            Scene scene = scene().clear(Clear.TARGET | Clear.ZBUFFER | Clear.STENCIL, BLACK, 0.25, 3)
                    .off(RenderState.ZWRITEENABLE)
                    .off(RenderState.STENCILWRITEMASK)
                    .with(s -> s.viewport(new Viewport(0, 0, side, side, 0.5f, 1)))
                    .clear(flags, RED, 0.8, 0x107);
            // Each channel shows one of the three buffers.
            scene.set(RenderState.COLORWRITEENABLE, 2).cover(0.5, WHITE);
            stencilEquals(scene.off(RenderState.ZENABLE).set(RenderState.COLORWRITEENABLE, 4), 7)
                    .cover(0.5, WHITE);
            scene.expect((flags & 1) * RED | (flags >> 1 & 1) * GREEN | (flags >> 2) * BLUE);
        }
    }

    @ParameterizedTest
    @CsvSource(textBlock = COMPARISONS)
    void theDepthAlphaAndStencilTestsCompareTheNewValueWithTheOld(CompareFunc function, String belowEqualAbove) {
        for (int step = 0; step < 3; step++) {
            int expected = belowEqualAbove.charAt(step) == '1' ? RED : BLACK;
            scene().cover(0.5, BLACK)
                    .set(RenderState.ZFUNC, function)
                    .cover(0.25 + step / 4.0, RED)
                    .expect(expected);
            scene().on(RenderState.ALPHATESTENABLE)
                    .set(RenderState.ALPHAFUNC, function)
                    .set(RenderState.ALPHAREF, 0x80)
                    .cover(0.5, (0x7F + step) << 24 | 0xFF0000)
                    .expect(expected);
            stencilEquals(scene().clear(Clear.STENCIL, 0, 0, 5), 4 + step)
                    .set(RenderState.STENCILFUNC, function)
                    .cover(0.5, RED)
                    .expect(expected);
        }
    }

    @Test
    void onlyTheLowByteOfTheAlphaReferenceCounts() {
        alphaEquals(0x7780).cover(0.5, 0x80FF0000).expect(RED);
    }

    @Test
    void aPixelThatFailsTheAlphaTestWritesNeitherDepthNorStencil() {
        Scene scene = alphaEquals(0xFF).on(RenderState.STENCILENABLE).set(RenderState.STENCILPASS, StencilOp.INCR);
        stencilEquals(scene.cover(0.1, 0x80FF0000), 0).cover(0.9, GREEN).expect(GREEN);
    }

    @Test
    void depthIsNotWrittenWhileDepthOrItsWritingIsOff() {
        for (RenderState name : List.of(RenderState.ZENABLE, RenderState.ZWRITEENABLE)) {
            scene().off(name).cover(0.1, RED).on(name).cover(0.9, GREEN).expect(GREEN);
        }
        scene().cover(0.1, RED).cover(0.9, GREEN).expect(RED);
    }

    @ParameterizedTest
    @CsvSource({"0.2, 0.6, 0.399, 0.401", "0.5, 0, 0.5002, 0.5008"})
    void theViewportMapsDepthAndHasALeastRange(float minZ, float maxZ, double justBelow, double justAbove) {
        Viewport viewport = new Viewport(0, 0, 64, 64, minZ, maxZ);
        scene().clear(Clear.ZBUFFER, 0, justBelow, 0)
                .with(s -> s.viewport(viewport))
                .cover(0.5, RED)
                .expect(BLACK);
        scene().clear(Clear.ZBUFFER, 0, justAbove, 0)
                .with(s -> s.viewport(viewport))
                .cover(0.5, RED)
                .expect(RED);
    }

    @ParameterizedTest
    @CsvSource({"0.1, 0, 0.6", "-0.1, 0, 0.4", "0, 16, 0.625", "0.1, -16, 0.475"})
    void depthBiasAddsAConstantAndAShareOfTheSlope(double bias, double slopeScale, double expected) {
        for (double margin : new double[] {-0.002, 0.002}) {
            // The depth is a half at the centre, and rises by 1/128 a pixel.
            scene().clear(Clear.ZBUFFER, 0, expected + margin, 0)
                    .setFloat(RenderState.DEPTHBIAS, bias)
                    .setFloat(RenderState.SLOPESCALEDEPTHBIAS, slopeScale)
                    .quad((x, y) -> Vertex.at(2 * x - 1, 1 - 2 * y, 0.25 + x / 2.0))
                    .expect(margin < 0 ? BLACK : WHITE);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "KEEP, 5, 5",
        "ZERO, 5, 0",
        "REPLACE, 5, 9",
        "INCRSAT, 5, 6",
        "INCRSAT, 255, 255",
        "DECRSAT, 5, 4",
        "DECRSAT, 0, 0",
        "INVERT, 5, 250",
        "INCR, 255, 0",
        "DECR, 0, 255"
    })
    void eachStencilOperationRunsOnFailDepthFailOrPass(StencilOp op, int before, int after) {
        for (RenderState event : List.of(RenderState.STENCILFAIL, RenderState.STENCILZFAIL, RenderState.STENCILPASS)) {
            Scene scene = scene().clear(Clear.STENCIL, 0, 0, before)
                    .on(RenderState.STENCILENABLE)
                    .set(RenderState.STENCILREF, 9)
                    .set(
                            RenderState.STENCILFUNC,
                            event == RenderState.STENCILFAIL ? CompareFunc.NEVER : CompareFunc.ALWAYS)
                    .set(RenderState.ZFUNC, event == RenderState.STENCILZFAIL ? CompareFunc.NEVER : CompareFunc.ALWAYS)
                    .set(event, op)
                    .cover(0.5, RED);
            stencilEquals(scene.set(event, StencilOp.KEEP).off(RenderState.ZENABLE), after)
                    .cover(0.5, GREEN)
                    .expect(GREEN);
        }
    }

    @Test
    void stencilMasksLimitWhatIsWrittenAndCompared() {
        Scene scene = scene().clear(Clear.STENCIL, 0, 0, 0x35)
                .on(RenderState.STENCILENABLE)
                .set(RenderState.STENCILWRITEMASK, 0x0F)
                .set(RenderState.STENCILPASS, StencilOp.INVERT)
                .cover(0.5, RED)
                .set(RenderState.STENCILPASS, StencilOp.KEEP);
        stencilEquals(scene, 0x3A).cover(0.5, GREEN).expect(GREEN);
        stencilEquals(scene.set(RenderState.STENCILMASK, 0xF0), 0x31)
                .cover(0.5, BLUE)
                .expect(BLUE);
    }

    @Test
    void twoSidedStencilHasItsOwnRuleForCounterClockwiseTriangles() {
        Scene scene = scene().on(RenderState.STENCILENABLE)
                .on(RenderState.TWOSIDEDSTENCILMODE)
                .set(RenderState.STENCILPASS, StencilOp.INCR)
                .set(RenderState.CCW_STENCILPASS, StencilOp.DECR)
                .rectangle(0, 0, 8, 8, BLACK)
                .rectangle(24, 0, 16, 8, BLACK)
                .set(RenderState.STENCILPASS, StencilOp.KEEP);
        stencilEquals(scene, 1).cover(0.5, RED).expectLit(new Rect(0, 0, 8, 8));
        stencilEquals(scene, 255).cover(0.5, GREEN).expect(20, 4, GREEN).expect(4, 4, RED);
    }

    @Test
    void counterClockwiseTrianglesHaveTheirOwnTestAndFailures() {
        Scene scene = scene().on(RenderState.STENCILENABLE)
                .on(RenderState.TWOSIDEDSTENCILMODE)
                .set(RenderState.CCW_STENCILFUNC, CompareFunc.NEVER)
                .set(RenderState.CCW_STENCILFAIL, StencilOp.INCR)
                .set(RenderState.CCW_STENCILZFAIL, StencilOp.DECR)
                .set(RenderState.ZFUNC, CompareFunc.NEVER)
                .rectangle(0, 0, 8, 8, WHITE)
                .rectangle(24, 0, 16, 8, WHITE)
                .set(RenderState.CCW_STENCILFUNC, CompareFunc.ALWAYS)
                .rectangle(40, 0, 32, 8, WHITE)
                .set(RenderState.ZFUNC, CompareFunc.ALWAYS);
        stencilEquals(scene, 1).cover(0.5, RED).expectLit(new Rect(16, 0, 24, 8));
        stencilEquals(scene, 255).cover(0.5, GREEN).expect(36, 4, GREEN).expect(4, 4, BLACK);
    }

    @ParameterizedTest
    @CsvSource({
        "ZERO, 00000000, 00000000", "ONE, 80ff8040, c04080ff", "SRCCOLOR, 40ff4010, 60404040",
        "INVSRCCOLOR, 40004030, 600040bf", "SRCALPHA, 40804020, 60204080", "INVSRCALPHA, 407f4020, 6020407f",
        "DESTALPHA, 60c06030, 913060c0", "INVDESTALPHA, 203f2010, 2f10203f", "DESTCOLOR, 60404040, 911040ff",
        "INVDESTCOLOR, 20bf4000, 2f304000", "BLENDFACTOR, 20800040, 302000ff", "INVBLENDFACTOR, 607f8000, 90208000"
    })
    void eachBlendFactorScalesTheSourceOrTheTarget(Blend factor, String scaledSource, String scaledTarget) {
        blend(factor, Blend.ZERO).cover(0.5, 0x80FF8040).expectArgb(hex(scaledSource));
        blend(Blend.ZERO, factor).cover(0.5, 0x80FF8040).expectArgb(hex(scaledTarget));
    }

    @ParameterizedTest
    @CsvSource({"SRCALPHASAT, 403f2010", "BOTHSRCALPHA, a07080cf", "BOTHINVSRCALPHA, 60cf8070"})
    void threeFactorsAreForTheSourceOnly(Blend factor, String expected) {
        blend(factor, Blend.ZERO).cover(0.5, 0x40FF8040).expectArgb(hex(expected));
    }

    @ParameterizedTest
    @CsvSource({"ADD, ffffc0ff", "SUBTRACT, 00bf0000", "REVSUBTRACT, 400040bf", "MIN, 80404040", "MAX, c0ff80ff"})
    void eachBlendOperationJoinsTheTwo(BlendOp op, String expected) {
        // The smaller and the larger take no factors.
        Blend factor = op == BlendOp.MIN || op == BlendOp.MAX ? Blend.ZERO : Blend.ONE;
        blend(factor, factor)
                .set(RenderState.BLENDOP, op)
                .cover(0.5, 0x80FF4040)
                .expectArgb(hex(expected));
    }

    @Test
    void alphaMayBlendByItsOwnEquation() {
        blend(Blend.ONE, Blend.ZERO)
                .on(RenderState.SEPARATEALPHABLENDENABLE)
                .set(RenderState.DESTBLENDALPHA, Blend.ONE)
                .set(RenderState.BLENDOPALPHA, BlendOp.REVSUBTRACT)
                .cover(0.5, 0x80FF8040)
                .expectArgb(0x40FF8040);
        blend(Blend.ONE, Blend.ZERO)
                .on(RenderState.SEPARATEALPHABLENDENABLE)
                .set(RenderState.SRCBLENDALPHA, Blend.DESTALPHA)
                .cover(0.5, 0x80FF8040)
                .expectArgb(0x60FF8040);
    }

    @ParameterizedTest
    @CsvSource({"0, 00000000", "1, 00ff0000", "2, 0000ff00", "4, 000000ff", "8, ff000000"})
    void theWriteMaskChoosesChannels(int mask, String expected) {
        scene().clear(0)
                .set(RenderState.COLORWRITEENABLE, mask)
                .cover(0.5, WHITE)
                .expectArgb(hex(expected));
    }

    @Test
    void anSrgbTargetEncodesColoursAndBlendsBeforeThat() {
        withFeature(Feature.SRGB, () -> {
            scene().on(RenderState.SRGBWRITEENABLE).cover(0.5, 0x80800040).expectArgb(0x80BC0089);
            // 0x89 is a linear 0x40, and two of those make 0x80.
            blend(Blend.ONE, Blend.ONE)
                    .clear(0xFF890000)
                    .on(RenderState.SRGBWRITEENABLE)
                    .cover(0.5, 0xFF400000)
                    .expect(0xBC0000);
            scene().on(RenderState.SRGBWRITEENABLE)
                    .clear(GREY)
                    .cover(2, RED)
                    .within(0)
                    .expect(GREY);
        });
    }

    private Scene blend(Blend source, Blend destination) {
        return scene().clear(0xC04080FF)
                .on(RenderState.ALPHABLENDENABLE)
                .set(RenderState.BLENDFACTOR, 0x408000FF)
                .set(RenderState.SRCBLEND, source)
                .set(RenderState.DESTBLEND, destination);
    }

    private Scene alphaEquals(int reference) {
        return scene().on(RenderState.ALPHATESTENABLE)
                .set(RenderState.ALPHAFUNC, CompareFunc.EQUAL)
                .set(RenderState.ALPHAREF, reference);
    }

    private static Scene stencilEquals(Scene scene, int reference) {
        return scene.on(RenderState.STENCILENABLE)
                .set(RenderState.STENCILFUNC, CompareFunc.EQUAL)
                .set(RenderState.STENCILREF, reference);
    }
}
