package io.github.w3cs.tck.render;

import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TexCoordSource;
import io.github.w3cs.d3d.TextureArg;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.d3d.TextureOp;
import io.github.w3cs.d3d.TextureTransform;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.Feature;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Texture stages: their operations, arguments and coordinates. */
abstract class StageCases extends Cases {
    private static final TextureArg CURRENT = TextureArg.CURRENT;
    private static final TextureArg DIFFUSE = TextureArg.DIFFUSE;
    private static final TextureArg TEXTURE = TextureArg.TEXTURE;
    private static final TextureArg FACTOR = TextureArg.TFACTOR;

    StageCases(RendererSuite suite) {
        super(suite);
    }

    @ParameterizedTest
    @CsvSource({
        "SELECTARG1, 00ff00",
        "SELECTARG2, 333333",
        "MODULATE, 003300",
        "MODULATE2X, 006600",
        "MODULATE4X, 00cc00",
        "ADD, 33ff33",
        "ADDSIGNED, 00b200",
        "ADDSIGNED2X, 00ff00",
        "SUBTRACT, 00cc00",
        "ADDSMOOTH, 33ff33",
        "BLENDDIFFUSEALPHA, 227722",
        "BLENDCURRENTALPHA, 227722",
        "BLENDTEXTUREALPHA, 14ad14",
        "BLENDFACTORALPHA, 07e407",
        "BLENDTEXTUREALPHAPM, 14ff14",
        "MODULATEALPHA_ADDCOLOR, 1fff1f",
        "MODULATECOLOR_ADDALPHA, 99cc99",
        "MODULATEINVALPHA_ADDCOLOR, 14ff14",
        "MODULATEINVCOLOR_ADDALPHA, cc99cc",
        "DOTPRODUCT3, 999999",
        "MULTIPLYADD, ff3300",
        "LERP, 003333",
        "DISABLE, ff0000"
    })
    void eachColourOperation(TextureOp op, String expected) {
        operands(scene().color(0, op, TEXTURE, FACTOR)).within(3).expect(hex(expected));
    }

    @ParameterizedTest
    @CsvSource({
        "SELECTARG2, dd",
        "MODULATE, 85",
        "ADDSIGNED, f6",
        "ADDSMOOTH, f1",
        "BLENDDIFFUSEALPHA, c6",
        "LERP, c6",
        "MULTIPLYADD, da"
    })
    void alphaHasItsOwnOperation(TextureOp op, String expected) {
        operands(scene().alpha(0, op, TEXTURE, FACTOR)).expectArgb(hex(expected) << 24);
    }

    @Test
    void everyStageClamps() {
        scene().set(RenderState.TEXTUREFACTOR, GREY)
                .color(0, TextureOp.ADD, DIFFUSE, DIFFUSE)
                .color(1, TextureOp.SUBTRACT, CURRENT, FACTOR)
                .cover(0.5, WHITE)
                .expect(GREY);
    }

    @Test
    void aDotProductOverwritesAlpha() {
        scene().color(0, TextureOp.DOTPRODUCT3, DIFFUSE, FACTOR)
                .alpha(0, TextureOp.SELECTARG1, FACTOR, FACTOR)
                .cover(0.5, 0x408080C0)
                .within(4)
                .expectArgb(0x80808080);
    }

    @Test
    void argumentsMayBeComplementedOrTakeTheirAlpha() {
        int constant = TextureArg.CONSTANT.id();
        selected(constant | TextureArg.COMPLEMENT.id()).expect(0x5E4D3C);
        selected(constant | TextureArg.ALPHAREPLICATE.id()).expect(GREY);
        selected(TextureArg.SPECULAR.id()).expect(BLUE);
        selected(CURRENT.id()).expect(RED);
        selected(TextureArg.TEMP.id()).expect(BLACK);
    }

    @Test
    void writingTheTemporaryLeavesCurrentAlone() {
        scene().set(RenderState.TEXTUREFACTOR, BLUE)
                .color(0, TextureOp.SELECTARG1, FACTOR, FACTOR)
                .stage(0, StageState.RESULTARG, TextureArg.TEMP.id())
                .color(1, TextureOp.ADD, CURRENT, TextureArg.TEMP)
                .cover(0.5, RED)
                .expect(0xFF00FF);
    }

    @Test
    void theLastStageGivesTheColourEvenIfItNamesTheTemporary() {
        scene().set(RenderState.TEXTUREFACTOR, BLUE)
                .color(0, TextureOp.SELECTARG1, FACTOR, FACTOR)
                .stage(0, StageState.RESULTARG, TextureArg.TEMP.id())
                .cover(0.5, RED)
                .expect(BLUE);
    }

