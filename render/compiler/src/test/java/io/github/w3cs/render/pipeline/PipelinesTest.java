package io.github.w3cs.render.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.render.Capabilities;
import io.github.w3cs.render.RenderException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PipelinesTest {
    private final Pipelines<Pipeline> pipelines =
            new Pipelines<>(new Capabilities(Set.of(), Set.of(TextureFormat.A8R8G8B8), 2, 64), pipeline -> pipeline);

    private Pipeline of(StateBuilder state) {
        return pipelines.of(new Draw(state.build(), PrimitiveType.TRIANGLELIST, VertexLayout.of(Fvf.XYZ), Blob.EMPTY));
    }

    private static StateBuilder textured(TextureFormat format, int side) {
        Blob texels = Blob.adopt(new byte[(int) format.imageBytes(side, side)]);
        return State.builder().texture(0, new Texture(1, format, side, side, List.of(texels)));
    }

    @Test
    void animatedValuesShareAPipelineAndRasterStatesShareAProgram() {
        Pipeline first = of(State.builder().set(RenderState.TEXTUREFACTOR, 1));
        assertThat(of(State.builder().set(RenderState.TEXTUREFACTOR, 2))).isSameAs(first);
        Pipeline culled = of(State.builder().set(RenderState.CULLMODE, Cull.CW));
        assertThat(culled).isNotSameAs(first);
        assertThat(culled.program()).isSameAs(first.program());
    }

    @Test
    void aNumberThatNamesNoMemberActsAsTheDefault() {
        assertThat(of(State.builder().set(RenderState.CULLMODE, 77)).raster().cull())
                .isEqualTo(Cull.CCW);
    }

    @Test
    void whatTheRendererLacksIsNamedAlsoForAKnownPipeline() {
        of(textured(TextureFormat.A8R8G8B8, 2));
        assertThatThrownBy(() -> of(textured(TextureFormat.A4R4G4B4, 2))).hasMessageContaining("D3DFMT_A4R4G4B4");
        assertThatThrownBy(() -> of(textured(TextureFormat.A8R8G8B8, 4))).hasMessageContaining("4x4");
        assertThatThrownBy(() -> of(State.builder().set(RenderState.SRGBWRITEENABLE, true)))
                .isInstanceOf(RenderException.class)
                .hasMessageContaining("SRGB");
    }

    @Test
    void aLetterboxCentresTheSourceAndMapsNeighboursWithoutGaps() {
        Letterbox box = Letterbox.fit(640, 480, 1920, 1080);
        assertThat(box.area()).isEqualTo(new Rect(240, 0, 1680, 1080));
        assertThat(box.map(new Rect(-5, 0, 3, 9999))).isEqualTo(new Rect(240, 0, 247, 1080));
        assertThat(box.map(new Rect(3, 0, 640, 1)).left()).isEqualTo(247);
    }
}
