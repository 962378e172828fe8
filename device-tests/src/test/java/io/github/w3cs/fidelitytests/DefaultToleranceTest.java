package io.github.w3cs.fidelitytests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.d3d.Matrices;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.d3d.TextureTransform;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.Texture;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What the encoders leave out by default does not show. Each scene changes a little, so that it goes as deltas too. */
class DefaultToleranceTest {
    private static final int WIDTH = 640;
    private static final int HEIGHT = 480;
    private static final int FRAMES = 3;
    private static final int RANDOM_SCENES = Integer.getInteger("w3cs.scenes", 60);
    private static final double UNSEEN = 50;
    private static final Texture ATLAS = Props.noise(4096, 1);

    static Stream<Arguments> draws() {
        return Stream.of(
                scene("point-sampled text", time -> cells(ATLAS, TextureFilter.POINT, 13, 0.5, time)),
                scene("filtered text", time -> cells(ATLAS, TextureFilter.LINEAR, 13, 0.5, time)),
                scene("text on texel edges", time -> cells(Props.noise(1000, 1), TextureFilter.POINT, 13, 0, time)),
                scene("tiles", time -> cells(ATLAS, TextureFilter.LINEAR, 32, 0.5, time)),
                scene("a texture matrix", DefaultToleranceTest::scaledCoordinates),
                scene(
                        "short normals",
                        time -> Props.ball(
                                lit(1).set(RenderState.NORMALIZENORMALS, true).build(), 1, 0.002, 0.01 * time)),
                scene("a small world", time -> Props.ball(lit(0.0018f).build(), 1 / 0.0018, 0.0018, 0.01 * time)));
    }

    private static Arguments scene(String name, IntFunction<Draw> draw) {
        return argumentSet(name, draw);
    }

    @ParameterizedTest
    @MethodSource("draws")
    void aDrawLooksAsItsOriginal(IntFunction<Draw> draw) {
        assertUnseen("", frames(WIDTH, HEIGHT, time -> List.of(draw.apply(time))));
    }

    @Test
    void aMeshThatReturnsUnderAStricterStateIsSentAgain() {
        // Unlit, the short normals may be anything. The mesh changes once, so that version 1 approximates it too.
        State unlit = lit(1).set(RenderState.LIGHTING, false).build();
        State strict = lit(1).set(RenderState.NORMALIZENORMALS, true).build();
        assertUnseen(
                "",
                frames(
                        WIDTH,
                        HEIGHT,
                        time -> List.of(Props.ball(time < 3 ? unlit : strict, 1, 0.002, time == 1 ? 0 : 0.3))));
        assertUnseen(
                "in one frame",
                frames(
                        WIDTH,
                        HEIGHT,
                        time -> Stream.of(unlit, strict)
                                .map(state -> Props.ball(state, 1, 0.002, 0.3 * time))
                                .toList()));
    }

    @Test
    void randomStatesLookAsTheirOriginals() {
        int approximated = 0;
        for (int seed = 0; seed < RANDOM_SCENES; seed++) {
            RandomScene scene = new RandomScene(seed);
            approximated += assertUnseen("seed " + seed, frames(160, 120, scene::draws)) ? 1 : 0;
        }
        assertThat(approximated).as("scenes that were not simply exact").isGreaterThan(RANDOM_SCENES / 2);
    }

    /** Returns whether anything was approximated. */
    private static boolean assertUnseen(String name, List<Frame> frames) {
        boolean approximated = false;
        for (int protocol = 1; protocol <= 2; protocol++) {
            Showing showing = Showing.of(EncoderOptions.defaults().withProtocol(protocol), frames);
            if (!showing.decoded().equals(frames)) {
                approximated = true;
                assertThat(showing.worst().psnr())
                        .as("%s in version %d", name, protocol)
                        .isGreaterThanOrEqualTo(UNSEEN);
            }
        }
        return approximated;
    }

    private static List<Frame> frames(int width, int height, IntFunction<List<Draw>> scene) {
        return IntStream.rangeClosed(1, FRAMES)
                .mapToObj(time -> Props.frame(time, width, height, scene.apply(time)))
                .toList();
    }

    /** Covers the screen with squares of an atlas, a texel to a pixel, through an orthographic projection. */
    private static Draw cells(Texture atlas, TextureFilter filter, int side, double offset, int time) {
        float[] projection =
                Matrices.multiply(Matrices.scaling(2f / WIDTH, -2f / HEIGHT, 1), Matrices.translation(-1, 1, 0));
        State state = Props.sampling(Props.camera(), 0, atlas, filter)
                .transform(TransformState.PROJECTION, projection)
                .build();
        Random random = new Random(time);
        DoubleStream.Builder floats = DoubleStream.builder();
        for (int cell = 0; cell < WIDTH / side * (HEIGHT / side); cell++) {
            int u = random.nextInt(atlas.width() - side);
            int v = random.nextInt(atlas.height() - side);
            for (int corner = 0; corner < 4; corner++) {
                int x = corner % 2 * side;
                int y = corner / 2 * side;
                floats.add(cell % (WIDTH / side) * side + x)
                        .add(cell / (WIDTH / side) * side + y)
                        .add(0.5);
                floats.add((u + x + offset) / atlas.width()).add((v + y + offset) / atlas.height());
            }
        }
        return Props.quads(state, Props.TEXTURED, Props.floats(floats.build()));
    }

    private static Draw scaledCoordinates(int time) {
        State state = Props.sampling(Props.camera(), 0, Props.noise(256, 1), TextureFilter.LINEAR)
                .set(0, StageState.TEXTURETRANSFORMFLAGS, TextureTransform.COUNT2)
                .transform(TransformState.TEXTURE0, Matrices.scaling(64, 64, 1))
                .build();
        return Props.grid(state, Props.TEXTURED, 15, (across, down) -> new double[] {
            4 * across - 2,
            3 * down - 1.5,
            2.5,
            StrictMath.sin(across + 0.01 * time) / 64,
            StrictMath.sin(down + across * down) / 64
        });
    }

    private static StateBuilder lit(float scale) {
        float[] world = Matrices.multiply(Matrices.scaling(scale, scale, scale), Matrices.translation(0, 0, 2.2f));
        return Props.sunlit(Props.camera()).transform(TransformState.WORLD, world);
    }
}