    @Test
    void aBumpStageLeavesTheTemporaryAsItWas() {
        scene().set(RenderState.TEXTUREFACTOR, BLUE)
                .color(0, TextureOp.SELECTARG1, FACTOR, FACTOR)
                .stage(0, StageState.RESULTARG, TextureArg.TEMP.id())
                .texture(1, texture(1, GREEN))
                .color(1, TextureOp.BUMPENVMAP, TextureArg.TEXTURE, CURRENT)
                .stage(1, StageState.RESULTARG, TextureArg.TEMP.id())
                .color(2, TextureOp.SELECTARG1, TextureArg.TEMP, CURRENT)
                .cover(0.5, RED)
                .expect(BLUE);
    }

    @Test
    void aCountOfOneLeavesCoordinatesUntransformed() {
        scene().texture(0, texture(2, BLACK, RED, GREEN, BLUE))
                .transform(TransformState.TEXTURE0, new float[16])
                .stage(0, StageState.TEXTURETRANSFORMFLAGS, TextureTransform.COUNT1.id())
                .sampleAt(0.75, 0.75)
                .expect(BLUE);
    }

    @Test
    void aDisabledAlphaOperationPassesAlphaOn() {
        scene().set(RenderState.TEXTUREFACTOR, 0x4000FF00)
                .alpha(0, TextureOp.SELECTARG1, FACTOR, FACTOR)
                .color(1, TextureOp.ADD, CURRENT, FACTOR)
                .cover(0.5, RED)
                .expectArgb(0x40FFFF00);
    }

    @Test
    void anOperationOnAMissingTexturePassesCurrentOn() {
        scene().set(RenderState.TEXTUREFACTOR, GREY)
                .color(0, TextureOp.MODULATE, TEXTURE, FACTOR)
                .cover(0.5, RED)
                .expect(RED);
    }

    @Test
    void eightStagesRunUpToTheFirstThatIsDisabled() {
        Scene scene = scene().within(0);
        for (int stage = 0; stage < State.STAGES; stage++) {
            scene.texture(stage, texture(1, 1 << stage)).color(stage, TextureOp.ADD, TEXTURE, CURRENT);
        }
        scene.cover(0.5, BLACK).expect(BLUE);
        scene.color(4, TextureOp.DISABLE, TEXTURE, CURRENT).cover(0.5, BLACK).expect(0x00000F);
    }

    @Test
    void aPlaneCoordinateIsTranslatedByTheThirdRow() {
        ruler(TextureTransform.COUNT2.id(), identityWith(8, 0.5, 12, 0.25))
                .sampleAt(0.1, 0)
                .expect(mark(0.6));
        ruler(TextureTransform.COUNT2.id(), identityWith(8, 0.5, 12, 0.25))
                .sampleAt(0.1, 0, 0)
                .expect(mark(0.35));
    }

    @Test
    void theMatrixIsIgnoredWhenDisabledAndForTransformedVertices() {
        ruler(TextureTransform.DISABLE.id(), identityWith(8, 0.5))
                .sampleAt(0.1, 0)
                .expect(mark(0.1));
        ruler(TextureTransform.COUNT2.id(), identityWith(8, 0.5))
                .coverScreen(0.5, 1, vertex -> vertex.uv(0.1, 0))
                .expect(mark(0.1));
    }

    @Test
    void projectionDividesByTheLastCountedComponentAtEachPixel() {
        int projected = TextureTransform.PROJECTED.id();
        ruler(TextureTransform.COUNT3.id() | projected, identityWith())
                .sampleAt(0.52, 0, 2)
                .expect(mark(0.26));
        ruler(TextureTransform.COUNT4.id() | projected, identityWith())
                .sampleAt(0.52, 0, 2, 4)
                .expect(mark(0.13));
        ruler(TextureTransform.COUNT3.id() | projected, identityWith())
                .quad((x, y) -> Vertex.at(2 * x - 1, 1 - 2 * y, 0.5).uv(0.9, 0, 1 + 4 * x))
                .expect(mark(0.3));
    }

    @Test
    void aStageChoosesItsCoordinateSetButKeepsItsOwnMatrix() {

        ruler(TextureTransform.COUNT2.id(), identityWith(8, 0.25))
                .transform(TransformState.TEXTURE0 + 1, identityWith(8, 0.5))
                .stage(0, StageState.TEXCOORDINDEX, 1)
                .cover(0.5, vertex -> vertex.uv(0, 0).uv(0.1, 0))
                .expect(mark(0.35));
    }

