package io.github.w3cs.devicetests;

import static io.github.w3cs.devicetests.Screen.ALL;
import static io.github.w3cs.devicetests.Screen.BLACK;
import static io.github.w3cs.devicetests.Screen.GREEN;
import static io.github.w3cs.devicetests.Screen.RED;
import static io.github.w3cs.devicetests.Screen.YELLOW;
import static io.github.w3cs.devicetests.Shapes.OPAQUE;
import static io.github.w3cs.devicetests.Shapes.pack;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.Matrices;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.device.core.Image;
import io.github.w3cs.device.core.SwapEffect;
import io.github.w3cs.device.direct3d.Device9;
import io.github.w3cs.device.legacy.OldVertex;
import io.github.w3cs.frame.Rect;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs that never clear their colour. */
class SkyTest {
    private final Screen screen = new Screen("software");

    /** Draws a box around the eye, seen from inside, without so many of its last faces. */
    private static void sky(Game game, int frame, int missing) {
        Device9 device = game.device;
        device.setFvf(Fvf.XYZ | Fvf.DIFFUSE);
        device.setRenderState(RenderState.LIGHTING, false);
        device.setTransform(TransformState.PROJECTION, Matrices.perspective(2, 1, 0.1f, 10));
        device.setTransform(
                TransformState.VIEW,
                Matrices.multiply(Matrices.rotation(0, 0.1f * frame), Matrices.rotation(1, 0.07f * frame)));
        int color = OPAQUE | frame;
        float quarter = (float) (Math.PI / 2);
        for (int face = 5; face >= missing; face--) {
            device.setTransform(
                    TransformState.WORLD,
                    face < 4 ? Matrices.rotation(1, face * quarter) : Matrices.rotation(0, (2 * face - 9) * quarter));
            device.drawPrimitiveUp(
                    PrimitiveType.TRIANGLESTRIP,
                    2,
                    pack(-2f, 2f, 2f, color, 2f, 2f, 2f, color, -2f, -2f, 2f, color, 2f, -2f, 2f, color),
                    16);
        }
        device.setFvf(OldVertex.TLVERTEX);
    }

    @ParameterizedTest
    @EnumSource(SwapEffect.class)
    void aSkyThatCoversTheScreenCostsNoRenderingWhetherFirstOrLast(SwapEffect effect) {
        var game = new Game(Game.PARAMETERS.withSwapEffect(effect), screen).set(RenderState.ZENABLE, true);
        for (int frame = 1; frame <= 100; frame++) {
            game.clearDepth();
            if (frame % 2 == 0) {
                sky(game, frame, 0);
            }
            game.paint(new Rect(8, 8, 16, 16), 0.1f, RED);
            if (frame % 2 == 1) {
                sky(game, frame, 0);
            }
            game.add(new Rect(24, 24, 32, 32), GREEN).present();
            screen.shows(0, 0, frame).shows(9, 9, RED).shows(31, 31, GREEN | frame);
        }
        assertThat(game.renderedCommands + game.readbacks).isZero();
    }

    @ParameterizedTest
    @EnumSource(names = {"DISCARD", "COPY"})
    void aGapInTheSkyShowsTheFrameBefore(SwapEffect effect) {
        var game = new Game(Game.PARAMETERS.withSwapEffect(effect), screen);
        for (int frame = 1; frame <= 4; frame++) {
            sky(game, frame, frame == 4 ? 1 : 0);
            game.present();
        }
        screen.shows(16, 16, 3);
    }

    @Test
    void whatBlendsAndWritesDepthKeepsTheSkyFromHidingIt() {
        var game = new Game(Game.PARAMETERS.withSwapEffect(SwapEffect.COPY), screen)
                .paint(ALL, RED)
                .present();
        game.set(RenderState.ZENABLE, true).clearDepth().add(new Rect(0, 0, 8, 8), GREEN);
        sky(game, 1, 0);
        game.present();
        screen.shows(4, 4, YELLOW).shows(20, 20, 1);
    }

    @Test
    void aCopyBeforeTheSkyHoldsTheFrameBefore() {
        var game = new Game(screen).paint(ALL, RED).present().add(ALL, GREEN);
        Image copy = game.download(game.back);
        sky(game, 1, 0);
        game.present();
        assertThat(copy.read(new Rect(0, 0, 1, 1))).containsExactly(OPAQUE | YELLOW);
    }

    @Test
    void blackBarsAreRenderedOnlyNowAndThen() {
        var game = new Game(screen).set(RenderState.ZENABLE, true);
        for (int frame = 1; frame <= 100; frame++) {
            game.clearDepth().paint(new Rect(0, 4, 32, 28), 0.5f, frame).present();
        }
        screen.shows(0, 0, BLACK).shows(9, 9, 100);
        assertThat(game.readbacks).as("four for each of seven checks").isLessThanOrEqualTo(28);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aHeavyFrameKeepsTheLastOneOnlyIfItBeginsByBlending(boolean trails) {
        var game = new Game(screen).clear(BLACK);
        for (int frame = 1; frame <= 3; frame++) {
            game.set(RenderState.ALPHABLENDENABLE, trails).paint(new Rect(0, 0, 8, 8), 1);
            game.set(RenderState.ZENABLE, true).clearDepth();
            game.device.drawPrimitiveUp(
                    PrimitiveType.TRIANGLESTRIP, 5000, ByteBuffer.allocate(5002 * OldVertex.BYTES), OldVertex.BYTES);
            game.set(RenderState.ZENABLE, false).present();
        }
        screen.shows(4, 4, trails ? 3 : 1);
        assertThat(game.readbacks > 0).isEqualTo(trails);
    }
}
