package io.github.w3cs.fidelitytests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Fidelity;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The picture fidelity keeps its promises, by the numbers and as drawn, and saves bytes where it safely can. */
class PictureFidelityTest {
    private static final EncoderOptions PICTURE = EncoderOptions.defaults().withFidelity(Fidelity.PICTURE);
    private static final int SEEDS = Integer.getInteger("w3cs.seeds", 2);
    private static final int FRAMES = 14;

    /** For scenes that may have to stay exact. */
    private static final double NO_LARGER = 1.05;

    interface Scene {
        List<Draw> draws(MovingScene scene, int time);
    }

    static Stream<Arguments> scenes() {
        return Stream.of(
                scene("a figure", MovingScene::figure, 0.6),
                scene("pauses", MovingScene::pauses, NO_LARGER),
                scene("a sheet that is partly still", MovingScene::partlyStill, 0.9),
                scene("a sharp texture", MovingScene::sharpTexture, 0.8),
                scene("white on black", MovingScene::whiteOnBlack, 0.8),
                scene("decals", MovingScene::decals, NO_LARGER),
                scene("seams", MovingScene::seams, NO_LARGER),
                scene("tiles", MovingScene::tiles, NO_LARGER),
                scene("two passes", MovingScene::multipass, NO_LARGER),
                scene("a stencil shadow", MovingScene::stencilShadow, NO_LARGER),
                scene("a mirror", MovingScene::mirror, NO_LARGER),
                scene("a zoom", MovingScene::zoom, NO_LARGER),
                scene("cuts", MovingScene::cuts, NO_LARGER),
                scene("rain", MovingScene::rain, 0.4),
                scene("scrolling coordinates", MovingScene::scrollingCoordinates, 0.9),
                scene("a vertex shader", MovingScene::vertexShader, 0.9),
                scene("a shader that folds space", MovingScene::foldingShader, NO_LARGER));
    }

    private static Arguments scene(String name, Scene scene, double mostBytes) {
        return argumentSet(name, scene, mostBytes);
    }

    @ParameterizedTest
    @MethodSource("scenes")
    void aSceneLooksTheSame(Scene scene, double mostBytes) {
        for (int seed = 0; seed < SEEDS; seed++) {
            List<Frame> frames = frames(scene, seed);
            int ackDelay = List.of(5, 0, 1).get(seed % 3);
            Showing showing = Showing.of(PICTURE.withAckDelay(ackDelay), frames);
            double share = showing.meanBytesAfter(2)
                    / Showing.of(EncoderOptions.defaults().withAckDelay(ackDelay), frames)
                            .meanBytesAfter(2);
            assertThat(showing.brokenPromise(PICTURE)).as("seed %d", seed).isEmpty();
            assertThat(showing.worst()).as("seed %d", seed).matches(Showing.Worst::looksTheSame);
            assertThat(share).as("the share of the bytes, with seed %d", seed).isLessThan(mostBytes);
        }
    }

    @Test
    void versionOneKeepsThePromisesToo() {
        EncoderOptions options = PICTURE.withProtocol(1);
        for (Scene scene : List.<Scene>of(MovingScene::figure, MovingScene::rain)) {
            Showing showing = Showing.of(options, frames(scene, 0));
            assertThat(showing.brokenPromise(options)).isEmpty();
            assertThat(showing.worstOfLast(3)).matches(Showing.Worst::looksTheSame);
        }
    }

    @Test
    void theCheckFindsEachBrokenPromise() {
        Frame frame = frames(MovingScene::multipass, 0).getFirst();
        Draw first = frame.draws().getFirst();
        Draw second = frame.draws().getLast();
        assertThat(PICTURE.newCheck().difference(frame, with(shifted(first, 0.02f), shifted(second, 0.02f))))
                .hasValueSatisfying(fault -> assertThat(fault).contains("vertex 0 has moved by"));
        assertThat(PICTURE.newCheck().difference(frame, with(first, shifted(second, 1e-4f))))
                .hasValueSatisfying(fault -> assertThat(fault).contains("have parted"));
        assertThat(PICTURE.newCheck().difference(frame, with(first)))
                .hasValueSatisfying(fault -> assertThat(fault).startsWith("command 2"));

        Fidelity.Check check = PICTURE.newCheck();
        assertThat(check.difference(frame, with(shifted(first, 1e-4f), shifted(second, 1e-4f))))
                .isEmpty();
        assertThat(check.difference(
                        frame.withNumber(2),
                        with(shifted(first, -2e-4f), shifted(second, -2e-4f)).withNumber(2)))
                .hasValueSatisfying(fault -> assertThat(fault).contains("stands still"));
    }

    private static List<Frame> frames(Scene scene, int seed) {
        MovingScene moving = new MovingScene(seed);
        return IntStream.rangeClosed(1, FRAMES)
                .mapToObj(time -> Props.frame(time, 320, 240, scene.draws(moving, time)))
                .toList();
    }

    private static Frame with(Draw... draws) {
        return Props.frame(1, 320, 240, List.of(draws));
    }

    private static Draw shifted(Draw draw, float across) {
        ByteBuffer vertices = ByteBuffer.wrap(draw.vertices().toByteArray()).order(ByteOrder.LITTLE_ENDIAN);
        for (int at = 0; at < vertices.capacity(); at += draw.layout().stride()) {
            vertices.putFloat(at, vertices.getFloat(at) + across);
        }
        return draw.withVertices(Blob.adopt(vertices.array()));
    }
}
