package io.github.w3cs.inspect;

import static io.github.w3cs.inspect.Quads.RED;
import static io.github.w3cs.inspect.Quads.SIDE;
import static io.github.w3cs.inspect.Quads.clear;
import static io.github.w3cs.inspect.Quads.frame;
import static io.github.w3cs.inspect.Quads.square;
import static io.github.w3cs.inspect.Quads.unlit;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.TextureAddress;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.Tolerance;
import io.github.w3cs.frame.Viewport;
import io.github.w3cs.inspect.report.Search;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.Renderers;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class StateTest {
    private static final Draw PLAIN = square(unlit(), 1, 0.5f, RED);

    @Test
    void aSettingHasItsDefaultAndItsValueAtTheDrawBefore() {
        Frame frame = frame(
                square(unlit().set(RenderState.CULLMODE, Cull.CW), 1, 0, RED),
                clear(),
                square(
                        unlit().set(RenderState.CULLMODE, Cull.NONE)
                                .setVectors(StateKind.VERTEX_FLOAT, 7, 1, 2, 3, 4)
                                .enableLight(2, true),
                        1,
                        0,
                        RED));
        try (Renderer renderer = Renderers.open("software", SIDE, SIDE)) {
            assertThat(Inspection.open(frame, renderer).state(3))
                    .contains(
                            new Setting("Render states", "D3DRS_CULLMODE", "D3DCULL_NONE", "D3DCULL_CCW", "D3DCULL_CW"),
                            new Setting("Render states", "D3DRS_LIGHTING", "FALSE", "TRUE", "FALSE"),
                            new Setting("Viewport", "width", "32", "32", "32"),
                            new Setting(
                                    "Light 2",
                                    "type",
                                    "D3DLIGHT_DIRECTIONAL",
                                    "D3DLIGHT_DIRECTIONAL",
                                    "D3DLIGHT_DIRECTIONAL"),
                            new Setting(
                                    "Vertex shader constants",
                                    "c7",
                                    "1.0, 2.0, 3.0, 4.0",
                                    "0.0, 0.0, 0.0, 0.0",
                                    "0.0, 0.0, 0.0, 0.0"));
        }
    }

    static Stream<Arguments> changes() {
        return Stream.of(
                Arguments.of(
                        square(unlit().set(RenderState.ZFUNC, CompareFunc.LESS), 1, 0.5f, RED),
                        "D3DRS_ZFUNC",
                        "D3DCMP_LESS"),
                Arguments.of(
                        square(unlit().set(3, SamplerState.ADDRESSU, TextureAddress.CLAMP), 1, 0.5f, RED),
                        "Sampler 3 D3DSAMP_ADDRESSU",
                        "D3DTADDRESS_CLAMP"),
                Arguments.of(
                        square(unlit().viewport(new Viewport(0, 0, 8, SIDE, 0, 1)), 1, 0.5f, RED),
                        "Viewport width",
                        "8"),
                Arguments.of(square(unlit(), 1, 0.75f, RED), "vertex 0 POSITION0.z", "0.75"),
                Arguments.of(clear(), "the command", "Clear (colour FF202020, depth 1.0, stencil 0)"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("changes")
    void aDivergenceNamesTheCommandAndWhatDiffers(Command changed, String what, String value) {
        assertThat(Divergence.between(frame(clear(), PLAIN, PLAIN), frame(clear(), changed, clear()), Tolerance.V2))
                .get()
                .extracting(Divergence::command, Divergence::what, Divergence::second)
                .containsExactly(2, what, value);
    }

    @Test
    void aStateThatIsSetToItsDefaultIsNoDivergenceButAMissingCommandIs() {
        Draw explicit = square(
                unlit().set(RenderState.CULLMODE, Cull.CCW).viewport(new Viewport(0, 0, SIDE, SIDE, 0, 1)),
                1,
                0.5f,
                RED);
        assertThat(Divergence.between(frame(PLAIN), frame(explicit), Tolerance.EXACT))
                .isEmpty();
        assertThat(Divergence.between(frame(PLAIN, PLAIN), frame(PLAIN), Tolerance.EXACT))
                .contains(new Divergence(2, "the command", "Draw (2 triangles)", "absent"));
    }

    @Test
    void aSearchLooksAtSummariesAndChangedStates() {
        Frame frame = frame(
                clear(),
                PLAIN,
                square(unlit().set(RenderState.CULLMODE, Cull.NONE), 1, 0, RED),
                square(unlit().set(RenderState.CULLMODE, Cull.CCW), 1, 0, RED));
        assertThat(new Search("cull_none").in(frame)).containsExactly(3);
        assertThat(new Search(" Draw  lighting=false ").in(frame)).containsExactly(2, 3, 4);
        assertThat(new Search("20").in(frame)).isEmpty();
        assertThat(new Search("").in(frame)).hasSize(4);
    }
}
