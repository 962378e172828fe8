package io.github.w3cs.tck.render;

import io.github.w3cs.d3d.LightType;
import io.github.w3cs.d3d.MaterialSource;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.ShadeMode;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.frame.Color;
import io.github.w3cs.frame.Light;
import io.github.w3cs.frame.Material;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Vector3;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Lights and materials. */
abstract class LightingCases extends Cases {
    private static final Color NONE = Color.ZERO;
    private static final Color FULL = Color.WHITE;
    private static final Vector3 FORWARD = new Vector3(0, 0, 1);
    private static final Vector3 BY_SQUARE = new Vector3(0, 0, 1);
    private static final Vector3 CONSTANT = new Vector3(1, 0, 0);

    LightingCases(RendererSuite suite) {
        super(suite);
    }

    @Test
    void lightingIsOnAtFirstAndWithoutLightsLeavesOnlyAlpha() {
        scene().clear(WHITE)
                .with(s -> s.load(State.DEFAULT))
                .cover(0.5, vertex -> vertex.normal(0, 0, -1).diffuse(0x80FF8040))
                .expectArgb(0x80000000);
    }

    @Test
    void aLightThatWasNeverSetIsWhiteAndShinesAlongZ() {
        defaultLight()
                .cover(0.5, vertex -> vertex.normal(0, 0, -1).diffuse(0xFFFF8040))
                .expect(0xFF8040);
        defaultLight()
                .cover(0.5, vertex -> vertex.normal(0, 0.8, -0.6).diffuse(WHITE))
                .expect(0x999999);
        defaultLight()
                .clear(RED)
                .cover(0.5, vertex -> vertex.normal(0, 0, 1).diffuse(WHITE))
                .expect(BLACK);
        defaultLight().clear(RED).cover(0.5, WHITE).expect(BLACK);
    }

    @Test
    void normalsTakeTheInverseTransposeAndAreRenormalisedOnRequest() {
        float[] twice = identityWith(0, 2, 5, 2, 10, 2);
        defaultLight()
                .transform(TransformState.WORLD, twice)
                .cover(0.25, LightingCases::facing)
                .expect(GREY);
        defaultLight()
                .transform(TransformState.WORLD, twice)
                .on(RenderState.NORMALIZENORMALS)
                .cover(0.25, LightingCases::facing)
                .expect(WHITE);
    }

    @Test
    void aSingularWorldMatrixStillLights() {
        defaultLight()
                .transform(TransformState.WORLD, identityWith(2, 1, 8, 1))
                .transform(TransformState.PROJECTION, identityWith(10, 0, 14, 0.5))
                .cover(0, LightingCases::facing)
                .expect(WHITE);
    }

    @Test
    void lightsAreInWorldSpace() {
        // The view turns half way round the y axis; the light still meets the normal head on.
        defaultLight()
                .transform(TransformState.VIEW, identityWith(0, -1, 10, -1))
                .cover(-0.5, LightingCases::facing)
                .expect(WHITE);
        probe(lit(point(FULL, NONE, NONE, 9), diffuseOnly()).transform(TransformState.VIEW, identityWith(14, -0.5)))
                .expect(0x8B8B8B);
    }

    @Test
    void aSourceThatTheVertexLacksFallsBackToTheMaterial() {
        Supplier<Scene> sources = () -> scene().on(RenderState.LIGHTING)
                .set(RenderState.AMBIENT, WHITE)
                .set(RenderState.AMBIENTMATERIALSOURCE, MaterialSource.COLOR1)
                .set(RenderState.EMISSIVEMATERIALSOURCE, MaterialSource.COLOR2)
                .with(s ->
                        s.material(new Material(NONE, new Color(0, 0, 0.5f, 0), NONE, new Color(0, 0, 0.25f, 0), 0)));
        UnaryOperator<Vertex> both = vertex -> vertex.diffuse(RED).specular(GREEN);
        sources.get().cover(0.5, both).expect(0xFFFF00);
        sources.get().cover(0.5, RED).expect(0xFF0040);
        sources.get().cover(0.5, vertex -> vertex).expect(0x0000C0);
        sources.get().off(RenderState.COLORVERTEX).cover(0.5, both).expect(0x0000C0);
    }

    @Test
    void diffuseAndSpecularMayEachComeFromTheOtherColour() {
        UnaryOperator<Vertex> both =
                vertex -> vertex.normal(0, 0, -1).diffuse(RED).specular(GREEN);
        defaultLight()
                .set(RenderState.DIFFUSEMATERIALSOURCE, MaterialSource.COLOR2)
                .cover(0.5, both)
                .expect(GREEN);
        Light light = new Light(
                LightType.DIRECTIONAL.id(), NONE, FULL, NONE, Vector3.ZERO, FORWARD, 0, 0, Vector3.ZERO, 0, 0);
        shiny(light, 1)
                .off(RenderState.LOCALVIEWER)
                .set(RenderState.SPECULARMATERIALSOURCE, MaterialSource.COLOR1)
                .cover(0.5, both)
                .expect(RED);
    }

