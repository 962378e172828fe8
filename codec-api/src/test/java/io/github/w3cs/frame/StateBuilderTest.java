package io.github.w3cs.frame;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TransformState;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class StateBuilderTest {
    @Test
    void whatIsNotSetHasItsDirect3dDefault() {
        State state = State.DEFAULT;
        assertThat(state.isOn(RenderState.LIGHTING)).isTrue();
        assertThat(state.get(RenderState.CULLMODE)).isEqualTo(3);
        assertThat(state.get(0, StageState.COLOROP)).isEqualTo(4);
        assertThat(state.get(1, StageState.COLOROP)).isEqualTo(1);
        assertThat(state.get(5, StageState.TEXCOORDINDEX)).isEqualTo(5);
        assertThat(state.transform(TransformState.VIEW, new float[16]))
                .containsExactly(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
        assertThat(state.viewport(8, 6)).isEqualTo(new Viewport(0, 0, 8, 6, 0, 1));
    }

    @Test
    void aDefaultThatIsSetDiffersFromOneThatIsNot() {
        StateBuilder builder = State.builder().set(RenderState.LIGHTING, true);
        assertThat(builder.build()).isNotEqualTo(State.DEFAULT);
        assertThat(builder.unset(StateKind.RENDER, RenderState.LIGHTING.id()).build())
                .isEqualTo(State.DEFAULT);
    }

    @Test
    void equalStatesHashAlikeHoweverTheyCameAbout() {
        StateBuilder winding = State.builder().setVectors(StateKind.CLIP_PLANE, 2, 1, 2, 3, 4);
        winding.set(RenderState.ALPHAREF, 9).set(RenderState.ZENABLE, 1).build();
        State wound = winding.unset(StateKind.CLIP_PLANE, 2)
                .set(RenderState.ALPHAREF, 5)
                .build();
        int[] cells = {RenderState.ZENABLE.id(), 1, RenderState.ALPHAREF.id(), 5};
        State adopted =
                State.builder().load(StateTable.adopt(StateKind.RENDER, cells)).build();
        assertThat(wound).isEqualTo(adopted).hasSameHashCodeAs(adopted);
        assertThat(adopted).isEqualTo(wound);
        State clipped = adopted.toBuilder()
                .setVectors(StateKind.CLIP_PLANE, 0, 0, 0, 0, 0)
                .build();
        assertThat(adopted).isNotEqualTo(clipped);
        assertThat(clipped).isNotEqualTo(adopted);
    }

    @Test
    void cellsThatAreNoTableAreRefused() {
        for (int[] cells : new int[][] {{7}, {7, 1, 7, 1}, {8, 1, 7, 1}, {-1, 0}, {StateKind.RENDER.slots(), 0}}) {
            assertThatIllegalArgumentException().isThrownBy(() -> StateTable.adopt(StateKind.RENDER, cells));
        }
    }

    @Test
    void snapshotsKeepTheirValuesAndShareRecurringTables() {
        Random random = new Random(4);
        StateBuilder builder = State.builder();
        Map<Integer, Integer> model = new TreeMap<>();
        Map<Map<Integer, Integer>, State> taken = new HashMap<>();
        for (int step = 0; step < 2000; step++) {
            int slot = 50 * random.nextInt(4);
            model.put(slot, random.nextInt(3));
            State state = builder.set(StateKind.RENDER, slot, new int[] {model.get(slot)}, 0)
                    .build();
            assertThat(taken.computeIfAbsent(new TreeMap<>(model), key -> state))
                    .isEqualTo(state);
        }
        taken.forEach((expected, state) -> {
            StateTable table = state.table(StateKind.RENDER);
            assertThat(table.size()).isEqualTo(expected.size());
            expected.forEach(
                    (slot, value) -> assertThat(table.word(table.find(slot), 0)).isEqualTo(value));
        });
        State before = builder.build();
        builder.set(RenderState.ZFUNC, 1).build();
        assertThat(builder.unset(StateKind.RENDER, RenderState.ZFUNC.id())
                        .build()
                        .table(StateKind.RENDER))
                .isSameAs(before.table(StateKind.RENDER));
    }

    @Test
    void structuresComeBackFieldForField() {
        Color a = new Color(1, 2, 3, 4);
        Color b = new Color(5, 6, 7, 8);
        Color c = new Color(9, 10, 11, 12);
        Light light = new Light(
                2, a, b, c, new Vector3(13, 14, 15), new Vector3(16, 17, 18), 19, 20, new Vector3(21, 22, 23), 24, 25);
        Material material = new Material(a, b, c, new Color(13, 14, 15, 16), 17);
        State state = State.builder().light(3, light).material(material).build();
        assertThat(state.light(3)).isEqualTo(light);
        assertThat(state.material()).isEqualTo(material);
        for (int word = 1; word < StateKind.LIGHT.words(); word++) {
            assertThat(state.table(StateKind.LIGHT).floatWord(0, word)).isEqualTo(word);
        }
    }

    @Test
    void slotsThatDoNotExistAreRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> State.builder().enableLight(8, true));
        assertThatIllegalArgumentException().isThrownBy(() -> State.builder().transform(512, new float[16]));
        assertThatIllegalArgumentException().isThrownBy(() -> State.builder().texture(-1, null));
    }
}