    /** The viewer is far off along -z, so the normal (0.6, 0, -0.8) reflects it to (0.96, 0, -0.28). A sphere map has that at 0.5 + 0.96 / (2 |(0.96, 0, 0.72)|). */
    @ParameterizedTest
    @CsvSource({
        "CAMERASPACENORMAL, 0.6",
        "CAMERASPACEPOSITION, 0.26",
        "CAMERASPACEREFLECTIONVECTOR, 0.96",
        "SPHEREMAP, 0.9"
    })
    void coordinatesMayBeGeneratedInCameraSpace(TexCoordSource source, double u) {
        ruler(TextureTransform.DISABLE.id(), identityWith())
                .off(RenderState.LOCALVIEWER)
                .transform(TransformState.VIEW, identityWith(12, 0.26))
                .transform(TransformState.PROJECTION, identityWith(12, -0.26))
                .stage(0, StageState.TEXCOORDINDEX, source.id())
                .cover(0.5, vertex -> vertex.normal(0.6, 0, -0.8))
                .expect(mark(u));
    }

    @Test
    void premodulateMultipliesWhatTheNextStageCallsCurrentByItsTexture() {
        scene().set(RenderState.TEXTUREFACTOR, 0xFFFF8040)
                .color(0, TextureOp.PREMODULATE, FACTOR, CURRENT)
                .texture(1, texture(1, 0xFF80FF80))
                .color(1, TextureOp.SELECTARG1, CURRENT, CURRENT)
                .sampleAt(0.5, 0.5)
                .expect(0x808020);
    }

    /** The bump (0.5, -0.25) moves (0.1, 0.1) by 0.5 (0.8, 1) - 0.25 (-0.8, -0.4), to (0.7, 0.7). The light is 0.2 * 2 + 0.1. */
    @ParameterizedTest
    @CsvSource({"BUMPENVMAP, ffffff", "BUMPENVMAPLUMINANCE, 808080"})
    void aBumpMovesTheCoordinatesOfTheNextStage(TextureOp op, String expected) {
        int[] texels = new int[25];
        texels[3 * 5 + 3] = WHITE;
        Scene scene = scene().texture(0, new Texture(0, TextureFormat.X8L8V8U8, 1, 1, List.of(words(0x33E040))))
                .color(0, op, TEXTURE, CURRENT)
                .texture(1, texture(5, texels))
                .color(1, TextureOp.SELECTARG1, TEXTURE, CURRENT);
        Map.of(
                        StageState.BUMPENVMAT00,
                        0.8f,
                        StageState.BUMPENVMAT01,
                        1f,
                        StageState.BUMPENVMAT10,
                        -0.8f,
                        StageState.BUMPENVMAT11,
                        -0.4f,
                        StageState.BUMPENVLSCALE,
                        2f,
                        StageState.BUMPENVLOFFSET,
                        0.1f)
                .forEach((name, value) -> scene.stage(0, name, Float.floatToRawIntBits(value)));
        when(
                suite.renderer().capabilities().textureFormats().contains(TextureFormat.X8L8V8U8),
                () -> scene.cover(0.5, vertex -> vertex.uv(0, 0).uv(0.1, 0.1)).expect(hex(expected)));
    }

    @Test
    void wrappedCoordinatesTakeTheShortWayRound() {
        withFeature(
                Feature.COORDINATE_WRAP,
                () -> ruler(TextureTransform.DISABLE.id(), identityWith())
                        .on(RenderState.WRAP0)
                        .quad((x, y) -> Vertex.screen(64 * x, 64 * y).uv(x == 0 ? 0.82 : 0.22, 0))
                        .expect(16, 8, mark(0.92))
                        .expect(48, 56, mark(0.12)));
    }

    /** Draws with diffuse 55ff0000 as argument 0, a texture of 9900ff00 and the factor dd333333. */
    private static Scene operands(Scene scene) {
        return scene.stage(0, StageState.COLORARG0, DIFFUSE.id())
                .stage(0, StageState.ALPHAARG0, DIFFUSE.id())
                .set(RenderState.TEXTUREFACTOR, 0xDD333333)
                .texture(0, texture(1, 0x9900FF00))
                .cover(0.5, vertex -> vertex.diffuse(0x55FF0000).uv(0, 0));
    }

    private Scene selected(int argument) {
        return scene().clear(GREEN)
                .stage(0, StageState.COLOROP, TextureOp.SELECTARG1.id())
                .stage(0, StageState.COLORARG1, argument)
                .stage(0, StageState.CONSTANT, 0x80A1B2C3)
                .cover(0.5, vertex -> vertex.diffuse(RED).specular(BLUE));
    }

    /** {@return a scene whose texture shows u as red} */
    private Scene ruler(int flags, float[] matrix) {
        return scene().texture(
                        0,
                        texture(
                                256,
                                IntStream.range(0, 256)
                                        .map(u -> BLACK | u << 16)
                                        .toArray()))
                .stage(0, StageState.TEXTURETRANSFORMFLAGS, flags)
                .transform(TransformState.TEXTURE0, matrix);
    }

    private static int mark(double u) {
        return (int) (256 * u) << 16;
    }
}
