package io.github.w3cs.frame;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureFilter;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;

class SurfaceTest {
    private static final Surface CUBE = new Surface(1, SurfaceFormat.G16R16F, 4, 4, Layers.CUBE, 3, 1);
    private static final Surface FLAT = new Surface(2, SurfaceFormat.R32F, 4, 4);

    @Test
    void bindingTheBackBufferIsBindingNothing() {
        State state = State.builder()
                .targets(Targets.of(FLAT, null))
                .targets(Targets.back(8, 6))
                .build();
        assertThat(state).isEqualTo(State.DEFAULT);
        assertThat(state.targets(8, 6)).isEqualTo(Targets.back(8, 6));
    }

    @Test
    void aStateGivesBackWhatWasBound() {
        Targets targets = new Targets(
                List.of(CUBE.image(5, 1), CUBE.image(0, 1)), new Surface(1, SurfaceFormat.D16, 2, 2).image());
        State state = State.builder()
                .targets(targets)
                .surface(State.SAMPLERS - 1, FLAT)
                .build();
        assertThat(state.targets()).isEqualTo(targets);
        assertThat(state.surface(State.SAMPLERS - 1)).isEqualTo(FLAT);
        assertThat(state.surface(0)).isNull();
    }

    @Test
    void mipsAreMadeLevelByLevel() {
        List<Copy> copies = Copy.mips(CUBE, TextureFilter.LINEAR);
        assertThat(copies)
                .hasSize(12)
                .isSortedAccordingTo(
                        Comparator.comparingInt(copy -> copy.target().level()));
        assertThat(copies.getLast()).isEqualTo(Copy.whole(CUBE.image(5, 1), CUBE.image(5, 2), TextureFilter.LINEAR));
    }

    @Test
    void aFrameNamesItsSurfacesInOrderOfFirstUse() {
        Clear plain = new Clear(State.DEFAULT, Clear.TARGET, 0, 1, 0);
        Clear fill = new Clear(State.builder().targets(Targets.of(FLAT, null)).build(), Clear.TARGET, 0, 1, 0);
        Copy copy = Copy.whole(CUBE.image(), FLAT.image(), TextureFilter.POINT);
        assertThat(new Frame(1, 4, 4, List.of(plain, new Query(Query.Kind.EVENT, 1))).surfaces())
                .isEmpty();
        assertThat(new Frame(1, 4, 4, List.of(plain, fill, copy, fill)).surfaces())
                .containsExactly(FLAT, CUBE);
    }
}
