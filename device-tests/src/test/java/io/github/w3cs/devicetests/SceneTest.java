package io.github.w3cs.devicetests;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.fixtures.demo.DemoScene;
import io.github.w3cs.fixtures.demo.Dx5Scene;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.render.Difference;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.Renderer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class SceneTest {
    private static Difference difference(Frame frame) {
        List<Picture> pictures = new ArrayList<>();
        for (String executor : List.of("software", "gl")) {
            try (Renderer renderer = Screen.open(executor, frame.width(), frame.height())) {
                pictures.add(renderer.render(frame));
            }
        }
        assertThat(Arrays.stream(pictures.get(0).pixels()).distinct().count()).isGreaterThan(5000);
        return Difference.between(pictures.get(0), pictures.get(1));
    }

    @Test
    void bothExecutorsDrawTheScenesAlike() {
        assertThat(difference(
                        new DemoScene(1, 1, DemoScene.CROWD, 640, 360).toList().getFirst()))
                .matches(Difference::isSlight);
        assertThat(difference(new Dx5Scene(1, 1).iterator().next())).matches(Difference::isSlight);
    }

    @Test
    void aSeedGivesTheSameFramesAndAnotherDoesNot() {
        List<Frame> frames = new DemoScene(5, 2).toList();
        assertThat(frames).extracting(Frame::number).containsExactly(1, 2);
        assertThat(frames.equals(new DemoScene(5, 2).toList())).isTrue();
        assertThat(frames.getFirst().equals(new DemoScene(6, 1).toList().getFirst()))
                .isFalse();
    }

    @Test
    void theLargestCrowdFitsTheDefaultLimits() {
        Frame frame = new DemoScene(2, 1, DemoScene.MAX_CROWD).toList().getFirst();
        assertThat(frame.draws()).hasSizeGreaterThan(DemoScene.MAX_CROWD);
        assertThat(Screen.throughStream(frame, 1).equals(frame)).isTrue();
    }
}