    @Test
    void specularUsesTheHalfVectorOfALocalViewer() {
        Light light = new Light(
                LightType.DIRECTIONAL.id(), NONE, FULL, NONE, Vector3.ZERO, FORWARD, 0, 0, Vector3.ZERO, 0, 0);
        probe(shiny(light, 30)).expect(0x3C3C3C);
        probe(shiny(light, 30).off(RenderState.LOCALVIEWER)).expect(WHITE);
        probe(shiny(light, 30).off(RenderState.SPECULARENABLE).clear(RED)).expect(BLACK);
    }

    @Test
    void aPointLightIsAttenuated() {
        probe(shiny(point(NONE, FULL, NONE, 9), 30).off(RenderState.LOCALVIEWER))
                .expect(0x282828);
        probe(shiny(point(NONE, FULL, NONE, 9), 0).off(RenderState.LOCALVIEWER)).expect(0xAAAAAA);
    }

    @Test
    void rangeCutsALightOffWithItsAmbientPart() {
        var material = new Material(FULL, FULL, NONE, NONE, 0);
        probe(lit(point(FULL, NONE, FULL, 1.2f), material).clear(RED)).expect(BLACK);
        probe(lit(point(NONE, NONE, FULL, 1.3f), material)).expect(0xAAAAAA);
    }

    /** The vertex is at a cosine of 0.8165 from the axis, which is also its diffuse factor. */
    @ParameterizedTest
    @CsvSource({"0.8, 0.5, 1, d0d0d0", "0.9, 0.85, 1, 000000", "1, 0.633, 1, 686868", "1, 0.633, 2, 343434"})
    void aSpotLightFallsOffBetweenItsCones(double innerCosine, double outerCosine, float falloff, String expected) {
        float theta = (float) (2 * Math.acos(innerCosine));
        float phi = (float) (2 * Math.acos(outerCosine));
        Light spot = new Light(
                LightType.SPOT.id(), FULL, NONE, NONE, Vector3.ZERO, FORWARD, 9, falloff, CONSTANT, theta, phi);
        probe(lit(spot, diffuseOnly()).clear(RED)).expect(hex(expected));
    }

    @Test
    void eightLightsAdd() {
        Scene scene = scene().on(RenderState.LIGHTING);
        for (int light = 0; light < State.LIGHTS; light++) {
            scene.state
                    .light(light, Light.directional(Color.ofArgb(1 << light), FORWARD))
                    .enableLight(light, light != 3);
        }
        scene.within(0)
                .cover(0.5, LightingCases::facing)
                .expect(0x0000F7)
                .with(s -> s.enableLight(3, true))
                .cover(0.5, LightingCases::facing)
                .expect(BLUE);
    }

    @Test
    void litColourIsClampedBeforeTexturing() {
        scene().on(RenderState.LIGHTING)
                .with(s -> s.material(new Material(NONE, NONE, NONE, new Color(2, 2, 2, 0), 0)))
                .texture(0, texture(1, 0xFF404040))
                .sampleAt(0, 0)
                .expect(0x404040);
    }

    @Test
    void specularIsAddedAfterTheLastStage() {
        scene().on(RenderState.SPECULARENABLE)
                .texture(0, texture(1, 0xFF400000))
                .cover(0.5, vertex -> vertex.diffuse(WHITE).specular(0x00204060).uv(0, 0))
                .expect(0x604060);
    }

    @Test
    void anUnlitVertexWithoutAColourIsWhiteAndATransformedOneIsNeverLit() {
        scene().cover(0.5, vertex -> vertex).expectArgb(WHITE);
        scene().on(RenderState.LIGHTING).rectangle(0, 0, 64, 64, RED).expect(RED);
    }

    private static Vertex facing(Vertex vertex) {
        return vertex.normal(0, 0, -1).diffuse(WHITE);
    }

    private Scene defaultLight() {
        return scene().on(RenderState.LIGHTING).with(s -> s.enableLight(0, true));
    }

    private Scene lit(Light light, Material material) {
        return defaultLight().with(s -> s.light(0, light).material(material));
    }

    private Scene shiny(Light light, float power) {
        return lit(light, new Material(NONE, NONE, FULL, NONE, power)).on(RenderState.SPECULARENABLE);
    }

    private static Material diffuseOnly() {
        return new Material(FULL, NONE, NONE, NONE, 0);
    }

    private static Light point(Color diffuse, Color specular, Color ambient, float range) {
        return new Light(
                LightType.POINT.id(), diffuse, specular, ambient, Vector3.ZERO, FORWARD, range, 0, BY_SQUARE, 0, 0);
    }

    /** Fills the centre with the colour of the vertex (0.5, 0.5, 1), whose normal is (0, 0, -1). */
    private static Scene probe(Scene scene) {
        return scene.set(RenderState.SHADEMODE, ShadeMode.FLAT)
                .draw(
                        PrimitiveType.TRIANGLELIST,
                        Vertex.at(0.5, 0.5, 1).normal(0, 0, -1),
                        Vertex.at(-1, 0.5, 0.5).normal(0, 0, -1),
                        Vertex.at(0.5, -1, 0.5).normal(0, 0, -1));
    }
}
